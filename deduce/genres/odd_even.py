"""Odd/Even Sudoku."""

from deduce.clues.marks import CellMarks
from deduce.codecs import FPuzzles, ListKey
from deduce.core.bits import bits, mask_of
from deduce.core.board import Symbol
from deduce.core.constraints.contents import Restricted
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

PARITIES = CellMarks(
    {"odd": Symbol("round-shade"), "even": Symbol("square-shade")},
    reads=lambda digits: "odd" if digits[0] % 2 else "even",
)


@register
class OddEven(Variant):
    id = "odd-even"
    name = "Odd/Even Sudoku"
    rules = "A grey circle holds an odd digit, and a grey square an even one."
    aliases = ("even-odd", "even/odd")
    clues = (PARITIES,)
    formats = (FPuzzles(ListKey("odd", "odd", "cell"), ListKey("even", "even", "cell")),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        for remainder, (parity, shape) in enumerate((("even", "square"), ("odd", "circle"))):
            if squares := [at for at, mark in grid[PARITIES].items() if mark == parity]:
                digits = mask_of(digit for digit in bits(sheet.digits) if digit % 2 == remainder)
                says = f"a grey {shape} holds an {parity} digit"
                cells = sheet.cells_in(sorted(squares))
                sheet.model.add(Restricted(f"{parity} cells", sheet, cells, digits, says))
