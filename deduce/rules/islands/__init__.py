"""Techniques for islands of unshaded cells, each with one clue that is its size."""

KINDS = ("islands.Islands",)
