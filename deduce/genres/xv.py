"""XV Sudoku."""

from deduce.clues.edges import EdgeMark, EdgeMarks
from deduce.clues.settings import Flag
from deduce.codecs import DotKey, FPuzzles, NegativeKey
from deduce.core.board import Board, Symbol
from deduce.core.constraints.relations import NO_XV, V_SUM, X_SUM, relate
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant, neighbours

NEGATIVE = Flag("xv_negative", False, title="Every X and V is given")
MARKS = EdgeMarks(
    {
        "x": EdgeMark("an X", Symbol("text", "X"), "x"),
        "v": EdgeMark("a V", Symbol("text", "V"), "v"),
    },
    reads=lambda digits: {10: "x", 5: "v"}.get(sum(digits)),
    fixed=lambda clues: bool(clues[NEGATIVE]),
)


@register
class XV(Variant):
    id = "xv"
    name = "XV Sudoku"
    rules = "Digits on either side of an X add up to 10, and of a V to 5."
    clues = (MARKS, NEGATIVE)
    features = ({"genre": id, "grid": [". . . ."] * 4, "xv_negative": True},)
    shuns_givens = True
    formats = (
        FPuzzles(DotKey("xv", {"X": "x", "V": "v"}), NegativeKey("xv_negative", {"xv": True})),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        marks = {tuple(sorted(sheet.cells_in(edge))): mark for edge, mark in grid[MARKS].items()}
        for pairing, mark in ((X_SUM, "x"), (V_SUM, "v"), *[(NO_XV, None)] * bool(grid[NEGATIVE])):
            relate(pairing, sheet, [pair for pair in neighbours(sheet) if marks.get(pair) == mark])

    def draw(self, board: Board, grid: Grid) -> None:
        if grid[NEGATIVE]:
            board.remark("Every X and V is given")
