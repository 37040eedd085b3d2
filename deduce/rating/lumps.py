"""Whether a solve's effort is spread out, or lumped in one short stretch."""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.core.trace import Trace
from deduce.puzzles.modelling import set_up
from deduce.rating.effort import effort_of
from deduce.rating.waves import Wave

LONGEST, LEAST_SHARE = 0.15, 0.6  # of the solve's progress; of its effort


class Lump(NamedTuple):
    start: float  # the share of the solve that is done when it comes, from 0 to 1
    stop: float
    share: float  # of the whole effort
    steps: Sequence[int]  # the numbers, from 1, of its hardest steps


def lump_of(trace: Trace, waves: Sequence[Wave]) -> Lump | None:
    """The short stretch with most of the effort, if there is one. A basic solve has none."""
    efforts = [(1 - wave.unsolved / waves[0].unsolved, effort_of(wave)) for wave in waves]
    hard = [done for (done, _), wave in zip(efforts, waves, strict=True) if not wave.is_basic]

    def share(start: float) -> float:
        inside = sum(effort for done, effort in efforts if start <= done <= start + LONGEST)
        return inside / sum(effort for _, effort in efforts)

    if not hard or share(start := max(hard, key=share)) < LEAST_SHARE:
        return None
    stop = max(done for done in hard if done <= start + LONGEST)
    # A walkthrough drops what it never uses, so it reaches a step a little earlier or later.
    gaps = [max(start - done, done - stop, LONGEST / 2) for done in _progress(trace)]
    ranks = [(step.tier > 1, -gap, step.tier) for step, gap in zip(trace.steps, gaps, strict=True)]
    steps = [number for number, rank in enumerate(ranks, 1) if rank == max(ranks)]
    return Lump(round(start, 2), round(stop, 2), round(share(start), 2), steps)


def _progress(trace: Trace) -> list[float]:
    """Before each step."""
    state = set_up(trace.puzzle).start()
    total, done = max(1, state.unplaced.bit_count()), []
    for step in trace.steps:
        done.append(1 - state.unplaced.bit_count() / total)
        for text in step.conclusions:
            if text in state.model.facts:
                state.apply(state.model.facts[text])
    return done
