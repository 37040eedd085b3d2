"""Areas of one shape and orientation, which have the same contents."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import TypeVar

from deduce.clues.kind import Clues
from deduce.clues.shapes import Areas, Squares
from deduce.core.board import Board, Patch
from deduce.core.constraints.twins import Tie, Twin, TwinCells
from deduce.core.facts import WALL
from deduce.core.geometry import Square
from deduce.core.sheet import Sheet

# Linking every two regions of a shape lets a step cite the link that it uses. That is quadratic,
# so a larger group is linked in a row.
_MOST_LINKED_DIRECTLY = 12


T = TypeVar("T")
Place = tuple[Sheet, Square]


class Twins(Areas):
    """Twin regions within one grid. The field's name is how a step says that they are marked."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "region", fixed=True, required=True)

    def declare(self, sheet: Sheet, clues: Clues) -> None:
        declare_twins([(sheet, region) for region in clues[self]], self.fields[0])

    def draw(self, board: Board, clues: Clues) -> None:
        draw_twins([(board, region) for region in clues[self]])


def twin_groups(regions: Sequence[tuple[T, Squares]]) -> list[list[tuple[T, list[Square]]]]:
    """Owned regions, grouped by shape and orientation, with their squares in matching order."""
    groups: dict[Squares, list[tuple[T, list[Square]]]] = {}
    for owner, region in regions:
        top, left = min(region)
        shape = tuple((r - top, c - left) for r, c in sorted(region))
        groups.setdefault(shape, []).append((owner, sorted(region)))
    return list(groups.values())


def declare_twins(regions: Sequence[tuple[Sheet, Squares]], marking: str) -> None:
    twins: dict[tuple[int, int], Twin] = {}
    for group in twin_groups(regions):
        few = len(group) <= _MOST_LINKED_DIRECTLY
        for (sheet, squares), (other, copies) in combinations(group, 2) if few else pairwise(group):
            for square, copy in zip(squares, copies, strict=True):
                if ties := list(_ties((sheet, square), (other, copy), twins)):
                    names = _name(sheet, square), _name(other, copy)
                    sheet.model.add(TwinCells(sheet, names, ties, marking))


def _ties(one: Place, other: Place, twins: dict[tuple[int, int], Twin]) -> Iterator[Tie]:
    """Tie two cells together. Neighbouring cells share an edge, so its constraint may exist."""
    model = one[0].model
    for side, pair in enumerate(zip(_contents(*one), _contents(*other), strict=True)):
        first, second = sorted(pair, key=lambda var: (var == WALL, var))
        if first == second:
            continue
        if (first, second) not in twins:
            sheet = model.sheets[model.variables[first].sheet]
            twins[first, second] = model.add(Twin(sheet, first, second))
        yield Tie(twins[first, second], pair[0], pair[1], side)


def _contents(sheet: Sheet, square: Square) -> Sequence[int]:
    return sheet.exits[square] if sheet.exits else [sheet.cell[square]]


def _name(sheet: Sheet, square: Square) -> str:
    return sheet.name(square) if sheet.exits else sheet.model.name(sheet.cell[square])


def draw_twins(regions: Sequence[tuple[Board, Squares]]) -> None:
    for number, group in enumerate(twin_groups(regions)):
        for board, squares in group:
            board.add(Patch(tuple(squares), "tint", chr(ord("a") + number % 26)))
