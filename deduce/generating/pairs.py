"""The highlighted regions of a pair: patches in which two solutions happen to agree."""

from collections.abc import Collection
from typing import NamedTuple

from deduce.core.geometry import Square
from deduce.genres import persistence
from deduce.genres.base import Grid, Grids, Sketch
from deduce.making.job import Job
from deduce.making.shapes import grown, with_neighbours

SMALLEST, LARGEST = 3, 6
SQUARES_PER_REGION = 12
OPEN_SQUARE_WORTH = 3  # a region is most use where the second grid cannot do without it


class Likeness(NamedTuple):
    worth: int
    first: list[Square]
    second: list[Square]


def matches(job: Job, first: Sketch, second: Sketch, open_: Collection[Square]) -> list[Likeness]:
    """Twin regions of different shapes, none touching another in its own grid."""
    chosen: list[Likeness] = []
    shapes, taken, other_taken = set(), set[Square](), set[Square]()
    for match in sorted(_all_matches(job, first, second, open_), key=lambda each: -each.worth):
        top, left = match.first[0]
        shape = tuple((r - top, c - left) for r, c in match.first)
        apart = taken.isdisjoint(match.first) and other_taken.isdisjoint(match.second)
        if apart and shape not in shapes:
            chosen.append(match)
            shapes.add(shape)
            taken |= with_neighbours(match.first)
            other_taken |= with_neighbours(match.second)
    return chosen[: max(2, len(first.solution) // SQUARES_PER_REGION)]


def _all_matches(
    job: Job, first: Sketch, second: Sketch, open_: Collection[Square]
) -> list[Likeness]:
    places: dict[str, list[Square]] = {}
    for square, token in _contents(first).items():
        places.setdefault(token, []).append(square)
    agreeing: dict[Square, dict[Square, None]] = {}  # the second grid's squares, by offset
    for (r, c), token in _contents(second).items():
        for row, col in places.get(token, ()):
            agreeing.setdefault((row - r, col - c), {})[r, c] = None
    found = []
    for (down, right), squares in agreeing.items():
        while len(squares) >= SMALLEST:
            patch = grown(job, next(iter(squares)), squares, LARGEST)
            for square in patch:
                del squares[square]
            if len(patch) >= SMALLEST:
                worth = len(patch) + OPEN_SQUARE_WORTH * any(each in open_ for each in patch)
                found.append(Likeness(worth, [(r + down, c + right) for r, c in patch], patch))
    job.random.shuffle(found)
    return found


def _contents(sketch: Sketch) -> dict[Square, str]:
    marks = sketch.board[sketch.board.genre.cells]
    return {square: token for square, token in sketch.solution.items() if marks.get(square) != "#"}


def joined(first: Grid, second: Grid, regions: list[Likeness]) -> Grids:
    own = [match.first for match in regions], [match.second for match in regions]
    return tuple(map(_half, persistence.SIDES, (first, second), own))


def _half(prefix: str, grid: Grid, regions: list[list[Square]]) -> Grid:
    grid = grid.under(grid.genre, prefix)
    grid = grid.having(persistence.HIGHLIGHT, {tuple(region): True for region in regions})
    cells = grid.genre.cells
    allowed = cells.named(grid).keys() - persistence.barred_clues(grid)
    return grid.having(cells, cells.keeping(grid, allowed))
