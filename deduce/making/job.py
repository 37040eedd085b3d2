"""What can be ordered of a genre, and what a genre is given to make one solution."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from deduce.clues.kind import Solution
from deduce.core.geometry import Size
from deduce.making.symmetry import SYMMETRIES

if TYPE_CHECKING:
    from random import Random


class Making(NamedTuple):
    usual: Size = (6, 6)
    sides: Sequence[int] = range(4, 10)  # the numbers of rows, and of columns, that can be ordered
    symmetry: str = "none"  # of the clues' places, unless another is ordered
    symmetries: Collection[str] = SYMMETRIES
    never_symmetric: str = ""  # the reason, if no other symmetry than "none" can be had
    # Where givens in the grid are a last resort, they are the first clues to be taken away.
    shuns_givens: bool = False
    redraws: float = 0.25  # for each square: tries at mending a solution that is left open
    mending_tier: int = 6  # the highest tier by which that, and a first thinning, is judged
    thins: bool = True  # if no clue can go, a puzzle that is too easy is redrawn as well
    fewest_clues: Mapping[Size, int] = {}  # where it has been proved that no fewer will do
    samples: int = 1  # the solutions to choose from, as the first half of a pair


class Job(NamedTuple):
    """One attempt at one puzzle."""

    size: Size
    symmetry: str
    paired: bool
    attempt: int
    random: Random
    spend: Callable[[int], None]  # counts work, and raises OutOfTimeError
    fill: Callable[[Any], Solution | None]  # a random solution of a grid, if one is soon found
    tier: int = 2  # of the puzzle that is wanted
