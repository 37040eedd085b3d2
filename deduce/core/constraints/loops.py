"""Constraints on a whole loop, and the sets of edges that they work with."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Wide
from deduce.core.constraints.cells import IS_OFF
from deduce.core.geometry import DIRECTIONS, Edges, Lattice, Square, opposite
from deduce.core.sheet import Sheet
from deduce.core.state import State

_LONG_LINE = 32  # edges trimmed one by one, before whole straight stretches are


def edge_list(sheet: Sheet, edges: Edges) -> list[int]:
    """A set of edges, as variables."""
    bases = sheet.east_base, sheet.south_base
    return [base + at for base, part in zip(bases, edges, strict=True) for at in bits(part)]


def without(sheet: Sheet, edges: Edges, some: Iterable[int]) -> Edges:
    """A set of edges, less some that are given as variables."""
    gone = mask_of(some)
    return edges[0] & ~(gone >> sheet.east_base), edges[1] & ~(gone >> sheet.south_base)


def four_way(lattice: Lattice, edges: Edges) -> int:
    """The squares that have all four of their edges in a set."""
    east, south = edges
    return east & east << 1 & south & south << lattice.cols


def follow(lattice: Lattice, seeds: Edges, edges: Edges, crossings: int) -> Edges:
    """Those of the edges that the seeds reach, going straight on at the crossings."""
    east, south = edges
    across, down = seeds
    cols, before = lattice.cols, (0, 0)
    while (across, down) != before:
        before = across, down
        level, upright = across | across << 1, down | down << cols
        level, upright = level | upright & ~crossings, upright | level & ~crossings
        across = east & (level | level >> 1)
        down = south & (upright | upright >> cols)
    return across, down


def first_edge(edges: Edges) -> Edges:
    east, south = edges
    return (east & -east, 0) if east else (0, south & -south)


def closed_part(lattice: Lattice, edges: Edges, crossings: int) -> Edges:
    """What is left of the edges when loose ends have been trimmed away, again and again."""
    east, south = edges
    cols, before, rounds = lattice.cols, (0, 0), 0
    while (east, south) != before:
        before, rounds = (east, south), rounds + 1
        west, north = east << 1, south << cols
        level, upright = east & west, south & north
        turning = (east | west) & (south | north) & ~crossings
        level, upright = level | turning, upright | turning
        east &= level & level >> 1
        south &= upright & upright >> cols
        if rounds % _LONG_LINE == 0:
            east &= ~_straight_on(before[0] ^ east, level & ~turning, 1)
            south &= ~_straight_on(before[1] ^ south, upright & ~turning, cols)
    return east, south


def _straight_on(edges: int, passed: int, stride: int) -> int:
    """Some edges, and those in line with them through the `passed` squares, in doubling strides."""
    while passed:
        edges |= edges << stride & passed | (edges & passed) >> stride
        passed &= passed << stride
        stride *= 2
    return edges


class SingleLoop(Wide):
    """The lines form one loop, which passes every required square.

    Cell constraints keep it from branching or ending, and draw the crossings' arms.
    """

    def __init__(
        self, sheet: Sheet, required: Sequence[Square], crossings: Sequence[Square] = ()
    ) -> None:
        super().__init__(f"{sheet.prefix}single loop", sheet, sheet.edges())
        self.required = sheet.lattice.set_of(list(required))
        self.crossings = sheet.lattice.set_of(list(crossings))
        self.edges = mask_of(self.scope)

    def visited(self, state: State) -> int:
        """The squares that it has to pass, whatever lines are drawn."""
        return self.required

    def broken(self, state: State) -> bool:
        lattice = self.sheet.lattice
        drawn, drawable = self.sheet.drawn(state), self.sheet.drawable(state)
        closed = closed_part(lattice, drawn, self.crossings)
        if any(closed) and closed != drawn:
            return True
        needed = self.visited(state) | lattice.ends_of(*drawn)
        if not any(drawable) or needed & ~lattice.flood_along(needed & -needed, *drawable):
            return True
        if not any(closed):
            return False
        loop = follow(lattice, first_edge(closed), closed, self.crossings)
        return loop != drawn or bool(needed & ~lattice.ends_of(*loop))


class StationOrder(Wide):
    """The loop never joins two stations directly unless they are next to each other in the order.

    On a loop through every station, that is the same as meeting them in order.
    """

    def __init__(
        self, sheet: Sheet, stations: Sequence[Square], crossings: Sequence[Square]
    ) -> None:
        super().__init__(f"{sheet.prefix}station order", sheet, sheet.edges())
        lattice = sheet.lattice
        self.numbers = {lattice.index(square): at for at, square in enumerate(stations, 1)}
        self.crossings = frozenset(map(lattice.index, crossings))
        self._exits = [sheet.exits[square] for square in lattice.squares]
        self._strides = -lattice.cols, 1, lattice.cols, -1

    def successive(self, one: int, other: int) -> bool:
        """Whether the loop may join the stations in two squares."""
        count = len(self.numbers)
        return (self.numbers[one] - self.numbers[other]) % count in (0, 1, count - 1)

    def broken(self, state: State) -> bool:
        return any(self.wrong_lines(state))

    def wrong_lines(self, state: State) -> Iterator[list[int]]:
        lines = (squares for squares in self.lines_out(state) if squares[-1] in self.numbers)
        return (squares for squares in lines if not self.successive(squares[0], squares[-1]))

    def lines_out(self, state: State) -> Iterator[list[int]]:
        """From each station in each direction, the squares to the next station or loose end."""
        dom, exits, longest = state.dom, self._exits, len(self.scope)
        for square, direction in product(self.numbers, DIRECTIONS):
            squares = [square]
            while not dom[exits[square][direction]] & IS_OFF and len(squares) <= longest:
                squares.append(square := square + self._strides[direction])
                if square in self.numbers:
                    break
                for way in () if square in self.crossings else DIRECTIONS:
                    if way != opposite(direction) and not dom[exits[square][way]] & IS_OFF:
                        direction = way
                        break
            yield squares
