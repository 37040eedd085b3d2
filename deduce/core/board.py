"""The one description of a board that every renderer draws from: a flat list of primitives."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from deduce.core.geometry import Square

# Row and column, from 0. Whole numbers are a square's centre, so a `Square` is a `Point`. One half
# lies on a side, and two on a vertex. Row -1 is the first line of the top margin, and so on.
Point = tuple[float, float]
Margin = Literal["top", "bottom", "left", "right"]
Colour = Literal["grey", "green", "purple", "blue", "orange", "red"]
End = Literal["", "bulb", "ring", "head"]
Shape = Literal[
    "text",  # words that spaces separate share the square; `heading` adds an arrow
    "white",  # a disc, with any text inside it
    "black",
    "block",  # a filled square, with any text inside it
    "split",  # a filled square cut by a diagonal; its text is `below\right`
    "cross",
    "dot",
    "star",
    "lamp",
    "track",  # its text is its exits, such as `NS`
    "less",  # a `<` whose point has the `heading`
    # These lie behind whatever the square holds.
    "round-shade",
    "square-shade",
    "candidates",  # its text is the digits that the cell may hold
    # These say where the answer key is read, and are left out of text.
    "key-line",
    "key-square",
]
_BEHIND = ("round-shade", "square-shade", "candidates", "key-square")


class Symbol(NamedTuple):
    shape: Shape
    text: str = ""
    heading: str = ""  # `N`, `SE` and so on


class Stamp(NamedTuple):
    """A symbol in a square, on a side or a vertex, or in a margin."""

    at: Point
    symbol: Symbol


class Polyline(NamedTuple):
    """Straight or diagonal strokes through points."""

    points: tuple[Point, ...]
    style: Literal["thick", "thin", "dashed", "dotted"] = "thick"
    colour: Colour = "grey"
    start: End = ""
    end: End = ""

    def halfway_points(self) -> Iterator[tuple[Point, str]]:
        """Every centre, side and vertex that it passes after its start, with its heading there."""
        for one, other in pairwise(self.points):
            (r, c), down, right = one, other[0] - one[0], other[1] - one[1]
            count = round(2 * max(abs(down), abs(right)))
            for n in range(1, count + 1):
                yield (r + down * n / count, c + right * n / count), heading_of(one, other)


class Patch(NamedTuple):
    """A set of squares, in reading order."""

    squares: tuple[Square, ...]
    # A region has a heavy outline, a cage a dashed one inside it, and a pill a rounded one.
    # A tint is shaded, and a tile is one wide cell.
    style: Literal["region", "cage", "pill", "tint", "tile"]
    label: str = ""  # written small in its corner


Primitive = Stamp | Polyline | Patch


def between(*squares: Point) -> Point:
    """The side that two squares share, or the vertex that four do."""
    rows, cols = zip(*squares, strict=True)
    return sum(rows) / len(rows), sum(cols) / len(cols)


def heading_of(one: Point, other: Point) -> str:
    down, right = other[0] - one[0], other[1] - one[1]
    return "N" * (down < 0) + "S" * (down > 0) + "E" * (right > 0) + "W" * (right < 0)


def less_than(smaller: Square, greater: Square) -> Stamp:
    return Stamp(between(smaller, greater), Symbol("less", heading=heading_of(greater, smaller)))


class Board:
    """A grid as printed, before any solving. A genre adds to it; renderers only read it."""

    def __init__(self, name: str, rows: int, cols: int) -> None:
        self.name = name
        self.note = ""  # what else a solver must be told, such as the numbers to use
        self.rows, self.cols = rows, cols
        self.items: list[Primitive] = []
        # How a deduced value is shown, by its label. Any other label is shown as text.
        self.values: dict[str, Symbol] = {}

    def add(self, *items: Primitive) -> None:
        self.items += items

    def remark(self, note: str) -> None:
        """Add to the note, which several rules of one puzzle may do."""
        self.note = f"{self.note}; {note[0].lower()}{note[1:]}" if self.note else note

    def add_outside(self, margin: Margin, line: int, clues: Sequence[str]) -> None:
        """A row's or a column's clues, in reading order. An empty one keeps its place."""
        before = margin in ("top", "left")
        first = -len(clues) if before else self.rows if margin == "bottom" else self.cols
        for place, clue in enumerate(clues, first):
            at = (line, place) if margin in ("left", "right") else (place, line)
            self.add(Stamp(at, Symbol("text", clue)))

    def add_key(self, rows: Iterable[int], cols: Iterable[int], squares: Iterable[Square]) -> None:
        """Mark where the answer key is read."""
        self.add(*(Stamp((r, self.cols), Symbol("key-line", heading="W")) for r in rows))
        self.add(*(Stamp((self.rows, c), Symbol("key-line", heading="N")) for c in cols))
        self.add(*(Stamp(square, Symbol("key-square")) for square in squares))

    def __contains__(self, point: Point) -> bool:
        return -0.5 <= point[0] <= self.rows - 0.5 and -0.5 <= point[1] <= self.cols - 0.5

    def stamps(self) -> list[Stamp]:
        return [item for item in self.items if isinstance(item, Stamp)]

    def polylines(self) -> list[Polyline]:
        return [item for item in self.items if isinstance(item, Polyline)]

    def patches(self, *styles: str) -> list[Patch]:
        return [item for item in self.items if isinstance(item, Patch) and item.style in styles]

    # The views below are worked out once, so they are for a board that is finished.

    @cached_property
    def tiles(self) -> dict[Square, tuple[Square, ...]]:
        """The squares of each wide cell, by any of them."""
        return {square: tile.squares for tile in self.patches("tile") for square in tile.squares}

    @cached_property
    def regions(self) -> dict[Square, int]:
        return {s: n for n, region in enumerate(self.patches("region")) for s in region.squares}

    @cached_property
    def faces(self) -> dict[Square, Symbol]:
        """The symbols that take up a cell, by its first square."""
        return {
            self.tiles.get(square := (int(r), int(c)), (square,))[0]: symbol
            for (r, c), symbol in self.stamps()
            if (r, c) in self and r % 1 == c % 1 == 0 and symbol.shape not in _BEHIND
        }

    @cached_property
    def outside(self) -> dict[Point, Symbol]:
        """The clues in the margins."""
        stamps = (stamp for stamp in self.stamps() if stamp.at not in self)
        return {at: symbol for at, symbol in stamps if symbol.shape != "key-line"}

    def beside(self, axis: int, line: int) -> list[Point]:
        """Where the outside clues of a row (axis 0) or a column (axis 1) stand."""
        return sorted(at for at in self.outside if at[axis] == line)

    def depth(self, margin: Margin) -> int:
        """How many clues stand one behind the other in a margin."""
        axis = margin in ("left", "right")
        last = (self.cols if axis else self.rows) - 1
        depths = (
            -at[axis] if margin in ("top", "left") else at[axis] - last for at in self.outside
        )
        return int(max([0, *depths]))
