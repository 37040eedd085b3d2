"""Techniques for regions that have the same contents."""

from deduce.core.constraints.twins import Twin

KINDS = (Twin,)
