"""Japanese Sums."""

from deduce.core.board import Board, Symbol
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.sums import GrandTotal, RunSums
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre
from deduce.genres.odd_sums import draw_sums
from deduce.genres.reading import (
    field,
    line_clues,
    one_of,
    read_grid,
    read_line_clues,
    read_list,
    read_number,
)

MOST_NUMBERS = 16
LARGEST_NUMBER = 9_999


class JapaneseSums(Genre):
    id = "japanese-sums"
    name = "Japanese Sums"
    rules = (
        "Put numbers from the list in some cells, with no repeat in a row or column. A clue gives, "
        "in order, the sum of each unbroken run of filled cells; ? is a run of unknown sum."
    )
    fields = ("digits", "rows", "cols")
    key_letters = {"x": "X"}
    clue_symbols = value_symbols = {"x": Symbol("cross")}

    def read(self, data: Json) -> None:
        if "digits" not in data:
            raise InputError("the field 'digits' is missing")
        with field("digits"):
            listed = read_list(data["digits"], "numbers")
            if not 1 <= len(listed) <= MOST_NUMBERS:
                raise InputError(f"expected 1 to {MOST_NUMBERS} numbers, not {len(listed)}")
            digits = data["digits"] = [read_number(each, 1, LARGEST_NUMBER) for each in listed]
            if repeated := [digit for digit in digits if digits.count(digit) > 1]:
                raise InputError(f"{repeated[0]} is listed twice")
        read_grid(data, one_of("x", *map(str, digits)), "a number from 'digits', x or .")
        read_line_clues(data, lambda clue: [_sum(total) for total in read_list(clue, "sums")])

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        numbers = [0, *sorted(puzzle["digits"])]
        labels = tuple(map(str, numbers[1:]))
        sheet.add_cells("number", ("x", *labels), ("empty", *labels))
        houses = declare_lines(sheet, required=0)
        members = (1 << len(numbers)) - 2
        clues = []
        for house, clue in zip(houses, line_clues(puzzle), strict=True):
            if clue is not None:
                sums = [None if total == "?" else total for total in clue]
                line = RunSums(house.name, sheet, house.scope, numbers, members, sums)
                clues.append(sheet.model.add(line))
        GrandTotal.declare(sheet, clues)

    def draw(self, board: Board, puzzle: Json) -> None:
        super().draw(board, puzzle)
        digits = sorted(puzzle["digits"])
        is_range = len(digits) > 2 and digits[-1] - digits[0] == len(digits) - 1
        listed = f"{digits[0]} to {digits[-1]}" if is_range else str(digits)[1:-1]
        board.note = f"Numbers: {listed}"
        draw_sums(board, puzzle)


def _sum(total: object) -> int | str:
    return "?" if total == "?" else read_number(total, 1)


def declare_lines(sheet: Sheet, required: int) -> list[House]:
    """Make a house of each row and column."""
    houses = [
        House(name, sheet, sheet.cells_in(squares), required, "row" if "row" in name else "column")
        for name, squares in sheet.lines()
    ]
    for part in (*houses, HouseGrid(sheet, houses)):
        sheet.model.add(part)
    return houses
