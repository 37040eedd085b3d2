"""Techniques for clues that count the cells that they see."""

from deduce.core.constraints.sight import Sight

KINDS = (Sight,)
