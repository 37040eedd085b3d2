"""Patterns that span several houses: fish, turbots, wings and uniqueness."""

KINDS = ("houses.HouseGrid",)
