"""A board as printed, in SVG. The grid's top left corner is the origin."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from deduce.core.board import Board, Patch, Point, Polyline, Stamp
from deduce.core.geometry import DIRECTIONS, Square, row_letters, step
from deduce.render.scene import Window
from deduce.render.svg_shapes import (
    CELL,
    HALF,
    XY,
    Box,
    barbs,
    box_around,
    circle,
    moved,
    path,
    symbol,
    text,
    through,
    unit,
)

# The layers that a solver's work goes in, and after them one for each margin.
WASH, WORK, MARKS, TOP, LEFT, RIGHT, ABOVE, BELOW = LAYERS = range(8)
# The margins and their corners, by the side of the grid that they lie on across and down.
_PANES = (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)
_CLUE = 27  # the room for one outside clue
_LABEL = 20  # the room for the row or column numbers, or for the arrows of an answer key
_RING = 16
# A solver's lines are drawn over these, and under every other symbol.
_UNDER_WORK = ("white", "black", "key-square")
_SHADES = ("round-shade", "square-shade", "candidates")


def box_of(squares: Sequence[Square]) -> Box:
    """The box from the first of some squares to the last."""
    (top, left), (bottom, right) = squares[0], squares[-1]
    return Box(left * CELL, top * CELL, (right - left + 1) * CELL, (bottom - top + 1) * CELL)


def outline(squares: Collection[Square], inset: float = 0) -> str:
    """The moves of closed paths around a set of squares, a little inside it."""
    inside = set(squares)
    sides = {(s, way) for s in inside for way in DIRECTIONS if step(s, way) not in inside}
    moves = ""
    for square, way in sorted(sides):
        corners: list[XY] = []
        while (square, way) in sides:  # Walk clockwise, with the outside on the left.
            sides.remove((square, way))
            ahead = (way + 1) % 4
            (x, y), out, on = box_of([square]).centre, step((0, 0), way), step((0, 0), ahead)
            if step(square, ahead) not in inside:
                along, way = HALF - inset, ahead
            elif (diagonal := step(step(square, ahead), way)) in inside:
                along, square, way = HALF + inset, diagonal, (way - 1) % 4
            else:
                square = step(square, ahead)
                continue
            corners.append(moved(moved((x, y), out[::-1], HALF - inset), on[::-1], along))
        moves += through(*corners) + "z" if corners else ""
    return moves


class PrintedBoard:
    """Where a board's margins lie, and what is printed under and over a solver's work."""

    def __init__(
        self, board: Board, numbered: bool = True, dotted: bool = False, lettered: bool = False
    ) -> None:
        """A board on whose sides a line is to be drawn is `dotted` at its vertices, not ruled."""
        self.board, self.numbered, self.dotted = board, numbered, dotted
        self._row_name = row_letters if lettered else lambda row: str(row + 1)
        self.width, self.height = board.cols * CELL, board.rows * CELL
        # Outside clues take the top and left first, so they send the numbers to the other sides.
        self._numbers_after = bool(board.outside)
        numbers = _LABEL * (numbered and self._numbers_after)
        self._right = self.width + _CLUE * board.depth("right") + numbers
        self._bottom = self.height + _CLUE * board.depth("bottom") + numbers

    @cached_property
    def view(self) -> Box:
        board, numbers = self.board, _LABEL * (self.numbered and not self._numbers_after)
        left, top = (_CLUE * n + numbers + 6 for n in (board.depth("left"), board.depth("top")))
        keys = {shown.heading for _, shown in board.stamps() if shown.shape == "key-line"}
        right, bottom = self._right + _LABEL * ("W" in keys), self._bottom + _LABEL * ("N" in keys)
        return Box(-left, -top, left + right + 9, top + bottom + 9)

    def xy(self, point: Point) -> XY:
        """Margins are set closer than cells."""
        y, x = (
            at * _CLUE + 10
            if at < -0.5
            else size * CELL + (at - size + 1) * _CLUE - 10
            if at > size - 0.5
            else at * CELL + HALF
            for at, size in zip(point, (self.board.rows, self.board.cols), strict=True)
        )
        return x, y

    def around_clues(self, noun: str, square: Square) -> Iterator[tuple[int, str]]:
        """A frame for the outside clues at one end of a line, in their margin's layer."""
        axis = noun == "column"
        after, places = square[not axis] > 0, self.board.beside(axis, square[axis])
        if ends := [self.xy(at) for at in places if (at[not axis] > 0) == after]:
            (x, y), (far_x, far_y) = ends[0], ends[-1]
            box = Box(x, y, far_x - x, far_y - y).grown(14)
            yield LEFT + 2 * axis + after, box.rect("wash", 0, 5) + box.rect("frame", 0, 5)

    def cuts(self, window: Window | None) -> tuple[int, int, int, int]:
        """How far the left, top, right and bottom margins move, to stand around a window."""
        if window is None:
            return 0, 0, 0, 0
        rows, cols = window
        return (
            cols.start * CELL,
            rows.start * CELL,
            cols.stop * CELL - self.width,
            rows.stop * CELL - self.height,
        )

    def view_of(self, window: Window | None) -> Box:
        (x, y, width, height), (left, top, right, bottom) = self.view, self.cuts(window)
        return Box(x + left, y + top, width + right - left, height + bottom - top)

    def markup(self, layers: Sequence[str], window: Window | None = None) -> str:
        """The board around its layers. Margins move in to a window, and cover what lies beyond."""
        groups = [f'<g class="layer">{layer}</g>' for layer in layers]
        wash, work, marks, top = groups[:LEFT]
        parts = [self._paper, wash, self._grid, work, marks, self._clues, top, self._signs]
        cuts = self.cuts(window)
        for (across, down), layer in zip(_PANES, [*groups[LEFT:], *[""] * 4], strict=True):
            dx, dy = across and cuts[across + 1], down and cuts[down + 2]
            shift = f' transform="translate({dx} {dy})"' * bool(dx or dy)
            cover = self._cover(across, down).rect("cover")
            parts.append(
                f'<g class="pane" data-side="{across} {down}"{shift}>'
                f"{cover}{layer}{self._margins.get((across, down), '')}</g>"
            )
        return "".join(parts)

    def _cover(self, across: int, down: int) -> Box:
        """A margin, but for a sliver that shows the board going on."""
        view, spans = self.view.grown(HALF), []
        for side, start, length, size in (
            (across, view.x, view.width, self.width),
            (down, view.y, view.height, self.height),
        ):
            edges = start, -4, size + 4, start + length
            spans.append((edges[side + 1], edges[side + 2] - edges[side + 1]))
        (x, width), (y, height) = spans
        return Box(x, y, width, height)

    @cached_property
    def _paper(self) -> str:
        tints = (path(outline(tint.squares), "tint") for tint in self.board.patches("tint"))
        return Box(0, 0, self.width, self.height).rect("paper") + "".join(tints)

    @cached_property
    def _grid(self) -> str:
        board, stamps = self.board, self.board.stamps()
        under = (s for s in stamps if s.symbol.shape in _UNDER_WORK and not _is_sign(s))
        return "".join(
            [
                *(self._stamp(stamp) for stamp in stamps if stamp.symbol.shape in _SHADES),
                *map(self._polyline, board.polylines()),
                self._vertices() if self.dotted else path("".join(self._rulings()), "thin"),
                *map(self._patch, board.patches("tint", "cage", "pill")),
                *map(self._patch, board.patches("region")),
                Box(0, 0, self.width, self.height).rect("heavy") * (not self.dotted),
                *(self._stamp(stamp) for stamp in under if stamp.at in board),
            ]
        )

    @cached_property
    def _clues(self) -> str:
        stamps = (it for it in self.board.stamps() if it.at in self.board and not _is_sign(it))
        over = (it for it in stamps if it.symbol.shape not in (*_UNDER_WORK, *_SHADES))
        labelled = self.board.patches("tint", "cage", "pill", "region")
        return "".join([*map(self._stamp, over), *map(_label, labelled)])

    @cached_property
    def _signs(self) -> str:
        """These lie on the borders that frames follow, so they go over everything."""
        return "".join(map(self._stamp, filter(_is_sign, self.board.stamps())))

    @cached_property
    def _margins(self) -> dict[tuple[int, int], str]:
        board, side = self.board, 1 if self._numbers_after else -1
        x, y = (self._right - 7, self._bottom - 7) if self._numbers_after else (-13, -13)
        rows = (
            text(x, r * CELL + HALF, self._row_name(r), _numbering(r)) for r in range(board.rows)
        )
        cols = (text(c * CELL + HALF, y, str(c + 1), _numbering(c)) for c in range(board.cols))
        panes = {(side, 0): "".join(rows), (0, side): "".join(cols)} if self.numbered else {}
        for stamp in board.stamps():
            if stamp.at not in board:
                r, c = stamp.at
                pane = (c >= board.cols) - (c < 0), (r >= board.rows) - (r < 0)
                panes[pane] = panes.get(pane, "") + self._stamp(stamp)
        return panes

    def _vertices(self) -> str:
        xs, ys = (range(0, size + 1, CELL) for size in (self.width, self.height))
        return path("".join(f"M{x} {y}h.01" for y in ys for x in xs), "vertices")

    def _rulings(self) -> Iterator[str]:
        tiles = self.board.tiles
        for r in range(self.board.rows):
            for c in range(self.board.cols):
                if c and (r, c - 1) not in tiles.get((r, c), ()):
                    yield f"M{c * CELL} {r * CELL}v{CELL}"
                if r and (r - 1, c) not in tiles.get((r, c), ()):
                    yield f"M{c * CELL} {r * CELL}h{CELL}"

    def _stamp(self, stamp: Stamp) -> str:
        (r, c), shown = stamp
        x, y = self.xy(stamp.at)
        if shown.shape == "key-line":
            x, y = (self._right + 13, y) if shown.heading == "W" else (x, self._bottom + 13)
        elif _is_sign(stamp):
            return symbol(shown, box_around((x, y), HALF), "sign")
        elif stamp.at in self.board:
            square = int(r), int(c)
            return symbol(shown, box_of(self.board.tiles.get(square, [square])), "given")
        box = box_around((x, y), HALF)
        return box.rect("thin") * (shown.shape == "track") + symbol(shown, box, "clue")

    def _polyline(self, line: Polyline) -> str:
        points, ends = [self.xy(point) for point in line.points], ""
        for end, at, beside in ((line.start, 0, 1), (line.end, -1, -2)):
            centre, way = points[at], unit(points[beside % len(points)], points[at])
            if end == "head":
                points[at] = moved(centre, way, 6)
                ends += path(barbs(points[at], way, 8, 7), "stroke thin-line")
            elif end:
                points[at] = moved(centre, way, -_RING * (end == "ring"))
                ends += circle(*centre, _RING if end == "ring" else 14.5, f"end-{end}")
        stroke = path(through(*points), f"stroke {line.style}-line")
        return f'<g class="{line.colour}">{stroke}{ends}</g>'

    def _patch(self, patch: Patch) -> str:
        if patch.style == "pill":
            return box_of(patch.squares).rect("pill", 4, _RING)
        style = {"region": "heavy", "tint": "twin"}.get(patch.style, patch.style)
        return path(outline(patch.squares, 3.5 * (patch.style == "cage")), style)


def _numbering(line: int) -> str:
    """Where a board is too small for all of its numbers, a page shows every fifth."""
    return "label" + " fifth" * (line % 5 == 4)


def _is_sign(stamp: Stamp) -> bool:
    return bool(stamp.at[0] % 1 or stamp.at[1] % 1)


def _label(patch: Patch) -> str:
    if not patch.label:
        return ""
    if patch.style != "tint":
        x, y, _, _ = box_of(patch.squares[:1])
        return text(x + 2.5, y + 7, patch.label, "corner")
    return "".join(  # On the corner, where a letter is clear of the first candidate.
        circle(c * CELL + 1, r * CELL + 1, 5, "tag")
        + text(c * CELL + 1, r * CELL + 1, patch.label, "letter")
        for r, c in patch.squares
        if {(r - 1, c), (r, c - 1)}.isdisjoint(patch.squares)
    )
