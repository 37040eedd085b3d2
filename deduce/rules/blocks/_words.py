"""Phrases about the sum between two blocks."""

from collections.abc import Sequence

from deduce.core.blocks import Between
from deduce.rules.sums._words import Voice
from deduce.rules.words import capitalised


def sum_of(voice: Voice, clue: Between) -> str:
    """`Row 2's sum 7`."""
    return f"{capitalised(voice.name)}'s sum {clue.total}"


def between(voice: Voice, pair: int, ways: Sequence[int]) -> str:
    """`3+4 between blocks at r2c1 and r2c4`."""
    return f"{voice.additions(ways) or 'nothing'} between {voice.cells(pair)}"
