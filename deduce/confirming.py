"""Confirming that each step of a trace is made by the technique that it names, at its tier.

The checker proves that steps are true and trusts no technique. This trusts the techniques.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from deduce.core.facts import Fact, negation, var_of
from deduce.core.results import Verdict
from deduce.core.state import State
from deduce.core.trace import Step, Trace
from deduce.engine.budget import Budget
from deduce.engine.either_way import either_ways
from deduce.engine.plan import Level, Options, plan_for
from deduce.engine.record import steps_of
from deduce.engine.solver import Solver
from deduce.engine.spread import on_offer, spread
from deduce.puzzles.marks import read_position
from deduce.rules.generic import BACKTRACKING, EITHER_WAY, LONG_WHAT_IF, NESTED_WHAT_IF, WHAT_IF
from deduce.rules.kit.cases import pencilled
from deduce.rules.lookup import technique_named
from deduce.rules.registry import Technique

INSTANCES = 20_000  # of one technique in one position


def with_tiers(trace: Trace, verdict: Verdict) -> Verdict:
    """The verdict on a trace, once its techniques and tiers have been looked at too."""
    if not verdict.valid:
        return verdict
    for number, reason in _Confirmer(trace).faults():
        return verdict._replace(valid=False, step=number, reason=reason)
    return verdict._replace(tiers=True)


class _Confirmer:
    def __init__(self, trace: Trace) -> None:
        setup, marks = read_position(trace.puzzle, trace.position)
        self.trace, self.model, self.start = trace, setup.model, setup.marked(marks)
        if marks:
            self.start.glance()
        self.options = Options(assume_unique=trace.assume_unique, by_area=True)
        self.plan = plan_for(setup.model, self.options)

    def faults(self) -> Iterator[tuple[int, str]]:
        state = self.start.copy()
        for number, step in enumerate(self.trace.steps, 1):
            if (fault := self._fault(state, step)) and not self._is_ours(step):
                yield number, fault
            for fact in self._facts(step.conclusions):
                state.apply(fact)

    def _facts(self, texts: Sequence[str]) -> list[Fact]:
        return [self.model.facts[text] for text in texts]

    def _fault(self, state: State, step: Step) -> str | None:
        if not (technique := technique_named(step.technique)):
            return f"there is no technique {step.technique[:60]!r}"
        if step.tier != technique.tier:
            return f"it is called tier {step.tier}, but {technique.id} is of tier {technique.tier}"
        if technique in (WHAT_IF, LONG_WHAT_IF, NESTED_WHAT_IF):
            return next(self._inner_faults(state, step), None)
        facts = self._facts(step.conclusions)
        if technique is BACKTRACKING or self._makes(state, technique, facts):
            return None
        if self._makes(self._with_pruned_steps(state, technique, facts), technique, facts):
            return None
        return f"{technique.id} does not make this step"

    def _inner_faults(self, state: State, step: Step) -> Iterator[str]:
        for branch in step.branches:
            inside = pencilled(state, self._facts([branch.assume]))
            for number, inner in enumerate(branch.steps, 1):
                if fault := self._fault(inside, inner):
                    yield f"assuming {branch.assume}, inner step {number}: {fault}"
                inside = pencilled(inside, self._facts(inner.conclusions))

    def _makes(self, state: State, technique: Technique, facts: Sequence[Fact]) -> bool:
        if technique is EITHER_WAY:
            offers = either_ways(state, [negation(facts[-1])], self.plan, Budget())
        else:
            tasks = (task for task in self.plan.tasks if task[0] is technique)
            offers = (deduction for task in tasks for deduction in on_offer(state, task))
        wanted = state.news(facts)
        return bool(wanted) and any(
            all(map(pencilled(state, offer.facts).holds, wanted))
            for offer in islice(offers, INSTANCES)
            if not set(map(var_of, wanted)).isdisjoint(map(var_of, offer.facts))
        )

    def _with_pruned_steps(
        self, state: State, technique: Technique, facts: Sequence[Fact]
    ) -> State:
        """A trace leaves out the easier steps that no proof needs, but a pattern may need them."""
        easier = [task for task in self.plan.tasks if task[0].cost < min(technique.cost, 40)]
        fuller = state.copy()
        fuller.touched = (1 << len(self.model.parts)) - 1
        spread(fuller, [Level(0, easier)], Budget(), shunned=facts)
        return fuller

    def _is_ours(self, step: Step) -> bool:
        """Whether a solve makes this very step, whatever the trace has left out before it."""
        return any(_shape(step) == _shape(ours) for ours in self._ours)

    @cached_property
    def _ours(self) -> list[Step]:
        solver = Solver(self.start.copy(), self.options, Budget())
        solver.run()
        return steps_of(solver.state, solver.log, None)


def _shape(step: Step) -> tuple[object, ...]:
    inner = [(branch.assume, [*map(_shape, branch.steps)]) for branch in step.branches]
    return step.technique, step.tier, [*step.conclusions], inner
