"""What the arguments about the sum between two blocks share."""

from functools import lru_cache

from deduce.core.blocks import Between, by_filling
from deduce.core.combinations import merged
from deduce.core.constraints.base import MEMO_LIMIT, Domains
from deduce.rules.sums._words import Voice
from deduce.rules.words import capitalised


@lru_cache(maxsize=MEMO_LIMIT)
def doubtful(clue: Between, domains: Domains) -> list[int]:
    """The positions with a candidate that no layout uses. With none, no view need look."""
    used = merged([place.fits for place in by_filling(clue, domains)])
    return [at for at, values in enumerate(domains) if not used or values != used[at]]


def sum_of(voice: Voice, clue: Between) -> str:
    """`Row 2's sum 7`."""
    return f"{capitalised(voice.name)}'s sum {clue.total}"
