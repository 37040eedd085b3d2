"""A label on every square, which divides the grid into regions or into wide cells."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from deduce.clues.kind import LABELS, TILES, Clues, Kind
from deduce.clues.reading import field, read_rows
from deduce.clues.writing import aligned, rows_of, table_of
from deduce.core.bits import bits
from deduce.core.board import Board, Patch
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Lattice, Size, Square, square_name
from deduce.core.puzzle import Json


class Partition(dict[Square, str]):
    """Each square's label, in reading order."""

    @cached_property
    def groups(self) -> dict[str, list[Square]]:
        groups: dict[str, list[Square]] = {}
        for square, label in self.items():
            groups.setdefault(label, []).append(square)
        return groups

    @cached_property
    def firsts(self) -> dict[Square, Square]:
        return {square: self.groups[label][0] for square, label in self.items()}


class Regions(Kind[Partition]):
    rank = LABELS
    pictured = True

    def __init__(self, name: str = "regions", required: bool = False) -> None:
        self.fields, self.default, self.required = (name,), Partition(), required

    def read(self, data: Json, clues: Clues) -> Partition:
        with field(self.fields[0]):
            rows = read_rows(data[self.fields[0]])
            if (len(rows), len(rows[0])) != clues.size:
                size = f"{len(rows)}x{len(rows[0])}"
                raise InputError(f"it is {size}, but the grid is {clues.rows}x{clues.cols}")
        return Partition({(r, c): rows[r][c] for r, c in clues.squares})

    def write(self, value: Partition, clues: Clues) -> Json:
        return {self.fields[0]: rows_of(clues.size, value)}

    def typed(self, key: str, written: object, clues: Clues) -> Iterable[str]:
        """Labels that could be taken for part of the layout are replaced with numbers."""
        labels = clues[self]
        if not all(label.isascii() and label.isalnum() for label in labels.groups):
            numbers = {label: str(number) for number, label in enumerate(labels.groups, 1)}
            labels = Partition({square: numbers[label] for square, label in labels.items()})
        return [f"{key}:", *aligned(table_of(clues.size, labels))]

    def from_text(self, key: str, text: str) -> object:
        raise InputError(f"`{key}:` stands alone on its line, with its rows under it")

    def from_picture(self, picture: Mapping[Square, str], size: Size) -> object:
        return rows_of(size, picture)

    def draw(self, board: Board, clues: Clues) -> None:
        board.add(*(Patch(tuple(squares), "region") for squares in clues[self].groups.values()))


class Tiles(Regions):
    """The squares with one label are one cell, which is a rectangle."""

    rank = TILES

    def __init__(self) -> None:
        super().__init__("tiles", required=True)

    def check(self, clues: Clues) -> None:
        for label, squares in clues[self].groups.items():
            if not is_rectangle(squares):
                raise InputError(f"tiles: {tile_name(label, squares)} is not a rectangle")

    def from_picture(self, picture: Mapping[Square, str], size: Size) -> object:
        """In a picture with dots, a dot is a cell, and so is each touching group of one label."""
        if "." not in picture.values():
            return rows_of(size, picture)
        lattice, numbers = Lattice(*size), dict[Square, int]()
        alike = Partition({square: label.lower() for square, label in picture.items()})
        sets = {label: lattice.set_of(squares) for label, squares in alike.groups.items()}
        count = 0
        for square, label in alike.items():
            if square not in numbers:
                count, tile = count + 1, 1 << lattice.index(square)
                tile = tile if label == "." else lattice.flood(tile, sets[label])
                numbers |= {lattice.squares[index]: count for index in bits(tile)}
        return rows_of(size, numbers)

    def draw(self, board: Board, clues: Clues) -> None:
        board.add(*(Patch(tuple(tile), "tile") for tile in clues[self].groups.values() if tile[1:]))


def tile_name(label: str, squares: list[Square]) -> str:
    return f"the cell {quoted(label)} at {square_name(squares[0])}"


def is_rectangle(squares: list[Square]) -> bool:
    rows, cols = zip(*squares, strict=True)
    return bool(len(squares) == (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1))
