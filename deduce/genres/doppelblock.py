"""Doppelblock."""

from deduce.core.board import Board, Symbol
from deduce.core.constraints.base import Count
from deduce.core.constraints.quotas import BlockGrid, BlockLine
from deduce.core.constraints.sums import BetweenSum
from deduce.core.errors import InputError
from deduce.core.facts import EMPTY
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre, draw_line_clues
from deduce.genres.japanese_sums import declare_lines
from deduce.genres.reading import (
    field,
    line_clues,
    one_of,
    read_grid,
    read_line_clues,
    read_number,
    read_rows,
)

SIZES = range(3, 13)


class Doppelblock(Genre):
    id = "doppelblock"
    name = "Doppelblock"
    rules = (
        "Each row and column has two blocks, and its other cells hold 1, 2, 3 and so on, once "
        "each. A clue is the sum of the numbers between its line's two blocks."
    )
    fields = ("rows", "cols")
    clue_symbols = value_symbols = {"x": Symbol("block")}

    def read(self, data: Json) -> None:
        with field("grid"):
            grid = read_rows(data["grid"])
            size, cols = len(grid), len(grid[0])
            if size != cols or size not in SIZES:
                sizes = f"{SIZES[0]} to {SIZES[-1]} rows"
                raise InputError(f"a Doppelblock is a square of {sizes}, not {size}x{cols}")
        numbers = map(str, range(1, size - 1))
        read_grid(data, one_of("x", *numbers), f"a number from 1 to {size - 2}, x or .")
        read_line_clues(data, read_number)

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        labels = tuple(map(str, range(1, sheet.rows - 1)))
        sheet.add_cells("number", ("x", *labels), ("a block", *labels))
        houses = declare_lines(sheet, required=(1 << sheet.rows - 1) - 2)
        lines = []
        for house, total in zip(houses, line_clues(puzzle), strict=True):
            line, cells = house.name, house.scope
            blocks = sheet.model.add(Count(f"{line} blocks", sheet, cells, EMPTY, 2, line))
            clue = None if total is None else sheet.model.add(BetweenSum(line, sheet, cells, total))
            lines.append(BlockLine(line, cells, blocks, clue))
        rows, cols = lines[: sheet.rows], lines[sheet.rows :]
        sheet.model.add(BlockGrid(sheet, "r", rows, cols))
        sheet.model.add(BlockGrid(sheet, "c", cols, rows))

    def key_letter(self, token: str) -> str:
        return token[-1].upper()

    def draw(self, board: Board, puzzle: Json) -> None:
        super().draw(board, puzzle)
        draw_line_clues(board, [() if n is None else (str(n),) for n in line_clues(puzzle)])
