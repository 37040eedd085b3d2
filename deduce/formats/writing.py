"""A puzzle as JSON, as text or as a link."""

import json

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats.draft import rules_of


def write_puzzle(puzzle: Puzzle, to: str) -> str:
    """The puzzle as `json` (one line), `text` or `url`, with no line break at the end."""
    if to == "json":
        return json.dumps(fields(puzzle))
    if to == "text":
        from deduce.formats.typed import writer

        return writer.write(puzzle)
    if to == "url":
        return _link(fields(puzzle))
    raise InputError(f"a puzzle is written as json, text or url, not as {quoted(to)}")


def _link(data: Json) -> str:
    from deduce.formats import fpuzzles, puzzlink

    rules = rules_of(data)
    if data["genre"] != "sudoku" and data["genre"] in puzzlink.KINDS.values():
        return puzzlink.write(data)
    if rules == ["sudoku"] and "regions" not in data and len(data["grid"]) in puzzlink.SUDOKU_SIZES:
        return puzzlink.write(data)
    if others := [rule for rule in rules if rule not in fpuzzles.RULES]:
        raise InputError(
            f"neither puzz.link nor f-puzzles has a code for {' or '.join(others)}; "
            "use --to text or --to json"
        )
    return fpuzzles.write(data)
