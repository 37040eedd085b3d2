"""Where a line's two blocks can stand, with a given sum between them.

A `SumLayout` covers the cells between the blocks. Candidates must already be `crossed`.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from deduce.core.cache import remembered
from deduce.core.combinations import LINES_KEPT, SumLayout, entries_only, fitted, making, sides
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.facts import EMPTY
from deduce.core.sites import Rivals, Site, SiteChoice

BLOCK = 1 << EMPTY


class BlockSum:
    """A clue, apart from any board."""

    def __init__(self, size: int, total: int) -> None:
        self.size, self.total = size, total
        self.numbers = tuple(range(size - 1))
        self.members = (1 << size - 1) - 2
        self.combinations = making(total, self.numbers, self.members)
        self.by_length = {n: list(ways) for n, ways in groupby(self.combinations, int.bit_count)}
        spans = [SumLayout(start, start + n, 0) for start in range(1, size) for n in self.by_length]
        self.spans = [(span, blocks_of(span)) for span in spans if span.end < size]

    def choices(self, domains: Domains) -> Sequence[SiteChoice] | None:
        return _choices(self, *sides(domains, NUMBERS))

    def rivals(self, domains: Domains) -> Rivals:
        return ()


def blocks_of(place: SumLayout) -> int:
    return 1 << place.start - 1 | 1 << place.end


def by_distance(clue: BlockSum, domains: Domains) -> list[SumLayout]:
    """The pairs of blocks that have room between them for one of the sum's combinations."""
    return spans_among(clue, *sides(domains, NUMBERS))


@lru_cache(maxsize=LINES_KEPT)
def spans_among(clue: BlockSum, numbers: int, blocks: int) -> list[SumLayout]:
    """`by_distance`, from the positions that may be numbers and those that may be blocks."""
    sure = (1 << clue.size) - 1 & ~numbers
    return [span for span, pair in clue.spans if not (pair & ~blocks or sure & ~pair)]


@remembered
def _choices(clue: BlockSum, numbers: int, blocks: int) -> list[SiteChoice] | None:
    sites = [
        Site(0, start, end, clue.by_length[end - start], rest=clue.members)
        for start, end, _, _ in spans_among(clue, numbers, blocks)
    ]
    return [SiteChoice(sites)] if sites else None


def by_entries(clue: BlockSum, domains: Domains) -> list[SumLayout]:
    """`by_filling`, without reading pencil marks."""
    return by_filling(clue, entries_only(domains, clue.members))


@lru_cache(maxsize=LINES_KEPT)
def by_filling(clue: BlockSum, domains: Domains) -> list[SumLayout]:
    """Each pair of blocks with each combination that fits between them, the rest fitting outside.

    Here a place's `fits` are those of the whole line.
    """
    members, layouts = clue.members, []
    for start, end, _, _ in by_distance(clue, domains):
        if ways := _between_fits(clue, domains[start:end]):
            cut = start - 1
            outer = domains[:cut] + domains[end + 1 :]
            for numbers, within in ways:
                if (around := fitted(outer, members ^ numbers)) is not None:
                    fits = (*around[:cut], BLOCK, *within, BLOCK, *around[cut:])
                    layouts.append(SumLayout(start, end, numbers, fits))
    return layouts


@remembered
def _between_fits(clue: BlockSum, cells: Domains) -> list[tuple[int, Domains]]:
    """The combinations that fit some cells, each with what it leaves to them."""
    fits = [(numbers, fitted(cells, numbers)) for numbers in clue.by_length[len(cells)]]
    return [(numbers, within) for numbers, within in fits if within is not None]
