"""JSON: our own puzzle files, arrays of them, round files and saved traces."""

import json
from collections.abc import Iterator

from deduce.core.errors import MAX_PUZZLE_BYTES, InputError, quoted
from deduce.formats import strict_json
from deduce.formats.draft import SUDOKU, Draft
from deduce.formats.source import Line, too_large

_TRACE = "deduce-trace/"


def holds_more_than_a_puzzle(start: str) -> bool:
    """Whether a document that starts so is an array, a round or a trace."""
    return start.lstrip().startswith("[") or any(
        mark in start for mark in (_TRACE, '"steps"', '"puzzles"')
    )


def read(text: str, first: Line, genre: str | None) -> Iterator[Draft]:
    """The puzzles of one JSON document."""
    large = len(text) > MAX_PUZZLE_BYTES
    for part, item in _items(strict_json.decode(text, first)):
        try:
            item = _out_of_trace(item)
            if large and len(json.dumps(item)) > MAX_PUZZLE_BYTES:
                raise too_large()
            yield _draft(item, first.number, genre)._replace(part=part)
        except InputError as error:
            yield Draft(first.number, error, part=part)


def _items(value: object) -> list[tuple[str, object]]:
    if isinstance(value, dict) and "genre" not in value and isinstance(value.get("puzzles"), list):
        value = value["puzzles"]
    if not isinstance(value, list):
        return [("", value)]
    if not value:
        raise InputError("the list of puzzles is empty")
    if all(isinstance(row, list) and all(type(cell) is int for cell in row) for row in value):
        rows = [" ".join(str(cell or ".") for cell in row) for row in value]
        return [("", {"genre": SUDOKU, "grid": rows})]
    return [(f"puzzle {number}", item) for number, item in enumerate(value, 1)]


def _out_of_trace(item: object) -> object:
    if not (isinstance(item, dict) and str(item.get("format")).startswith(_TRACE)):
        return item
    if item["format"] != f"{_TRACE}1":
        raise InputError(f"the trace format {quoted(item['format'])} is not one that deduce reads")
    return item.get("puzzle")


def _draft(item: object, line: int, genre: str | None) -> Draft:
    if not isinstance(item, dict):
        return Draft(line, item)
    if "genre" not in item:
        if "size" in item and "grid" in item:
            from deduce.formats import fpuzzles
            from deduce.formats.aside import Aside

            aside = Aside()
            return Draft(line, fpuzzles.read_object(item, aside), aside)
        if "cells" in item:
            from deduce.formats import sudokupad
            from deduce.formats.aside import Aside

            aside = Aside()
            return Draft(line, sudokupad.read_object(item, aside), aside)
        if genre:
            item = {"genre": genre} | item
    return Draft(line, item, native=True)
