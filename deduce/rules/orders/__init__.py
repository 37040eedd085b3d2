"""Techniques for digits that are greater than one another: thermometers, signs, between lines."""

KINDS = ("orders.Ascent", "orders.Between")
