"""Which candidates can help to make a sum, found quickly and with no reasons given.

A set of sums is an integer, so adding a digit to each of them is one shift.
"""

from collections.abc import Sequence

from deduce.core.bits import bits, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.tallies import Terms, tally_of

MOST_TOGETHER = 3  # cells whose digits are tried in every order


def sieved(terms: Terms, domains: Domains) -> Sequence[int]:
    """What a sum leaves to each cell. Once all are settled, it leaves nothing unless it is met."""
    if (plan := _plan(terms)) is None:
        tally = tally_of(terms, domains)
        return (0,) * len(domains) if tally.broken else tally.narrowed
    groups = [_sums(tuple([domains[at] for at in cells]), weight) for cells, weight in plan]
    total = terms.total - sum(group[0] for group in groups)
    if total < 0:
        return (0,) * len(domains)
    needs = [1 << total]  # by group: what it and the later ones may have to make
    for _, sums, _ in groups[:-1]:
        before, after = needs[-1], 0
        for made in sums:
            after |= before >> made
        needs.append(after)
    left, later = list(domains), 1
    for index in reversed(range(len(plan))):
        cells, (_, sums, chances), need = plan[index][0], groups[index], needs[index]
        wanted = more = missed = 0
        for made in sums:
            if need & (moved := later << made):
                wanted |= 1 << made
                more |= moved
            else:
                missed = 1
        later = more
        if missed:
            for place, digit, own in chances:
                if not own & wanted:
                    left[cells[place]] &= ~digit
    return left if later else (0,) * len(domains)


@remembered
def _plan(terms: Terms) -> list[tuple[Sequence[int], int]] | None:
    """Small groups of cells that differ, with their weights. None, if it is one large group."""
    if len(terms.groups) == 1 and len(terms.weights) > MOST_TOGETHER:
        return None
    return [
        (cells[start : start + MOST_TOGETHER], terms.weights[cells[0]])
        for cells in map(bits, terms.groups)
        for start in range(0, len(cells), MOST_TOGETHER)
    ]


@remembered
def _sums(cells: Domains, weight: int) -> tuple[int, Sequence[int], list[tuple[int, int, int]]]:
    """A base, the sums above it that different digits make, and those that each candidate is in."""
    chances = []
    for place, digits in enumerate(cells):
        others = cells[:place] + cells[place + 1 :]
        chances += [(place, 1 << it, _made(others, 1 << it) << it) for it in bits(digits)]
    base = 0
    if weight != 1:
        base = min(0, weight * sum(it.bit_length() for it in cells))
        chances = [
            (at, it, union(1 << weight * n - base for n in bits(own))) for at, it, own in chances
        ]
    return base, bits(union([own for _, _, own in chances])), chances


@remembered
def _made(cells: Domains, taken: int) -> int:
    """The sums of different digits in at most two cells."""
    if len(cells) < 2:
        return cells[0] & ~taken if cells else 1
    return union([(cells[1] & ~taken & ~(1 << it)) << it for it in bits(cells[0] & ~taken)])
