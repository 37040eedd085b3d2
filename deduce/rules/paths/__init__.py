"""Techniques for a path that slides from wall to wall."""

KINDS = ("cells.Slide",)
