"""The digits between a house's lowest and highest, its two crusts, add up to a total."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from deduce.core.bits import bits, has, highest, interval, mask_of, union
from deduce.core.cache import remembered
from deduce.core.combinations import crossed
from deduce.core.constraints.base import Domains, Restriction, Sieved
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.core.tallies import Tally, different, sets_making, tally_of


class Ends(NamedTuple):
    """The positions of the two crusts."""

    first: int
    last: int

    @property
    def mask(self) -> int:
        return mask_of(self)

    @property
    def between(self) -> int:
        return interval(self.first + 1, self.last)


class Spread:
    """Where a line's crusts may stand, going by its candidates, and what lies between them."""

    def __init__(self, total: int, domains: Domains) -> None:
        self.total, self.domains, self.size = total, domains, len(domains)
        self.crusts, self.fillers = mask_of((1, self.size)), interval(2, self.size)
        self.left = crossed(domains)
        self.lengths = [n for n in range(self.size - 1) if sets_making(total, n, self.fillers)]
        self.ends = [
            ends
            for ends in map(Ends._make, combinations(range(self.size), 2))
            if ends.last - ends.first - 1 in self.lengths and self.crusts_at(ends)[0]
        ]

    def crusts_at(self, ends: Ends) -> tuple[int, int]:
        """The crusts that each end can take."""
        first, last = (self.left[at] for at in ends)
        orders = [
            (1 << one, 1 << other)
            for one, other in ((1, self.size), (self.size, 1))
            if has(first, one) and has(last, other)
        ]
        return union(it[0] for it in orders), union(it[1] for it in orders)

    def sides(self, ends: Ends) -> list[tuple[int, int]]:
        """The positions and the total of the filling, and then of the cells outside."""
        outside = interval(0, self.size) & ~ends.between & ~ends.mask
        return [(ends.between, self.total), (outside, sum(bits(self.fillers)) - self.total)]

    def tally(self, where: int, total: int) -> Tally:
        cells = tuple([self.left[at] & self.fillers for at in bits(where)])
        return tally_of(different(len(cells), total), cells)

    @cached_property
    def standing(self) -> list[Ends]:
        return [it for it in self.ends if not any(self.tally(*s).broken for s in self.sides(it))]

    @cached_property
    def narrowed(self) -> Domains:
        left = [0] * self.size
        for ends in self.standing:
            fits = dict(zip(ends, self.crusts_at(ends), strict=True))
            for where, total in self.sides(ends):
                fits.update(zip(bits(where), self.tally(where, total).narrowed, strict=True))
            for at, digits in fits.items() if all(fits.values()) else ():
                left[at] |= digits
        return tuple(left)


spread_of = remembered(Spread)


class Sandwich(Sieved):
    """The cells hold each digit once, and those between 1 and the highest add up to `total`."""

    apart = ""

    def __init__(
        self, line: str, noun: str, sheet: Sheet, cells: Sequence[int], total: int
    ) -> None:
        super().__init__(f"{line} {noun}", sheet, cells)
        self.line, self.noun, self.total, self.read = line, noun, total, itemgetter(*cells)
        self.top = highest(sheet.model.domains[cells[0]])

    def spread(self, state: State) -> Spread:
        return spread_of(self.total, self.read(state.dom))

    def broken(self, state: State) -> bool:
        """Only where one cause shows it. `narrow` sees further."""
        spread = self.spread(state)
        return len(spread.ends) <= 1 and not spread.standing

    def narrow(self, state: State) -> Iterable[Restriction]:
        return zip(self.scope, self.spread(state).narrowed, strict=True)

    def sieve(self, domains: Domains) -> Sequence[int]:
        return spread_of(self.total, domains).narrowed
