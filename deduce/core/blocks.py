"""Where a line's two blocks can stand, with a given sum between them.

A `Place` covers the cells between the blocks. Candidates must already be `crossed`.
"""

from functools import lru_cache
from typing import NamedTuple

from deduce.core.combinations import LINES_KEPT, Place, fitted, making, positions, settled, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.facts import EMPTY

BLOCK = 1 << EMPTY


class Between(NamedTuple):
    """A clue, apart from any board."""

    size: int
    total: int

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(range(self.size - 1))

    @property
    def members(self) -> int:
        return (1 << self.size - 1) - 2

    @property
    def combinations(self) -> list[int]:
        return making(self.total, self.numbers, self.members)


def blocks_of(place: Place) -> int:
    return 1 << place.start - 1 | 1 << place.end


def by_distance(clue: Between, domains: Domains) -> list[Place]:
    """The pairs of blocks that have room between them for one of the sum's combinations."""
    return _by_distance(clue, positions(domains, BLOCK), positions(domains, NUMBERS))


@lru_cache(maxsize=LINES_KEPT)
def _by_distance(clue: Between, blocks: int, numbers: int) -> list[Place]:
    lengths = sorted(set(map(int.bit_count, clue.combinations)))
    sure = (1 << clue.size) - 1 & ~numbers
    places = [Place(start, start + n, 0) for start in range(1, clue.size) for n in lengths]
    return [p for p in places if not blocks_of(p) & ~blocks and not sure & ~blocks_of(p)]


@lru_cache(maxsize=LINES_KEPT)
def by_filling(clue: Between, domains: Domains) -> list[Place]:
    """Each pair of blocks with each combination that fits between them, the rest fitting outside.

    Here a place's `fits` are those of the whole line.
    """
    places, members, combinations = [], clue.members, clue.combinations
    for start, end, _, _ in by_distance(clue, domains):
        inner, outer = domains[start:end], domains[: start - 1] + domains[end + 1 :]
        barred = settled(outer) | ~union(inner)
        needed = settled(inner) | members & ~union(outer)
        for numbers in combinations:
            if numbers & barred or needed & ~numbers or numbers.bit_count() != end - start:
                continue
            within, around = fitted(inner, numbers), fitted(outer, members & ~numbers)
            if within is not None and around is not None:
                fits = (*around[: start - 1], BLOCK, *within, BLOCK, *around[start - 1 :])
                places.append(Place(start, end, numbers, fits))
    return places
