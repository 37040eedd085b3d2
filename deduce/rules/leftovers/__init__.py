"""Techniques that compare a band of lines with irregular regions, or count its wide cells."""

from deduce.core.constraints.leftovers import Leftovers

KINDS = (Leftovers,)
