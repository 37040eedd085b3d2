"""From the waves of a solve to one number. `tools/calibrate.py` fits the weights."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from deduce.rating.waves import FIRST_PATTERN, Wave

SCALE = 16  # puts an easy newspaper Sudoku between 4 and 5


class Weights(NamedTuple):
    hidden: float  # how well a basic move that needs candidates shows, against one at a glance
    crowding: float  # the power of the open share of the board by which looking slows down
    pattern: float  # the effort of the easiest pattern, where finding a lone basic move is 1
    growth: float  # how many times the effort grows from one tier to the next


WEIGHTS = Weights(hidden=0.15, crowding=1.0, pattern=1.0, growth=24.0)


def effort_of(wave: Wave, weights: Weights = WEIGHTS) -> float:
    """A basic move takes longer the fewer are on offer; a harder one takes what its level asks."""
    if wave.is_basic:
        crowding: float = wave.unsolved**weights.crowding
        return crowding * wave.moves / (wave.at_a_glance + weights.hidden * wave.others)
    growth: float = weights.growth ** ((wave.level - FIRST_PATTERN) / 10)
    return weights.pattern * growth


def points(effort: float) -> float:
    """Each point doubles the effort."""
    return log2(2 + SCALE * effort)


def least_score(tier: int) -> float:
    """That of one step of the easiest kind in a tier above the first."""
    return points(WEIGHTS.pattern * WEIGHTS.growth ** (tier - 2))


def score_of(waves: Sequence[Wave], weights: Weights = WEIGHTS) -> float:
    return points(sum(effort_of(wave, weights) for wave in waves))
