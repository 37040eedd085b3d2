"""Checking that a trace's status, solution and key are what its steps give."""

from math import inf

from deduce.checking.proof import Prover, TooHardError
from deduce.checking.steps import EFFORT, FaultError, StepChecker
from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.facts import OFF, Fact, unused, used
from deduce.core.puzzle import Json
from deduce.core.state import State
from deduce.core.trace import Trace
from deduce.puzzles.editing import clue_names
from deduce.puzzles.modelling import Setup, differences


def check_ending(trace: Trace, setup: Setup, known: State, checker: StepChecker) -> None:
    if trace.status == "solved":
        _check_solved(trace, setup, known)
        return
    if trace.solution is not None or any(trace.keys) or trace.tier is not None:
        raise FaultError(f"a trace that is {trace.status} has no solution, key or tier")
    if trace.status == "multiple":
        _check_multiple(trace, setup)
    elif trace.status == "impossible":
        if (end := trace.contradiction) is None:
            raise FaultError("it is called impossible, but shows no contradiction")
        cited = checker.constraints(end.constraints), checker.known_facts(end.premises, known)
        (checker.search if end.search else checker.prove)(*cited, ())
        if not set(trace.clash) <= set(clue_names(setup.grids)):
            raise FaultError("'clash' names something that is not a clue of its puzzle")
    elif trace.status == "stuck" and not known.unplaced:
        raise FaultError("it is called stuck, but its steps leave nothing open")
    if checker.assumed and trace.status in ("multiple", "impossible"):
        raise FaultError(f"it is called {trace.status}, but assumes a unique solution")


def _check_solved(trace: Trace, setup: Setup, known: State) -> None:
    if trace.solution is None:
        raise FaultError("it is called solved, but has no solution")
    model = setup.model
    _, facts = _as_state(setup, trace.solution)
    for fact in facts:
        if known.holds(fact):
            continue
        if model.variables[fact >> 6].role != "edge" or fact != unused(fact >> 6):
            raise FaultError(f"its solution has {model.spell(fact)}, which no step concludes")
    _check_no_more_lines(known.copy())
    keys = setup.keys(trace.solution)
    if any([*keys, *trace.keys]) and keys != list(trace.keys):
        raise FaultError("its key is not that of its solution")
    if trace.tier != max((step.tier for step in trace.steps), default=1):
        raise FaultError("its rating is not the tier of its hardest step")


def _check_no_more_lines(state: State) -> None:
    """Steps need not cross off the edges that a finished line leaves, so show them to be off."""
    model = state.model
    constraints = list(model.constraints.values())
    for var in bits(state.unplaced):
        if model.variables[var].role != "edge" or not state.dom[var] >> OFF & 1:
            continue
        trial = state.copy()
        trial.suppose(used(var))
        nearby = (model.parts[index] for index in bits(model.watchers[var]))
        if not any(isinstance(each, Constraint) and each.broken(trial) for each in nearby):
            try:
                shown = Prover(constraints, EFFORT[3], whole=True).refutes(trial)
            except TooHardError:
                shown = False
            if not shown:
                raise FaultError(f"its steps leave {model.name(var)} open")
        state.suppose(unused(var))


def _check_multiple(trace: Trace, setup: Setup) -> None:
    if len(trace.solutions) != 2:
        raise FaultError("it is called multiple, but does not show two solutions")
    first, second = (_as_state(setup, solution)[0] for solution in trace.solutions)
    if not (undecided := differences(first, second)):
        raise FaultError("its two solutions are the same")
    if set(undecided) != set(trace.undecided):
        raise FaultError("'undecided' is not where its two solutions differ")


def _as_state(setup: Setup, solution: Json) -> tuple[State, list[Fact]]:
    """A claimed solution that obeys every rule, as a state and as the facts that it shows."""
    model = setup.model
    try:
        facts = setup.shown_by(solution)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise FaultError("its solution does not fit the puzzle's grid") from None
    state, finished = State(model), None
    if all(map(state.suppose, [*setup.givens, *facts])):
        finished = Prover(list(model.constraints.values()), inf, whole=True).completion(state)
    if finished is None or setup.solution(finished) != solution:
        raise FaultError("its solution breaks the puzzle's rules")
    return finished, facts
