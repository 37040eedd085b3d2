"""A scene in SVG: sprites for its inks, in layers between the parts of the printed board."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from math import ceil, hypot, sqrt
from pathlib import Path
from typing import NamedTuple

from deduce.core.board import Symbol
from deduce.core.geometry import COMPASS, step
from deduce.render.diagram import EDGE_KINDS, Diagram, Ink
from deduce.render.scene import Role, Scene
from deduce.render.svg_board import PrintedBoard, box_of
from deduce.render.svg_shapes import CELL, Box, circle, cross, path, symbol, text

WASH, WORK, MARKS, TOP = LAYERS = range(4)
_SIGNS = {"assumed": "?", "fault": "!"}
_TITLE = 26  # the room for a board's name in a picture
_SHAPE_NAMES = ("L", "I", "T", "+", "x")


class Sprite(NamedTuple):
    sheet: int
    layer: int
    markup: str


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "web" / name).read_text(encoding="utf-8")


class Artist:
    """Draws the scenes of one diagram."""

    def __init__(self, diagram: Diagram, numbered: bool = True) -> None:
        self.diagram = diagram
        self.printed = [PrintedBoard(board, numbered) for board in diagram.boards]
        self._labels = [diagram.labels(sheet.index) for sheet in diagram.sheets]
        self._marks: dict[tuple[Ink, Role], list[Sprite]] = {}

    def written(self, ink: Ink) -> Sprite:
        """An ink of the position, unmarked."""
        return Sprite(ink.sheet, WORK, self._shape(ink))

    def overlay(self, scene: Scene) -> Iterator[Sprite]:
        """All that a scene adds to its position."""
        for ink in scene.area:
            yield Sprite(ink.sheet, WASH, self._box(ink).rect("mark area"))
        for mark in scene.marks.items():
            if mark not in self._marks:
                self._marks[mark] = [
                    Sprite(mark[0].sheet, layer, f'<g class="mark {mark[1]}">{markup}</g>')
                    for layer, markup in self._marked(*mark)
                ]
            yield from self._marks[mark]
        for tail, head in scene.arrows:
            if tail.sheet == head.sheet:
                yield Sprite(tail.sheet, TOP, self._arrow(tail, head))

    def _box(self, ink: Ink) -> Box:
        if ink.kind == "clue":
            axis, printed = ink.label == "column", self.printed[ink.sheet]
            return printed.box(printed.board.beside(axis, ink.squares[0][axis]))
        return box_of(ink.squares)

    def _point(self, ink: Ink) -> tuple[float, float]:
        """The middle of an ink. Each candidate has its own place in the cell."""
        x, y = self._box(ink).centre
        if ink.kind == "type" and ink.denied:
            slot = _SHAPE_NAMES.index(ink.label) if ink.label in _SHAPE_NAMES else 4
            return x + (-13, 13, -13, 13, -5)[slot], y + (-12, -12, 13, 13, 13)[slot]
        if ink.kind != "candidate":
            return x, y
        labels = self._labels[ink.sheet]
        across = max(3, ceil(sqrt(len(labels))))
        row, col = divmod(labels.index(ink.label), across)
        pitch, down = (CELL - 5) / across, ceil(len(labels) / across)
        return round(x + (col - (across - 1) / 2) * pitch, 1), round(
            y + (row - (down - 1) / 2) * pitch, 1
        )

    def _shape(self, ink: Ink) -> str:
        x, y = self._point(ink)
        if ink.kind == "value":
            shown = self.diagram.boards[ink.sheet].values.get(ink.label, Symbol("text", ink.label))
            return symbol(shown, self._box(ink), "value")
        if ink.is_note:
            small = " small" * (len(self._labels[ink.sheet]) > 9)
            slash = path(f"M{x - 4:g} {y + 4:g}l8-8", "note slash") * ink.denied
            return text(x, y, ink.label, f"note{small}") + slash
        if ink.kind == "type":
            return text(x + 12, y - 11, ink.label.replace("x", "×"), "shape")
        if ink.kind == "tip":
            slash = path(f"M{x - 9:g} {y + 9:g}l18-18", "slash") * ink.denied
            return circle(x, y, 10, "tip") + text(x, y, ink.label[0].upper(), "tip") + slash
        if ink.kind == "gap":
            return cross(x, y, 3.5, "gap")
        line = path(_segment(ink), "line") if ink.kind == "line" else ""
        return line + (_head(x, y, ink.label, ink.kind) if ink.kind != "clue" and ink.label else "")

    def _marked(self, ink: Ink, role: Role) -> Iterator[tuple[int, str]]:
        (x, y), shape = self._point(ink), self._shape(ink)
        if ink.kind == "line":
            yield WASH, path(_segment(ink), "halo")
            yield (
                MARKS,
                shape + path(_segment(ink), "core") * (role == "conclusion" and not ink.label),
            )
        elif ink.kind in EDGE_KINDS:
            yield MARKS, circle(x, y, 7.5, "ring" if shape else "frame") + shape
        elif ink.is_note:
            absent = ink.denied and role == "premise"
            ring = (
                Box(x - 6, y - 6, 12, 12).rect("ring")
                if role == "conclusion"
                else circle(x, y, 6.3, "ring")
            )
            yield MARKS, f'<g class="absent">{shape}</g>' if absent else ring + shape
        else:
            box = self._box(ink)
            if ink.kind == "value":  # It hides the candidates that it replaces.
                yield MARKS, box.rect("wash", 2) + shape
            else:
                yield from ((WASH, box.rect("wash", 2)), (TOP, shape))
            yield TOP, box.rect("frame", 2.5)
        if role in _SIGNS and ink.kind != "candidate":
            away = 9 if ink.kind in EDGE_KINDS else 15
            yield (
                TOP,
                circle(x + away, y - away, 6, "badge")
                + text(x + away, y - away, _SIGNS[role], "badge"),
            )

    def _arrow(self, tail: Ink, head: Ink) -> str:
        """A bowed arrow, so that it does not run over the candidates in between."""
        (x, y), (to_x, to_y) = self._point(tail), self._point(head)
        length = hypot(to_x - x, to_y - y)
        if length < 20:
            return ""
        dx, dy, bow = (to_x - x) / length, (to_y - y) / length, min(16, length / 5)
        mid_x, mid_y = (x + to_x) / 2 + dy * bow, (y + to_y) / 2 - dx * bow
        reach = hypot(to_x - mid_x, to_y - mid_y)
        ux, uy = (to_x - mid_x) / reach, (to_y - mid_y) / reach
        tip = f"{to_x - 7 * ux:.1f} {to_y - 7 * uy:.1f}"
        curve = f"M{x + 7 * dx:.1f} {y + 7 * dy:.1f}Q{mid_x:.1f} {mid_y:.1f} {tip}"
        barbs = f"M{tip}l{3 * uy - 7 * ux:.1f} {-3 * ux - 7 * uy:.1f}l{-6 * uy:.1f} {6 * ux:.1f}z"
        link = "weak" if head.denied else "strong"
        return f'<g class="mark arrow">{path(curve, link)}{path(barbs, "barbs")}</g>'

    def board(self, sheet: int, sprites: Iterable[Sprite] = (), attributes: str = "") -> str:
        """One board as an <svg> element, with a group for each layer."""
        printed, layers = self.printed[sheet], [""] * len(LAYERS)
        for sprite in sprites:
            if sprite.sheet == sheet:
                layers[sprite.layer] += sprite.markup
        wash, work, marks, top = (f'<g class="layer">{layer}</g>' for layer in layers)
        view = " ".join(f"{number:g}" for number in printed.view)
        name = escape(f"{printed.board.name}, {printed.board.rows} by {printed.board.cols}")
        attributes += ' data-lines=""' * bool(self.diagram.sheets[sheet].exits)
        return (
            f'<svg viewBox="{view}" role="img" aria-label="{name}"{attributes}>'
            f"{printed.paper()}{wash}{printed.grid()}{work}{marks}{printed.clues()}{top}</svg>"
        )

    def sprites(self, scene: Scene) -> list[Sprite]:
        inks = self.diagram.inks(scene.position)
        shown = (ink for ink in inks if scene.pencilled or not ink.is_note)
        return [*map(self.written, shown), *self.overlay(scene)]

    def figures(self, scene: Scene | None = None) -> str:
        """Every board with its caption, as HTML. Without a scene, the layers are left empty."""
        sprites, parts = self.sprites(scene) if scene else [], []
        for sheet, printed in zip(self.diagram.sheets, self.printed, strict=True):
            caption = escape(self.diagram.caption(sheet.index))
            data = f' data-prefix="{sheet.prefix}"'
            parts.append(
                f'<figure style="--w:{printed.view.width:g};--h:{printed.view.height:g}">'
                f"{caption and f'<figcaption>{caption}</figcaption>'}"
                f"{self.board(sheet.index, sprites, data)}</figure>"
            )
        return (
            f'<div class="boards deduce {classes(scene) if scene else ""}">{"".join(parts)}</div>'
        )


def classes(scene: Scene) -> str:
    return " ".join(["pencilled"] * scene.pencilled + ["finished"] * scene.finished)


def _segment(ink: Ink) -> str:
    x, y = box_of(ink.squares[:1]).centre
    return f"M{x:g} {y:g}{'h' if ink.squares[0][0] == ink.squares[1][0] else 'v'}{CELL}"


def _head(x: float, y: float, heading: str, kind: str) -> str:
    dy, dx = step((0, 0), COMPASS.index(heading), 5)
    return path(
        f"M{x + dx:g} {y + dy:g}l{dy - 2 * dx} {-dx - 2 * dy}l{-2 * dy} {2 * dx}z",
        f"head {kind}-head",
    )


def picture(*scenes: Scene) -> str:
    """Scenes of one diagram side by side, as an image that stands by itself."""
    artist = Artist(scenes[0].diagram)
    sheets = range(len(artist.printed))
    top = _TITLE * any(map(artist.diagram.caption, sheets))
    height = top + max(printed.view.height for printed in artist.printed)
    parts, left = [], 0.0
    for scene in scenes:
        sprites = artist.sprites(scene)
        for sheet in sheets:
            _, _, wide, high = artist.printed[sheet].view
            place = f' x="{left:g}" y="{height - high:g}" width="{wide:g}" height="{high:g}"'
            caption = text(left + wide / 2, _TITLE / 2, artist.diagram.caption(sheet), "caption")
            board = artist.board(sheet, sprites, f'{place} class="{classes(scene)}"')
            parts += [caption * bool(top), board]
            left += wide + CELL / 2
    width = left - CELL / 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="deduce" width="{width:g}" '
        f'height="{height:g}" viewBox="0 0 {width:g} {height:g}">'
        f"<style>{asset('board.css')}</style>"
        f"{Box(0, 0, width, height).rect('paper')}{''.join(parts)}</svg>"
    )
