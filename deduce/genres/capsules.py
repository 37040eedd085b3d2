"""Capsules Sudoku."""

from deduce.genres.sudoku import Variant


class Capsules(Variant):
    id = "capsules"
    name = "Capsules Sudoku"
    rules = "The digits are 1 to 8. A capsule holds one digit, which counts in its three columns."
    fields = ("tiles",)
    digits = 8
