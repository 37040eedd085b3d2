"""Techniques for a diagonal that holds only three different digits."""

from deduce.core.constraints.relations import FewDigits

KINDS = (FewDigits,)
