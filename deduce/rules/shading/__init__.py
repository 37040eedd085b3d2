"""Techniques for black and white cells: small patterns, the border, and staying connected."""

from deduce.core.constraints.shading import Colouring, Connected

KINDS = (Colouring, Connected)
