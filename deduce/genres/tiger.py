"""Tiger in the Woods."""

from deduce.core.board import Symbol
from deduce.core.constraints.base import Count
from deduce.core.constraints.cells import Slide
from deduce.core.constraints.networks import SinglePath
from deduce.core.constraints.routes import declare_routes
from deduce.core.errors import InputError
from deduce.core.facts import YES
from deduce.core.geometry import square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import LineGenre
from deduce.genres.reading import clues_of, one_of, read_grid, square_of


class Tiger(LineGenre):
    id = "tiger"
    name = "Tiger in the Woods"
    rules = (
        "Draw one path, starting anywhere, through every white cell. It goes straight on until a "
        "black cell or the border stops it, and only then turns or ends. It may cross itself, "
        "though not in its first or last cell, and never runs along itself."
    )
    board_tokens = ("#",)
    key_alphabet = ""
    key_needs_marks = False
    clue_symbols = {"#": Symbol("block")}

    def read(self, data: Json) -> None:
        grid = read_grid(data, one_of("#"), "# or .")
        if not any("." in row for row in grid):
            raise InputError("grid: there is no white cell")

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        model, trees = sheet.model, clues_of(puzzle)
        white = [square for square in sheet.lattice.squares if square not in trees]
        sheet.add_edges(blocked=trees, directed=True)
        sheet.add_tips(white)
        for square in white:
            model.add(Slide(sheet, square))
        for tip, variables in sheet.tips.items():
            model.add(Count(f"{sheet.prefix}one {tip}", sheet, variables.values(), YES, 1))
        model.add(SinglePath(sheet))
        declare_routes(sheet)

    def solution(self, sheet: Sheet, state: State) -> Json:
        tips = {
            tip: square_name(square)
            for tip, variables in sheet.tips.items()
            for square, var in variables.items()
            if state.value(var) == YES
        }
        return super().solution(sheet, state) | tips

    def key(self, puzzle: Json, solution: Json) -> str:
        squares = (square_of(solution[tip]) for tip in ("start", "end"))
        return ",".join(f"{_row_letters(r)}{c + 1}" for r, c in squares)


def _row_letters(row: int) -> str:
    """A, B, ... Z, AA, AB, as spreadsheets name their columns."""
    return (_row_letters(row // 26 - 1) if row >= 26 else "") + chr(ord("A") + row % 26)
