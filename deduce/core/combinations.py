"""Sets of different numbers that make a sum, and whether one fits into some cells.

A combination is a mask of values. A line's candidates are a tuple of such masks, by position.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import or_
from typing import NamedTuple

from deduce.core.bits import bits, interval, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS

LINES_KEPT = 8_000  # in a cache of whole lines, whose entries are large


class SumLayout(NamedTuple):
    """One way to lay a sum along a line: it covers the positions from `start` up to `end`."""

    start: int
    end: int
    numbers: int  # its combination, or a larger set to choose from
    fits: Domains = ()  # what each cell may then hold

    @property
    def cover(self) -> int:
        return interval(self.start, self.end)

    @property
    def exact(self) -> bool:
        return self.numbers.bit_count() == self.end - self.start


@lru_cache(maxsize=512)
def making(total: int, numbers: tuple[int, ...], among: int) -> list[int]:
    """The combinations of some values that add up to a total, shortest first.

    >>> [list(bits(found)) for found in making(7, (0, 1, 2, 3, 4), 0b11110)]
    [[3, 4], [1, 2, 4]]
    """
    lower = mask_of(bits(among)[: among.bit_count() // 2])
    small, large = _by_sum(numbers, lower), _by_sum(numbers, among ^ lower)
    found = [
        low | high
        for part, lows in small.items()
        for high in large.get(total - part, ())
        for low in lows
    ]
    return sorted(found, key=shortest_first)


def shortest_first(combination: int) -> tuple[int, ...]:
    return combination.bit_count(), *bits(combination)


@lru_cache(maxsize=64)
def _by_sum(numbers: tuple[int, ...], among: int) -> dict[int, list[int]]:
    """Every combination of some values. Two tables for halves stay small where one would not."""
    subsets = [(0, 0)]
    for value in bits(among):
        subsets += [(total + numbers[value], found | 1 << value) for total, found in subsets]
    table: dict[int, list[int]] = {}
    for total, found in subsets:
        table.setdefault(total, []).append(found)
    return table


def settled(domains: Sequence[int]) -> int:
    """The numbers that are some cell's only candidate."""
    numbers = 0
    for values in domains:
        if not values & (values - 1):
            numbers |= values
    return numbers & NUMBERS


def merged(lines: Sequence[Domains]) -> Domains:
    """By position, the values that any of some lines has there."""
    together: Iterable[int] = lines[0] if lines else ()
    for line in lines[1:]:
        together = [*map(or_, together, line)]
    return tuple(together)


def positions(domains: Domains, values: int) -> int:
    """The positions that can hold one of some values."""
    return sum([1 << position for position, left in enumerate(domains) if left & values])


@remembered
def sides(domains: Domains, members: int) -> tuple[int, int]:
    """The positions that can hold one of some values, and those that can hold another."""
    inside = outside = 0
    bit, others = 1, ~members
    for values in domains:
        if values & members:
            inside |= bit
        if values & others:
            outside |= bit
        bit <<= 1
    return inside, outside


@remembered
def crossed(domains: Domains) -> Domains:
    """A line's candidates, with each settled number taken from the other cells."""
    once = twice = 0
    for values in domains:
        if not values & (values - 1):
            twice |= once & values
            once |= values & NUMBERS
    return tuple([values & ~(once if values & (values - 1) else twice) for values in domains])


@remembered
def entries_only(domains: Domains, members: int) -> Domains:
    """A line as read without pencil marks.

    That leaves its entries, which cells hold members, and which numbers it has no place for.
    """
    present = union(domains)
    inside, outside = present & members, present & ~members
    coarse = [
        (values & inside and inside) | (values & outside and outside)
        if values & (values - 1)
        else values
        for values in domains
    ]
    return crossed(tuple(coarse))


@remembered
def fitted(domains: Domains, numbers: int) -> Domains | None:
    """What singles leave to cells that take different ones of some numbers; None if they cannot."""
    return _after_singles(tuple([values & numbers for values in domains]))


@remembered
def _after_singles(cells: Domains) -> Domains | None:
    while True:
        once = twice = 0
        for values in cells:
            twice |= once & values
            once |= values
        spare = once.bit_count() - len(cells)
        if spare < 0 or 0 in cells:
            return None
        alone = 0 if spare else once & ~twice
        if not alone and not twice & settled(cells):
            return cells
        if any((values & alone).bit_count() > 1 for values in cells):
            return None
        after = crossed(tuple([values & alone or values for values in cells]))
        if after == cells:
            return cells
        cells = after
