"""Where a line's two blocks can stand, with a given sum between them.

A `Place` covers the cells between the blocks. Candidates must already be `crossed`.
"""

from functools import lru_cache
from itertools import groupby

from deduce.core.combinations import LINES_KEPT, Place, fitted, making, sides
from deduce.core.constraints.base import MEMO_LIMIT, Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.facts import EMPTY

BLOCK = 1 << EMPTY


class Between:
    """A clue, apart from any board."""

    def __init__(self, size: int, total: int) -> None:
        self.size, self.total = size, total
        self.numbers = tuple(range(size - 1))
        self.members = (1 << size - 1) - 2
        self.combinations = making(total, self.numbers, self.members)
        self.by_length = {n: list(ways) for n, ways in groupby(self.combinations, int.bit_count)}


def blocks_of(place: Place) -> int:
    return 1 << place.start - 1 | 1 << place.end


def by_distance(clue: Between, domains: Domains) -> list[Place]:
    """The pairs of blocks that have room between them for one of the sum's combinations."""
    return _by_distance(clue, *sides(domains, NUMBERS))


@lru_cache(maxsize=LINES_KEPT)
def _by_distance(clue: Between, numbers: int, blocks: int) -> list[Place]:
    sure = (1 << clue.size) - 1 & ~numbers
    places = [Place(start, start + n, 0) for start in range(1, clue.size) for n in clue.by_length]
    return [p for p in places if not blocks_of(p) & ~blocks and not sure & ~blocks_of(p)]


@lru_cache(maxsize=LINES_KEPT)
def by_filling(clue: Between, domains: Domains) -> list[Place]:
    """Each pair of blocks with each combination that fits between them, the rest fitting outside.

    Here a place's `fits` are those of the whole line.
    """
    places, members = [], clue.members
    for start, end, _, _ in by_distance(clue, domains):
        inner, outer = domains[start:end], domains[: start - 1] + domains[end + 1 :]
        for numbers, within in between_fits(clue, inner):
            if (around := fitted(outer, members ^ numbers)) is not None:
                fits = (*around[: start - 1], BLOCK, *within, BLOCK, *around[start - 1 :])
                places.append(Place(start, end, numbers, fits))
    return places


@lru_cache(maxsize=MEMO_LIMIT)
def between_fits(clue: Between, cells: Domains) -> list[tuple[int, Domains]]:
    """The combinations that fit some cells, each with what it leaves to them."""
    fits = [(numbers, fitted(cells, numbers)) for numbers in clue.by_length[len(cells)]]
    return [(numbers, within) for numbers, within in fits if within is not None]
