"""Techniques for objects that keep out of each other's way, such as stars and lamps."""

from deduce.core.constraints.objects import Spacing

KINDS = (Spacing,)
