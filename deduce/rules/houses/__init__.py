"""Techniques within one house, or where two meet."""

from deduce.core.constraints.houses import House

KINDS = (House,)
