"""Telling a solver's wrong marks from their right ones, by a silent search."""

from collections.abc import Iterable, Sequence

from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of


def after_marks(start: State, marks: Iterable[Fact]) -> State:
    state = start.copy()
    for fact in marks:
        state.apply(fact)
    return state


def wrong_marks(start: State, marks: Sequence[Fact], budget: Budget) -> list[Fact] | None:
    """The marks that no solution has; None if the puzzle has no solution at all.

    Where each mark fits some solution but none fits them all, those that depart from the earlier
    marks are the wrong ones.
    """

    def solution_with(facts: Sequence[Fact]) -> list[State]:
        return solutions_of(after_marks(start, facts), budget, 1)

    if solution_with(marks):
        return []
    if not (known := solutions_of(start, budget)):
        return None
    if len(known) == 1:
        return [fact for fact in marks if not known[0].holds(fact)]
    kept: list[Fact] = []
    latest = known[0]
    for fact in marks:
        if found := [latest] if latest.holds(fact) else solution_with([*kept, fact]):
            kept.append(fact)
            latest = found[0]
    return [fact for fact in marks if fact not in kept]
