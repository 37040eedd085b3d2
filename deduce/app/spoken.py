"""What is printed at a square, in words for a screen reader."""

from collections.abc import Iterator
from functools import lru_cache

from deduce.core.board import Board, Point, Symbol, heading_of
from deduce.core.geometry import Square, square_name, vertex_name

_SHAPES = {
    "text": "",
    "white": "white circle",
    "black": "black circle",
    "block": "black cell",
    "split": "black cell",
    "less": "sign",
    "round-shade": "grey circle",
    "square-shade": "grey square",
}
_WAYS = {"N": "north", "S": "south", "E": "east", "W": "west"}


def spoken(board: Board, square: Square, is_vertex: bool = False) -> str:
    r, c = square
    if is_vertex:
        return ", ".join([f"corner {vertex_name(square)}", *_around(board, (r - 0.5, c - 0.5))])
    parts = [square_name(square), *_index(board).get(square, ()), *_around(board, square)]
    for axis, noun in enumerate(("row", "column")):
        clues = [_symbol(board.outside[at]) or "blank" for at in board.beside(axis, square[axis])]
        parts += [f"{noun} clues {' '.join(clues)}"] * any(it != "blank" for it in clues)
    return ", ".join(parts)


def _around(board: Board, point: Point) -> Iterator[str]:
    halves = (-0.5, 0, 0.5)
    for at in ((point[0] + down, point[1] + right) for down in halves for right in halves):
        for words in _index(board).get(at, ()) if at != point else ():
            yield f"{words} to the {_way(heading_of(point, at))}"


@lru_cache(maxsize=2)
def _index(board: Board) -> dict[Point, list[str]]:
    found: dict[Point, list[str]] = {}
    for at, symbol in board.stamps():
        if at in board and not symbol.shape.startswith("key"):
            found.setdefault(at, []).append(_symbol(symbol))
    for style in ("region", "cage", "tint", "tile"):
        for number, (squares, _, label) in enumerate(board.patches(style), 1):
            words = {"tint": f"shaded region {label}", "tile": f"{len(squares)} squares large"}
            for square in squares:
                said = words.get(style, f"{style} {number}" + f" marked {label}" * bool(label))
                found.setdefault(square, []).append(said)
    lines = (line for line in board.polylines() if line.style != "dotted")
    for number, line in enumerate(lines, 1):
        points = [line.points[0], *(at for at, _ in line.halfway_points())]
        centres = [at for at in points if at[0] % 1 == at[1] % 1 == 0]
        for step, at in enumerate(centres, 1):
            end = line.start if at == points[0] else line.end if at == points[-1] else ""
            said = f"{end or f'cell {step}'} of {line.colour} line {number}"
            found.setdefault(at, []).append(said)
    return found


def _symbol(symbol: Symbol) -> str:
    shape, text, heading = symbol
    words = _SHAPES.get(shape, shape), text, heading and f"pointing {_way(heading)}"
    return " ".join(filter(None, words))


def _way(heading: str) -> str:
    return "-".join(_WAYS[letter] for letter in heading)
