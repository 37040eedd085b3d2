"""Regions with the same contents, as in Clone Sudoku and Persistence of Memory."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from deduce.core.board import Board
from deduce.core.constraints.relations import Twin
from deduce.core.facts import WALL
from deduce.core.geometry import Square
from deduce.core.sheet import Sheet
from deduce.genres.reading import twin_groups

# Linking every two regions of a shape lets a step cite the link that it uses. That is quadratic,
# so a larger group is linked in a row.
_MOST_LINKED_DIRECTLY = 12


def declare_twins(regions: Sequence[tuple[Sheet, Sequence[str]]]) -> None:
    linked: dict[tuple[int, int], None] = {}
    for group in twin_groups(regions):
        few = len(group) <= _MOST_LINKED_DIRECTLY
        for (sheet, squares), (other, twins) in combinations(group, 2) if few else pairwise(group):
            for pair in zip(_contents(sheet, squares), _contents(other, twins), strict=True):
                first, second = sorted(pair, key=lambda var: (var == WALL, var))
                if first != second:
                    linked[first, second] = None
    for first, second in linked:
        model = regions[0][0].model
        model.add(Twin(model.sheets[model.variables[first].sheet], first, second))


def _contents(sheet: Sheet, squares: Sequence[Square]) -> Iterator[int]:
    for square in squares:
        yield from sheet.exits[square] if sheet.exits else [sheet.cell[square]]


def draw_twins(regions: Sequence[tuple[Board, Sequence[str]]]) -> None:
    for number, group in enumerate(twin_groups(regions)):
        for board, squares in group:
            board.tints.update(dict.fromkeys(squares, chr(ord("a") + number % 26)))
