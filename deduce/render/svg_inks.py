"""One ink in SVG: as part of a position, or with a step's tone."""

from collections.abc import Container, Iterator, Sequence
from copy import copy
from math import ceil, sqrt

from deduce.core.geometry import DIRECTIONS, EAST, NORTH, SOUTH, WEST, Square, step
from deduce.render.diagram import Diagram
from deduce.render.ink import EDGE_KINDS, Ink
from deduce.render.svg_board import MARKS, TOP, WASH, PrintedBoard, box_of, outline
from deduce.render.svg_shapes import (
    CELL,
    HALF,
    XY,
    barbs,
    box_around,
    circle,
    cross,
    moved,
    path,
    symbol,
    text,
    through,
    unit_of,
)

Layered = Iterator[tuple[int, str]]  # markup, each piece with its layer
_BADGES = {"assumed": "?", "fault": "!"}
# Where in its cell each thing that is ruled out is written.
_SLOTS = {
    "L": (-12, -11),
    "I": (12, -11),
    "T": (-12, 12),
    "+": (12, 12),
    "x": (-1, 12),
    "start": (-11, -11),
    "end": (11, 11),
}


class Pen:
    """Writes on one board."""

    def __init__(self, diagram: Diagram, sheet: int, printed: PrintedBoard) -> None:
        self.diagram, self.printed = diagram, printed
        self.labels = diagram.labels(sheet)
        self._clued: Container[Square] = printed.board.faces
        self._across = max(3, ceil(sqrt(len(self.labels))))
        has_signs = any(r % 1 or c % 1 for (r, c), _ in printed.board.stamps())
        self._pitch = (CELL - (9 if has_signs else 4)) / self._across
        self._labelled = {it.squares[0] for it in printed.board.patches("cage") if it.label}
        self.radius = round(
            (CELL - 4) / self._across * (0.5 if has_signs else 0.56), 1
        )  # of the mark around a candidate

    def bare(self) -> "Pen":
        """For a sample, which makes no room for the clue that the board has in its place."""
        other = copy(self)
        other._clued = ()
        return other

    def point(self, ink: Ink) -> XY:
        """The middle of an ink. Each candidate has its own place in the cell."""
        x, y = box_of(ink.squares).centre
        if ink.kind == "option" or (ink.kind in ("type", "tip") and ink.denied):
            return moved((x, y), _SLOTS.get(ink.label, (0, 0)), 1)
        if ink.kind != "candidate" or not ink.label:
            return x, y
        row, col = divmod(self.labels.index(ink.label), self._across)
        down = ceil(len(self.labels) / self._across)
        dx, dy = col - (self._across - 1) / 2, row - (down - 1) / 2
        if ink.squares[0] in self._labelled:  # They make room for a cage's sum.
            dy = 0.78 * dy + 0.4
        return round(x + dx * self._pitch, 1), round(y + dy * self._pitch, 1)

    def is_small(self, ink: Ink) -> bool:
        return ink.is_note or ink.kind == "option" or (ink.kind == "tip" and ink.denied)

    def written(self, ink: Ink, inset: float = 0) -> str:
        x, y = self.point(ink)
        if ink.kind == "value":
            shown, box = self.diagram.symbol(ink), box_of(ink.squares).grown(-inset)
            if ink.squares[0] not in self._clued:
                return symbol(shown, box, "value")
            if shown.shape == "dot":  # The cell's clue has to stay legible.
                return symbol(shown, box_around((x + 12, y + 12), HALF), "value")
            return symbol(shown, box, "value") + circle(x, y, 12, "backing")
        if self.is_small(ink):
            style = "note" + " small" * (len(self.labels) > 9) + " type" * (ink.kind == "type")
            label = ink.label[0].upper() if ink.kind in ("tip", "option") else ink.label
            if not ink.denied:
                return text(x, y, label, style)
            slash = path(f"M{x - 5.5:g} {y + 5.5:g}l11-11", "note slash")
            return slash + text(x, y, label, f"{style} struck")
        match ink.kind:
            case "type":
                return text(x + 11, y - 11, ink.label, "shape type")
            case "tip":
                return circle(x, y, 10, "tip") + text(x, y, ink.label[0].upper(), "tip")
            case "gap":
                return cross(x, y, 3.5, "gap")
            case "line":
                return path(self.segment(ink), "line") + self._head(ink, "head")
            case "way" if ink.denied:
                tail, tip = (moved((x, y), unit_of(ink.label), far) for far in (-6, 6))
                arrow = through(tail, tip) + barbs(tip, unit_of(ink.label), 4, 3.5)
                return path(arrow, "barred") + path(f"M{x - 6:g} {y + 6:g}l12-12", "slash")
            case "way":
                return self._head(ink, "head hollow")
        return ""

    def beams(self, ink: Ink) -> str:
        """The light of a lamp, as far as the walls."""
        if ink.kind != "value" or self.diagram.symbol(ink).shape != "lamp":
            return ""
        cells, ends = self.diagram.sheets[ink.sheet].cell, []
        for way in DIRECTIONS:
            square = ink.squares[0]
            while (following := step(square, way)) in cells:
                square = following
            ends.append(square)
        boxes = box_of([ends[NORTH], ends[SOUTH]]), box_of([ends[WEST], ends[EAST]])
        return "".join(box.rect("beam", 11, 9) for box in boxes)

    def segment(self, ink: Ink) -> str:
        (top, left), (bottom, right) = ink.squares
        down, across = (bottom - top) * CELL, (right - left) * CELL
        if self.diagram.sheets[ink.sheet].on_vertices:
            return f"M{right * CELL} {bottom * CELL}l{down} {across}"
        return f"M{left * CELL + HALF} {top * CELL + HALF}l{across} {down}"

    def _head(self, ink: Ink, style: str) -> str:
        if not ink.label:
            return ""
        way = unit_of(ink.label)
        return path(barbs(moved(self.point(ink), way, 5), way, 10, 5) + "z", style)

    def marked(self, ink: Ink, tone: str, corners: int = 0) -> Layered:
        """A candidate's mark is round, or has as many `corners` as tell its group from others."""
        x, y = self.point(ink)
        if ink.kind == "clue":
            yield from self.printed.around_clues(ink.label, ink.squares[0])
            return
        if ink.kind in ("line", "edge"):
            yield MARKS, circle(x, y, 8, "frame") if ink.kind == "edge" else self.written(ink)
        elif ink.kind in (*EDGE_KINDS, "point"):
            radius = 9.5 if ink.kind == "way" else 7
            disc = circle(x, y, radius, "backing") * (tone != "support") + circle(
                x, y, radius, "ring"
            )
            yield MARKS if tone in ("support", "earlier") else TOP, disc + self.written(ink)
        elif self.is_small(ink):
            shapes = (_token((x, y), self.radius, corners, it) for it in ("backing", "token"))
            yield TOP, "".join(shapes) + self.written(ink)
            if tone == "conclusion":
                yield (
                    WASH,
                    box_of(ink.squares).rect("wash", 2, 4)
                    + box_of(ink.squares).rect("frame", 2, 4),
                )
        elif ink.kind == "house":
            yield from self.outlined(ink.squares, 1.5)
        else:
            box = box_of(ink.squares)
            yield WASH, box.rect("wash", 2, 4)
            yield MARKS if ink.kind == "value" else TOP, self.written(ink, _inset(tone))
            yield TOP, box.rect("frame", 2.5, 4)
        if tone in _BADGES:
            yield TOP, badge(self.corner(ink), _BADGES[tone])

    def filled(self, values: Sequence[Ink], tone: str) -> Layered:
        """Values of one tone, of which those that touch share a frame."""
        moves = outline([square for ink in values for square in ink.squares], 2.5)
        yield from ((WASH, path(moves, "wash")), (TOP, path(moves, "frame")))
        yield MARKS, "".join(self.written(ink, _inset(tone)) for ink in values)

    @staticmethod
    def outlined(squares: tuple[tuple[int, int], ...], inset: float) -> Layered:
        moves = outline(squares, inset)
        yield from ((WASH, path(moves, "wash")), (MARKS, path(moves, "frame")))

    def corner(self, ink: Ink, left: bool = False) -> XY:
        """Where a badge hides nothing of an ink."""
        x, y = self.point(ink)
        if ink.kind in (*EDGE_KINDS, "point"):
            return x + (-9 if left else 9), y - 9
        if self.is_small(ink):  # It touches the mark, on the side that is away from its fellows.
            middle = box_of(ink.squares).centre
            way = (-1 if x < middle[0] else 1), (1 if y > middle[1] else -1)
            return moved((x, y), way, self.radius + 1.5)
        x, y, width, _ = box_of(ink.squares[:1] if ink.kind == "house" else ink.squares)
        return (x + 1, y + 1) if left or ink.kind == "house" else (x + width - 1, y + 1)


def _inset(tone: str) -> float:
    """A block that has a frame is drawn smaller, so that the frame shows."""
    return 0 if tone in ("support", "earlier") else 4


def badge(centre: XY, words: str, style: str = "badge") -> str:
    """A few characters on a rounded label."""
    width = max(11, 4.5 + 5.2 * len(words))
    box = box_around(centre, 11)._replace(x=round(centre[0] - width / 2, 1), width=width)
    return box.rect(style, 0, 3) + text(*centre, words, style)


def _token(centre: XY, radius: float, corners: int, style: str) -> str:
    x, y = centre
    if corners == 1:
        return box_around(centre, 1.8 * radius).rect(style, 0, 1.5)
    if not corners:
        return circle(x, y, radius, style)
    far, near = 1.25 * radius, (0, 0.6, 0.9)[corners - 2] * radius
    top = [(x - near, y - radius), (x + near, y - radius)] if near else [(x, y - far)]
    bottom = [(2 * x - tx, 2 * y - ty) for tx, ty in top]
    return path(through((x - far, y), *top, (x + far, y), *bottom) + "z", style)
