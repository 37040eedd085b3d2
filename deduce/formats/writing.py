"""A puzzle as JSON, as text or as a link."""

import json
from collections.abc import Callable
from contextlib import suppress

from deduce.clues.settings import KEY_MARKS
from deduce.codecs import FPuzzles, PuzzLink
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats.declared import codecs_of
from deduce.formats.draft import rules_of
from deduce.puzzles.grids import grids_of, read_puzzle
from deduce.puzzles.modelling import boards_of

Solve = Callable[[Puzzle], Json | None]


def write_puzzle(puzzle: Puzzle, to: str, solve: Solve = lambda _: None) -> str:
    """The puzzle as `json` (one line), `text`, `line` or `url`, with no line break at the end.

    `solve` is asked for its solution by a link that can hold one.
    """
    if to == "json":
        return json.dumps(fields(puzzle))
    if to == "text":
        from deduce.formats.typed import writer

        return writer.write(puzzle)
    if to == "line":
        return _line(puzzle)
    if to == "url":
        return _link(puzzle, solve)
    raise InputError(f"a puzzle is written as json, text, line or url, not as {quoted(to)}")


def _line(puzzle: Puzzle) -> str:
    """Only a puzzle that the line reads back as."""
    from deduce.formats.sudoku import line

    first, *second = grids_of(puzzle)
    tokens = [first[first.genre.cells].get(square, ".") for square in first.squares]
    letters = {number: chr(ord("A") + number - 1) for number in range(1, 17) if first.rows > 9}
    text = "".join(str(letters.get(token, token)) for token in tokens)
    with suppress(InputError):
        if not second and (data := line.read(text)):
            (read,) = grids_of(read_puzzle(data))
            kinds = [kind for kind in first.genre.kinds if kind is not KEY_MARKS]
            if read.genre.ids == first.genre.ids and all(read[it] == first[it] for it in kinds):
                return text
    raise InputError("a line holds only a classic Sudoku with the usual boxes; use json or text")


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
