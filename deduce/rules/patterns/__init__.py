"""Patterns that span several houses: fish, turbots, wings and uniqueness."""

from deduce.core.constraints.houses import HouseGrid

KINDS = (HouseGrid,)
