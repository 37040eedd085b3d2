"""Techniques for a clue that says how many cells have one value."""

KINDS = ("base.Count",)
