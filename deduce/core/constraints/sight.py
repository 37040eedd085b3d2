"""A clue that counts the white cells in its row and column, as far as it can see."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter

from deduce.core.bits import bits, is_single, lowest
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Domains, Restriction
from deduce.core.facts import BLACK, WALL, WHITE
from deduce.core.geometry import DIRECTIONS, Square, step
from deduce.core.sheet import Sheet
from deduce.core.state import State

_B, _W = 1 << BLACK, 1 << WHITE
Lengths = tuple[int, ...]  # for each arm of a clue, the set of lengths that it may have


class Sight(Constraint):
    """A clue sees exactly `count` white cells along its four arms, itself included."""

    def __init__(self, sheet: Sheet, square: Square, count: int) -> None:
        self.square, self.cell, self.count = square, sheet.cell[square], count
        # An arm matters only as far as the first cell that the clue cannot possibly see.
        self.arms = [
            [
                sheet.cell[seen]
                for distance in range(1, min(count, max(sheet.rows, sheet.cols)) + 1)
                if (seen := step(square, direction, distance)) in sheet.lattice
            ]
            for direction in DIRECTIONS
        ]
        cells = [cell for arm in self.arms for cell in arm]
        super().__init__(f"clue {sheet.name(square)}", sheet, cells)
        # WALL pads what is read, so that it is a tuple however few the cells.
        self._read = itemgetter(*cells, WALL, WALL)
        self._sizes = tuple(map(len, self.arms))

    def lengths(self, dom: Sequence[int]) -> Lengths:
        """How far each arm may reach, going by its own cells alone."""
        return _lengths(self._read(dom), self._sizes)

    def lengths_from(self, domains: Domains) -> Lengths:
        """The same, from the domains of the scope."""
        return _lengths(domains, self._sizes)

    def broken(self, state: State) -> bool:
        return not makes(self.lengths(state.dom), self.count)

    def narrow(self, state: State) -> Iterator[Restriction]:
        for arm, fits in zip(self.arms, fitting(self.lengths(state.dom), self.count), strict=True):
            yield from ((cell, _W) for cell in arm[: lowest(fits)] if fits)
            if is_single(fits) and lowest(fits) < len(arm):
                yield arm[lowest(fits)], _B


@remembered
def _lengths(domains: Domains, sizes: tuple[int, ...]) -> Lengths:
    ends = accumulate(sizes, initial=0)
    return tuple([_arm_lengths(domains[start:stop]) for start, stop in pairwise(ends)])


@remembered
def _arm_lengths(arm: Domains) -> int:
    lengths, length = 0, 1
    for values in arm:
        if values & _B:
            lengths |= length
        if not values & _W:
            return lengths
        length <<= 1
    return lengths | length


def totals(sets: Iterable[int]) -> int:
    """The sums that can be made of one member from each set."""
    sums = 1
    for members in sets:
        fewer, more = (sums, members) if sums < members else (members, sums)
        sums = 0
        for member in bits(fewer):
            sums |= more << member
    return sums


@remembered
def makes(lengths: Lengths, count: int) -> bool:
    """Whether some choice of lengths makes the count."""
    column, row = totals(lengths[::2]), totals(lengths[1::2])
    return any(row << seen + 1 >> count & 1 for seen in bits(column))


@remembered
def fitting(lengths: Lengths, count: int) -> Lengths:
    """Of each arm's lengths, those that the other arms can make up to a clue's count."""
    north, east, south, west = lengths
    upright, level = totals((north, south)), totals((east, west))
    rests = (south, level), (west, upright), (north, level), (east, upright)
    return tuple(
        sum(1 << length for length in bits(own) if rest << length + 1 >> count & 1)
        for own, rest in zip(lengths, map(totals, rests), strict=True)
    )
