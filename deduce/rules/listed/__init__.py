"""Techniques for any constraint that lists its cases, so that a new clue explains itself."""

from deduce.core.constraints.listed import ListedGrid

KINDS = (ListedGrid,)
