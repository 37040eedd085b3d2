"""Techniques for any constraint that lists its cases, so that a new clue explains itself."""

KINDS = ("listed.ListedGrid",)
