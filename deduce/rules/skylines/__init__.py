"""Techniques for clues that count the buildings in view along a line."""

KINDS = ("skylines.Skyline",)
