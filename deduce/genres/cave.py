"""Cave."""

from deduce.core.board import Symbol
from deduce.core.constraints.shading import Colouring, Connected
from deduce.core.constraints.sight import Sight
from deduce.core.facts import BLACK, WHITE, Fact, equals
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre
from deduce.genres.reading import clues_of, is_numeral, read_grid


class Cave(Genre):
    id = "cave"
    name = "Cave"
    rules = (
        "Shade some cells. The unshaded cells form one connected cave, and every shaded cell is "
        "joined to the border through shaded cells. A number is in the cave, and counts the cave "
        "cells that it sees along its row and column, itself included."
    )
    grid_shapes_model = True
    key_letters = {"w": "O", "b": "X"}
    key_alphabet = "OX"
    value_symbols = {"b": Symbol("block"), "w": Symbol("dot")}

    def read(self, data: Json) -> None:
        read_grid(data, _clue, "a number from 1 up, ? or .")

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        model = sheet.model
        sheet.add_cells("colour", ("b", "w"), ("shaded", "cave"))
        for square, token in clues_of(puzzle).items():
            if token != "?":
                model.add(Sight(sheet, square, int(token)))
        model.add(Colouring(sheet, bans_squares=False, bans_checkers=True))
        model.add(Connected("one cave", sheet, WHITE, needed=True))
        model.add(Connected("shading reaches the border", sheet, BLACK, outside=True))

    def givens(self, sheet: Sheet, puzzle: Json) -> list[Fact]:
        return [equals(sheet.cell[square], WHITE) for square in clues_of(puzzle)]


def _clue(token: str) -> str | None:
    if is_numeral(token) and int(token) > 0:
        return str(int(token))
    return token if token == "?" else None
