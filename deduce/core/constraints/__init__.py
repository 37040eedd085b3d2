"""Kinds of constraint. The `broken` method of each is its definition."""
