"""Arrow Sudoku."""

from deduce.clues.totals import Arrows
from deduce.codecs import FPuzzles
from deduce.codecs.totals import ArrowKey
from deduce.core.constraints import totals
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

ARROWS = Arrows("arrows", "arrow")


@register
class Arrow(Variant):
    id = "arrow"
    name = "Arrow Sudoku"
    rules = (
        "The digits along an arrow add up to the number in its circle. A circle of several cells "
        "is one number, read in reading order."
    )
    aliases = ("arrows",)
    clues = (ARROWS,)
    formats = (FPuzzles(ArrowKey("arrow", "arrows")),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        for squares, size in grid[ARROWS].items():
            circle, line = (
                sheet.cells_in(squares[:size]),
                map(sheet.cell.__getitem__, squares[size:]),
            )
            sheet.model.add(totals.Arrow(ARROWS.name(squares, grid), sheet, circle, line))
