"""Techniques for a network whose cells have types, counted by row and column."""

from deduce.core.constraints.cells import Shape

KINDS = (Shape,)
