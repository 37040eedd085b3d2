"""A puzzle in our own text format."""

import json
from collections.abc import Iterator
from string import ascii_lowercase

from deduce.core.geometry import square_name
from deduce.core.puzzle import Json
from deduce.formats.draft import chunks, edge_name, rules_of
from deduce.formats.typed.clues import CLUED_GENRES, tokens_of_clue
from deduce.formats.typed.fields import METADATA, value_of
from deduce.genres.reading import square_of

Table = list[list[str]]

_PER_LINE = 8


def write(data: Json) -> str:
    return "\n".join(line.rstrip() for line in _lines(data))


def _lines(data: Json) -> Iterator[str]:
    table = [row.split() for row in data.get("grid", ())]
    yield " + ".join(rules_of(data)) + (f" {len(table)}x{len(table[0])}" if table else "")
    for key in (*METADATA, "malus"):
        if key in data:
            yield f"{key}: {_scalar(key, data[key])}"
    if table:
        yield from _board(data, table)
    yield from _fields(data, len(table), len(table[0]) if table else 0)
    for half in data.get("puzzles", ()):
        yield ""
        yield from _lines(half)


def _scalar(key: str, value: object) -> str:
    text = str(value)
    # Quotes keep what would not read back as it is, and keep control codes out of a terminal.
    if text.isprintable() and not text.startswith('"') and value_of(key, text) == value:
        return text
    return json.dumps(value)


def _aligned(table: Table) -> list[str]:
    size = max((len(token) for row in table for token in row), default=1)
    return [" ".join(token.rjust(size) for token in row) for row in table]


def _board(data: Json, table: Table) -> list[str]:
    rules = rules_of(data)
    if any(rule in CLUED_GENRES for rule in rules):
        return _with_margins(data, table)
    return _with_dots(data, table) if _draws_dots(data) else _aligned(table)


def _draws_dots(data: Json) -> bool:
    rules = rules_of(data)
    return "kropki" in rules and "odd-sums" not in rules


def _with_margins(data: Json, table: Table) -> list[str]:
    left = [" ".join(tokens_of_clue(clue)) for clue in data.get("rows") or [None] * len(table)]
    stacks = [tokens_of_clue(clue) for clue in data.get("cols") or ()]
    depth = max(map(len, stacks), default=0)
    top = [list(row) for row in zip(*(["."] * (depth - len(s)) + s for s in stacks), strict=True)]
    indent = max(map(len, left))
    margins = [" " * (indent + 2)] * depth + [f"{clue.rjust(indent)} |" for clue in left]
    return [f"{margin} {row}" for margin, row in zip(margins, _aligned(top + table), strict=True)]


def _with_dots(data: Json, table: Table) -> list[str]:
    dots = dict.fromkeys(data.get("white", ()), "o") | dict.fromkeys(data.get("black", ()), "*")
    picture = []
    for row, cells in enumerate(table):
        across, down = [], []
        for column, cell in enumerate(cells):
            across += [cell, dots.get(edge_name((row, column), (row, column + 1)), "")]
            down += [dots.get(edge_name((row, column), (row + 1, column)), "-"), ""]
        picture += [across, down]
    return _aligned(picture[:-1] if dots else table)


def _fields(data: Json, height: int, width: int) -> Iterator[str]:
    if "digits" in data:
        digits = data["digits"]
        in_a_run = len(digits) > 2 and digits == list(range(digits[0], digits[0] + len(digits)))
        yield f"digits: {f'{digits[0]}-{digits[-1]}' if in_a_run else ' '.join(map(str, digits))}"
    if "diagonals" in data:
        yield f"diagonals: {' '.join(data['diagonals'])}"
    if "negative" in data:
        yield f"negative: {'yes' if data['negative'] else 'no'}"
    for colour in ("white", "black"):
        if colour in data and not _draws_dots(data):
            yield from _listed(colour, data[colour])
    for key in ("tiles", "regions"):
        if key in data:
            yield f"{key}:"
            yield from _labels([row.split() for row in data[key]])
    for key in ("shaded", "highlight"):
        if key in data:
            yield from _regions(key, data[key], height, width)
    if data.get("answer"):
        parts = (" ".join(map(str, (key, *marked))) for key, marked in data["answer"].items())
        yield f"answer: {', '.join(parts)}"
    if data.get("position"):
        yield from _listed("marks", data["position"])


def _listed(key: str, items: list[str]) -> list[str]:
    return [f"{key}: {' '.join(part)}" for part in chunks(items, _PER_LINE) or [()]]


def _labels(table: Table) -> list[str]:
    """Labels that could be taken for part of the layout are replaced with numbers."""
    labels = dict.fromkeys(label for row in table for label in row)
    if not all(label.isascii() and label.isalnum() for label in labels):
        numbers = {label: str(number) for number, label in enumerate(labels, 1)}
        table = [[numbers[label] for label in row] for row in table]
    return _aligned(table)


def _regions(key: str, regions: list[list[str]], height: int, width: int) -> list[str]:
    labels = {
        cell: label
        for label, cells in zip(ascii_lowercase, regions, strict=False)
        for cell in cells
    }
    in_order = all(cells == sorted(cells, key=square_of) for cells in regions)
    if len(labels) < sum(map(len, regions)) or not in_order:
        return [f"{key}: {' '.join(cells)}" for cells in regions]
    picture = [[labels.get(square_name((r, c)), ".") for c in range(width)] for r in range(height)]
    return [f"{key}:", *_aligned(picture)]
