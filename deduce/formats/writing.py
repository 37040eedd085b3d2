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
    """The puzzle as `json` (one line), `text`, `line`, `url` or `penpa`, with no final break.

    `solve` is asked for its solution by a link that can hold one.
    """
    if to == "json":
        return json.dumps(fields(puzzle))
    if to == "text":
        from deduce.formats.typed import writer

        return writer.write(puzzle)
    if to == "line":
        return _line(puzzle)
    if to == "url" and (link := _link(puzzle, solve)):
        return link
    if to in ("url", "penpa"):
        from deduce.formats.penpa import writing

        return writing.write(puzzle, solve(puzzle))
    raise InputError(f"a puzzle is written as json, text, line, url or penpa, not as {quoted(to)}")


def _line(puzzle: Puzzle) -> str:
    """Only a puzzle that the line reads back as."""
    from deduce.formats.sudoku import line

    first, *second = grids_of(puzzle)
    tokens = [first[first.genre.cells].get(square, ".") for square in first.squares]
    letters = {number: chr(ord("A") + number - 1) for number in range(1, 17) if first.rows > 9}
    text = "".join(str(letters.get(token, token)) for token in tokens)
    with suppress(InputError):
        if not second and (data := line.of_cells(text)):
            (read,) = grids_of(read_puzzle(data))
            kinds = [kind for kind in first.genre.kinds if kind is not KEY_MARKS]
            if read.genre.ids == first.genre.ids and all(read[it] == first[it] for it in kinds):
                return text
    raise InputError("a line holds only a classic Sudoku with the usual boxes; use json or text")


def _link(puzzle: Puzzle, solve: Solve) -> str | None:
    """The first of the genre's own links that holds the whole puzzle."""
    from deduce.formats import fpuzzles

    data = fields(puzzle)
    for link in codecs_of(data["genre"], PuzzLink):
        with suppress(InputError):
            return link.write(data)
    rules = {rule: codec for rule in rules_of(data) for codec in codecs_of(rule, FPuzzles)}
    if len(rules) == len(rules_of(data)):
        note = boards_of(puzzle)[0].note
        words = grids_of(puzzle)[0].genre.rules + f" {note}." * bool(note)
        with suppress(InputError):
            return fpuzzles.write(data, rules, words, lambda: solve(puzzle))
    return None
