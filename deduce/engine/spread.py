"""Following an assumption with the quick techniques, a wave at a time."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.facts import Fact
from deduce.core.state import Snapshot, State
from deduce.engine.budget import Budget
from deduce.engine.plan import Level, Task
from deduce.rules.deduction import Deduction
from deduce.rules.registry import Technique

# A deduction that was applied, with the state that its rule saw and the state just before it.
Entry = tuple[Technique, Deduction, Snapshot, Snapshot]
NO_LIMIT = 1 << 30


class Outcome(NamedTuple):
    broken: bool
    culprit: Constraint | None = None  # if broken with none, some variable has no value left
    settled: bool = False  # every level has run dry
    footprint: int = 0  # the parts that were looked at


def first_broken(state: State, constraints: int) -> Constraint | None:
    parts: Sequence[Any] = state.model.parts
    for index in bits(constraints):
        constraint: Constraint = parts[index]
        if constraint.slow:
            state.mind_the_clock()
        if constraint.broken(state):
            return constraint
    return None


def is_applicable(state: State, facts: Sequence[Fact]) -> bool:
    """Whether facts tell something new and deny nothing known.

    A denial means that there is no solution. The constraint that then breaks says so more
    naturally than a step that contradicts the board would.
    """
    new, dom = False, state.dom
    for fact in facts:
        # `denies` and `holds` at once, as every deduction passes through here.
        values, bit = dom[fact >> 6], 1 << (fact >> 1 & 31)
        if fact & 1:
            if not values & ~bit:
                return False
            new = new or values & bit != 0
        elif values & bit:
            new = new or values != bit or not state.placed >> (fact >> 6) & 1
        else:
            return False
    return new


def on_offer(state: State, task: Task) -> Iterator[Deduction]:
    """Every deduction that a technique can make now."""
    technique, parts = task
    for index in bits(parts):
        for deduction in technique.find(state, state.model.parts[index]):
            if is_applicable(state, deduction.facts):
                yield deduction


def spread(
    state: State,
    levels: Sequence[Level],
    budget: Budget,
    log: list[Entry] | None = None,
    waves: int = NO_LIMIT,
    shunned: Collection[Fact] = (),
) -> Outcome:
    """Apply what follows from the state's latest changes, except deductions of `shunned` facts."""
    backlog = [0] * (len(levels) + 1)
    footprint = 0
    while state.touched:
        news, state.touched = state.touched, 0
        footprint |= news
        for depth, (checks, tasks) in enumerate(levels):
            news |= backlog[depth]
            backlog[depth] = 0
            if checks & news and (culprit := first_broken(state, checks & news)):
                return Outcome(True, culprit, False, footprint)
            if waves and not _run(state, tasks, news, budget, log, shunned):
                return Outcome(True, None, False, footprint | state.touched)
            if state.touched:
                backlog[depth + 1] |= news
                waves -= 1
                break
    return Outcome(False, None, waves > 0, footprint)


def _run(
    state: State,
    tasks: Sequence[tuple[Technique, int]],
    news: int,
    budget: Budget,
    log: list[Entry] | None,
    shunned: Collection[Fact],
) -> bool:
    parts, work = state.model.parts, 1
    for technique, watched in tasks:
        todo, find = news & watched, technique.find
        work += todo.bit_count()
        for index in bits(todo):
            seen = None
            for deduction in [*find(state, parts[index])]:
                facts = deduction.facts
                if not is_applicable(state, facts) or (shunned and facts[0] in shunned):
                    continue
                if log is not None:
                    before = state.snapshot()
                    seen = seen or before
                    log.append((technique, deduction, seen, before))
                if not all([state.apply(fact) for fact in facts]):  # noqa: C419 (apply them all)
                    return False
    budget.spend(work)
    return True
