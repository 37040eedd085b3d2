"""A puzzle as JSON, as text or as a link."""

import json
from collections.abc import Callable

from deduce.codecs import FPuzzles, PuzzLink
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats.declared import codecs_of
from deduce.formats.draft import rules_of
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import boards_of

Solve = Callable[[Puzzle], Json | None]


def write_puzzle(puzzle: Puzzle, to: str, solve: Solve = lambda _: None) -> str:
    """The puzzle as `json` (one line), `text` or `url`, with no line break at the end.

    `solve` is asked for its solution by a link that can hold one.
    """
    if to == "json":
        return json.dumps(fields(puzzle))
    if to == "text":
        from deduce.formats.typed import writer

        return writer.write(puzzle)
    if to == "url":
        return _link(puzzle, solve)
    raise InputError(f"a puzzle is written as json, text or url, not as {quoted(to)}")


def _link(puzzle: Puzzle, solve: Solve) -> str:
    """The first of the genre's links that holds the whole puzzle."""
    from deduce.formats import fpuzzles

    data = fields(puzzle)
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
    note = boards_of(puzzle)[0].note
    words = grids_of(puzzle)[0].genre.rules + f" {note}." * bool(note)
    return fpuzzles.write(data, rules, words, lambda: solve(puzzle))
