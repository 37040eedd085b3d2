"""Techniques for clues that count the buildings in view along a line."""

from deduce.core.constraints.skylines import Skyline

KINDS = (Skyline,)
