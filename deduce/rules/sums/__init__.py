"""Techniques for clues that give the sums of a line's runs."""

from deduce.core.constraints.sums import RunSums

KINDS = (RunSums,)
