"""The single clues that a setter could add to a draft."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from deduce.core.geometry import square_name
from deduce.core.puzzle import Json
from deduce.generating.maker import with_tokens
from deduce.generating.makers import maker_of
from deduce.genres.catalogue import genre_of, halves
from deduce.genres.clues import clue_names, line_names
from deduce.genres.reading import clues_of, line_clues, tokens_of


class Addition(NamedTuple):
    place: str  # named as the clue would be
    clue: object  # as a puzzle file writes it
    puzzle: Json  # with the clue added


def clues_true_of(puzzle: Json, solution: Json) -> Iterator[Addition]:
    grids = solution.get("puzzles", [solution])
    for index, ((_, half), grid) in enumerate(zip(halves(puzzle), grids, strict=True)):
        full = maker_of([half["genre"]]).clued(half, tokens_of(grid["grid"]))
        found = [*_lines(half, full), *_dots(half, full), *_cells(half, full)]
        yield from _within(puzzle, index, found)


def black_cells(puzzle: Json) -> Iterator[Addition]:
    """Tiger has no clues. All that its setter can add is a black cell, which changes the path."""
    for index, (_, half) in enumerate(halves(puzzle)):
        if half["genre"] == "tiger":
            white = (square for square, token in tokens_of(half["grid"]).items() if token == ".")
            found = (Addition(square_name(sq), "#", with_tokens(half, {sq: "#"})) for sq in white)
            yield from _within(puzzle, index, found)


def _within(puzzle: Json, index: int, additions: Iterable[Addition]) -> Iterator[Addition]:
    """Additions to one grid, as additions to the whole puzzle."""
    prefix = halves(puzzle)[index][0]
    for place, clue, half in additions:
        grids = [half if i == index else other for i, (_, other) in enumerate(halves(puzzle))]
        yield Addition(prefix + place, clue, puzzle | {"puzzles": grids} if prefix else half)


def _cells(half: Json, full: Json) -> Iterator[Addition]:
    shown, every, named = clues_of(half), clues_of(full), set(clue_names(half))
    # A new station may come between two others, so they all take their places along the loop.
    kept = {square: every[square] for square, token in shown.items() if token != "?"}
    for square, token in every.items():
        place = square_name(square)
        if square not in kept and (place not in named or shown.get(square) == "?"):
            more = genre_of(half).renumbered(with_tokens(half, kept | {square: token}))
            yield Addition(place, clues_of(more)[square], more)


def _dots(half: Json, full: Json) -> Iterator[Addition]:
    if half.get("negative") is False:
        shown = {*half.get("white", ()), *half.get("black", ())}
        for colour in ("white", "black"):
            for edge in (edge for edge in full[colour] if edge not in shown):
                yield Addition(edge, colour, half | {colour: [*half.get(colour, ()), edge]})


def _lines(half: Json, full: Json) -> Iterator[Addition]:
    shown, rows = line_clues(half), len(half["grid"])
    for index, (line, clue) in enumerate(zip(line_names(half), line_clues(full), strict=True)):
        for fuller in _fuller(shown[index], clue):
            clues = [*shown[:index], fuller, *shown[index + 1 :]]
            yield Addition(line, fuller, half | {"rows": clues[:rows], "cols": clues[rows:]})


def _fuller(shown: Any, whole: Any) -> Iterator[object]:
    """Each way to make a line's clue say one thing more."""
    if isinstance(whole, dict):
        shown = shown or {}
        yield from (shown | {label: n} for label, n in whole.items() if label not in shown)
    elif isinstance(shown, list):
        unknown = (index for index, total in enumerate(shown) if total == "?")
        yield from ([*shown[:index], whole[index], *shown[index + 1 :]] for index in unknown)
    elif shown != whole:
        yield whole
