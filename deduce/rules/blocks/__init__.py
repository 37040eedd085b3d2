"""Techniques for the sum between a line's two blocks."""

KINDS = ("quotas.BlockGrid",)
