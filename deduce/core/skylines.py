"""A line of buildings with each height once, and which of them are seen from its front.

A line is given as its cells' candidates. The arguments here are those that a reader can see at a
glance. `Orders` is exact, and tells techniques where to look.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from deduce.core.bits import bits, highest, is_single, lowest, mask_of, union
from deduce.core.cache import remembered

Line = tuple[int, ...]
MOST_ORDERED = 9  # cells; the orders of ten take half a megabyte for each set


class Sighting(NamedTuple):
    """One building in view: somewhere from `first` to `last`, and of one of the `heights`."""

    first: int
    last: int
    heights: int

    def precedes(self, other: "Sighting") -> bool:
        return self.last < other.first or self.heights < other.heights & -other.heights


def places_of(line: Line, height: int) -> list[int]:
    return [at for at, heights in enumerate(line) if heights >> height & 1]


def _of_height(line: Line, height: int) -> Sighting:
    places = places_of(line, height)
    return Sighting(places[0], places[-1], 1 << height)


def _floors(line: Line) -> list[int]:
    """For each cell, a height that the tallest building up to there is sure to reach."""
    later = [*accumulate(line[:0:-1], or_, initial=0)][::-1]
    floors, so_far, floor = [], 0, 0
    for at, heights in enumerate(line):
        so_far |= heights
        nth = bits(so_far)[at : at + 1] or [len(line)]
        floor = max(floor, lowest(heights), highest(so_far & ~later[at]), nth[0])
        floors.append(floor)
    return floors


@remembered
def surely_seen(line: Line) -> list[Sighting]:
    """As many different buildings as are plainly in view, from the front."""
    floors, found, roof = _floors(line), [], 0
    for first, heights in enumerate(line):
        for last in range(first, len(line)):
            if floors[last] > roof or lowest(line[last]) >= roof:
                found.append(Sighting(first, last, union(line[first : last + 1]) | (last > first)))
                break
        roof = max(roof, highest(heights))
    taller = len(line)
    for height in range(len(line), 0, -1):
        sighting = _of_height(line, height)
        found += [sighting] * (sighting.last <= taller)
        taller = min(taller, sighting.first)
    # Of equally long chains, that of single cells and heights is the easiest to tell.
    chains: list[tuple[int, int, list[Sighting]]] = []
    for each in sorted(found, key=lambda it: (it.last, highest(it.heights))):
        before = (chain for chain in chains if chain[2][-1].precedes(each))
        length, ease, chain = max(before, default=(0, 0, []))
        ease += 2 * is_single(each.heights) + (each.first == each.last)
        chains.append((length + 1, ease, [*chain, each]))
    return max(chains)[2]


@remembered
def possibly_seen(line: Line) -> list[Sighting]:
    """As few cells and heights as plainly include every building in view."""
    floors, shown = _floors(line), []
    for heights, before, floor in zip(line, [0, *floors], floors, strict=False):
        shown.append(heights & -1 << max(before + 1, floor))

    def cover(part: range) -> list[Sighting]:
        cells = [Sighting(at, at, line[at]) for at in part if shown[at]]
        heights = bits(union(shown[at] for at in part))
        return [_of_height(line, it) for it in heights] if len(heights) < len(cells) else cells

    cuts = range(len(line), 0, -1)
    return min((cover(range(cut)) + cover(range(cut, len(line))) for cut in cuts), key=len)


def miscount(line: Line, count: int) -> list[Sighting] | None:
    """What shows that more or fewer than so many are seen. The line must not be `crowded`."""
    if len(seen := surely_seen(line)) > count:
        return seen
    return seen if len(seen := possibly_seen(line)) < count else None


@remembered
def crowded(line: Line) -> int:
    """Some places with fewer heights between them than they number; 0 if the line can be filled."""
    holders: dict[int, int] = {}

    def seat(at: int, tried: set[int]) -> bool:
        tried.add(at)
        for height in bits(line[at]):
            if height not in holders or (
                holders[height] not in tried and seat(holders[height], tried)
            ):
                holders[height] = at
                return True
        return False

    for at in range(len(line)):
        if not seat(at, tried := set[int]()):
            return mask_of(tried)
    return 0


class Orders:
    """Every order of some heights is one bit, so that a set of orders is an integer."""

    def __init__(self, size: int) -> None:
        self.size = size
        # By place and height; and by the number seen from the front, and from the back.
        self._having: list[list[int]] = []
        self._front, self._back, total = [1], [1], 1
        for n in range(1, size + 1):
            # Raise every building by one, and put a new 1 in each gap in turn.
            old, gaps = self._having, range(n)
            self._having = [
                [0, (1 << total) - 1 << at * total]
                + [
                    union(old[at - (at > gap)][height] << gap * total for gap in gaps if gap != at)
                    for height in range(1, n)
                ]
                for at in gaps
            ]
            self._front, self._back = (
                [
                    union([0, *by, 0][count + (gap != end)] << gap * total for gap in gaps)
                    for count in range(n + 1)
                ]
                for by, end in ((self._front, 0), (self._back, n - 1))
            )
            total *= n

    def fitting(self, line: Line, front: int | None, back: int | None = None) -> int:
        """The orders that the candidates allow, with so many seen from each end."""
        live = -1
        for by, count in (self._front, front), (self._back, back):
            live &= union(by if count is None else by[count : count + 1])
        for having, heights in zip(self._having, line, strict=True):
            for height in bits((2 << self.size) - 2 & ~heights):
                live ^= live & having[height]
        return live

    def used(self, line: Line, live: int) -> Line:
        """The candidates that some of the orders use."""
        return tuple(
            union(1 << height for height in bits(heights) if live & having[height])
            for having, heights in zip(self._having, line, strict=True)
        )

    def listed(self, live: int, whole: bool, start: Line = ()) -> Iterator[Line]:
        """The orders, as heights. Unless `whole`, each stops at the tallest, so fewer differ."""
        if len(start) == self.size or (not whole and self.size in start):
            yield start
            return
        for height, having in enumerate(self._having[len(start)]):
            if rest := live & having:
                yield from self.listed(rest, whole, (*start, height))


orders_of = cache(Orders)


@remembered
def supported(line: Line, front: int | None, back: int | None = None) -> Line:
    """The candidates that fit the counts. In a line too long for that to be known, none is sure."""
    if len(line) > MOST_ORDERED:
        return (0,) * len(line)
    orders = orders_of(len(line))
    return orders.used(line, orders.fitting(line, front, back))
