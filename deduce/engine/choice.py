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
    return _followed(state, facts, plan, budget, waves)[0]


def _followed(
    state: State, facts: Sequence[Fact], plan: Plan, budget: Budget, waves: int = 0
) -> tuple[int, State | None]:
    """That number, and the position at which the easy moves ran dry, if they did."""
    before, after = candidates_left(state), state.branch()
    waves = waves or max(4, HORIZON // len(state.dom))
    levels = plan.basic if len(state.dom) > LARGE_BOARD else plan.cascade
    if all(map(after.apply, facts)):
        outcome = spread(after, levels, budget, waves=waves)
        if not outcome.broken:
            return before - candidates_left(after), after if outcome.settled else None
    return before, None


def best_of(state: State, offers: Sequence[Found], plan: Plan, budget: Budget) -> Found:
    if len(offers) == 1:
        return offers[0]
    # A screen is slow to build, so it is used where the puzzle needs one anyway, or shares one.
    if (plan.houses_only or offers[0][0].tier > 3) and (screen := plan.full_screen):
        gains = screen.opened(screen.glimpse(state), (it.facts for _, it in offers))
        worth = {
            it: gain / (READING_COST + it[1].size) for it, gain in zip(offers, gains, strict=True)
        }
    else:
        worth = _worth(state, offers, plan, budget)
    return max(worth, key=worth.__getitem__)


def _worth(state: State, offers: Sequence[Found], plan: Plan, budget: Budget) -> dict[Found, float]:
    """An offer that follows from another, and is no shorter, cannot be the better of the two."""
    worth: dict[Found, float] = {}
    opened: dict[tuple[Fact, ...], int] = {}
    ends: list[tuple[int, State]] = []
    for offer in offers:
        facts, size = tuple(offer[1].facts), offer[1].size
        if any(size >= least and all(map(end.holds, facts)) for least, end in ends):
            continue
        if facts not in opened:
            opened[facts], end = _followed(state, facts, plan, budget)
            ends += [(size, end)] if end else []
        worth[offer] = opened[facts] / (READING_COST + size)
    return worth
