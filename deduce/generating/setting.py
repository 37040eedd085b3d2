"""Setting one puzzle: a random solution, all of its clues, and thinning under the engine."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from math import inf, prod
from random import Random

from deduce import solving
from deduce.core.puzzle import Puzzle
from deduce.core.spans import Span
from deduce.core.trace import Trace
from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.generating import pairs
from deduce.generating.draft import SettersDraft
from deduce.generating.filling import filled
from deduce.generating.fitting import Fitting
from deduce.generating.order import Order
from deduce.generating.patterns import drafted_to
from deduce.generating.thinning import Thinning
from deduce.generating.trials import Attempt, Goal, rival_solutions, tried
from deduce.genres.base import Genre, Grid, Grids, Sketch
from deduce.making.job import Job
from deduce.puzzles.editing import clue_names, keeping
from deduce.puzzles.grids import puzzle_of
from deduce.puzzles.parsing import parse
from deduce.rating import rate
from deduce.rating.effort import least_score
from deduce.rating.grades import bands
from deduce.rules.lookup import find_technique
from deduce.rules.registry import techniques

USUAL_TIER = 2
ATTEMPTS_AT_A_TIER = 4  # before the next of a range is tried; some genres have no tier 1
SCORE_HEADROOM = 2  # points, where an order has a lower limit but no near upper one
STRICT_SHARE = 0.75


def set_puzzle(order: Order, number: int, random: Random, budget: Budget) -> Puzzle:
    """Raises OutOfTimeError. Time only ever stops the search; it never steers it."""
    return next(
        puzzle
        for goal, thinned in _candidates(order, number, random, budget)
        if (order.clues or Span()).holds(len(clue_names(thinned)))
        and all(rival_solutions(lesser, budget) for lesser in _lesser_puzzles(thinned))
        and _is_as_ordered(puzzle := parse(puzzle_of(thinned).to_json()), order, goal, budget)
    )


def _candidates(
    order: Order, number: int, random: Random, budget: Budget
) -> Iterator[tuple[Goal, Grids]]:
    genres, goals = order.genres, _goals(order, number)
    search_began = budget.spent
    for attempt in count():
        budget.spend(1)
        loose = goals[attempt // ATTEMPTS_AT_A_TIER % len(goals)]
        job, strict = job_for(order, attempt, random, budget), _strict(loose)
        job = job._replace(tier=loose.options.max_tier)
        if order.pattern:
            drafted = drafted_to(order.pattern, job, genres[0], loose, budget)
        else:
            drafted = (_pair if job.paired else _single)(job, genres, loose, budget)
        if not drafted or not drafted[1].solved:
            continue
        (draft, trial), goal = drafted, loose
        # It is best if nothing harder is needed, but some techniques seldom come without help.
        if strict and random.random() < STRICT_SHARE:
            retrial = tried(draft.puzzle(draft.groups), strict, budget)
            goal, trial = (strict, retrial) if retrial.solved else (goal, trial)
        # A solution that was costly to find is thinned again, until as much has gone on that.
        enough = 2 * budget.spent - search_began
        while True:
            if (kept := Thinning(draft, goal, budget, trial.on_target).run()) is not None:
                yield loose, draft.puzzle(Fitting(draft, goal, random, budget).run(kept, order))
            if budget.spent >= enough or len(draft.groups) < 2:
                break
            draft = SettersDraft(job, draft.whole, draft.fixed)
        search_began = budget.spent


def job_for(order: Order, attempt: int, random: Random, budget: Budget) -> Job:
    paired, fill = len(order.genres) > 1, partial(filled, random, budget)
    return Job(order.size, order.symmetry, paired, attempt, random, budget.spend, fill)


def moment_of(trace: Trace, technique: str) -> int | None:
    """The index of the first step by a technique.

    The engine always makes the easiest move, so there every easier technique is stuck.
    """
    return next((i for i, step in enumerate(trace.steps) if step.technique == technique), None)


def _goals(order: Order, number: int) -> list[Goal]:
    """What to aim at, in turn. In a range of tiers, each puzzle starts one further on."""
    technique = find_technique(order.technique) if order.technique else None
    lowest, wanted = technique.tier if technique else 1, order.wanted
    if wanted.tiers:
        tiers = [*range(max(lowest, int(wanted.tiers.least)), int(wanted.tiers.most) + 1)]
        turn = (number - 1) % len(tiers)
        tiers = tiers[turn:] + tiers[:turn]
    elif technique:
        tiers = [lowest]
    elif wanted.scores or wanted.grades:
        tiers = _tiers_for_score(order)
    elif order.clues or order.pattern:
        return [Goal(Options(tier), is_exact=False) for tier in (2, 3)]
    else:
        tiers = [USUAL_TIER]
    is_unique = bool(technique and technique.unique)
    return [Goal(Options(tier, assume_unique=is_unique), order.technique) for tier in tiers]


def _tiers_for_score(order: Order) -> list[int]:
    """The two highest that need not overshoot, since added clues can only lower a score."""
    least, most = order.wanted.scores or Span()
    if grades := order.wanted.grades:
        limits = [0, *bands(order.kinds, len(order.genres) * prod(order.size)), inf]
        least, most = max(least, limits[int(grades.least)]), min(most, limits[int(grades.most) + 1])
    aim = min(most, least + SCORE_HEADROOM) if least else most
    return [*(tier for tier in (5, 4, 3, 2) if least_score(tier) + 1 < aim), 1][:2]


def _strict(goal: Goal) -> Goal | None:
    """The same goal, with its technique as the hardest that may be used."""
    ranked = [each.id for each in techniques() if each.tier == goal.options.max_tier > 1]
    if goal.technique not in ranked:
        return None
    harder = frozenset(ranked[ranked.index(goal.technique) + 1 :])
    return goal._replace(options=goal.options._replace(disabled=harder))


def _drafted(job: Job, whole: Grids, goal: Goal, budget: Budget) -> tuple[SettersDraft, Attempt]:
    draft = SettersDraft(job, whole)
    return draft, tried(draft.puzzle(draft.groups), goal, budget)


def _sketch(job: Job, genre: Genre) -> Sketch | None:
    return genre.sketch(job, Grid(genre, job.size))


def _single(
    job: Job, genres: list[Genre], goal: Goal, budget: Budget
) -> tuple[SettersDraft, Attempt] | None:
    """A draft. Where even all of its clues leave squares open, the solution is redrawn there."""
    if not (sketch := _sketch(job, genres[0])):
        return None
    making, mending = genres[0].making, goal
    if goal.options.max_tier > making.mending_tier:
        mending = Goal(Options(making.mending_tier))
    draft, trial = _drafted(job, (sketch.clued(),), mending, budget)
    for _ in range(int(len(sketch.solution) * making.redraws)):
        left = trial.open_squares()
        if not left and (making.thins or (mending is goal and trial.on_target)):
            break
        if other := genres[0].resketch(job, sketch, job.random.choice(left or [*sketch.solution])):
            redrafted, retrial = _drafted(job, clued := (other.clued(),), mending, budget)
            may_be_harder = not (making.thins or mending is goal or retrial.solved)
            if may_be_harder and not rival_solutions(clued, budget):
                return _drafted(job, clued, goal, budget)
            if len(retrial.open_squares()) <= len(left):
                sketch, draft, trial = other, redrafted, retrial
    return draft, trial if mending is goal else tried(draft.puzzle(draft.groups), goal, budget)


def _pair(
    job: Job, genres: list[Genre], goal: Goal, budget: Budget
) -> tuple[SettersDraft, Attempt] | None:
    if not (second := _sketch(job, genres[1])):
        return None
    clued = second.clued()
    if not rival_solutions(keeping((clued,), ()), budget):
        return None
    alone = tried((clued,), Goal(Options(min(goal.options.max_tier, 3))), budget)
    open_ = set(alone.open_squares())
    firsts = filter(None, (_sketch(job, genres[0]) for _ in range(genres[0].making.samples)))
    offers = [(first, pairs.matches(job, first, second, open_)) for first in firsts]
    if not (offers := [offer for offer in offers if len(offer[1]) > 1]):
        return None
    first, regions = max(offers, key=lambda offer: sum(match.worth for match in offer[1]))
    return _drafted(job, pairs.joined(first.clued(), clued, regions), goal, budget)


def _lesser_puzzles(grids: Grids) -> Iterator[Grids]:
    """What must be ambiguous: each half of a pair, and a grid without any one extra rule."""
    for grid in grids:
        if grid.prefix:
            yield (grid,)
        yield from ((grid.under(genre),) for genre in grid.genre.lesser())


def _is_as_ordered(puzzle: Puzzle, order: Order, goal: Goal, budget: Budget) -> bool:
    """Whether the walkthrough that a user gets agrees, once its unused steps are dropped."""

    def walkthrough(assume_unique: bool) -> Trace:
        trace = solving.solve(puzzle, Options(assume_unique=assume_unique), budget)
        budget.spend(1)
        return trace

    trace = walkthrough(goal.options.assume_unique)
    if goal.technique and moment_of(trace, goal.technique) is None:
        return False
    if goal.options.assume_unique and order.wanted.tiers:
        trace = walkthrough(False)
    if trace.status != "solved" or (goal.is_exact and trace.tier != goal.options.max_tier):
        return False
    is_scored = order.wanted.scores or order.wanted.grades
    return not is_scored or order.wanted.accepts(rate(puzzle, Options(), budget))
