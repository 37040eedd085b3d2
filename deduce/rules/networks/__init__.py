"""Techniques for a network whose cells have types, counted by row and column."""

KINDS = ("cells.Shape",)
