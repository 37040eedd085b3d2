"""Working out a technique's move in a saved position."""

from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.facts import Fact, negation, var_of
from deduce.core.state import State
from deduce.core.trace import Trace
from deduce.engine.agenda import Found
from deduce.engine.budget import Budget
from deduce.engine.nested import nested_what_if
from deduce.engine.plan import Options, plan_for
from deduce.engine.record import step_of, steps_of
from deduce.engine.solver import Solver, searched
from deduce.engine.spread import on_offer
from deduce.hints.judging import LAST_RESORTS, Judge
from deduce.hints.offers import Offers
from deduce.positions import Position, name_techniques
from deduce.puzzles.modelling import set_up
from deduce.puzzles.parsing import parse
from deduce.rules.generic import BACKTRACKING
from deduce.rules.registry import Technique
from deduce.solving import trace_of
from deduce.story.outline import outline_of
from deduce.teaching.store import Spot


class Showing(NamedTuple):
    """A move, in the position where a lesson shows it."""

    position: Position
    state: State  # the position as the move's rule saw it
    found: Found
    spot: Spot

    @property
    def options(self) -> Options:
        return Options(assume_unique=self.found[0].unique)

    def judge(self) -> Judge:
        """Of picks in this position. The move is the first that it seeks."""
        facts = self.position.model.facts
        truths = [facts[text] for text in self.spot.solve.split() if text in facts]
        return Judge(self.position, self.found[0], self.found, truths)

    def excerpt(self) -> Trace:
        """A trace that ends with the move."""
        if self.state is self.position.state:
            trace = self.position.trace_of([step_of(self.state, *self.found)], self.options)
            return self._marked(trace, 1)
        # A board that starts from marks already shows what a glance does, and so this very move.
        solver, marks = self._solver()
        trace = Trace(self.position.puzzle, "stuck", steps_of(solver.state, solver.log, None))
        trace.position = marks
        return self._marked(trace, len(trace.steps))

    def whole(self) -> Trace:
        """A solve that makes the move. Nothing is pruned, so its board there is the lesson's."""
        (solver, marks), setup = self._solver(), self.position.setup
        number = len(solver.log)
        solver.run()
        trace = trace_of(self.position.puzzle, setup, solver)
        trace.steps, trace.position = steps_of(solver.state, solver.log, None), marks
        trace.tier = max(step.tier for step in trace.steps)
        self._marked(trace, number)
        trace.outline = outline_of(trace, self.position.state if marks else setup.start())
        return trace

    def _marked(self, trace: Trace, number: int) -> Trace:
        trace.lesson = {"technique": self.found[0].id, "step": number}
        name_techniques(trace)
        return trace

    def _solver(self) -> tuple[Solver, list[str]]:
        """One that has just made the move: from the start if it can, or else from these marks."""
        options, marks = self.options._replace(by_area=True), []
        solver = Solver(self.position.setup.start(), options, Budget())
        if not _steered(solver, self.state):
            solver, marks = Solver(self.state.copy(), options, Budget()), [*self.position.marks]
        solver.apply(self.found)
        return solver, marks


def _steered(solver: Solver, goal: State) -> bool:
    """Make the easiest moves that lead to a position. False if they pass it by."""
    state = solver.state
    while state.snapshot() != goal.snapshot():
        offers = (
            (task[0], deduction)
            for task in solver.plan.tasks
            for deduction in on_offer(state, task)
            if not goal.news(deduction.facts)
        )
        if found := next(offers, None):
            solver.apply(found)
            continue
        solver.advance()
        if solver.status or goal.news(solver.log[-1][1].facts):
            return False
    return True


def showing_of(technique: Technique, spot: Spot) -> Showing | None:
    """None if the technique no longer has a move there."""
    try:
        puzzle = parse(spot.puzzle)
        facts = set_up(puzzle).model.facts
        position = Position(puzzle, marks=[mark for mark in spot.marks if mark in facts])
    except InputError:
        return None
    if (fact := position.model.facts.get(spot.fact)) is None:
        return None
    moves = list(_moves(technique, position, fact))
    moves.sort(key=lambda move: fact not in move[1][1].facts)
    return Showing(position, *moves[0], spot) if moves else None


def _moves(technique: Technique, position: Position, fact: Fact) -> Iterator[tuple[State, Found]]:
    """Those that are about a fact's variable."""
    state, options = position.state, Options(assume_unique=technique.unique)
    if technique not in LAST_RESORTS:
        yield from Offers(position, options, Budget(), technique, 1 << var_of(fact)).found()
    elif state.is_placed(var_of(fact)):
        return
    elif technique is BACKTRACKING:
        yield state, (technique, searched(fact))
    elif found := nested_what_if(state, negation(fact), plan_for(state.model, options), Budget()):
        yield state, (technique, found)
