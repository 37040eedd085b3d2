"""Phrases about the sum between two blocks."""

from deduce.core.blocks import Between
from deduce.rules.sums._words import Voice
from deduce.rules.words import capitalised


def sum_of(voice: Voice, clue: Between) -> str:
    """`Row 2's sum 7`."""
    return f"{capitalised(voice.name)}'s sum {clue.total}"
