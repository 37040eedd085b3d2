"""Renban Sudoku."""

from deduce.clues.shapes import Lines, Squares
from deduce.codecs import FPuzzles, LineKey
from deduce.core.bits import mask_of
from deduce.core.board import Polyline
from deduce.core.constraints import contents
from deduce.core.constraints.houses import House, add_house, name_by_place
from deduce.core.sheet import Sheet
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


def _consecutive(sheet: Sheet, line: Squares, _: bool) -> None:
    model, cells = sheet.model, sheet.cells_in(line)
    name = f"renban {'-'.join(map(model.name, cells))}"
    if len(cells) < 2 or name in model.constraints:
        return
    title = name_by_place(model, "renban line", cells) or f"the {name}"
    model.add(contents.Renban(name, sheet, cells, title))
    if all(mask_of(cells) & ~house.mask for house in model.all(House)):
        add_house(sheet, title, cells, "renban line")


@register
class Renban(Variant):
    id = "renban"
    name = "Renban Sudoku"
    rules = "A purple line holds consecutive digits, once each, in any order."
    clues = (
        Lines(
            "renbans",
            "renban",
            looks=lambda line, _: [Polyline(line, colour="purple")],
            reads=lambda held: sorted(held) == [*range(min(held), max(held) + 1)] or None,
            means=_consecutive,
        ),
    )
    shuns_givens = True
    formats = (FPuzzles(LineKey("renban", "renbans", "#F067F0")),)
