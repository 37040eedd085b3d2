"""Sets of cells and digits, and n things with only n options: the heart of subsets and fish."""

from collections.abc import Sequence

from deduce.core.bits import bits
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import EMPTY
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


def by_candidate_count(state: State) -> tuple[int, int]:
    """The cells that must take a number and have two candidates; then those that have three."""
    one = two = three = four = 0
    for plane in state.can:
        four |= three & plane
        three |= two & plane
        two |= one & plane
        one |= plane
    cells = state.model.numbers & ~state.can[EMPTY]
    return cells & two & ~three, cells & three & ~four


def open_places(state: State, grid: HouseGrid) -> list[tuple[int, int]]:
    """Each digit that some open cell of a grid can take, with the open cells that can."""
    empty = grid.mask & ~state.placed
    return [(digit, cells) for digit in bits(grid.numbers) if (cells := state.can[digit] & empty)]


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
