"""Techniques for cells that add up to a total: cages, runs, arrows, diagonals and sandwiches."""

KINDS = ("totals.Total", "sandwiches.Sandwich", "totals.Overfull")
