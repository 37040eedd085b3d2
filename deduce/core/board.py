"""The one description of a board that every renderer draws from."""

from typing import Literal, NamedTuple

from deduce.core.geometry import Square

Shape = Literal["number", "white", "black", "block", "cross", "dot", "track"]


class Symbol(NamedTuple):
    """What stands in a cell. `white` and `black` are discs; a `track`'s text is its exits."""

    shape: Shape
    text: str = ""


class Board:
    """A grid as printed, before any solving."""

    def __init__(self, name: str, rows: int, cols: int) -> None:
        self.name = name
        self.note = ""  # what else a solver must be told, such as the numbers to use
        self.rows, self.cols = rows, cols
        self.symbols: dict[Square, Symbol] = {}
        # How a deduced value is shown, by its label. Any other label is shown as a number.
        self.values: dict[str, Symbol] = {}
        self.tiles: dict[Square, Square] = {}  # a wide cell's squares, each with its first square
        self.rounded_tiles = False
        self.regions: dict[Square, str] = {}  # a heavy line runs between different labels
        self.tints: dict[Square, str] = {}  # shaded regions; twins share a letter
        self.dots: dict[tuple[Square, Square], Literal["white", "black"]] = {}
        self.diagonals: list[Literal["main", "anti"]] = []
        # Outside clues, in reading order. With a legend, each line has one entry for each heading.
        self.row_clues: list[tuple[str, ...]] = [()] * rows
        self.col_clues: list[tuple[str, ...]] = [()] * cols
        self.legend: tuple[Symbol, ...] = ()
        self.answer_rows: list[int] = []
        self.answer_cols: list[int] = []
        self.answer_dots: list[Square] = []
