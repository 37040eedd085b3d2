"""How far some cells must reach, since they all differ."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.core.bits import bits, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import houses_with
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.rules.kit.seeing import Grounds, Vision

# More cells than this are counted only if they leave fewer than this of a house.
MOST_COUNTED = 5
Extreme = tuple[int, tuple[int, ...]]  # a digit, and the positions of the cells that reach it


@remembered
def crowds(model: Model, cells: int) -> list[Sequence[int]]:
    """The largest sets of these cells that all see each other."""
    sees = model.derived(Vision).sees

    def grown(chosen: int, free: int, passed: int) -> Iterator[int]:
        if not free | passed:
            yield chosen
            return
        pivot = max(bits(free | passed), key=lambda cell: (sees[cell] & free).bit_count())
        for cell in bits(free & ~sees[pivot]):
            yield from grown(chosen | 1 << cell, free & sees[cell], passed & sees[cell])
            free, passed = free & ~(1 << cell), passed | 1 << cell

    found = []
    for crowd in grown(0, cells, 0):
        size, homes = crowd.bit_count(), houses_with(model, crowd)
        if size <= MOST_COUNTED or any(0 < it.required.bit_count() < size + 5 for it in homes):
            found.append(bits(crowd))
        else:
            found += [*combinations(bits(crowd), 3)]
    return [tuple(crowd) for crowd in found]


@remembered
def reach(domains: Domains, up: bool) -> Extreme:
    """The least that the greatest of some different digits can be; or if not `up`, the reverse.

    The digit is 0 if some of the cells have too few candidates between them.
    """
    best: Extreme = (0, ())
    for size in {*range(1, min(len(domains), MOST_COUNTED) + 1), len(domains)}:
        for some in combinations(range(len(domains)), size):
            digits = bits(union([domains[at] for at in some]))
            if len(digits) < size:
                return 0, some
            digit = digits[size - 1] if up else digits[-size]
            if not best[0] or (digit > best[0] if up else digit < best[0]):
                best = digit, some
    return best


def all_differ(grounds: Grounds, cells: Sequence[int]) -> str:
    """Cite why. Returns `share box 1`, or `all see each other`."""
    if homes := houses_with(grounds.model, union(1 << cell for cell in cells)):
        grounds.cite(home := max(homes, key=lambda house: house.required))
        return f"share {home.name}"
    for at, cell in enumerate(cells):
        grounds.see(1 << cell, union(1 << other for other in cells[:at]), EMPTY + 1)
    return "all see each other" if cells[2:] else "see each other"
