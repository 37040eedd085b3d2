"""Constraints on a whole network, and on a whole path."""

from deduce.core.constraints.base import Wide
from deduce.core.constraints.loops import closed_part, four_way
from deduce.core.facts import UNUSED
from deduce.core.sheet import Sheet
from deduce.core.state import State


class Network(Wide):
    """There is a line, and every used cell can reach every other."""

    def __init__(self, sheet: Sheet) -> None:
        self.edges = sheet.edges()
        super().__init__(f"{sheet.prefix}one network", sheet, [*self.edges, *sheet.cell.values()])

    def needed(self, state: State) -> int:
        """The squares that are known to be used."""
        sheet, lattice = self.sheet, self.sheet.lattice
        return lattice.ends_of(*sheet.drawn(state)) | lattice.full & ~sheet.may_be(state, UNUSED)

    def broken(self, state: State) -> bool:
        drawable, needed = self.sheet.drawable(state), self.needed(state)
        reached = self.sheet.lattice.flood_along(needed & -needed, *drawable)
        return not any(drawable) or bool(needed & ~reached)


class SinglePath(Wide):
    """The lines reach every free square and close no loop, going straight on at a crossing.

    With one start and one end, that leaves a single path.
    """

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(f"{sheet.prefix}single path", sheet, sheet.edges())
        self.free = sheet.lattice.full & ~sheet.blocked

    def broken(self, state: State) -> bool:
        lattice = self.sheet.lattice
        drawable = self.sheet.drawable(state)
        if self.free & ~lattice.flood_along(self.free & -self.free, *drawable):
            return True
        return any(closed_part(lattice, self.sheet.drawn(state), four_way(lattice, drawable)))
