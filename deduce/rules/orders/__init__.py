"""Techniques for digits that are greater than one another: thermometers, signs, between lines."""

from deduce.core.constraints.orders import Ascent, Between

KINDS = (Ascent, Between)
