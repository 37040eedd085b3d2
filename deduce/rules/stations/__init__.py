"""Techniques for Railway's stations."""

from deduce.core.constraints.cells import Station

KINDS = (Station,)
