"""Techniques for islands of unshaded cells, each with one clue that is its size."""

from deduce.core.constraints.islands import Islands

KINDS = (Islands,)
