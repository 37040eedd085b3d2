"""Techniques for a path that slides from wall to wall."""

from deduce.core.constraints.cells import Slide

KINDS = (Slide,)
