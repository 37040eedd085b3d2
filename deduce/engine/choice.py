"""Choosing, among hard steps, one that is short to explain and opens much."""

from collections.abc import Sequence

from deduce.core.state import State
from deduce.engine.agenda import Found
from deduce.engine.budget import Budget
from deduce.engine.plan import Plan
from deduce.engine.spread import spread

READING_COST = 3  # what any hard step costs its reader, in nested steps
# Waves times variables. On a large board, following every offer to its end is quadratic.
HORIZON = 12_000
LARGE_BOARD = 600  # variables; past it, only the basic techniques measure what a move opens


def candidates_left(state: State) -> int:
    return sum(plane.bit_count() for plane in state.can)


def best_of(state: State, offers: Sequence[Found], plan: Plan, budget: Budget) -> Found:
    if len(offers) == 1:
        return offers[0]
    before = candidates_left(state)
    waves = max(4, HORIZON // len(state.dom))
    levels = plan.basic if len(state.dom) > LARGE_BOARD else plan.cascade
    opened: dict[tuple[int, ...], int] = {}

    def worth(offer: Found) -> float:
        facts = tuple(offer[1].facts)
        if facts not in opened:
            after = state.branch()
            alive = all(map(after.apply, facts))
            if alive and not spread(after, levels, budget, waves=waves).broken:
                opened[facts] = before - candidates_left(after)
            else:
                opened[facts] = before
        return opened[facts] / (READING_COST + offer[1].size)

    return max(offers, key=worth)
