"""Solving a puzzle into a trace."""

from collections.abc import Iterable

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.trace import TIER_NAMES, Contradiction, Trace, all_steps
from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.engine.reasons import Needs, tidied
from deduce.engine.record import citations, solution_needs, steps_of
from deduce.engine.solver import Solver, search_reason
from deduce.puzzles.modelling import Setup, differences, set_up
from deduce.rules.kit.breaches import breach_reason
from deduce.rules.lookup import find_technique
from deduce.rules.registry import technique_with
from deduce.story.outline import outline_of

NO_SOLUTION = (
    "No technique applies here, so this is backtracking, the last resort: a search of every "
    "possibility finds no solution."
)


def options_for(max_tier: int, disable: Iterable[str], assume_unique: bool) -> Options:
    """Raises InputError for a tier or a technique that does not exist."""
    if max_tier not in TIER_NAMES:
        raise InputError(f"the tiers are 1 to {len(TIER_NAMES)}, not {max_tier!r}")
    names = [disable] if isinstance(disable, str) else disable
    return Options(max_tier, frozenset(find_technique(name).id for name in names), assume_unique)


def solve(puzzle: Puzzle, options: Options, budget: Budget) -> Trace:
    setup = set_up(puzzle)
    solver = Solver(setup.start(), options._replace(by_area=True), budget)
    solver.run()
    return trace_of(puzzle, setup, solver)


def trace_of(puzzle: Puzzle, setup: Setup, solver: Solver) -> Trace:
    """The trace of a solver that has stopped."""
    state = solver.state
    trace = Trace(puzzle, solver.status or "stuck", [])
    needs = None
    if trace.status == "solved":
        trace.solution = setup.solution(state)
        trace.keys = setup.keys(trace.solution)
        needs = solution_needs(state.model)
    elif trace.status == "multiple":
        first, second = solver.search.solutions[:2]
        trace.solutions = [setup.solution(first), setup.solution(second)]
        trace.undecided = differences(first, second)
    elif trace.status == "impossible":
        trace.contradiction, needs = contradiction_of(solver)
    trace.steps = steps_of(state, solver.log, needs)
    if trace.status == "solved":
        trace.tier = max((step.tier for step in trace.steps), default=1)
    trace.assume_unique = solver.options.assume_unique
    name_techniques(trace)
    if trace.status == "solved":
        trace.outline = outline_of(trace, setup.start())
    if trace.status == "impossible":
        from deduce.diagnosis import find_clash

        trace.clash, trace.clash_is_minimal = find_clash(setup, trace, solver.budget)
    return trace


def name_techniques(trace: Trace) -> None:
    used = dict.fromkeys(step.technique for step in all_steps(trace.steps))
    trace.names = {id: technique_with(id).name for id in used}


def contradiction_of(solver: Solver) -> tuple[Contradiction, Needs]:
    """How an impossible solve ended, and what that rests on."""
    state = solver.state
    searched = solver.culprit is None and 0 not in state.dom
    reason = search_reason(state, NO_SOLUTION) if searched else breach_reason(state, solver.culprit)
    reason = tidied(state, reason)
    contradiction = Contradiction(reason.text, *citations(state.model, reason), searched)
    return contradiction, Needs(state.model, reason.premises)
