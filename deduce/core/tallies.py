"""Adding up cells, some of which must differ: their least and most, and their combinations.

Cells are known here by their positions, and a digit is its own value.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations, zip_longest
from typing import NamedTuple

from deduce.core.bits import bits, has, highest, interval, lowest, mask_of, union
from deduce.core.cache import remembered
from deduce.core.combinations import merged
from deduce.core.constraints.base import Domains

MOST_WAYS = 16  # beyond this they are not listed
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
        rest, self.open, self.twice = terms.total, 0, 0
        self.left = left = list(domains)  # without the digits of the settled cells in sight
        for at, digits in enumerate(domains):
            if digits & (digits - 1) or not digits:  # `is_single`, unrolled for what-ifs
                self.open |= 1 << at
                continue
            rest -= terms.weights[at] * (digits.bit_length() - 1)
            for other in bits(terms.sees[at]):
                if domains[other] == digits:
                    self.twice = 1 << at | 1 << other
                else:
                    left[other] &= ~digits
        self.rest = rest
        self.groups, self.weights = _grouped(terms, self.open)
        self.cells = [tuple([left[at] for at in bits(group)]) for group in self.groups]
        self.crowded = least = most = 0  # a group with too few digits for its cells
        self.pools = []  # by group: the digits that it has a place for
        for group, cells, weight in zip(self.groups, self.cells, self.weights, strict=True):
            pool, low, high, _ = _survey(cells)
            self.pools.append(pool)
            self.crowded = self.crowded if low else group
            least += weight * (low if weight > 0 else high)
            most += weight * (high if weight > 0 else low)
        # How far the sum has to move from each end of its range. Below 0, it is out of reach.
        self.spare = {LOW: rest - least, HIGH: most - rest}
        self.is_in_reach = not self.twice and not self.crowded and least <= rest <= most

    def having(self, at: int, digits: int) -> "Tally":
        return tally_of(self.terms, (*self.domains[:at], digits, *self.domains[at + 1 :]))

    def pushed(self, end: int) -> list[tuple[int, ...]]:
        """By group: the digits, cell by cell, that take the sum to one end of its range."""
        groups = zip(self.cells, self.weights, strict=True)
        return [extreme(cells, end if weight > 0 else -end) for cells, weight in groups]

    def limits(self, end: int) -> dict[int, int]:
        """The digits that are within reach of one end, for the cells that have others."""
        spare, found = self.spare[end], dict[int, int]()
        groups = zip(self.groups, self.cells, self.weights, strict=True)
        for group, cells, weight in groups if self.is_in_reach else ():
            if (room := spare // abs(weight)) < _survey(cells).widest:
                for index, allowed in _limits(cells, end if weight > 0 else -end, room):
                    found[bits(group)[index]] = allowed
        return found

    @cached_property
    def ways(self) -> Sequence[Way] | None:
        """The combinations of the digits that each group has a place for; None if too many."""
        return self.ways_from(self.pools)

    def ways_from(self, pools: Sequence[int], most: int = MOST_WAYS) -> Sequence[Way] | None:
        if len(pools) > MOST_GROUPS:
            return None
        ways = _ways(self.terms, self.open, tuple(pools), self.rest)
        return ways if len(ways) <= most else None

    def laid(self, way: Way, index: int) -> Domains:
        """The candidates that one group's cells have among its digits in a way."""
        cells = [digits & way[index] for digits in self.cells[index]]
        for place, other in _onlookers(self.terms, self.open)[index]:
            cells[place] &= ~way[other]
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
            fits = merged([fit[index] for fit in self.standing.values()])
            for at, digits in zip_longest(bits(group), fits, fillvalue=0):
                left[at] = digits
        return tuple(left)

    @cached_property
    def broken(self) -> bool:
        """Whether the sum fails for one cause that a step can give."""
        if not self.is_in_reach:
            return True
        is_plain = self.ways is not None and (len(self.ways) <= 1 or self.open.bit_count() == 2)
        return is_plain and not self.standing


tally_of = remembered(Tally)


@remembered
def _grouped(terms: Terms, cells: int) -> tuple[list[int], list[int]]:
    """The groups of some open cells, and their weights. Those left in one house are one group."""
    groups: list[int] = []
    for alike in terms.alike:
        if own := alike & cells:
            is_one = any(not own & ~house for house in terms.houses)
            groups += [own] if is_one else [it & own for it in terms.groups if it & own]
    return groups, [terms.weights[lowest(group)] for group in groups]


@remembered
def _onlookers(terms: Terms, cells: int) -> list[list[tuple[int, int]]]:
    """By group: each of its cells that sees the whole of another group, with that one."""
    groups, _ = _grouped(terms, cells)
    return [
        [
            (place, index)
            for place, at in enumerate(bits(group))
            for index, other in enumerate(groups)
            if not other & ~terms.sees[at]
        ]
        for group in groups
    ]


class _Survey(NamedTuple):
    pool: int
    least: int  # 0 if the cells cannot all differ
    most: int
    widest: int  # the greatest distance between two candidates of one cell


@remembered
def _survey(cells: Domains) -> _Survey:
    if 0 in (low := extreme(cells, LOW)):
        return _Survey(union(cells), 0, 0, 0)
    widest = max([it.bit_length() - (it & -it).bit_length() for it in cells])
    return _Survey(union(cells), sum(low), sum(extreme(cells, HIGH)), widest)


@remembered
def _limits(cells: Domains, end: int, room: int) -> list[tuple[int, int]]:
    """A cell's share of an extreme is what is left when the others are at theirs."""
    digits, found = extreme(cells, end), []
    for index, own in enumerate(cells):
        if own & ~_within(digits[index], room, end):
            share = sum(digits) - sum(extreme(cells[:index] + cells[index + 1 :], end))
            if own & ~(allowed := _within(share, room, end)):
                found.append((index, allowed))
    return found


@remembered
def _ways(terms: Terms, cells: int, pools: tuple[int, ...], rest: int) -> list[Way]:
    """Up to one more than `MOST_WAYS`. Groups that see each other whole share no digit."""
    groups, weights = _grouped(terms, cells)
    sizes = [group.bit_count() for group in groups]
    reach = [(0, 0)]  # by group: the least and the most that the later ones make
    for size, weight, pool in [*zip(sizes, weights, pools, strict=True)][:0:-1]:
        low, high = sorted([weight * end for end in _range_of(size, pool)])
        reach.insert(0, (reach[0][0] + low, reach[0][1] + high))
    rivals = [
        [other for other in range(index) if [it for _, it in seen].count(other) == sizes[index]]
        for index, seen in enumerate(_onlookers(terms, cells))
    ]
    found: list[Way] = []

    def extend(chosen: Way, rest: int) -> None:
        index = len(chosen)
        weight, pool = weights[index], pools[index]
        for other in rivals[index]:
            pool &= ~chosen[other]
        first, last = _range_of(sizes[index], pool)
        near, far = reach[index][:: 1 if weight < 0 else -1]
        for need in range(
            max(first, -((near - rest) // weight)), min(last, (rest - far) // weight) + 1
        ):
            for digits in sets_making(need, sizes[index], pool):
                if len(found) > MOST_WAYS:
                    return
                if index + 1 == len(groups):
                    found.append((*chosen, digits))
                else:
                    extend((*chosen, digits), rest - weight * need)

    if groups:
        extend((), rest)
    return found if groups else [()] * (rest == 0)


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
    if len(cells) == 1:
        return ((lowest if end == LOW else highest)(cells[0] or 1),)
    seated = [0] * len(cells)
    # With the fussiest cells seated first, few have to move.
    free = sorted(range(len(cells)), key=lambda at: cells[at].bit_count())

    def seat(digit: int, taken: set[int]) -> bool:
        for at in free:
            if cells[at] >> digit & 1:
                free.remove(at)
                seated[at] = digit
                return True
        for at, digits in enumerate(cells):
            if digits >> digit & 1 and at not in taken:
                taken.add(at)
                if seat(seated[at], taken):
                    seated[at] = digit
                    return True
        return False

    for digit in bits(union(cells))[::end]:
        if seat(digit, set()) and not free:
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
