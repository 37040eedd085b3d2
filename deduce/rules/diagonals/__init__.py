"""Techniques for a diagonal that holds only three different digits."""

from deduce.core.constraints.diagonals import FewDigits

KINDS = (FewDigits,)
