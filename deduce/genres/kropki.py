"""Kropki Sudoku."""

from deduce.clues.edges import EdgeMark, EdgeMarks
from deduce.clues.kind import Clues, Solution
from deduce.clues.settings import Flag
from deduce.codecs import DotKey, FPuzzles, Namesake, NegativeKey
from deduce.core.board import Board, Symbol
from deduce.core.constraints.relations import (
    BLACK_DOT,
    NO_BLACK_DOT,
    NO_DOT,
    NO_WHITE_DOT,
    WHITE_DOT,
    relate,
)
from deduce.core.constraints.runs import declare_runs
from deduce.core.geometry import Edge
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant, neighbours
from deduce.making.job import Job

NEGATIVE = Flag("negative", True, ("white", "black"), "Every dot is given")
# By what the flag says is all given: the rule for neighbours with no dot.
UNDOTTED = {True: NO_DOT, "white": NO_WHITE_DOT, "black": NO_BLACK_DOT}
# With every dot shown, a Kropki has few clues to take away, so some orders need the other kind.
ATTEMPTS_WITH_EVERY_DOT = 24


class Dots(EdgeMarks):
    def clue_at(self, place: Edge, clues: Clues, solution: Solution) -> str | None:
        low, high = sorted(clues.contents(solution, place))
        # A 1 beside a 2 takes either colour.
        if high == 2 * low and (low > 1 or sum(place[0]) % 2):
            return "black"
        return "white" if high == low + 1 else None


DOTS = Dots(
    {
        "white": EdgeMark("a white dot", Symbol("white"), "o○"),
        "black": EdgeMark("a black dot", Symbol("black"), "*●"),
    },
    # Under the no-dot rule, taking a dot away would state the opposite, not say less.
    fixed=lambda clues: bool(clues[NEGATIVE]),
)


@register
class Kropki(Variant):
    id = "kropki"
    name = "Kropki Sudoku"
    rules = (
        "A white dot joins consecutive digits, and a black dot joins a digit and its double. "
        "Unless the puzzle says otherwise, neighbours without a dot are neither."
    )
    clues = (DOTS, NEGATIVE)
    features = ({"genre": id, "grid": [". . . ."] * 4, "negative": False},)
    formats = (
        FPuzzles(
            DotKey("difference", {"1": "white"}),
            DotKey("ratio", {"2": "black"}),
            NegativeKey("negative", {"ratio": "black"}, {"nonconsecutive": "white"}, default=True),
        ),
        Namesake("kropki", "it has no boxes"),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        dots: dict[str, set[tuple[int, int]]] = {colour: set() for colour in DOTS.fields}
        for edge, colour in grid[DOTS].items():
            first, second = sorted(sheet.cells_in(edge))
            dots[colour].add((first, second))
        relate(WHITE_DOT, sheet, sorted(dots["white"]))
        relate(BLACK_DOT, sheet, sorted(dots["black"]))
        declare_runs(sheet)
        if grid[NEGATIVE]:
            dotted = dots["white"] | dots["black"]
            bare = [pair for pair in neighbours(sheet) if pair not in dotted]
            relate(UNDOTTED[grid[NEGATIVE]], sheet, bare)

    def draw(self, board: Board, grid: Grid) -> None:
        if not grid[NEGATIVE]:
            board.remark("Not every dot is given")
        elif grid[NEGATIVE] == "white":
            board.remark(
                "Neighbours with no dot are not consecutive, but one may be twice the other"
            )
        elif grid[NEGATIVE] == "black":
            board.remark(
                "Of neighbours with no dot, neither is twice the other; they may be consecutive"
            )

    def finish(self, job: Job, grid: Grid, solution: Solution) -> Grid:
        drops_the_rule = job.attempt >= ATTEMPTS_WITH_EVERY_DOT and job.attempt % 2
        return grid.having(NEGATIVE, False) if drops_the_rule else grid
