"""Capsules Sudoku."""

from deduce.core.board import Board, Patch
from deduce.core.puzzle import Json
from deduce.genres.sudoku import Variant


class Capsules(Variant):
    id = "capsules"
    name = "Capsules Sudoku"
    rules = "The digits are 1 to 8. A capsule holds one digit, which counts in its three columns."
    fields = ("tiles",)
    digits = 8

    def draw(self, board: Board, puzzle: Json) -> None:
        board.add(*(Patch(tile.squares, "pill") for tile in board.patches("tile")))
