"""A puzzle's clues by name, and the same puzzle with only some of them."""

from collections.abc import Collection, Iterator

from deduce.core.geometry import square_name
from deduce.core.puzzle import Json
from deduce.genres.catalogue import genre_of, halves
from deduce.genres.reading import clues_of, size_of, tokens_of

_LINES = (("rows", "row"), ("cols", "column"))
_DOTS = ("white", "black")


def clue_names(puzzle: Json) -> list[str]:
    """Each clue as a cell, an edge, `row 3` or `column 2`. What is part of the board is no clue."""
    return [prefix + name for prefix, half in halves(puzzle) for name in _names(half)]


def line_names(half: Json) -> list[str]:
    """The name of each row and then each column, whether it has a clue or not."""
    lines = zip(_LINES, size_of(half), strict=True)
    return [f"{noun} {number + 1}" for (_, noun), count in lines for number in range(count)]


def keeping(puzzle: Json, kept: Collection[str]) -> Json:
    """The puzzle with only the named clues."""
    grids = [
        _keeping(half, {name.removeprefix(prefix) for name in kept if name.startswith(prefix)})
        for prefix, half in halves(puzzle)
    ]
    return grids[0] if len(grids) == 1 else puzzle | {"puzzles": grids}


def _cell_clues(half: Json) -> dict[tuple[int, int], str]:
    """The squares that hold a clue, each with the name of its cell."""
    tiles = tokens_of(half.get("tiles", ()))
    firsts = {label: square for square, label in reversed(tiles.items())}
    board = genre_of(half).board_tokens
    return {
        square: square_name(firsts[tiles[square]] if tiles else square)
        for square, token in clues_of(half).items()
        if token not in board
    }


def _dots_are_clues(half: Json) -> bool:
    # Under the no-dot rule, taking a dot away would state the opposite, not say less.
    return half.get("negative") is False


def _names(half: Json) -> Iterator[str]:
    yield from dict.fromkeys(_cell_clues(half).values())
    for name, noun in _LINES:
        clues = enumerate(half.get(name, ()), 1)
        yield from (f"{noun} {number}" for number, clue in clues if clue not in (None, {}))
    if _dots_are_clues(half):
        yield from (dot for colour in _DOTS for dot in half.get(colour, ()))


def _keeping(half: Json, kept: Collection[str]) -> Json:
    grid = [row.split() for row in half["grid"]]
    for (r, c), cell in _cell_clues(half).items():
        if cell not in kept:
            grid[r][c] = "."
    fewer = half | {"grid": [" ".join(row) for row in grid]}
    for name, noun in _LINES:
        if name in half:
            clues = enumerate(half[name], 1)
            fewer[name] = [clue if f"{noun} {number}" in kept else None for number, clue in clues]
    for colour in _DOTS:
        if colour in half and _dots_are_clues(half):
            fewer[colour] = [dot for dot in half[colour] if dot in kept]
    return genre_of(half).renumbered(fewer)
