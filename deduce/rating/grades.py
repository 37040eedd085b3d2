"""A word for a score, among puzzles of the same genre and size."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from math import log2
from pathlib import Path
from statistics import median

from deduce.core.puzzle import Puzzle
from deduce.genres import persistence
from deduce.puzzles.grids import grids_of

GRADES = ("easy", "medium", "hard", "very hard", "extreme")
PARS = Path(__file__).parent.parent / "data" / "pars.json"  # `tools/pars.py` writes it
CELLS = 81  # of the board for which a par is stated
# A chain costs the same in every genre, so all reach the top grade at the same score.
TOP, LEAST_SPAN = 15.0, 4.0
_SHARES = (0, 0.16, 0.45, 1)  # of the way from the par to the top


@cache
def _pars() -> dict[str, float]:
    return dict(json.loads(PARS.read_text(encoding="utf-8")))


def kinds_of(puzzle: Puzzle) -> list[str]:
    """A pair's id, or else those of the genre and of its further rules."""
    first, *second = (grid.genre for grid in grids_of(puzzle))
    return [persistence.pair_id(first.id, second[0].id)] if second else first.ids


def cells_of(puzzle: Puzzle) -> int:
    return sum(grid.rows * grid.cols for grid in grids_of(puzzle))


def bands(kinds: Iterable[str], cells: int) -> list[float]:
    """The scores at which the grades after the first begin. Twice the cells add a point."""
    pars = _pars()
    par = max(pars.get(kind) or median(pars.values()) for kind in kinds)
    span = max(TOP - par, LEAST_SPAN)
    return [round(par + share * span + log2(cells / CELLS), 1) for share in _SHARES]


def grade_of(puzzle: Puzzle, score: float) -> str:
    return GRADES[bisect_right(bands(kinds_of(puzzle), cells_of(puzzle)), score)]
