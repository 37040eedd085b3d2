"""Diagonal Sudoku."""

from deduce.clues.settings import Diagonals
from deduce.codecs import FPuzzles, Janko, MemberKey, SoloFlag, SudokuWiki
from deduce.core.constraints.houses import add_house
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

DIAGONALS = Diagonals("thin", "blue")
NAMES = {"main": "the main diagonal", "anti": "the anti-diagonal"}


@register
class Diagonal(Variant):
    id = "diagonal"
    name = "Diagonal Sudoku"
    rules = "No digit repeats on a marked diagonal."
    aliases = ("x", "diagonals")
    clues = (DIAGONALS,)
    formats = (
        FPuzzles(MemberKey("diagonals", {"diagonal-": "main", "diagonal+": "anti"})),
        Janko("sudoku, diagonals", areas=True),
        SoloFlag("x"),
        SudokuWiki("sudokux"),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        for name, squares in DIAGONALS.marked(grid):
            add_house(sheet, NAMES[name], sheet.cells_in(squares), "diagonal")
