"""Local patterns drawn as small pictures, and matched in every orientation and either colour."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.shading import Block, Colouring
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.geometry import Square
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.shading._cells import word


class Picture(NamedTuple):
    """In `rows`, x and o are cells of the two colours, and the one capital is the conclusion.

    `squares` and `checkers` are the top left cells of the blocks whose ban the argument uses.
    In `text`, {x} and {o} are the colours, and {b2} is the cell in row b, column 2.
    """

    rows: tuple[str, ...]
    text: str
    squares: tuple[Square, ...] = ()
    checkers: tuple[Square, ...] = ()


class Pose(NamedTuple):
    """A picture in one orientation and colour. Places are offsets from its top left square."""

    room: int  # the squares at which it fits on the board
    known: tuple[tuple[int, int], ...]  # places, each with its colour
    target: tuple[int, int]
    places: dict[Square, int]  # by cell of the picture as drawn
    x: int


Match = tuple[Pose, int]  # and the square at its top left


@lru_cache(maxsize=256)
def poses(picture: Picture, rows: int, cols: int) -> list[Pose]:
    drawn = {(r, c): mark for r, row in enumerate(picture.rows) for c, mark in enumerate(row)}
    last_row, last_col = max(drawn)
    found = {}
    for turned, upended, mirrored, x in product((0, 1), (0, 1), (0, 1), (BLACK, WHITE)):
        height, width = (last_col, last_row) if turned else (last_row, last_col)
        if height >= rows or width >= cols:
            continue
        places = {}
        for r, c in drawn:
            down, right = last_row - r if upended else r, last_col - c if mirrored else c
            places[r, c] = right * cols + down if turned else down * cols + right
        cells = {at: (places[at], x if it in "xX" else 1 - x) for at, it in drawn.items()}
        known = tuple(sorted(cells[at] for at, mark in drawn.items() if mark.islower()))
        target = next(cells[at] for at, mark in drawn.items() if mark.isupper())
        room = sum((1 << cols - width) - 1 << r * cols for r in range(rows - height))
        found[known, target] = Pose(room, known, target, places, x)
    return list(found.values())


def matches(state: State, grid: Colouring, picture: Picture) -> Iterator[Match]:
    """Where a picture's conclusion is still open."""
    sheet = grid.sheet
    black, white = sheet.may_be(state, BLACK), sheet.may_be(state, WHITE)
    planes, undecided = (black & ~white, white & ~black), black & white
    for pose in poses(picture, sheet.rows, sheet.cols):
        hits = pose.room & undecided >> pose.target[0]
        for place, colour in pose.known:
            hits &= planes[colour] >> place
        for at in bits(hits):
            yield pose, at


def deductions(state: State, grid: Colouring, *pictures: Picture) -> Iterator[Deduction]:
    for picture in pictures:
        for pose, at in matches(state, grid, picture):
            place, colour = pose.target
            fact = equals(grid.sheet.cell_base + at + place, colour)
            yield Deduction([fact], _why, grid, picture, pose, at)


def _why(state: State, grid: Colouring, picture: Picture, pose: Pose, at: int) -> Reason:
    sheet, places = grid.sheet, pose.places
    origin = sheet.cell_base + at
    words = {f"{'abcde'[r]}{c + 1}": state.model.name(origin + it) for (r, c), it in places.items()}
    text = picture.text.format(x=word(sheet, pose.x), o=word(sheet, 1 - pose.x), **words)

    def corner(r: int, c: int) -> int:
        return at + min(places[r + down, c + right] for down in (0, 1) for right in (0, 1))

    blocks: list[Block] = [grid.no_checker[corner(*cell)] for cell in picture.checkers]
    blocks += [grid.no_square[corner(*cell)] for cell in picture.squares]
    return Reason(text, blocks, [equals(origin + place, colour) for place, colour in pose.known])
