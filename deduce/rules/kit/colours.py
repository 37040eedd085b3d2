"""Sets of black and white squares, as facts and in words."""

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.shading import Apart
from deduce.core.facts import BLACK, WHITE, Fact, equals, value_of, var_of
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


def dotted(state: State, sheet: Sheet, facts: list[Fact]) -> list[Fact]:
    """Some colours, and where black cells are apart, the white that a solver puts round those."""
    if not state.model.on(sheet, Apart):
        return facts
    written = mask_of(map(var_of, facts)) >> sheet.cell_base
    black = mask_of(var_of(fact) for fact in facts if value_of(fact) == BLACK) >> sheet.cell_base
    dots = sheet.lattice.around(black) & state.unplaced >> sheet.cell_base & ~written
    return facts + painted(sheet, dots, WHITE)


def word(sheet: Sheet, colour: int) -> str:
    """The genre's name for a colour."""
    return sheet.model.variables[sheet.cell_base].words[colour]


def named(sheet: Sheet, squares: int, joint: str = "and", most: int = 6) -> str:
    return names(sheet.model, cells_of(sheet, squares), joint, most)
