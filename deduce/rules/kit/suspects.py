"""Telling quickly where no pattern of one digit can remove it, which is nearly everywhere.

A place that belongs to some way of putting the digit once in every house is safe from all of them.
That only saves the hunt for a pattern; it is never the reason for a step.
"""

from collections.abc import Iterator

from deduce.core.bits import bits, has
from deduce.core.cache import remembered
from deduce.core.constraints.houses import HouseGrid
from deduce.core.state import State
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.seeing import Vision
from deduce.rules.kit.subsets import open_places

PATIENCE = 200  # cells tried for one place, after which it stays a suspect


@by_position
def with_suspects(state: State, grid: HouseGrid) -> list[tuple[int, int, int]]:
    """Each digit that some pattern might remove, with its open places and those in doubt."""
    found = ((d, places, _suspects(grid, d, places)) for d, places in open_places(state, grid))
    return [entry for entry in found if entry[2]]


@remembered
def _suspects(grid: HouseGrid, digit: int, places: int) -> int:
    sees = grid.sheet.model.derived(Vision).sees
    needs = [it.mask & places for it in grid.houses if it.mask & places and has(it.required, digit)]

    def spread(cell: int, needs: list[int], tries: Iterator[int]) -> int:
        """This place and others that serve all the houses in need, or none."""
        bit, unseen = 1 << cell, ~sees[cell]
        needs = [left & unseen for left in needs if not left & bit]
        if not needs:
            return bit
        options = min(needs, key=int.bit_count)
        for other in (*bits(options & ~safe), *bits(options & safe)):
            if next(tries, 0) and (rest := spread(other, needs, tries)):
                return rest | bit
        return 0

    safe = 0
    for cell in bits(places):
        if not has(safe, cell):
            safe |= spread(cell, needs, iter(range(1, PATIENCE)))
    return places & ~safe
