"""Clone Sudoku."""

from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.reading import read_regions
from deduce.genres.sudoku import Variant
from deduce.genres.twins import declare_twins, draw_twins


class Clone(Variant):
    id = "clone"
    name = "Clone Sudoku"
    rules = "Shaded regions with the same shape and orientation hold the same digits, cell by cell."
    fields = ("shaded",)

    def read(self, data: Json) -> None:
        if "shaded" not in data:
            raise InputError("the field 'shaded' is missing")
        read_regions(data, "shaded")

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        declare_twins([(sheet, region) for region in puzzle["shaded"]], "shaded")

    def draw(self, board: Board, puzzle: Json) -> None:
        draw_twins([(board, region) for region in puzzle["shaded"]])
