"""A puzzle's clues by name, and the same puzzle with fewer or with one more."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from deduce.clues.kind import Placed
from deduce.clues.reading import tokens_of
from deduce.core.puzzle import Json
from deduce.genres.base import Grid, Grids


def clue_names(grids: Grids) -> list[str]:
    """Each clue as a cell, an edge, `row 3` and so on. What is part of the board is no clue."""
    names = (g.prefix + name for g in grids for kind in g.genre.placed for name in kind.named(g))
    return list(dict.fromkeys(names))


def keeping(grids: Grids, kept: Collection[str]) -> Grids:
    """The puzzle with only the named clues."""
    return tuple(_keeping(grid, kept) for grid in grids)


def _keeping(grid: Grid, kept: Collection[str]) -> Grid:
    names = {name.removeprefix(grid.prefix) for name in kept if name.startswith(grid.prefix)}
    for kind in grid.genre.placed:
        if grid[kind]:
            grid = grid.having(kind, kind.keeping(grid, names))
    return grid


class Addition(NamedTuple):
    place: str  # named as the clue would be
    clue: object  # as a puzzle file writes it
    grids: Grids  # with the clue added


def clues_true_of(grids: Grids, solution: Json) -> Iterator[Addition]:
    """The single clues that a setter could add. Givens come last: they are the dullest."""
    for grid, written in zip(grids, solution.get("puzzles", [solution]), strict=True):
        tokens = tokens_of(written["grid"])
        for kind in sorted(grid.genre.placed, key=lambda kind: kind is grid.genre.cells):
            yield from _added(grids, grid, kind, kind.additions(grid, tokens))


def board_changes(grids: Grids) -> Iterator[Addition]:
    """What can be added to a grid that has no clues. It changes the solution."""
    for grid in grids:
        if grid.genre.placed == [cells := grid.genre.cells]:
            yield from _added(grids, grid, cells, cells.rebuilt(grid))


def _added(
    grids: Grids, grid: Grid, kind: Placed[Any, Any], found: Iterable[tuple[Any, Mapping[Any, Any]]]
) -> Iterator[Addition]:
    for place, clues in found:
        more = tuple(grid.having(kind, clues) if each is grid else each for each in grids)
        yield Addition(grid.prefix + kind.name(place, grid), kind.spelled(clues[place]), more)
