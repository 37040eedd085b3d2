"""Reading the fields that several genres share. Each reader returns its field's clean form."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json

T = TypeVar("T")
Size = tuple[int, int]
MAX_CLUE = 1_000_000
_CELL = re.compile(r"r([0-9]{1,6})c([0-9]{1,6})")


@contextmanager
def field(place: str) -> Iterator[None]:
    """Name a place in any error raised inside."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from None


def suggestion(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word[:60], known, n=1)
    return f"did you mean {close[0]!r}?" if close else f"expected one of {', '.join(known)}"


def read_list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list of {what}, not {quoted(value)}")
    return list(value)


def read_object(value: object, known: Collection[str]) -> Json:
    if not isinstance(value, dict):
        raise InputError(f"expected an object, not {quoted(value)}")
    for name in value:
        if name not in known:
            raise InputError(f"unknown field {quoted(name)}; {suggestion(str(name), known)}")
    return value


def read_number(value: object, least: int = 0, most: int = MAX_CLUE) -> int:
    if isinstance(value, str) and is_numeral(value.strip()):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise InputError(f"expected a whole number, not {quoted(value)}")
    if not least <= value <= most:
        shown = value if abs(value) < 10**12 else "the number"
        raise InputError(f"{shown} is not between {least} and {most:,}")
    return value


def is_numeral(token: str) -> bool:
    return token.isascii() and token.isdigit() and len(token) <= 9


def read_rows(value: object) -> list[list[str]]:
    """A rectangle of tokens."""
    rows = read_list(value, "rows")
    if not rows:
        raise InputError("there are no rows")
    tokens, cells = [], 0
    for number, row in enumerate(rows, 1):
        if isinstance(row, list) and all(isinstance(token, str | int) for token in row):
            row = " ".join(str(token).strip() or "." for token in row)
        if not isinstance(row, str) or not row.strip():
            raise InputError(f"row {number} should be tokens between spaces, not {quoted(row)}")
        tokens.append(narrowed(row).split())
        if (cells := cells + len(tokens[-1])) > MAX_CELLS:
            raise InputError(f"more than the limit of {MAX_CELLS:,} cells")
    if all(len(row) == 1 for row in tokens) and any("." in t and len(t) > 1 for (t,) in tokens):
        return read_rows([" ".join(word) for (word,) in tokens])
    widths = [len(row) for row in tokens]
    usual = max(dict.fromkeys(widths), key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != usual:
            other = widths.index(usual) + 1
            raise InputError(f"row {number} has {width} cells, but row {other} has {usual}")
    return tokens


def narrowed(text: str) -> str:
    """The text with full-width letters and digits, and the like, in their usual forms."""
    if text.isascii():
        return text
    from unicodedata import normalize

    return normalize("NFKC", text)


def read_grid(data: Json, clean: Callable[[str], str | None], expected: str) -> list[list[str]]:
    """Tidy `grid` in place. `clean` gives a lower-case token's proper form, or None."""
    with field("grid"):
        grid = read_rows(data["grid"])
        for r, row in enumerate(grid):
            for c, token in enumerate(row):
                if token == ".":
                    continue
                if (proper := clean(token.lower())) is None:
                    place = f"row {r + 1}, column {c + 1} ({square_name((r, c))})"
                    raise InputError(f"{place} holds {quoted(token)}; expected {expected}")
                row[c] = proper
    data["grid"] = [" ".join(row) for row in grid]
    return grid


def one_of(*tokens: str) -> Callable[[str], str | None]:
    return lambda token: token if token in tokens else None


def read_square(value: object, size: Size) -> Square:
    match = _CELL.fullmatch(narrowed(value).strip().lower()) if isinstance(value, str) else None
    if not match:
        raise InputError(f"{quoted(value)} is not a cell such as r3c4")
    square = int(match[1]) - 1, int(match[2]) - 1
    if not (0 <= square[0] < size[0] and 0 <= square[1] < size[1]):
        raise InputError(f"{match[0]} is outside the {size[0]}x{size[1]} grid")
    return square


def read_edge(value: object, size: Size) -> tuple[Square, Square]:
    if not isinstance(value, str) or value.count("-") != 1:
        raise InputError(f"{quoted(value)} is not an edge such as r3c4-r3c5")
    first, second = sorted(read_square(end, size) for end in value.split("-"))
    if abs(first[0] - second[0]) + abs(first[1] - second[1]) != 1:
        raise InputError(f"{square_name(first)} and {square_name(second)} are not neighbours")
    return first, second


def read_regions(data: Json, name: str) -> None:
    """Tidy a list of regions, each a list of cells."""
    size, regions = size_of(data), []
    with field(name):
        for number, cells in enumerate(read_list(data[name], "regions"), 1):
            with field(f"region {number}"):
                squares = [read_square(cell, size) for cell in read_list(cells, "cells")]
                if not squares:
                    raise InputError("it has no cells")
                if len(set(squares)) < len(squares):
                    raise InputError("it lists a cell twice")
            regions.append([square_name(square) for square in squares])
        if sum(map(len, regions)) > 2 * size[0] * size[1]:
            raise InputError("the regions list more than twice as many cells as the grid has")
    data[name] = regions


def read_line_clues(data: Json, read_clue: Callable[[object], object]) -> None:
    """Tidy `rows` and `cols`, either of which may be missing."""
    for name, noun, count in zip(("rows", "cols"), ("row", "column"), size_of(data), strict=True):
        if name not in data:
            continue
        with field(name):
            clues = read_list(data[name], "clues")
            if len(clues) != count:
                raise InputError(f"{len(clues)} clues for {count} {noun}s; write null for no clue")
            for index, clue in enumerate(clues):
                with field(f"{noun} {index + 1}"):
                    clues[index] = None if clue is None else read_clue(clue)
        data[name] = clues


def size_of(puzzle: Json) -> Size:
    return len(puzzle["grid"]), puzzle["grid"][0].count(" ") + 1


def tokens_of(rows: Sequence[str]) -> dict[Square, str]:
    return {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row.split())}


def clues_of(puzzle: Json) -> dict[Square, str]:
    """The grid's tokens, without the empty cells."""
    return {square: token for square, token in tokens_of(puzzle["grid"]).items() if token != "."}


def line_clues(puzzle: Json) -> list[Any]:
    """Each row's clue and then each column's, or None, in the order of `Sheet.lines`."""
    rows, cols = size_of(puzzle)
    return [*puzzle.get("rows", [None] * rows), *puzzle.get("cols", [None] * cols)]


def square_of(name: str) -> Square:
    """The square of a name that has been read already."""
    row, _, col = name[1:].partition("c")
    return int(row) - 1, int(col) - 1


def twin_groups(regions: Sequence[tuple[T, Sequence[str]]]) -> list[list[tuple[T, list[Square]]]]:
    """Owned regions, grouped by shape and orientation, with their squares in matching order."""
    groups: dict[tuple[Square, ...], list[tuple[T, list[Square]]]] = {}
    for owner, names in regions:
        squares = sorted(map(square_of, names))
        top, left = squares[0]
        shape = tuple((r - top, c - left) for r, c in squares)
        groups.setdefault(shape, []).append((owner, squares))
    return list(groups.values())
