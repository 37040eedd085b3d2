"""Sandwich Sudoku."""

from deduce.clues.outside import Line, OutsideNumbers
from deduce.codecs import FPuzzles
from deduce.codecs.totals import MarginKey
from deduce.core.constraints import sandwiches
from deduce.core.sheet import Sheet
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


def _between_crusts(digits: list[int]) -> int:
    first, last = sorted(map(digits.index, (1, len(digits))))
    return sum(digits[first + 1 : last])


def _sandwich(sheet: Sheet, line: Line, total: int) -> None:
    cells = sheet.cells_in(line.squares((sheet.rows, sheet.cols)))
    sheet.model.add(sandwiches.Sandwich(line.name, "sandwich", sheet, cells, total))


@register
class Sandwich(Variant):
    id = "sandwich"
    name = "Sandwich Sudoku"
    rules = "A clue is the sum of the digits between the 1 and the highest digit of its line."
    clues = (OutsideNumbers(reads=_between_crusts, means=_sandwich),)
    formats = (FPuzzles(MarginKey("sandwichsum", "rows", "cols")),)
