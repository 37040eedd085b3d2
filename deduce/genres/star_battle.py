"""Star Battle."""

from collections.abc import Sequence
from itertools import product

from deduce.clues.labels import Partition, Regions
from deduce.clues.reading import read_number
from deduce.clues.settings import Setting
from deduce.codecs import SHADING, Header, Janko, Overlaid, Puzzlekit, PuzzLink, Rooms
from deduce.core.board import Board, Symbol
from deduce.core.constraints.objects import Districts, Quota, Spacing, Surplus
from deduce.core.errors import InputError
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre, Grid, Sketch
from deduce.genres.catalogue import register
from deduce.making.districts import districts, redistricted
from deduce.making.job import Job, Making

REGIONS = Regions(required=True)
STARS = Setting("stars", lambda value: read_number(value, 1, 25), 1, required=True)


def _all_in_regions(data: Json) -> Json:
    for r, row in enumerate(data.get("regions", ())):
        for c in (c for c, label in enumerate(row.split()) if label in "@#"):
            raise InputError(f"{square_name((r, c))} is in no region, which deduce does not allow")
    return data


@register
class StarBattle(Genre):
    id = "star-battle"
    name = "Star Battle"
    rules = (
        "Put the given number of stars in each row, each column and each region. No two stars "
        "touch, not even at a corner."
    )
    aliases = ("starbattle", "two not touch")
    clues = (STARS, REGIONS)
    values = {"b": Symbol("star"), "w": Symbol("dot")}
    square = True
    key_words = "the place of the first star, counted from 1 (its last digit)"
    making = Making(
        usual=(9, 9),
        sides=range(5, 13),
        redraws=2,
        symmetries=("none",),
        never_symmetric="its regions are its only clues",
    )
    formats = (
        PuzzLink("starbattle", Rooms(), header=Header("stars"), saved=Overlaid(SHADING)),
        Janko(
            "starbattle", areas=True, numbers={"depth": "stars"}, blank=True, finish=_all_in_regions
        ),
        Puzzlekit(regions="stars"),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        sheet.add_cells("colour", ("b", "w"), ("a star", "empty"))
        model, ends = sheet.model, range(max(1, grid.rows - 1))
        blocks = (product((r, r + 1), (c, c + 1)) for r, c in product(ends, ends))
        groups = ([sheet.cell[it] for it in block if it in sheet.cell] for block in blocks)
        spacing = model.add(Spacing("stars apart", sheet, groups, "star", "touch"))

        def quota(name: str, squares: list[Square]) -> Quota:
            holder, cells = name.replace("region", "the region at"), sheet.cells_in(squares)
            return model.add(Quota(name, spacing, cells, grid[STARS], holder, name.split()[0]))

        lines = [quota(*line) for line in sheet.lines()]
        regions = [quota(f"region {sheet.name(it[0])}", it) for it in grid[REGIONS].groups.values()]
        model.add(Districts(lines[: grid.rows], lines[grid.rows :], regions))
        for each in (*lines, *regions) if grid[STARS] > 1 else ():
            model.add(Surplus([each]))

    def draw(self, board: Board, grid: Grid) -> None:
        board.remark(f"{grid[STARS]} star{'s' * (grid[STARS] > 1)} in each row, column and region")

    def key_of_line(self, tokens: Sequence[str]) -> str:
        return str(tokens.index("b") + 1)[-1]

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        grid = blank.having(STARS, 1 if blank.rows < 9 else 2)
        solution = job.fill(
            grid.having(REGIONS, Partition({it: str(it[0]) for it in grid.squares}))
        )
        stars = [square for square, token in (solution or {}).items() if token == "b"]
        labels = districts(job, stars, grid[STARS]) if solution else None
        return Sketch(grid.having(REGIONS, labels), solution) if solution and labels else None

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        stars = [square for square, token in sketch.solution.items() if token == "b"]
        labels = redistricted(job, sketch.board[REGIONS], stars, near)
        return sketch._replace(board=sketch.board.having(REGIONS, labels)) if labels else None
