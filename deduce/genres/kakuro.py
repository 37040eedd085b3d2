"""Kakuro."""

from collections.abc import Sequence

from deduce.clues.runs import BLACK, WAYS, BlackCells, runs_of
from deduce.codecs import Janko, PuzzLink
from deduce.codecs.runs import RunHeads, SavedRuns, from_janko
from deduce.core.constraints.balances import Crossword
from deduce.core.constraints.houses import HouseGrid
from deduce.core.constraints.totals import Cage, house_of
from deduce.core.geometry import EAST, SOUTH, Square
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import Genre, Grid, Sketch
from deduce.genres.catalogue import register
from deduce.making.crosswords import crossword
from deduce.making.job import Job, Making

SUMS = BlackCells()


@register
class Kakuro(Genre):
    id = "kakuro"
    name = "Kakuro"
    rules = (
        "Each white cell takes a digit from 1 to 9, and no run across or down repeats one. A clue "
        "gives the sum of the run below it, and of the run to its right."
    )
    aliases = ("cross sums", "kakro")
    clues = (SUMS,)
    formats = (
        PuzzLink("kakuro", RunHeads(), saved=SavedRuns(), rim=1),
        Janko("kakuro", {"x": BLACK}, blank=True, tables=("solution",), finish=from_janko),
    )
    key_words = "the digits, with nothing for a black cell"
    making = Making(usual=(8, 8), sides=range(5, 15), never_symmetric="every sum is given")

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        white = [[square] for square in grid.squares if square not in grid[SUMS]]
        sheet.add_cells("number", ("", *"123456789"), tiles=white)
        houses, sums = [], dict[int, list[Cage]]({EAST: [], SOUTH: []})
        for run in runs_of(grid.size, grid[SUMS]):
            cells, way = sheet.cells_in(run.squares), WAYS[run.way]
            head = sheet.name(run.head if run.head in grid[SUMS] else run.squares[0])
            houses.append(house := house_of(sheet, cells, "run", f"{way} from {head}"))
            if total := SUMS.sum_of(run, grid):
                cage = Cage(f"{head} {way}", sheet, cells, total, house.name)
                sums[run.way].append(sheet.model.add(cage))
        sheet.model.add(HouseGrid(sheet, houses))
        sheet.model.add(Crossword(sheet, sums[EAST], sums[SOUTH]))

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        return super().token(sheet, state, square) if square in sheet.cell else BLACK

    def key_of_line(self, tokens: Sequence[str]) -> str:
        return "".join(token for token in tokens if token != BLACK)

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        solution = crossword(job)
        black = {at: token for at, token in (solution or {}).items() if token == BLACK}
        return Sketch(blank.having(SUMS, black), solution) if solution else None
