"""Techniques for clues that count the cells that they see."""

from deduce.core.constraints.shading import Sight

KINDS = (Sight,)
