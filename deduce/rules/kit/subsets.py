"""Sets of cells and digits, and n things with only n options: the heart of subsets and fish."""

from collections.abc import Sequence

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import House
from deduce.core.state import State

Member = tuple[int, int]  # a set of things, and the options that they have between them


def covered(houses: Sequence[House]) -> int:
    """The cells that lie in any of the houses."""
    cells = 0
    for house in houses:
        cells |= house.mask
    return cells


def holders_of(state: State, digits: int) -> int:
    """The cells that have any of the digits, placed or as a candidate."""
    cells = 0
    for digit in bits(digits):
        cells |= state.can[digit]
    return cells


@remembered
def positions_by_digit(domains: Domains) -> tuple[Member, ...]:
    """Each value that several cells of a house can take, and their positions in the house."""
    places = [0] * max(domains).bit_length()
    for position, options in enumerate(domains):
        for digit in bits(options):
            places[digit] |= 1 << position
    return tuple((digit, where) for digit, where in enumerate(places) if where & (where - 1))


def closed_sets(members: Sequence[Member], size: int, options: int) -> list[Member]:
    """The unions of `size` members that have at most `options` options."""
    partial = [(0, 0, 0)]
    for left in range(size - 1, -1, -1):
        stop = len(members) - left
        partial = [
            (index + 1, things | members[index][0], wider)
            for start, things, union in partial
            for index in range(start, stop)
            if (wider := union | members[index][1]).bit_count() <= options
        ]
        if not partial:
            return []
    return [(things, union) for _, things, union in partial]
