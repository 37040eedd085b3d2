"""Searching one digit's candidates for fish.

Take away one cover line, and any fins, and a fish is n base lines with only n - 1 cover lines.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.houses import House
from deduce.rules.kit.subsets import closed_sets, covered
from deduce.rules.patterns._sight import Sight

LARGEST = 4
REMEMBERED = 64  # planes: a step changes few digits, so most searches repeat a recent one


class Fish(NamedTuple):
    base: tuple[House, ...]
    cover: tuple[House, ...]
    body: int  # the base lines' places that lie in the cover lines
    fins: int  # and those that do not

    @property
    def is_sashimi(self) -> bool:
        return any((line.mask & self.body).bit_count() < 2 for line in self.base)


def overlap(houses: Sequence[House]) -> int:
    """The cells that lie in more than one of the houses."""
    shared = 0
    for index, house in enumerate(houses):
        shared |= house.mask & covered(houses[:index])
    return shared


@lru_cache(maxsize=REMEMBERED)
def plain_fish(sight: Sight, digit: int, plane: int) -> list[Fish]:
    found = (
        fish
        for lines in _directions(sight, digit, plane)
        for line in lines.covers
        for fish in lines.without(line.mask, line)
    )
    return list(dict.fromkeys(found))


@lru_cache(maxsize=REMEMBERED)
def finned_fish(sight: Sight, digit: int, plane: int) -> list[Fish]:
    found = (
        fish
        for lines in _directions(sight, digit, plane)
        for line in lines.covers
        for target in bits(line.mask & plane)
        if sight.sees[target] & lines.places & ~line.mask
        for fish in lines.without(sight.sees[target], line, 1 << target)
    )
    return [fish for fish in dict.fromkeys(found) if fish.fins]


def _directions(sight: Sight, digit: int, plane: int) -> Iterator["_Lines"]:
    lines = [house for house in sight.grid.houses if (house.mask & plane).bit_count() > 1]
    rows, columns = ([it for it in lines if it.kind == kind] for kind in ("row", "column"))
    for bases, kind in ((rows, "column"), (columns, "row")):
        covers = [house for house in sight.grid.houses if house.kind == kind and house.mask & plane]
        yield _Lines([line for line in bases if line.required >> digit & 1], covers, plane)


class _Lines:
    """The lines of one direction that still need a digit, and the lines that cross them."""

    def __init__(self, bases: list[House], covers: list[House], plane: int) -> None:
        self.bases, self.covers, self.plane = bases, covers, plane
        self.places = covered(bases) & plane
        self._lines = [(1 << index, line.mask & plane) for index, line in enumerate(bases)]
        self._crossed: dict[int, int] = {}

    def without(self, gone: int, last: House, outside: int = 0) -> Iterator[Fish]:
        """The fish whose places in the `last` cover line, and whose fins, are among those gone."""
        if not gone & self.places:
            return
        members = [
            (line, crossed)
            for line, places in self._lines
            if not places & outside
            and 0 < (crossed := self._crossing(places & ~gone)).bit_count() < LARGEST
        ]
        smaller: list[int] = []
        for size in range(2, min(LARGEST, len(members)) + 1):
            fitting = [member for member in members if member[1].bit_count() < size]
            for lines, crossed in closed_sets(fitting, size, size - 1):
                if all(known & ~lines for known in smaller):
                    base = tuple(self.bases[index] for index in bits(lines))
                    if not overlap(base) & self.plane:
                        smaller.append(lines)
                        yield self._fish(base, crossed | 1 << self.covers.index(last))

    def _crossing(self, places: int) -> int:
        crossed = self._crossed.get(places)
        if crossed is None:
            crossed = sum(1 << n for n, line in enumerate(self.covers) if line.mask & places)
            self._crossed[places] = crossed
        return crossed

    def _fish(self, base: tuple[House, ...], crossed: int) -> Fish:
        cover = tuple(self.covers[index] for index in bits(crossed))
        places = covered(base) & self.plane
        return Fish(base, cover, places & covered(cover), places & ~covered(cover))
