"""Choosing, among hard steps, one that is short to explain and opens much."""

from collections.abc import Sequence

from deduce.core.facts import Fact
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


def opened_by(
    state: State, facts: Sequence[Fact], plan: Plan, budget: Budget, waves: int = 0
) -> int:
    """How many candidates go, once easy moves have followed some facts up."""
    before, after = candidates_left(state), state.branch()
    waves = waves or max(4, HORIZON // len(state.dom))
    levels = plan.basic if len(state.dom) > LARGE_BOARD else plan.cascade
    if all(map(after.apply, facts)) and not spread(after, levels, budget, waves=waves).broken:
        return before - candidates_left(after)
    return before


def best_of(state: State, offers: Sequence[Found], plan: Plan, budget: Budget) -> Found:
    if len(offers) == 1:
        return offers[0]
    distinct = dict.fromkeys(tuple(deduction.facts) for _, deduction in offers)
    opened = {facts: opened_by(state, facts, plan, budget) for facts in distinct}
    return max(offers, key=lambda it: opened[tuple(it[1].facts)] / (READING_COST + it[1].size))
