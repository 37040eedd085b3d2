"""Techniques for regions that have the same contents."""

from deduce.core.constraints.relations import Twin

KINDS = (Twin,)
