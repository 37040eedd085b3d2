"""Techniques for the sum between a line's two blocks."""

from deduce.core.constraints.quotas import BlockGrid

KINDS = (BlockGrid,)
