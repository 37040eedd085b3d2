"""Chains: runs of either-or links that lead to the same elimination whichever way they start."""

from deduce.core.constraints.houses import HouseGrid

KINDS = (HouseGrid,)
