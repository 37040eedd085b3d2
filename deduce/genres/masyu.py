"""Masyu."""

from deduce.core.board import Symbol
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.cells import BlackPearl, Degree, WhitePearl
from deduce.core.constraints.loops import SingleLoop
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import LineGenre
from deduce.genres.reading import clues_of, one_of, read_grid


class Masyu(LineGenre):
    id = "masyu"
    name = "Masyu"
    rules = (
        "Draw one loop through every pearl, never touching or crossing itself. It goes straight "
        "through a white pearl, and turns in the cell before or after. It turns at a black pearl, "
        "and goes straight through the cells before and after."
    )
    clue_symbols = {"b": Symbol("black"), "w": Symbol("white")}

    def read(self, data: Json) -> None:
        read_grid(data, one_of("b", "w"), "b, w or .")

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        model, pearls = sheet.model, clues_of(puzzle)
        sheet.add_edges()
        for square in sheet.lattice.squares:
            if square in pearls:
                model.add((BlackPearl if pearls[square] == "b" else WhitePearl)(sheet, square))
            else:
                model.add(Degree(sheet, square, (0, 2)))
        model.add(SingleLoop(sheet, list(pearls)))
        Cut.declare(sheet)
