"""Kropki Sudoku."""

from collections.abc import Iterator
from typing import Literal

from deduce.core.board import Board, Stamp, Symbol, between
from deduce.core.constraints.relations import BLACK_DOT, NO_DOT, WHITE_DOT, relate
from deduce.core.constraints.runs import declare_runs
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.reading import field, read_edge, read_list, size_of, square_of, tokens_of
from deduce.genres.sudoku import Variant, neighbours

Colour = Literal["white", "black"]
COLOURS: tuple[Colour, Colour] = ("white", "black")


class Kropki(Variant):
    id = "kropki"
    name = "Kropki Sudoku"
    rules = (
        "A white dot joins consecutive digits, and a black dot joins a digit and its double. "
        "Unless the puzzle says otherwise, neighbours without a dot are neither."
    )
    fields = ("white", "black", "negative")

    def read(self, data: Json) -> None:
        if not isinstance(data.get("negative", True), bool):
            raise InputError(f"negative: expected true or false, not {quoted(data['negative'])}")
        size, tiles = size_of(data), tokens_of(data.get("tiles", ()))
        for colour in COLOURS:
            if colour in data:
                with field(colour):
                    dots = [read_edge(dot, size) for dot in read_list(data[colour], "edges")]
                    for first, second in dots:
                        if tiles and tiles[first] == tiles[second]:
                            raise InputError(f"the dot at {square_name(first)} is inside a cell")
                data[colour] = list(dict.fromkeys("-".join(map(square_name, dot)) for dot in dots))
        if both := sorted(set(data.get("white", ())) & set(data.get("black", ()))):
            raise InputError(f"black: {both[0]} has a white dot as well")

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        dots: dict[Colour, set[tuple[int, int]]] = {colour: set() for colour in COLOURS}
        for colour, one, other in _dots(puzzle):
            first, second = sorted((sheet.cell[one], sheet.cell[other]))
            dots[colour].add((first, second))
        for colour in COLOURS:
            relate(WHITE_DOT if colour == "white" else BLACK_DOT, sheet, sorted(dots[colour]))
        declare_runs(sheet)
        if puzzle.get("negative", True):
            dotted = dots["white"] | dots["black"]
            relate(NO_DOT, sheet, [pair for pair in neighbours(sheet) if pair not in dotted])

    def draw(self, board: Board, puzzle: Json) -> None:
        board.add(*(Stamp(between(*ends), Symbol(colour)) for colour, *ends in _dots(puzzle)))
        if puzzle.get("negative") is False:
            board.note = "Not every dot is given"


def _dots(puzzle: Json) -> Iterator[tuple[Colour, Square, Square]]:
    for colour in COLOURS:
        for edge in puzzle.get(colour, ()):
            first, second = map(square_of, edge.split("-"))
            yield colour, first, second
