"""Yin-Yang."""

from deduce.core.board import Symbol
from deduce.core.constraints.shading import BorderArcs, BorderParity, Colouring, Connected
from deduce.core.facts import BLACK, WHITE
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre
from deduce.genres.reading import one_of, read_grid


class YinYang(Genre):
    id = "yin-yang"
    name = "Yin-Yang"
    rules = (
        "Colour every cell black or white. The cells of each colour form one connected group, "
        "and no 2×2 block is all of one colour."
    )
    key_letters = {"w": "O", "b": "X"}
    key_alphabet = "OX"
    clue_symbols = value_symbols = {"b": Symbol("black"), "w": Symbol("white")}

    def read(self, data: Json) -> None:
        read_grid(data, one_of("b", "w"), "b, w or .")

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        model = sheet.model
        sheet.add_cells("colour", ("b", "w"), ("black", "white"))
        model.add(Colouring(sheet, bans_squares=True, bans_checkers=True))
        if sheet.rows > 1 and sheet.cols > 1:
            model.add(BorderParity(model.add(BorderArcs(sheet))))
        model.add(Connected("black connected", sheet, BLACK))
        model.add(Connected("white connected", sheet, WHITE))
