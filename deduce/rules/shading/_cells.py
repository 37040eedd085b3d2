"""Sets of coloured squares, as facts and in words."""

from collections.abc import Sequence

from deduce.core.bits import bits
from deduce.core.facts import Fact, equals
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.kit.words import names


def coloured(state: State, sheet: Sheet, colour: int) -> int:
    """The squares that are known to have a colour."""
    return ~state.can[1 - colour] >> sheet.cell_base & sheet.lattice.full


def painted(sheet: Sheet, squares: int, colour: int) -> list[Fact]:
    return [equals(sheet.cell_base + square, colour) for square in bits(squares)]


def word(sheet: Sheet, colour: int) -> str:
    """The genre's name for a colour."""
    return sheet.model.variables[sheet.cell_base].words[colour]


def named(sheet: Sheet, squares: int, most: int = 6) -> str:
    return names(sheet.model, [sheet.cell_base + square for square in bits(squares)], most=most)


def border_is(sheet: Sheet, cells: Sequence[int], colour: int) -> str:
    """That some cells of the border, given clockwise, have a colour."""
    if len(cells) <= 3:
        return f"{names(sheet.model, cells)} {'are' if cells[1:] else 'is'} {word(sheet, colour)}"
    first, last = sheet.model.name(cells[0]), sheet.model.name(cells[-1])
    return f"the border clockwise from {first} to {last} is {word(sheet, colour)}"


def are(sheet: Sheet, squares: int, colour: int) -> str:
    """`r1c1 and r1c2 are black`."""
    verb = "are" if squares & (squares - 1) else "is"
    return f"{named(sheet, squares)} {verb} {word(sheet, colour)}"
