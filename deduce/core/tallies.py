"""Adding up cells, some of which must differ: their least and most, and their combinations.

Cells are known here by their positions, and a digit is its own value.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from deduce.core.bits import bits, has, highest, interval, is_single, lowest, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains

MOST_WAYS = 40  # beyond this they are not listed
MOST_GROUPS = 5
LOW, HIGH = 1, -1  # which end of its range a sum is pushed to

Way = tuple[int, ...]  # a combination of digits for each group of cells


class Terms:
    """The digits, each times its weight, add up to `total`, and differ within each of `houses`.

    Cells of one weight in one house are added up as a group. Where houses overlap, the largest
    goes first; of equals, the first if the cells are `ordered`, and otherwise neither.
    """

    def __init__(
        self, weights: tuple[int, ...], total: int, houses: tuple[int, ...], ordered: bool = False
    ) -> None:
        self.weights, self.total, self.houses = weights, total, houses
        positions = range(len(weights))
        self.sees = [union(it for it in houses if has(it, at)) & ~(1 << at) for at in positions]
        self.alike = [
            mask_of(at for at in positions if weights[at] == weight)
            for weight in dict.fromkeys(weights)
        ]
        self.groups = [group for cells in self.alike for group in _groups(cells, houses, ordered)]


terms_of = lru_cache(maxsize=2048)(Terms)  # so that like clues share what is remembered


def different(count: int, total: int) -> Terms:
    """So many different digits add up to a total."""
    return terms_of((1,) * count, total, (interval(0, count),))


def _groups(cells: int, houses: Sequence[int], ordered: bool) -> list[int]:
    found = []
    for size in range(max((house.bit_count() for house in houses), default=0), 1, -1):
        shares = {house & cells for house in houses if (house & cells).bit_count() == size}
        for share in sorted(shares):
            if share & cells == share and (ordered or not share & union(shares - {share})):
                found.append(share)
                cells &= ~share
    return sorted([*found, *(1 << at for at in bits(cells))], key=lowest)


class Lack(NamedTuple):
    """Why a sharing fails: some cells have only these digits, or these only those cells."""

    where: int
    digits: int
    of_places: bool


class Tally:
    """What a sum still needs from its open cells, those with more than one candidate."""

    def __init__(self, terms: Terms, domains: Domains) -> None:
        self.terms, self.domains = terms, domains
        self.rest, self.open, self.twice = terms.total, 0, 0
        self.left = left = list(domains)  # without the digits of the settled cells in sight
        for at, digits in enumerate(domains):
            if not is_single(digits):
                self.open |= 1 << at
                continue
            self.rest -= terms.weights[at] * highest(digits)
            for other in bits(terms.sees[at]):
                if domains[other] == digits:
                    self.twice = 1 << at | 1 << other
                else:
                    left[other] &= ~digits
        self.groups: list[int] = []
        for alike in terms.alike:
            if cells := alike & self.open:
                is_one = any(not cells & ~house for house in terms.houses)
                self.groups += (
                    [cells] if is_one else [it & cells for it in terms.groups if it & cells]
                )
        self.weights = [terms.weights[lowest(group)] for group in self.groups]
        self.cells = [tuple([left[at] for at in bits(group)]) for group in self.groups]

    def having(self, at: int, digits: int) -> "Tally":
        return tally_of(self.terms, (*self.domains[:at], digits, *self.domains[at + 1 :]))

    def pushed(self, end: int) -> list[tuple[int, ...]]:
        """By group: the digits, cell by cell, that take the sum to one end of its range."""
        groups = zip(self.cells, self.weights, strict=True)
        return [extreme(cells, end if weight > 0 else -end) for cells, weight in groups]

    def spare(self, end: int) -> int:
        """How far the sum has to move from one end of its range. Below 0, it is out of reach."""
        reached = sum(map(int.__mul__, map(sum, self.pushed(end)), self.weights))
        return (self.rest - reached) * end

    def limits(self, end: int) -> dict[int, int]:
        """The digits that are within reach of one end, for the cells that have others."""
        spare, found = self.spare(end), dict[int, int]()
        if spare < 0 or self.crowded:
            return found
        for group, cells, weight in zip(self.groups, self.cells, self.weights, strict=True):
            way, room = end if weight > 0 else -end, spare // abs(weight)
            digits = extreme(cells, way)
            for index, at in enumerate(bits(group)):
                if cells[index] & ~_within(digits[index], room, way):
                    own = sum(digits) - sum(extreme(cells[:index] + cells[index + 1 :], way))
                    if cells[index] & ~(allowed := _within(own, room, way)):
                        found[at] = allowed
        return found

    @cached_property
    def crowded(self) -> int:
        """A group with too few digits for its cells."""
        return next(
            (it for it, some in zip(self.groups, self.pushed(LOW), strict=True) if 0 in some), 0
        )

    @cached_property
    def pools(self) -> tuple[int, ...]:
        return tuple(map(union, self.cells))

    @cached_property
    def ways(self) -> Sequence[Way] | None:
        """The combinations of the digits that each group has a place for; None if too many."""
        return self.ways_from(self.pools)

    def ways_from(self, pools: Sequence[int], most: int = MOST_WAYS) -> Sequence[Way] | None:
        if len(pools) == 1:
            need, over = divmod(self.rest, self.weights[0])
            sets = () if over else sets_making(need, self.open.bit_count(), pools[0])
            ways: list[Way] = [(each,) for each in sets]
        elif len(pools) <= MOST_GROUPS:
            ways = list(islice(self._ways(pools, (), self.rest), most + 1))
        else:
            return None
        return ways if len(ways) <= most else None

    def _ways(self, pools: Sequence[int], chosen: Way, rest: int) -> Iterator[Way]:
        if (index := len(chosen)) == len(pools):
            yield from [chosen] * (rest == 0)
            return
        group, weight, pool = self.groups[index], self.weights[index], pools[index]
        for other, digits in zip(self.groups, chosen, strict=False):
            if all(not other & ~self.terms.sees[at] for at in bits(group)):
                pool &= ~digits
        later = [
            sorted(factor * end for end in _range_of(cells.bit_count(), digits))
            for cells, factor, digits in [*zip(self.groups, self.weights, pools, strict=True)][
                index + 1 :
            ]
        ]
        least, most = (sum(ends[side] for ends in later) for side in (0, 1))
        first, last = _range_of(group.bit_count(), pool)
        for need in range(first, last + 1):
            if least <= rest - weight * need <= most:
                for digits in sets_making(need, group.bit_count(), pool):
                    yield from self._ways(pools, (*chosen, digits), rest - weight * need)

    def laid(self, way: Way, index: int) -> Domains:
        """The candidates that one group's cells have among its digits in a way."""
        cells = [digits & way[index] for digits in self.cells[index]]
        for other, digit in zip(self.groups, way, strict=True) if way[1:] else ():
            for place, at in enumerate(bits(self.groups[index]) if is_single(other) else ()):
                if other & self.terms.sees[at]:
                    cells[place] &= ~digit
        return tuple(cells)

    @cached_property
    def standing(self) -> dict[Way, list[Domains]]:
        """The ways that can be shared out, each with what that leaves to each group's cells."""
        groups = range(len(self.groups))
        fits = {way: [shared_out(self.laid(way, it)) for it in groups] for way in self.ways or ()}
        return {way: fit for way, fit in fits.items() if all(fit)}

    @cached_property
    def narrowed(self) -> Domains:
        """What all of this leaves to each cell."""
        left = self.left[:]
        if self.ways is None:
            for at, digits in (*self.limits(LOW).items(), *self.limits(HIGH).items()):
                left[at] &= digits
            return tuple(left)
        for index, group in enumerate(self.groups):
            for place, at in enumerate(bits(group)):
                left[at] = union([fit[index][place] for fit in self.standing.values()])
        return tuple(left)

    @cached_property
    def broken(self) -> bool:
        """Whether the sum fails for one cause that a step can give."""
        if self.twice or self.crowded or self.spare(LOW) < 0 or self.spare(HIGH) < 0:
            return True
        is_plain = self.ways is not None and (len(self.ways) <= 1 or self.open.bit_count() == 2)
        return is_plain and not self.standing


tally_of = remembered(Tally)


def _within(digit: int, room: int, way: int) -> int:
    return interval(0, digit + room + 1) if way == LOW else ~interval(0, digit - room)


@remembered
def _range_of(count: int, pool: int) -> tuple[int, int]:
    return sum(bits(pool)[:count]), sum(bits(pool)[-count:])


@remembered
def sets_making(total: int, count: int, pool: int) -> tuple[int, ...]:
    """The sets of so many of a pool's digits with a total, up to one more than `MOST_WAYS`.

    >>> [list(bits(found)) for found in sets_making(8, 3, 0b1111110)]
    [[1, 2, 5], [1, 3, 4]]
    """
    if not count:
        return (0,) * (total == 0)
    least, most = _range_of(count, pool)
    if count > pool.bit_count() or not least <= total <= most:
        return ()
    digit = lowest(pool)
    others = pool ^ 1 << digit
    found = [rest | 1 << digit for rest in sets_making(total - digit, count - 1, others)]
    return (*found, *sets_making(total, count, others))[: MOST_WAYS + 1]


@remembered
def extreme(cells: Domains, end: int) -> tuple[int, ...]:
    """Different digits for some cells, with the least or the greatest sum. 0 where none is left.

    Taking the digits from that end, each one that can be seated beside the earlier ones is right.
    """
    seated = [0] * len(cells)

    def seat(digit: int, tried: set[int]) -> bool:
        seats = [at for at, digits in enumerate(cells) if has(digits, digit) and at not in tried]
        tried.update(seats)
        for at in sorted(seats, key=seated.__getitem__):
            if not seated[at] or seat(seated[at], tried):
                seated[at] = digit
                return True
        return False

    for digit in bits(union(cells))[::end]:
        if seat(digit, set()) and all(seated):
            break
    return tuple(seated)


@remembered
def shared_out(cells: Domains) -> Domains:
    """What each cell can take if as many digits are shared out among them, or else `()`.

    From one sharing, a cell can change to any digit from which a chain of changes leads to its own.
    """
    seated = extreme(cells, LOW)
    if 0 in seated:
        return ()
    leads = dict(zip(seated, cells, strict=True))
    for through in seated:
        for digit in seated:
            if has(leads[digit], through):
                leads[digit] |= leads[through]
    return tuple(
        mask_of([digit for digit in bits(digits) if has(leads[digit], own)])
        for digits, own in zip(cells, seated, strict=True)
    )


def lack_in(cells: Domains, digits: int) -> Lack:
    """The smallest cause for which some cells cannot take different ones of some digits."""
    places = range(len(cells))
    for size in range(1, len(cells) + 1):
        for some in combinations(places, size):
            if (held := union(cells[at] for at in some)).bit_count() < size:
                return Lack(mask_of(some), held, False)
        for needed in map(mask_of, combinations(bits(digits), size)):
            if (where := mask_of(at for at in places if cells[at] & needed)).bit_count() < size:
                return Lack(where, needed, True)
    raise ValueError("the digits can be shared out")
