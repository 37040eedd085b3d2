"""A puzzle as JSON, as text or as a link."""

import json

from deduce.codecs import FPuzzles, PuzzLink
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats.declared import codecs_of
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
    """The first of the genre's links that holds the whole puzzle."""
    from deduce.formats import fpuzzles

    rules = {rule: codec for rule in rules_of(data) for codec in codecs_of(rule, FPuzzles)}
    links = codecs_of(data["genre"], PuzzLink)
    for link in links:
        try:
            return link.write(data)
        except InputError:
            if link is links[-1] and not rules:
                raise
    if others := [rule for rule in rules_of(data) if rule not in rules]:
        raise InputError(
            f"neither puzz.link nor f-puzzles has a code for {' or '.join(others)}; "
            "use --to text or --to json"
        )
    return fpuzzles.write(data, rules)
