"""Constraints on a whole loop, and the sets of edges that they work with."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Wide
from deduce.core.constraints.cells import IS_OFF
from deduce.core.geometry import DIRECTIONS, Lattice, Square, opposite, step
from deduce.core.sheet import Sheet
from deduce.core.state import State

Edges = tuple[int, int]  # as `Sheet.drawn` gives them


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
    cols, before = lattice.cols, (0, 0)
    while (east, south) != before:
        before = east, south
        west, north = east << 1, south << cols
        level, upright = east & west, south & north
        turning = (east | west) & (south | north) & ~crossings
        level, upright = level | turning, upright | turning
        east &= level & level >> 1
        south &= upright & upright >> cols
    return east, south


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

    def broken(self, state: State) -> bool:
        lattice = self.sheet.lattice
        drawn, drawable = self.sheet.drawn(state), self.sheet.drawable(state)
        closed = closed_part(lattice, drawn, self.crossings)
        if any(closed) and closed != drawn:
            return True
        needed = self.required | lattice.ends_of(*drawn)
        if not any(drawable) or needed & ~lattice.flood_along(needed & -needed, *drawable):
            return True
        if not any(closed):
            return False
        loop = follow(lattice, first_edge(closed), closed, self.crossings)
        return loop != drawn or bool(self.required & ~lattice.ends_of(*loop))


class StationOrder(Wide):
    """The loop never joins two stations directly unless they are next to each other in the order.

    On a loop through every station, that is the same as meeting them in order.
    """

    def __init__(
        self, sheet: Sheet, stations: Sequence[Square], crossings: Sequence[Square]
    ) -> None:
        super().__init__(f"{sheet.prefix}station order", sheet, sheet.edges())
        self.stations = {square: place for place, square in enumerate(stations)}
        self.crossings = frozenset(crossings)

    def successive(self, first: int, second: int) -> bool:
        count = len(self.stations)
        return (first - second) % count in (0, 1, count - 1)

    def broken(self, state: State) -> bool:
        return any(self.wrong_links(state))

    def wrong_links(self, state: State) -> Iterator[tuple[int, int, list[int]]]:
        """Two stations that are wrongly joined, by their places in the order, and their link."""
        for square, place in self.stations.items():
            for direction in DIRECTIONS:
                other, edges = self._next_station(state, square, direction)
                if other is not None and not self.successive(place, other):
                    yield place, other, edges

    def _next_station(
        self, state: State, square: Square, direction: int
    ) -> tuple[int | None, list[int]]:
        exits, dom, edges = self.sheet.exits, state.dom, []
        for _ in self.scope:
            if dom[exits[square][direction]] & IS_OFF:
                break
            edges.append(exits[square][direction])
            square = step(square, direction)
            if square in self.stations:
                return self.stations[square], edges
            if square not in self.crossings:
                ways = (d for d in DIRECTIONS if not dom[exits[square][d]] & IS_OFF)
                onward = [way for way in ways if way != opposite(direction)]
                if not onward:
                    break
                direction = onward[0]
        return None, edges
