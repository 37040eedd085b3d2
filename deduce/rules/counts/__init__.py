"""Techniques for a clue that says how many cells have one value."""

from deduce.core.constraints.base import Count

KINDS = (Count,)
