"""Sudoku, and the frame that its variants add their rules to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from deduce.core.board import Board, Patch
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.leftovers import declare_leftovers
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre
from deduce.genres.reading import (
    Size,
    clues_of,
    field,
    is_numeral,
    read_grid,
    read_rows,
    size_of,
    tokens_of,
)

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}


class Variant:
    """One extra rule. Any number of them may apply to a grid."""

    id: ClassVar[str]
    name: ClassVar[str]
    rules: ClassVar[str]
    fields: ClassVar[tuple[str, ...]] = ()
    digits: ClassVar[int | None] = None  # how many, where that is not the grid's size

    def read(self, data: Json) -> None:
        """Validate the variant's own fields and tidy them in place."""

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        """Add the variant's constraints."""

    def draw(self, board: Board, puzzle: Json) -> None:
        """Add the variant's marks to the board."""


class Classic(Variant):
    id = "sudoku"
    name = "Sudoku"
    rules = "Each row, column and box holds each digit once."


class Sudoku(Genre):
    def __init__(self, variants: Sequence[Variant]) -> None:
        self.variants = variants
        extras = [variant for variant in variants if not isinstance(variant, Classic)]
        self.id = variants[0].id
        self.name = " + ".join(variant.name for variant in extras) or Classic.name
        self.rules = " ".join([Classic.rules, *(variant.rules for variant in extras)])
        self.fields = ("also", "regions", *(name for each in variants for name in each.fields))

    def digits(self, puzzle: Json) -> int:
        return next((each.digits for each in self.variants if each.digits), len(puzzle["grid"]))

    def read(self, data: Json) -> None:
        if len({variant.digits for variant in self.variants if variant.digits}) > 1:
            raise InputError("also: the variants use different sets of digits")
        with field("grid"):
            data["grid"] = [" ".join(row) for row in read_rows(data["grid"])]
        digits, tiled = self.digits(data), "tiles" in self.fields
        if not tiled:
            _check_size(size_of(data), "regions" in data)
        read_grid(data, lambda token: _digit(token, digits), f"a digit from 1 to {digits}, or .")
        for name in ("tiles", "regions"):
            if name in data:
                _read_labels(data, name)
            elif tiled:
                raise InputError(f"the field {name!r} is missing")
        if "regions" in data:
            _check_houses(data, digits)
        for variant in self.variants:
            variant.read(data)

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        digits = self.digits(puzzle)
        labels = ("", *map(str, range(1, digits + 1)))
        sheet.add_cells("number", labels, tiles=list(_tiles(puzzle).values()))
        every = (1 << digits + 1) - 2
        houses = [
            sheet.model.add(House(name, sheet, sheet.cells_in(squares), every, name.split()[0]))
            for name, squares in [*_boxes(puzzle), *sheet.lines()]
        ]
        declare_leftovers(sheet.model.add(HouseGrid(sheet, houses)))
        for variant in self.variants:
            variant.declare(sheet, puzzle)

    def draw(self, board: Board, puzzle: Json) -> None:
        super().draw(board, puzzle)
        board.add(*(Patch(tuple(squares), "region") for _, squares in _boxes(puzzle)))
        board.add(*(Patch(tuple(tile), "tile") for tile in _tiles(puzzle).values() if tile[1:]))
        for variant in self.variants:
            variant.draw(board, puzzle)


def touching(sheet: Sheet, *offsets: Square) -> dict[tuple[int, int], None]:
    """The pairs of different cells with squares at one of these offsets, in reading order."""
    pairs = (
        (cell, sheet.cell.get((r + down, c + right), cell))
        for (r, c), cell in sorted(sheet.cell.items())
        for down, right in offsets
    )
    return dict.fromkeys((min(pair), max(pair)) for pair in pairs if pair[0] != pair[1])


def neighbours(sheet: Sheet) -> dict[tuple[int, int], None]:
    return touching(sheet, (0, 1), (1, 0))


def _digit(token: str, digits: int) -> str | None:
    if is_numeral(token) and int(token) <= digits:
        return str(int(token) or ".")
    return None


def _check_size(size: Size, has_regions: bool) -> None:
    rows, cols = size
    if rows != cols:
        raise InputError(f"grid: a Sudoku is square, but this has {rows} rows of {cols} cells")
    if not 4 <= rows <= 16:
        raise InputError(f"grid: a Sudoku has 4 to 16 rows, not {rows}")
    if rows not in BOXES and not has_regions:
        raise InputError(f"grid: a {rows}x{rows} Sudoku has no standard boxes, so needs 'regions'")


def _read_labels(data: Json, name: str) -> None:
    with field(name):
        labels = read_rows(data[name])
        rows, cols = size_of(data)
        if (len(labels), len(labels[0])) != (rows, cols):
            raise InputError(f"it is {len(labels)}x{len(labels[0])}, but the grid is {rows}x{cols}")
    data[name] = [" ".join(row) for row in labels]


def _grouped(rows: Sequence[str]) -> dict[str, list[Square]]:
    groups: dict[str, list[Square]] = {}
    for square, label in tokens_of(rows).items():
        groups.setdefault(label, []).append(square)
    return groups


def _tiles(puzzle: Json) -> dict[str, list[Square]]:
    if "tiles" in puzzle:
        return _grouped(puzzle["tiles"])
    return {square_name(square): [square] for square in tokens_of(puzzle["grid"])}


def _boxes(puzzle: Json) -> Iterator[tuple[str, list[Square]]]:
    """The boxes, numbered in the reading order of their first squares."""
    if "regions" in puzzle:
        boxes = list(_grouped(puzzle["regions"]).values())
    else:
        size = len(puzzle["grid"])
        high, wide = BOXES[size]
        boxes = [
            [(top + r, left + c) for r in range(high) for c in range(wide)]
            for top in range(0, size, high)
            for left in range(0, size, wide)
        ]
    noun = "box" if all(map(_is_rectangle, boxes)) else "region"
    return ((f"{noun} {number}", squares) for number, squares in enumerate(boxes, 1))


def _is_rectangle(squares: Sequence[Square]) -> bool:
    rows, cols = zip(*squares, strict=True)
    return bool(len(squares) == (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1))


def _check_houses(data: Json, digits: int) -> None:
    """Every house has one cell for each digit, and each cell is a rectangle in one region."""
    regions, givens = tokens_of(data["regions"]), clues_of(data)
    sizes: Counter[str] = Counter()
    for label, squares in _tiles(data).items():
        cell = f"the cell {quoted(label)} at {square_name(squares[0])}"
        if not _is_rectangle(squares):
            raise InputError(f"tiles: {cell} is not a rectangle")
        if len({regions[square] for square in squares}) > 1:
            raise InputError(f"regions: {cell} lies in more than one region")
        if len({givens[square] for square in squares if square in givens}) > 1:
            raise InputError(f"grid: {cell} has two different givens")
        sizes.update({f"tiles: row {r + 1}" for r, _ in squares})
        sizes.update({f"tiles: column {c + 1}" for _, c in squares})
        sizes[f"regions: region {quoted(regions[squares[0]])}"] += 1
    for house, size in sorted(sizes.items(), reverse=True):
        if size != digits:
            raise InputError(f"{house} has {size} cells, but there are {digits} digits")
