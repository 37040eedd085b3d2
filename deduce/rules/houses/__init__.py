"""Techniques within one house, or where two meet."""

KINDS = ("houses.House",)
