"""Sets of black and white squares, as facts and in words."""

from deduce.core.bits import bits
from deduce.core.facts import Fact, equals
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.kit.words import names


def coloured(state: State, sheet: Sheet, colour: int) -> int:
    """The squares that are known to have a colour."""
    return ~state.can[1 - colour] >> sheet.cell_base & sheet.lattice.full


def cells_of(sheet: Sheet, squares: int) -> list[int]:
    return [sheet.cell_base + square for square in bits(squares)]


def painted(sheet: Sheet, squares: int, colour: int) -> list[Fact]:
    return [equals(cell, colour) for cell in cells_of(sheet, squares)]


def word(sheet: Sheet, colour: int) -> str:
    """The genre's name for a colour."""
    return sheet.model.variables[sheet.cell_base].words[colour]


def named(sheet: Sheet, squares: int, joint: str = "and", most: int = 6) -> str:
    return names(sheet.model, cells_of(sheet, squares), joint, most)
