"""Patterns made of either-or links: short wings, almost locked sets, colouring and chains."""

from deduce.core.constraints.houses import HouseGrid

KINDS = (HouseGrid,)
