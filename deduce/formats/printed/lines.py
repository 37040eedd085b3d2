"""Lines through cells, followed along the strokes or the arrows that are printed between them."""

import re
from collections import defaultdict
from math import ceil, floor
from typing import Any

from deduce.clues.kind import Clues
from deduce.clues.shapes import Lines
from deduce.core.board import Board, Point
from deduce.core.errors import InputError
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json

HEADINGS = dict(
    zip("↖↑↗←→↙↓↘", ((r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c), strict=True)
)
_STROKES = {"═": "→←", "║": "↓↑", "╲": "↘↖", "╱": "↙↗", "╳": "↘↖↙↗"}
_ENDS = {"bulb": "●", "ring": "○"}

Ways = dict[Square, list[Square]]


def read(kind: Lines, tags: dict[Square, str], signs: dict[Point, str], legend: str) -> Json:
    """Takes its marks out of `tags` and `signs`. `legend` may list the lines by their ends."""
    sample: Any = {((0, 0), (0, 1)): 1}
    kind.draw(board := Board("", 1, 2), Clues((1, 2)).having(kind, sample))
    look = board.polylines()[0]
    ways = _ways(signs)
    listed = [_ends(it) for it in re.findall(r"r(\d+)c(\d+)…r(\d+)c(\d+)", legend)]
    ends = [square for square, tag in tags.items() if tag == _ENDS.get(look.start)]
    for square in ends:
        del tags[square]
    if look.start and look.end != look.start:
        found = _branching(ways, ends)
    else:
        ends = [*(end for pair in listed for end in pair), *ends]
        found = _unbranched(ways, ends or [square for square in ways if len(ways[square]) == 1])
    reached = {square for line in found for square in line}
    unclear = [square for square in (*ways, *ends) if ways.get(square) or square not in reached]
    if listed and sorted(map(sorted, listed)) != sorted(sorted((it[0], it[-1])) for it in found):
        unclear.append(listed[0][0])
    if unclear:
        raise _unclear(unclear[0])
    return {kind.fields[0]: [kind.write_item(tuple(line), 1) for line in found]}


def _ends(numbers: tuple[str, ...]) -> tuple[Square, Square]:
    r, c, row, column = (int(number[:9]) - 1 for number in numbers)
    return (r, c), (row, column)


def _unclear(square: Square) -> InputError:
    return InputError(
        f"the board does not show how the lines at {square_name(square)} run; "
        "`convert --to text` lists their cells"
    )


def _ways(signs: dict[Point, str]) -> Ways:
    ways: Ways = defaultdict(list)
    for r, c in [at for at, sign in signs.items() if sign in HEADINGS or sign in _STROKES]:
        sign = signs.pop((r, c))
        for down, right in map(HEADINGS.__getitem__, _STROKES.get(sign, sign)):
            start = floor(r) if down > 0 else ceil(r), floor(c) if right > 0 else ceil(c)
            ways[start].append((start[0] + down, start[1] + right))
    return ways


def _follow(ways: Ways, square: Square) -> Square:
    """Use up one way from a square, and the way back."""
    following = ways[square].pop(0)
    if square in ways[following]:
        ways[following].remove(square)
    return following


def _branching(ways: Ways, starts: list[Square]) -> list[list[Square]]:
    """From each bulb to each tip. Where two lines meet and go on, either could be which."""
    found, seen = [], set[Square]()
    open = [[start] for start in reversed(starts)]
    while open:
        line = open.pop()
        square, is_start = line[-1], len(line) == 1
        if not is_start and (square in starts or not (ways[square] or square in seen)):
            found.append(line)
            continue
        if square in seen:
            raise _unclear(square)
        seen.add(square)
        while ways[square]:
            open.append([*line, _follow(ways, square)])
    return found


def _unbranched(ways: Ways, ends: list[Square]) -> list[list[Square]]:
    found = []
    for start in ends:
        while ways[start]:
            line = [start, _follow(ways, start)]
            while line[-1] not in ends:
                if len(ways[line[-1]]) != 1:
                    raise _unclear(line[-1])
                line.append(_follow(ways, line[-1]))
            found.append(line)
    return found
