"""Techniques for Masyu's pearls."""

from deduce.core.constraints.cells import Pearl

KINDS = (Pearl,)
