"""How hard a puzzle is, and why."""

from collections import Counter
from collections.abc import Sequence

from deduce.core.errors import OutOfTimeError
from deduce.core.puzzle import Puzzle, warnings_of
from deduce.core.results import Bottleneck, Rating
from deduce.core.trace import Step, Trace
from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.puzzles.modelling import set_up
from deduce.rating.effort import effort_of, points, score_of
from deduce.rating.grades import grade_of
from deduce.rating.waves import Wave, Waves
from deduce.rules.registry import technique_with
from deduce.solving import solve

PROFILE_LENGTH = 20
BOTTLENECKS = 3


def rate(puzzle: Puzzle, options: Options, budget: Budget) -> Rating:
    rating = rating_of(solve(puzzle, options, budget, diagnose=False), options, budget)
    return rating._replace(warnings=tuple(warnings_of(puzzle, rating.status)))


def rating_of(trace: Trace, options: Options, budget: Budget) -> Rating:
    puzzle = trace.puzzle
    counts = Counter(step.technique for step in trace.steps)
    techniques = {id: counts[id] for id in sorted(counts, key=lambda id: technique_with(id).cost)}
    if trace.status != "solved":
        return Rating(puzzle.id, trace.status, None, None, None, techniques)
    try:
        waves = waves_of(trace, options, budget)
    except OutOfTimeError:
        return Rating(puzzle.id, "timeout", None, None, None, techniques)
    hardest = max(trace.steps, key=_hardness, default=None)
    return Rating(
        puzzle.id,
        trace.status,
        trace.tier,
        score := round(score_of(waves), 2),
        hardest.technique if hardest else None,
        techniques,
        hardest.text if hardest else None,
        _bottlenecks(waves),
        _profile(waves),
        grade=grade_of(puzzle, score),
    )


def waves_of(trace: Trace, options: Options, budget: Budget) -> list[Wave]:
    return list(Waves(set_up(trace.puzzle).start(), trace.steps, options, budget))


def _hardness(step: Step) -> tuple[int, int, int]:
    return step.tier, step.size, technique_with(step.technique).cost


def _progress(wave: Wave, waves: Sequence[Wave]) -> float:
    return 1 - wave.unsolved / waves[0].unsolved


def _bottlenecks(waves: Sequence[Wave]) -> list[Bottleneck]:
    def delay(wave: Wave) -> float:
        return effort_of(wave) / (wave.moves if wave.is_basic else 1)

    worst = sorted(waves, key=delay, reverse=True)[:BOTTLENECKS]
    return sorted(Bottleneck(round(_progress(w, waves), 2), w.technique, w.moves) for w in worst)


def _profile(waves: Sequence[Wave]) -> list[float]:
    """A basic wave's effort is spread over the progress that it makes; a harder one's is not."""
    efforts = [0.0] * PROFILE_LENGTH
    starts = [int(PROFILE_LENGTH * _progress(wave, waves)) for wave in waves]
    for wave, start, stop in zip(waves, starts, [*starts[1:], PROFILE_LENGTH], strict=False):
        parts = range(start, max(start + 1, stop if wave.is_basic else 0))
        for part in parts:
            efforts[part] += effort_of(wave) / len(parts)
    return [round(points(effort), 1) for effort in efforts]
