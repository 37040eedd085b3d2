"""What the arguments about the sum between two blocks share."""

from deduce.core.blocks import Between, by_filling
from deduce.core.cache import remembered
from deduce.core.combinations import merged
from deduce.core.constraints.base import Domains
from deduce.rules.kit.words import capitalised
from deduce.rules.sums._words import Voice, cell_count


@remembered
def doubtful(clue: Between, domains: Domains) -> list[int]:
    """The positions with a candidate that no layout uses. With none, no view need look."""
    used = merged([place.fits for place in by_filling(clue, domains)])
    return [at for at, values in enumerate(domains) if not used or values != used[at]]


def sum_of(voice: Voice, clue: Between) -> str:
    """`Row 2's sum 7`."""
    return capitalised(voice.its(f"sum {clue.total}"))


def distance(voice: Voice, clue: Between) -> str:
    """`Row 2's sum 7 (3+4 or 1+2+4) takes two or three cells`."""
    if not clue.total:
        return f"{sum_of(voice, clue)} puts its blocks side by side"
    lengths = cell_count(map(int.bit_count, clue.combinations))
    ways = f" ({voice.additions(clue.combinations)})" if len(clue.combinations) <= 3 else ""
    ways = "" if ways == f" ({clue.total})" else ways
    return f"{sum_of(voice, clue)}{ways} takes {lengths}"
