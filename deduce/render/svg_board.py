"""A board as printed, in SVG. The grid's top left corner is the origin."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from deduce.core.board import Board, Symbol
from deduce.core.geometry import COMPASS, Square, step

CELL = 40
HALF = CELL // 2
_CLUE = 27  # the room for one outside clue
_LABEL = 20  # the room for the row or column numbers, or for the arrows of an answer key


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def rect(self, style: str, inset: float = 0) -> str:
        x, y, width, height = self
        size = f'width="{width - 2 * inset:g}" height="{height - 2 * inset:g}"'
        return f'<rect class="{style}" x="{x + inset:g}" y="{y + inset:g}" {size}/>'


def box_of(squares: tuple[Square, ...]) -> Box:
    (top, left), (bottom, right) = squares[0], squares[-1]
    return Box(left * CELL, top * CELL, (right - left + 1) * CELL, (bottom - top + 1) * CELL)


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text class="{style}" x="{x:g}" y="{y:g}">{escape(words)}</text>'


def circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle class="{style}" cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'


def path(moves: str, style: str) -> str:
    return f'<path class="{style}" d="{moves}"/>' if moves else ""


def cross(x: float, y: float, arm: float, style: str) -> str:
    side = f"{2 * arm:g}"
    return path(f"M{x - arm:g} {y - arm:g}l{side} {side}m0-{side}l-{side} {side}", style)


def symbol(shown: Symbol, box: Box, style: str) -> str:
    x, y = box.centre
    if shown.shape == "number":
        return text(x, y, shown.text, f"{style} long" if len(shown.text) > 2 else style)
    if shown.shape == "block":
        return box.rect(f"block {style}", 0.5 if style == "given" else 2)
    if shown.shape == "cross":
        return cross(x, y, 8, f"cross {style}")
    if shown.shape == "dot":
        return circle(x, y, 4, f"dot {style}")
    if shown.shape == "track":
        arms = (step((0, 0), COMPASS.index(way), int(box.width / 2)) for way in shown.text)
        return path("".join(f"M{x:g} {y:g}l{dx} {dy}" for dy, dx in arms), f"track {style}")
    return circle(x, y, 13 if style == "given" else 10, shown.shape)


class Layout:
    """Where a board's margins lie, and what is printed under and over a solver's work."""

    def __init__(self, board: Board, numbered: bool = True) -> None:
        self.board, self.numbered = board, numbered
        self.width, self.height = board.cols * CELL, board.rows * CELL
        self.left = _CLUE * max(map(len, board.row_clues))
        self.top = _CLUE * max(map(len, board.col_clues))
        # Outside clues take the top and left, and an answer key's arrows the sides that are left.
        self.has_clues = bool(self.left or self.top)
        self._tiles = {first: box_of((first, last)) for last, first in sorted(board.tiles.items())}

    @property
    def view(self) -> Box:
        board, numbers = self.board, _LABEL * self.numbered
        before, after = (0, numbers) if self.has_clues else (numbers, 0)
        left, top = self.left + before + 6, self.top + before + 6
        right, bottom = (
            after + 4 + _LABEL * bool(n) for n in (board.answer_rows, board.answer_cols)
        )
        return Box(-left, -top, left + self.width + right, top + self.height + bottom)

    def clue_box(self, noun: str, square: Square) -> Box:
        r, c = square
        if noun == "row":
            width = _CLUE * len(self.board.row_clues[r])
            return Box(-width - 6, r * CELL + 3, width + 5, CELL - 6)
        height = _CLUE * len(self.board.col_clues[c])
        return Box(c * CELL + 3, -height - 6, CELL - 6, height + 5)

    def paper(self) -> str:
        tints = (box_of((square,)).rect("tint") for square in self.board.tints)
        return Box(0, 0, self.width, self.height).rect("paper") + "".join(tints)

    def grid(self) -> str:
        board = self.board
        thin, heavy, twin = [], [], []
        for one, other, moves in self._borders():
            if board.regions.get(one) != board.regions.get(other):
                heavy.append(moves)
            elif board.tiles.get(one, one) != board.tiles.get(other):
                thin.append(moves)
            if board.tints.get(one) != board.tints.get(other):
                twin.append(moves)
        ends = {
            "main": f"M0 0L{self.width} {self.height}",
            "anti": f"M{self.width} 0L0 {self.height}",
        }
        return "".join(
            [
                path("".join(ends[name] for name in board.diagonals), "diagonal"),
                *(
                    path("".join(m), n)
                    for m, n in ((thin, "thin"), (twin, "twin"), (heavy, "heavy"))
                ),
                Box(0, 0, self.width, self.height).rect("heavy"),
                *(circle(*box_of((square,)).centre, 16, "spot") for square in board.answer_dots),
                *(box.rect("capsule", 4) for box in self._tiles.values() if board.rounded_tiles),
                *self._symbols(discs=True),
                *self._margins(),
            ]
        )

    def _borders(self) -> Iterator[tuple[Square, Square, str]]:
        for r in range(self.board.rows):
            for c in range(self.board.cols):
                if c:
                    yield (r, c - 1), (r, c), f"M{c * CELL} {r * CELL}v{CELL}"
                if r:
                    yield (r - 1, c), (r, c), f"M{c * CELL} {r * CELL}h{CELL}"

    def _margins(self) -> Iterator[str]:
        board, far = self.board, _LABEL * (self.numbered and self.has_clues)
        for r in range(board.rows if self.numbered else 0):
            yield text(self.width + 13 if far else -13, r * CELL + HALF, str(r + 1), "label")
        for c in range(board.cols if self.numbered else 0):
            yield text(c * CELL + HALF, self.height + 13 if far else -12, str(c + 1), "label")
        for r in board.answer_rows:
            yield path(f"M{self.width + far + 7} {r * CELL + HALF}l12-7v14z", "key")
        for c in board.answer_cols:
            yield path(f"M{c * CELL + HALF} {self.height + far + 7}l-7 12h14z", "key")

    def _symbols(self, discs: bool) -> Iterator[str]:
        """Lines are drawn over discs, and under every other symbol."""
        for square, shown in self.board.symbols.items():
            if (shown.shape in ("white", "black")) == discs:
                yield symbol(shown, self._tiles.get(square) or box_of((square,)), "given")

    def clues(self) -> str:
        board = self.board
        parts = list(self._symbols(discs=False))
        parts += [circle(*box_of(ends).centre, 5, colour) for ends, colour in board.dots.items()]
        parts += [  # On the corner, where a letter is clear of the first candidate.
            circle(c * CELL + 1, r * CELL + 1, 5, "tag")
            + text(c * CELL + 1, r * CELL + 1, letter, "letter")
            for (r, c), letter in board.tints.items()
            if letter not in (board.tints.get((r - 1, c)), board.tints.get((r, c - 1)))
        ]
        return "".join([*parts, *self._outside()])

    def _outside(self) -> Iterator[str]:
        board = self.board
        for across, lines in ((False, board.row_clues), (True, board.col_clues)):
            for number, clues in enumerate(lines):
                for place, clue in enumerate(clues, -len(clues)):
                    at = place * _CLUE + 10, number * CELL + HALF
                    style = "clue long" if len(clue) > 2 else "clue"
                    yield text(at[across], at[not across], clue, style) if clue else ""
        for place, shown in enumerate(board.legend, -len(board.legend)):
            box = Box(place * _CLUE, place * _CLUE, 20, 20)
            yield box.rect("thin") + symbol(shown, box, "icon")
            if place < -1:
                k = (place + 1) * _CLUE - 4
                yield path(f"M{k} {k}H{self.width}M{k} {k}V{self.height}", "guide")
