"""Techniques for clues that list the shaded runs around them."""

from deduce.core.constraints.rings import Ring

KINDS = (Ring,)
