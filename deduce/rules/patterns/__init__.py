"""Patterns that span several houses: fish, wings, almost locked sets and uniqueness."""

from deduce.core.constraints.houses import HouseGrid

KINDS = (HouseGrid,)
