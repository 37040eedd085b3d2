"""Techniques for a diagonal that holds only three different digits."""

KINDS = ("diagonals.FewDigits",)
