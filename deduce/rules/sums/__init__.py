"""Techniques for clues that give the sums of a line's runs."""

KINDS = ("sums.RunSums",)
