"""Lines on which neighbours are far apart, so that low and high digits take turns."""

from collections.abc import Sequence
from itertools import pairwise

from deduce.core.bits import interval
from deduce.core.cache import remembered
from deduce.core.constraints.base import Part
from deduce.core.constraints.relations import Pairing, relate
from deduce.core.sheet import Sheet

WHISPER = "whisper"


def least_gap(count: int) -> int:
    """Between neighbours on a line, among so many digits."""
    return (count + 1) // 2


def halves(digits: int) -> tuple[int, int]:
    """The low digits and the high ones. A middle digit is neither."""
    count = digits.bit_count()
    return interval(1, count // 2 + 1), interval((count + 3) // 2, count + 1)


@remembered
def _pairing(gap: int) -> Pairing:
    return Pairing(
        WHISPER,
        lambda a, b: abs(a - b) >= gap,
        f"on the whisper line, {{0}} and {{1}} differ by at least {gap}",
        "the whisper line",
        f"neighbours on a whisper line differ by at least {gap}",
        apart="is next to {} on a whisper line",
        joins="is next to {} on a whisper line",
        general=False,
        misfits=f"Neighbours on a whisper line differ by at least {gap}, and no digit is that far "
        f"from {gap}",
    )


class Whisper(Part):
    """The cells of a line, each of which differs from the next by half the digits or more."""

    def __init__(self, sheet: Sheet, cells: Sequence[int]) -> None:
        super().__init__(sheet, cells)
        self.gap = least_gap(sheet.digits.bit_count())
        pairs = ((min(pair), max(pair)) for pair in pairwise(cells))
        self.steps = relate(_pairing(self.gap), sheet, pairs)
        self.halves = halves(sheet.digits)
