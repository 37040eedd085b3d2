"""Techniques for regions that have the same contents."""

KINDS = ("twins.Twin",)
