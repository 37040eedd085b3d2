"""Techniques for clues that list the shaded runs around them."""

KINDS = ("rings.Ring",)
