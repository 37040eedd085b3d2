"""Parquet Sudoku."""

from deduce.genres.sudoku import Variant


class Parquet(Variant):
    id = "parquet"
    name = "Parquet Sudoku"
    rules = "The digits are 1 to 9. A large cell counts in every row and column that it meets."
    fields = ("tiles",)
    digits = 9
