"""Odd Sums Sudoku."""

from deduce.core.bits import mask_of
from deduce.core.board import Board
from deduce.core.constraints.sums import RunSums
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import draw_line_clues
from deduce.genres.reading import line_clues, read_line_clues, read_list, read_number
from deduce.genres.sudoku import Variant


class OddSums(Variant):
    id = "odd-sums"
    name = "Odd Sums Sudoku"
    rules = "A clue gives, in order, the sum of each unbroken run of odd digits in its line."
    fields = ("rows", "cols")

    def read(self, data: Json) -> None:
        read_line_clues(data, lambda clue: [read_number(n, 1) for n in read_list(clue, "sums")])

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        for (line, squares), sums in zip(sheet.lines(), line_clues(puzzle), strict=True):
            if sums is not None:
                cells = sheet.cells_in(squares)
                digits = range(len(cells) + 1)
                sheet.model.add(RunSums(line, sheet, cells, digits, mask_of(digits[1::2]), sums))

    def draw(self, board: Board, puzzle: Json) -> None:
        draw_sums(board, puzzle)


def draw_sums(board: Board, puzzle: Json) -> None:
    """A line with no run at all is marked 0, to tell it from a line with no clue."""
    clues = [() if sums is None else tuple(map(str, sums or [0])) for sums in line_clues(puzzle)]
    draw_line_clues(board, clues)
