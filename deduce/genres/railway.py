"""Railway."""

from deduce.core.board import Symbol
from deduce.core.constraints.areas import Balance, Cut
from deduce.core.constraints.cells import Degree, Station
from deduce.core.constraints.loops import SingleLoop, StationOrder
from deduce.core.errors import InputError
from deduce.core.facts import WALL, Fact, used
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import LineGenre
from deduce.genres.reading import clues_of, is_numeral, read_grid


class Railway(LineGenre):
    id = "railway"
    name = "Railway"
    rules = (
        "Draw one loop through every white cell. It crosses itself at the marked crossings and "
        "nowhere else. It goes straight through each numbered station, and meets them in order."
    )
    board_tokens = ("#", "+")
    clue_symbols = {"#": Symbol("block"), "+": Symbol("track", "NESW")}

    def read(self, data: Json) -> None:
        read_grid(data, _clue, "a station number from 1 up, +, # or .")
        tokens, stations = clues_of(data), _stations(data)
        for expected, square in enumerate(stations, 1):
            if (number := int(tokens[square])) < expected:
                places = f"{square_name(stations[expected - 2])} and {square_name(square)}"
                raise InputError(f"grid: station {number} appears twice, at {places}")
            if number > expected:
                raise InputError(f"grid: station {expected} is missing, but there is a {number}")

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        model, tokens, stations = sheet.model, clues_of(puzzle), _stations(puzzle)
        crossings = [square for square, token in tokens.items() if token == "+"]
        sheet.add_edges(blocked={square for square, token in tokens.items() if token == "#"})
        white = [square for square in sheet.lattice.squares if tokens.get(square) != "#"]
        for square in white:
            token = tokens.get(square, ".")
            if token.isdigit():
                model.add(Station(sheet, square, int(token)))
            else:
                model.add(Degree(sheet, square, (4,) if token == "+" else (2,)))
        model.add(SingleLoop(sheet, white, crossings))
        if len(stations) > 3:  # Any loop meets three stations in order, one way round or the other.
            model.add(StationOrder(sheet, stations, crossings))
        Cut.declare(sheet)
        Balance.declare(sheet, sheet.lattice.set_of(crossings))

    def givens(self, sheet: Sheet, puzzle: Json) -> list[Fact]:
        crossings = (square for square, token in clues_of(puzzle).items() if token == "+")
        return [used(edge) for square in crossings for edge in sheet.exits[square] if edge != WALL]

    def renumbered(self, puzzle: Json) -> Json:
        grid = [row.split() for row in puzzle["grid"]]
        for number, (r, c) in enumerate(_stations(puzzle), 1):
            grid[r][c] = str(number)
        return puzzle | {"grid": [" ".join(row) for row in grid]}


def _clue(token: str) -> str | None:
    if is_numeral(token) and int(token) > 0:
        return str(int(token))
    return token if token in ("#", "+") else None


def _stations(puzzle: Json) -> list[Square]:
    numbers = {square: int(token) for square, token in clues_of(puzzle).items() if token.isdigit()}
    return sorted(numbers, key=numbers.__getitem__)
