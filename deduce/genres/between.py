"""Between Lines Sudoku."""

from deduce.clues.shapes import Lines, Squares
from deduce.codecs import FPuzzles, ListKey
from deduce.core.board import Polyline
from deduce.core.constraints import orders
from deduce.core.sheet import Sheet
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


def _between(sheet: Sheet, line: Squares, _: bool) -> None:
    cells = sheet.cells_along(line)
    name = f"between {'-'.join(map(sheet.model.name, cells))}"
    if cells[2:] and name not in sheet.model.constraints:
        sheet.model.add(orders.Between(name, sheet, cells))


def _lie_between(digits: list[int]) -> bool | None:
    low, high = sorted((digits[0], digits[-1]))
    return all(low < digit < high for digit in digits[1:-1]) or None


@register
class Between(Variant):
    id = "between"
    name = "Between Lines Sudoku"
    rules = "The digits on a line that joins two circles lie strictly between those in the circles."
    aliases = ("between-line", "between-lines")
    clues = (
        Lines(
            "betweens",
            "between line",
            looks=lambda line, _: [Polyline(line, "thin", "blue", "ring", "ring")],
            reads=_lie_between,
            means=_between,
        ),
    )
    shuns_givens = True
    formats = (FPuzzles(ListKey("betweenline", "betweens", "lines")),)
