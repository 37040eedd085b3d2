"""Techniques for the sum between a line's two blocks."""

from deduce.core.constraints.sums import BetweenSum

KINDS = (BetweenSum,)
