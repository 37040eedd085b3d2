"""A puzzle in our own text format."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from deduce.clues.edges import OnEdges
from deduce.clues.outside import Outside
from deduce.clues.writing import Table, aligned, listed, table_of
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats.draft import rules_of
from deduce.formats.typed.fields import METADATA, value_of
from deduce.formats.typed.notation import notation_of
from deduce.genres.base import Grid
from deduce.puzzles.grids import grids_of


def write(puzzle: Puzzle) -> str:
    data, grids = fields(puzzle), grids_of(puzzle)
    parts = [_lines(data, None)] * (len(grids) > 1) + [_lines(g.to_json(), g) for g in grids]
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def _lines(data: Json, grid: Grid | None) -> Iterator[str]:
    yield " + ".join(rules_of(data)) + (f" {grid.rows}x{grid.cols}" if grid else "")
    for key in (*METADATA, "malus"):
        if key in data:
            yield f"{key}: {_scalar(key, data[key])}"
    if grid:
        board, drawn = _board(grid)
        yield from board
        for kind in grid.kinds:
            for key in kind.fields:
                if key in data and key not in (*drawn, "grid"):
                    yield from kind.typed(key, data[key], grid)
    if data.get("position"):
        yield from listed("marks", data["position"])


def _scalar(key: str, value: object) -> str:
    text = str(value)
    # Quotes keep what would not read back as it is, and keep control codes out of a terminal.
    if text.isprintable() and not text.startswith('"') and value_of(key, text) == value:
        return text
    return json.dumps(value)


def _board(grid: Grid) -> tuple[list[str], Sequence[str]]:
    """The grid's lines, and the other fields that they show."""
    notation, table = notation_of(grid.genre.ids), table_of(grid.size, grid[grid.genre.cells])
    if notation.margins:
        return _with_margins(grid, table, notation.margins), notation.margins.fields
    if notation.between:
        return _with_signs(grid, table, notation.between), notation.between.fields
    return aligned(table), ()


def _with_margins(grid: Grid, table: Table, kind: Outside[Any]) -> list[str]:
    words = [[] if clue is None else kind.words(kind.spelled(clue)) for clue in kind.in_order(grid)]
    left, stacks = list(map(" ".join, words[: grid.rows])), words[grid.rows :]
    depth = max(map(len, stacks))
    top = [list(row) for row in zip(*(["."] * (depth - len(s)) + s for s in stacks), strict=True)]
    indent = max(map(len, left))
    margins = [" " * (indent + 2)] * depth + [f"{clue.rjust(indent)} |" for clue in left]
    return [f"{margin} {row}" for margin, row in zip(margins, aligned(top + table), strict=True)]


def _with_signs(grid: Grid, table: Table, kind: OnEdges[Any]) -> list[str]:
    signs = {edge: kind.sign(edge, value) for edge, value in grid[kind].items()}
    picture = []
    for r, cells in enumerate(table):
        across, down = [], []
        for c, cell in enumerate(cells):
            across += [cell, signs.get(((r, c), (r, c + 1)), "")]
            down += [signs.get(((r, c), (r + 1, c)), "-"), ""]
        picture += [across, down]
    return aligned(picture[:-1] if signs else table)
