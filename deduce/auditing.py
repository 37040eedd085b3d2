"""What a setter needs to know about a draft."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.errors import InputError, OutOfTimeError
from deduce.core.facts import OFF, YES, Fact, equals, negation, used
from deduce.core.geometry import square_name
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.core.state import State
from deduce.core.trace import Status, Trace
from deduce.engine.budget import Allowance, Budget
from deduce.engine.counting import solutions_of
from deduce.engine.plan import Options
from deduce.engine.search import Search
from deduce.engine.solver import Solver
from deduce.generating.trials import Goal, tried
from deduce.puzzles.editing import board_changes, clue_names, clues_true_of, keeping
from deduce.puzzles.grids import grids_of, puzzle_of
from deduce.puzzles.modelling import Setup, differences, set_up
from deduce.puzzles.parsing import parse
from deduce.rating import waves_of
from deduce.rating.effort import score_of
from deduce.rating.grades import grade_of
from deduce.rating.lumps import Lump, lump_of
from deduce.solving import solve
from deduce.story.outline import break_in, hardest

USUAL_SECONDS = 300
MOST_SOLUTIONS = 60
MOST_SUGGESTIONS = 5
MOST_TRIALS, MOST_DEEP_TRIALS = 300, 20  # of added clues; where each trial takes what-ifs
SEARCH_WORK = 1_000_000  # for any one question about an ambiguous draft


class Suggestion(NamedTuple):
    """One more clue, with which a draft has exactly one solution, or a lower tier."""

    place: str  # a cell, an edge, `row 3` or `column 2`
    clue: object  # what then stands there, as a puzzle file writes it
    tier: int | None
    puzzle: Puzzle

    def to_json(self) -> Json:
        return self._asdict() | {"puzzle": self.puzzle.to_json()}


class Audit:
    """The findings on a draft. Those that do not apply to its status are empty."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.status: Status = trace.status
        self.tier = trace.tier
        # The numbers, from 1, of the steps of the trace that crack the puzzle.
        cracked = trace.status == "solved" and (break_in(trace.steps) or hardest(trace.steps))
        self.break_in = [cracked] if cracked else []
        # Each clue that could go by itself, with the tier that the puzzle would then have.
        self.redundant: dict[str, int | None] = {}
        self.grade: str | None = None
        self.lump: Lump | None = None  # where most of the effort lies, unless it is spread out
        self.easier: list[Suggestion] = []  # single clues that lower the tier
        self.forced: list[str] = []  # what every solution has, beyond the givens
        self.undecided = list(trace.undecided)  # where solutions differ
        self.solution_count: int | None = 1 if trace.status == "solved" else None  # if known
        self.suggestions: list[Suggestion] = []
        self.complete = trace.status != "timeout"  # if not, the findings are true but partial

    @property
    def harder(self) -> list[str]:
        """The clues without any one of which the tier is higher."""
        return [clue for clue, tier in self.redundant.items() if (tier or 0) > (self.tier or 0)]

    def to_json(self) -> Json:
        steps = [(number, self.trace.steps[number - 1]) for number in self.break_in]
        return {
            "id": self.trace.puzzle.id,
            "status": self.status,
            "tier": self.tier,
            "break_in": [{"step": n, "technique": s.technique, "text": s.text} for n, s in steps],
            "grade": self.grade,
            "lump": self.lump and self.lump._asdict(),
            "easier": [each.to_json() for each in self.easier],
            "harder": self.harder,
            "redundant": list(self.redundant),
            "tier_without": self.redundant,
            "solution_count": self.solution_count,
            "solutions": list(self.trace.solutions),
            "forced": self.forced,
            "undecided": self.undecided,
            "suggestions": [each.to_json() for each in self.suggestions],
            "clash": list(self.trace.clash),
            "complete": self.complete,
        }


def audit(puzzle: Puzzle, budget: Budget) -> Audit:
    draft = parse(fields(puzzle) | {"position": None})
    report = Audit(solve(draft, Options(), budget))
    try:
        if report.status == "solved":
            waves = waves_of(report.trace, Options(), budget)
            report.grade = grade_of(draft, round(score_of(waves), 2))
            report.lump = lump_of(report.trace, waves)
            _find_redundant(report, draft, budget)
            _find_easier(report, draft, budget)
        elif report.status == "multiple":
            setup = set_up(draft)
            solutions = [setup.solution(each) for each in _survey(report, setup, budget)]
            _suggest(report, draft, solutions, budget)
        elif report.status == "impossible":
            report.solution_count = 0
    except OutOfTimeError:
        report.complete = False
    return report


def _tier_of(puzzle: Puzzle, budget: Budget) -> int | None:
    trace = solve(puzzle, Options(), budget)
    if trace.status == "timeout":
        raise OutOfTimeError
    return trace.tier


def _find_redundant(report: Audit, draft: Puzzle, budget: Budget) -> None:
    """Tiers can take far longer to find than redundancy, so they come second."""
    names = clue_names(grids := grids_of(draft))
    for name in names:
        if len(solutions_of(set_up(keeping(grids, {*names} - {name})).start(), budget)) == 1:
            report.redundant[name] = None
    for name in report.redundant:
        report.redundant[name] = _tier_of(puzzle_of(keeping(grids, {*names} - {name})), budget)


def _find_easier(report: Audit, draft: Puzzle, budget: Budget) -> None:
    """Clues near where the lower tiers get stuck are tried first. One tier down beats several."""
    lower, grids = (report.tier or 1) - 1, grids_of(draft)
    if not lower:
        return
    goal = Goal(Options(lower))
    stuck = tried(grids, Goal(Options(min(lower, 3))), budget).open_squares()
    names = {square_name(square) for square in stuck}
    additions = sorted(
        clues_true_of(grids, report.trace.solution or {}),
        key=lambda each: each.place.rpartition(":")[2] not in names,
    )
    for addition in additions[: MOST_TRIALS if lower <= 3 else MOST_DEEP_TRIALS]:
        if sum(each.tier == lower for each in report.easier) == MOST_SUGGESTIONS:
            break
        if (puzzle := _valid(puzzle_of(addition.grids, draft))) and (
            trial := tried(grids_of(puzzle), goal, budget)
        ).solved:
            is_wanted = trial.on_target or len(report.easier) < MOST_SUGGESTIONS
            if is_wanted and (tier := _tier_of(puzzle, budget)) and tier <= lower:
                found = [*report.easier, Suggestion(*addition[:2], tier, puzzle)]
                report.easier = sorted(found, key=lambda it: it.tier != lower)[:MOST_SUGGESTIONS]


def _survey(report: Audit, setup: Setup, budget: Budget) -> list[State]:
    """Find what all solutions share and where they differ. Returns those met on the way."""
    start, state = setup.start(), setup.start()
    Solver(state, Options(max_tier=3), budget).run()
    search = Search(budget, MOST_SOLUTIONS)
    Allowance(budget, SEARCH_WORK).run(search.run, state)
    known = search.solutions if len(search.solutions) > 1 else solutions_of(state, budget)
    if search.exhausted:
        report.solution_count = len(known)
    for fact in start.news(_contents(known[0])):
        if not all(each.holds(fact) for each in known):
            continue
        others = [] if search.exhausted or state.holds(fact) else _denying(state, fact, budget)
        if others is None:
            report.complete = False
        elif others:
            known += others
        else:
            report.forced.append(setup.model.spell(fact))
    differing = {name for other in known[1:] for name in differences(known[0], other)}
    order = {variable.name: var for var, variable in enumerate(setup.model.variables)}
    report.undecided = sorted(differing, key=lambda name: (order.get(name, len(order)), name))
    return known


def _denying(state: State, fact: Fact, budget: Budget) -> list[State] | None:
    """A solution in which a fact is false; none if there is none; None if that is not settled."""
    other = state.copy()
    if not other.apply(negation(fact)):
        return []
    return Allowance(budget, SEARCH_WORK).run(solutions_of, other, budget, 1)


def _contents(solution: State) -> Iterator[Fact]:
    """What a solver would write down."""
    model = solution.model
    for var in bits(model.everything & ~model.fixed):
        role, value = model.variables[var].role, solution.value(var)
        if role == "edge" and value != OFF:
            yield used(var)
        elif role in ("number", "colour", "edge") or (role in ("start", "end") and value == YES):
            yield equals(var, value)


def _suggest(report: Audit, draft: Puzzle, solutions: list[Json], budget: Budget) -> None:
    """A clue is worth a trial only if it is true of exactly one of the solutions known."""
    grids = grids_of(draft)
    clues = [each for solution in solutions for each in clues_true_of(grids, solution)]
    support = Counter(json.dumps(each[:2]) for each in clues)
    singular = [each for each in clues if support[json.dumps(each[:2])] == 1]
    for addition in [*singular[:MOST_TRIALS], *board_changes(grids)]:
        if len(report.suggestions) == MOST_SUGGESTIONS:
            return
        is_new = all(addition.place != each.place for each in report.suggestions)
        if is_new and (puzzle := _made_unique(puzzle_of(addition.grids, draft), budget)):
            report.suggestions.append(Suggestion(*addition[:2], _tier_of(puzzle, budget), puzzle))


def _valid(changed: Puzzle) -> Puzzle | None:
    try:
        return parse(changed.to_json())
    except InputError:  # No clue may stand there, as in some highlighted regions.
        return None


def _made_unique(changed: Puzzle, budget: Budget) -> Puzzle | None:
    if not (puzzle := _valid(changed)):
        return None
    found = Allowance(budget, SEARCH_WORK).run(solutions_of, set_up(puzzle).start(), budget)
    return puzzle if found and len(found) == 1 else None
