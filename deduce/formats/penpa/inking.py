"""A printed board as Penpa+ ink. Any kind of clue that can be printed can so be written."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise, product
from string import ascii_lowercase

from deduce.core.board import Board, Patch, Point, Polyline, Stamp, Symbol
from deduce.core.geometry import DIRECTIONS, Square, step
from deduce.core.puzzle import Puzzle
from deduce.formats.penpa.captions import captions_of
from deduce.formats.penpa.marks import EXITS, NUMBER_ARROWS, PILLS, SIGNS, SYMBOLS, TINTS
from deduce.formats.penpa.wire import SLASHED, THERMOMETERS, LayerItem
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import boards_of

_COLOURS = {
    "green": "#8fe08f",
    "purple": "#dda8f5",
    "blue": "#a8d0ff",
    "orange": "#ffcc80",
    "red": "#ffa3a3",
    "grey": "",
}
_BLACK, _WHITE, _ON_WHITE = 1, 4, 5  # the colours of numbers
_CORNERS = ((-1, -1), (-1, 1), (1, 1), (1, -1))  # clockwise, each before the side of that number


def page_inks(puzzle: Puzzle) -> Iterator[list[LayerItem]]:
    """The ink of each grid, with any caption above it."""
    for grid, board in zip(grids_of(puzzle), boards_of(puzzle), strict=True):
        at = -1 - board.depth("top"), -board.depth("left")
        caption = " ".join(captions_of(grid))
        yield inks_of(board) + [LayerItem("number", (at,), [caption, _BLACK, "8"])] * bool(caption)


def inks_of(board: Board) -> list[LayerItem]:
    stamps = [stamp for stamp in board.stamps() if not stamp.symbol.shape.startswith("key")]
    slashed = any(stamp.symbol.shape == "split" for stamp in stamps)
    inks = [ink for stamp in stamps for ink in stamped(*stamp, slashed)]
    inks += (ink for line in board.polylines() for ink in _line(line))
    inks += (
        ink for patch in board.patches("region", "tile", "cage") for ink in _patch(patch, board)
    )
    inks += (_pill(patch.squares) for patch in board.patches("pill"))
    return [*inks, *_tints(board.patches("tint"), stamps)]


def stamped(at: Point, symbol: Symbol, slashed: bool = False) -> Iterator[LayerItem]:
    """`slashed` draws a black cell to match those that are cut by a diagonal."""
    shape, text, heading = symbol
    halves = bool(at[0] % 1) + bool(at[1] % 1)
    if shape == "block":
        yield (
            LayerItem("symbol", (at,), [2, SLASHED, 2])
            if slashed
            else LayerItem("surface", (at,), 4)
        )
    elif shape == "track":
        yield LayerItem("symbol", (at,), [[int(way in text) for way in EXITS], "cross", 2])
    elif shape == "less":
        yield LayerItem("symbol", (at,), [5 + SIGNS.index(heading), "inequality", 2])
    elif shape in SYMBOLS:
        names, styles = SYMBOLS[shape]
        name = "circle_SS" if halves == 1 and shape in ("white", "black") else names.split()[0]
        yield LayerItem("symbol", (at,), [styles[0], name, 1 if "shade" in shape else 2])
    if shape == "split":
        for side, total in zip((1, -1), text.split("\\"), strict=True):
            if total:
                yield LayerItem("numberS", ((at[0] + side / 4, at[1] - side / 4),), [total, _WHITE])
    elif shape == "candidates" and max(map(len, text.split())) == 1 < len(text):
        yield LayerItem(
            "number", (at,), [[int(digit in text) for digit in "123456789"], _BLACK, "7"]
        )
    elif heading and shape == "text":
        yield LayerItem("number", (at,), [f"{text}_{NUMBER_ARROWS.index(heading)}", _BLACK, "2"])
    elif text and shape != "track":
        colour = _WHITE if shape in ("block", "black") else _ON_WHITE if halves == 1 else _BLACK
        size = "5" if shape == "candidates" or " " in text else "6" if halves else "1"
        if shape == "text" and size == "5" and len(text) == 2 * len(text.split()) - 1 < 8:
            text, size = text.replace(" ", ""), "4"
        yield LayerItem("number", (at,), [text, colour, size])


def _line(line: Polyline) -> Iterator[LayerItem]:
    points, style, colour, start, end = line
    if points[0][0] % 1 and points[0][1] % 1:
        vertices = [points[0], *(at for at, _ in line.halfway_points())][::2]
        look = 12 if style in ("dashed", "dotted") else 9 if colour == "blue" else 5
        yield from (LayerItem("lineE", ends, look) for ends in pairwise(vertices))
    elif start == "bulb":
        yield LayerItem(THERMOMETERS, points, None, _COLOURS[colour])
    elif end == "head":
        yield LayerItem("arrows" if start == "ring" else "direction", points)
    else:
        yield LayerItem("nobulbthermo", points, None, _COLOURS[colour])
        rings = (at for at, tip in ((points[0], start), (points[-1], end)) if tip == "ring")
        yield from (LayerItem("symbol", (at,), [6, "circle_L", 2]) for at in rings)


def side_of(square: Square, way: int, reach: float = 0.5) -> tuple[Point, Point]:
    """The two ends of a square's side, in reading order; with less `reach`, inside the square."""
    ends = (_CORNERS[way], _CORNERS[(way + 1) % 4])
    one, other = sorted((square[0] + r * reach, square[1] + c * reach) for r, c in ends)
    return one, other


def _patch(patch: Patch, board: Board) -> Iterator[LayerItem]:
    squares = set(patch.squares)
    if patch.style == "cage":
        yield LayerItem("killercages", patch.squares)
        if patch.label:
            (r, c), *_ = patch.squares
            yield LayerItem("numberS", ((r - 0.25, c - 0.25),), [patch.label, _BLACK])
    for square, way in product(patch.squares, DIRECTIONS):
        other = step(square, way)
        if patch.style == "cage":
            yield from (LayerItem("cage", ends, 10) for ends in _dashes(square, way, squares))
        elif patch.style == "tile" and other in squares:
            yield LayerItem("deletelineE", side_of(square, way), 1)
        elif patch.style == "region" and other not in squares and other in board:
            yield LayerItem("lineE", side_of(square, way), 2)


def _dashes(square: Square, way: int, cage: set[Square]) -> Iterator[tuple[Point, Point]]:
    """A cage's outline along one side of a square, or across that side to the next square."""
    other = step(square, way)
    if other not in cage:
        yield side_of(square, way, 0.25)
    elif square < other:
        near, far = side_of(square, way, 0.25), side_of(other, way ^ 2, 0.25)
        for end, across in enumerate((3, 1) if way == 2 else (0, 2)):
            if not cage >= {step(square, across), step(other, across)}:
                yield near[end], far[end]


def _pill(squares: Sequence[Square]) -> LayerItem:
    r, c = squares[0]
    for style, (down, right, length) in PILLS.items():
        if [*squares] == [(r + down * n, c + right * n) for n in range(length)]:
            return LayerItem("symbol", (squares[0],), [style, "sudokumore", 2])
    return LayerItem("squareframe", tuple(squares))


def _letters() -> Iterator[str]:
    return ("".join(it) for size in count(1) for it in product(ascii_lowercase, repeat=size))


def _tints(patches: Sequence[Patch], stamps: Iterable[Stamp]) -> Iterator[LayerItem]:
    """A colour for each label. Where that cannot show what is one region, cells get letters."""
    fills = [*TINTS]
    letters: dict[Square, list[str]] = {}
    owners: dict[tuple[Square, int], str] = {}
    is_clear = True
    for letter, patch in zip(_letters(), patches, strict=False):
        fill = fills[max(ascii_lowercase.find(patch.label[:1]), 0) % len(fills)]
        for square in patch.squares:
            yield LayerItem("surface", (square,), fill)
            letters.setdefault(square, []).append(letter)
            owners[square, fill] = letter
    sizes = Counter(owners.values())
    for (square, fill), letter in owners.items():
        around = {owners.get((step(square, way), fill)) for way in DIRECTIONS} - {None}
        is_clear &= around == {letter} or (not around and sizes[letter] == 1)
    hidden = any(at in letters and symbol.shape == "block" for at, symbol in stamps)
    if hidden or not is_clear or any(own[1:] for own in letters.values()):
        for (r, c), own in letters.items():
            yield LayerItem("numberS", ((r + 0.25, c + 0.25),), [" ".join(own), _ON_WHITE])
