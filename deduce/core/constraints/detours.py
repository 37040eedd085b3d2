"""A loop that passes every cell but the shaded ones, and arrows that count those."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.core.cache import remembered
from deduce.core.constraints.base import ANY, Count, Precondition, Table
from deduce.core.constraints.cells import IS_OFF, IS_ON, LineCell, Ways
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import BLACK, WALL, WHITE
from deduce.core.geometry import DIRECTIONS, Square, step
from deduce.core.sheet import Sheet
from deduce.core.state import State

IS_SHADED, IS_CLEAR = 1 << BLACK, 1 << WHITE


class LineOrShade(LineCell):
    """A cell is shaded, with no line and no shaded neighbour, or joined to two unshaded cells.

    The scope goes on with its colour, and then those of its neighbours in the order of its exits.
    """

    def __init__(self, sheet: Sheet, square: Square) -> None:
        self.cell = sheet.cell[square]
        ways = tuple(way for way in DIRECTIONS if sheet.exits[square][way] != WALL)
        beside = (sheet.cell[step(square, way)] if way in ways else WALL for way in DIRECTIONS)
        super().__init__("line or shade", sheet, square, _table(ways), (self.cell, *beside))


@remembered
def _table(ways: Ways) -> Table:
    def case(lines: Ways, colour: int, clear: Ways) -> list[int]:
        exits = (IS_ON if way in lines else IS_OFF for way in DIRECTIONS)
        return [*exits, colour, *(IS_CLEAR if way in clear else ANY for way in DIRECTIONS)]

    passes = (case(pair, IS_CLEAR, pair) for pair in combinations(ways, 2))
    return Table([case((), IS_SHADED, ways), *passes])


class UnshadedLoop(SingleLoop):
    """The lines form one loop, which passes every unshaded square that is not blocked."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet, ())
        self.scope += tuple(sheet.cell.values())

    def visited(self, state: State) -> int:
        return self.sheet.lattice.full & ~self.sheet.may_be(state, BLACK) & ~self.sheet.blocked


def room_in(cells: int, stride: int) -> int:
    """The most that can be chosen from some cells of a line, no two side by side."""
    room = 0
    while cells:
        first = cells & -cells
        cells &= ~(first | first << stride)
        room += 1
    return room


class ArrowCount(Count):
    """Exactly `count` of some squares in a line are shaded, and no two of them side by side."""

    def __init__(
        self, sheet: Sheet, clues: Sequence[Square], squares: Sequence[Square], count: int
    ) -> None:
        self.clues, self.line = clues, sorted(squares)
        places = " and ".join(map(sheet.name, clues))
        name, holder = f"clue{'s' * len(clues[1:])} {places}", f"the {count} at {places}"
        super().__init__(name, sheet, sheet.cells_in(self.line), BLACK, count, holder)
        self.stride = 1 if len({r for r, _ in squares}) < 2 else sheet.cols

    def runs(self, cells: int) -> list[list[int]]:
        """Some of its cells, as the runs that they form."""
        runs: list[list[int]] = []
        for cell in self.scope:
            if cells >> cell & 1:
                if not runs or runs[-1][-1] != cell - self.stride:
                    runs.append([])
                runs[-1].append(cell)
        return runs

    def room(self, state: State) -> int:
        """The most that can be shaded."""
        return room_in(state.can[BLACK] & self.mask, self.stride)

    def broken(self, state: State) -> bool:
        shaded = self.mask & ~state.can[WHITE]
        if shaded & shaded >> self.stride:
            return True
        return not shaded.bit_count() <= self.count <= self.room(state)


class ArrowGap(ArrowCount):
    """What one arrow counts and a second, ahead of it and pointing the same way, does not.

    Implied: the first arrow's squares are these and the second's, so the counts subtract.
    """

    implied = True

    def __init__(self, behind: ArrowCount, ahead: ArrowCount) -> None:
        self.arrows = behind, ahead
        squares = [square for square in behind.line if square not in ahead.line]
        clues = *behind.clues, *ahead.clues
        super().__init__(behind.sheet, clues, squares, behind.count - ahead.count)

    def requires(self) -> Iterator[Precondition]:
        behind, ahead = self.arrows
        declared = self.sheet.model.constraints
        yield "both of its arrows", all(declared.get(it.name) is it for it in self.arrows)
        yield "one arrow to count all that the other does", {*ahead.line} <= {*behind.line}
