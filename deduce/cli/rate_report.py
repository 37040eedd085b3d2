"""One rating in full, and the histogram that closes a batch."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from textwrap import fill

from deduce.cli.tables import Column, table
from deduce.core.puzzle import Puzzle
from deduce.core.results import Rating
from deduce.core.trace import TIER_NAMES
from deduce.rating.reasons import reasons
from deduce.render.summary import inert, title_of

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.:-=+*#"
_HISTOGRAM_WIDTH = 40


def report(puzzle: Puzzle, rating: Rating, unicode: bool) -> str:
    lines = (
        fill(text, 80, initial_indent=label.ljust(13), subsequent_indent=" " * 13)
        for label, text in _labelled(rating, unicode)
    )
    return "\n".join([inert(title_of(puzzle)), "", *lines])


def _labelled(rating: Rating, unicode: bool) -> Iterator[tuple[str, str]]:
    yield from reasons(rating)
    if rating.hardest is None:
        return
    bars, low = _BARS if unicode else _ASCII_BARS, min(rating.profile)
    step = max(max(rating.profile) - low, 2) / (len(bars) - 1)
    chart = "".join(2 * bars[round((height - low) / step)] for height in rating.profile)
    yield "Difficulty", f"start {chart} end"


def histogram(outcomes: Counter[str], unicode: bool) -> str:
    """`outcomes` counts the puzzles by tier, or by status if they have none."""
    labels = {str(tier): f"{tier} {name}" for tier, name in TIER_NAMES.items()}
    labels |= {status: status for status in sorted(outcomes) if status not in labels}
    most, bar = max(outcomes.values()), "█" if unicode else "#"
    rows = (
        (label, outcomes[key], bar * ceil(_HISTOGRAM_WIDTH * outcomes[key] / most))
        for key, label in labels.items()
    )
    return table((Column(), Column(justify="right", least=6), Column()), rows)
