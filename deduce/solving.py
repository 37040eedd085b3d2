"""Solving a puzzle into a trace."""

from collections.abc import Iterable

from deduce.core.errors import InputError, OutOfTimeError
from deduce.core.puzzle import Json, Puzzle, fields, warnings_of
from deduce.core.trace import TIER_NAMES, Contradiction, Trace
from deduce.engine.budget import Allowance, Budget
from deduce.engine.counting import solutions_of
from deduce.engine.plan import Options
from deduce.engine.reasons import Needs, tidied
from deduce.engine.record import citations, solution_needs, steps_of
from deduce.engine.solver import Solver, search_reason
from deduce.positions import Position, name_techniques
from deduce.puzzles.modelling import Setup, differences, set_up
from deduce.rules.kit.breaches import breach_reason
from deduce.rules.kit.words import capitalised, counted, uncapitalised
from deduce.rules.lookup import find_technique
from deduce.story.outline import outline_of

SILENT_WORK = 3_000_000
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


def solve(
    puzzle: Puzzle,
    options: Options,
    budget: Budget,
    position: Position | None = None,
    diagnose: bool = True,
) -> Trace:
    """From the start; or from a position, whose marks must be right."""
    setup = position.setup if position else set_up(puzzle)
    start = position.state if position and position.marks else setup.start()
    solver = Solver(start.copy(), options._replace(by_area=True), budget)
    solver.run()
    trace = trace_of(puzzle, setup, solver)
    if position:
        trace.position = list(position.marks)
    elif marks := fields(puzzle).get("position"):
        unused = f"{capitalised(counted(len(marks), 'mark'))} of your own went unused."
        trace.warnings = [*trace.warnings, f"{unused} To go on from there, use --from-position."]
    if trace.status == "impossible" and diagnose:
        from deduce.diagnosis import find_clash

        trace.clash, trace.clash_is_minimal = find_clash(setup, trace, budget)
    if trace.status == "solved":
        trace.outline = outline_of(trace, start)
    return trace


def only_solution(puzzle: Puzzle) -> Json | None:
    """Found silently. None if there is not exactly one, or if that takes long to tell."""
    setup, budget = set_up(puzzle), Budget()
    found = Allowance(budget, SILENT_WORK).run(solutions_of, setup.start(), budget) or []
    return setup.solution(found[0]) if len(found) == 1 else None


def checked_position(puzzle: Puzzle, budget: Budget) -> Position | None:
    """Raises InputError if a mark is wrong. None, if the puzzle is at fault or time runs out."""
    position = Position(puzzle)
    try:
        wrong = position.wrong(budget) if position.marks else []
    except OutOfTimeError:
        return None
    if wrong:
        raise InputError(f"position: {uncapitalised(position.blame(wrong))} `deduce hint` says why")
    return None if wrong is None else position


def trace_of(puzzle: Puzzle, setup: Setup, solver: Solver) -> Trace:
    """The trace of a solver that has stopped."""
    state = solver.state
    trace = Trace(puzzle, solver.status or "stuck", [])
    trace.warnings = warnings_of(puzzle, trace.status)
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
    return trace


def contradiction_of(solver: Solver) -> tuple[Contradiction, Needs]:
    """How an impossible solve ended, and what that rests on."""
    state = solver.state
    searched = solver.culprit is None and 0 not in state.dom
    reason = search_reason(state, NO_SOLUTION) if searched else breach_reason(state, solver.culprit)
    reason = tidied(state, reason)
    contradiction = Contradiction(reason.text, *citations(state.model, reason), searched)
    return contradiction, Needs(state.model, reason.premises)
