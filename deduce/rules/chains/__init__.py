"""Patterns made of either-or links: short wings, almost locked sets, colouring and chains."""

KINDS = ("houses.HouseGrid",)
