"""Odd Sums Sudoku."""

from deduce.clues.outside import Line, OutsideSums, Sums
from deduce.core.bits import mask_of
from deduce.core.constraints.sums import RunSums
from deduce.core.sheet import Sheet
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


def _odd_runs(sheet: Sheet, line: Line, sums: Sums) -> None:
    cells = sheet.cells_in(line.squares((sheet.rows, sheet.cols)))
    digits = range(len(cells) + 1)
    sheet.model.add(RunSums(line.name, sheet, cells, digits, mask_of(digits[1::2]), sums))


@register
class OddSums(Variant):
    id = "odd-sums"
    name = "Odd Sums Sudoku"
    rules = "A clue gives, in order, the sum of each unbroken run of odd digits in its line."
    clues = (OutsideSums(lambda digit: digit % 2 == 1, means=_odd_runs),)
