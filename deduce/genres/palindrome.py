"""Palindrome Sudoku."""

from deduce.clues.shapes import Lines, Squares
from deduce.codecs import FPuzzles, ListKey
from deduce.core.board import Polyline
from deduce.core.constraints.relations import MIRRORED, relate
from deduce.core.sheet import Sheet
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


def _mirrored(sheet: Sheet, line: Squares, _: bool) -> None:
    cells = sheet.cells_along(line)
    for at in range(len(cells) // 2):
        between = cells[at : len(cells) - at]
        if (one := between[0]) != (other := between[-1]):
            (twins,) = relate(MIRRORED, sheet, [(min(one, other), max(one, other))])
            twins.line = between


@register
class Palindrome(Variant):
    id = "palindrome"
    name = "Palindrome Sudoku"
    rules = "A plain grey line reads the same from either end."
    aliases = ("palindromes",)
    clues = (
        Lines(
            "palindromes",
            "palindrome",
            looks=lambda line, _: [Polyline(line)],
            reads=lambda digits: digits == digits[::-1] or None,
            means=_mirrored,
        ),
    )
    shuns_givens = True
    formats = (FPuzzles(ListKey("palindrome", "palindromes", "lines")),)
