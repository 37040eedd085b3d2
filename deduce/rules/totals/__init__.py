"""Techniques for cells that add up to a total: cages, runs, arrows, diagonals and sandwiches."""

from deduce.core.constraints.sandwiches import Sandwich
from deduce.core.constraints.totals import Overfull, Total

KINDS = (Total, Sandwich, Overfull)
