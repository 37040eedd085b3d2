"""A scene in SVG: sprites for its inks and marks, in layers between the parts of the board."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from deduce.puzzles.grids import grids_of
from deduce.render.diagram import Diagram
from deduce.render.ink import EDGE_KINDS, Ink
from deduce.render.legend import Legend, legend
from deduce.render.scene import HUED, Feature, Scene, Window, Windows
from deduce.render.summary import inert
from deduce.render.svg_board import LAYERS, WORK, PrintedBoard
from deduce.render.svg_figure import drawn
from deduce.render.svg_inks import Pen
from deduce.render.svg_shapes import Box, box_around

_KEYS = {"key-line": "along the arrows", "key-square": "in the dotted circles"}


class Sprite(NamedTuple):
    sheet: int
    layer: int
    markup: str


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "web" / name).read_text(encoding="utf-8")


def styles_of(feature: Feature) -> str:
    """The classes that colour a feature, on the board and in the text."""
    return f"as-{feature.role}" + f" hue{feature.hue}" * (feature.role in HUED)


class Artist:
    """Draws the scenes of one diagram."""

    def __init__(self, diagram: Diagram, numbered: bool = True, keyed: bool = False) -> None:
        """A `keyed` board has row letters and column numbers, if its answer key names cells so."""
        self.diagram = diagram
        lettered = [keyed and grid.genre.lettered_rows for grid in grids_of(diagram.puzzle)]
        self.printed = [
            PrintedBoard(board, numbered or letters, sheet.on_vertices, letters)
            for board, sheet, letters in zip(diagram.boards, diagram.sheets, lettered, strict=True)
        ]
        self.pens = [Pen(diagram, sheet, each) for sheet, each in enumerate(self.printed)]
        self._features: dict[Feature, list[Sprite]] = {}
        self._swatches = cache(self.swatch)

    def written(self, ink: Ink) -> Sprite:
        """An ink of the position, unmarked."""
        pen = self.pens[ink.sheet]
        return Sprite(ink.sheet, WORK, pen.beams(ink) + pen.written(ink))

    def marked(self, feature: Feature) -> list[Sprite]:
        if feature not in self._features:
            self._features[feature] = list(self._marked(feature, self.pens))
        return self._features[feature]

    def _marked(self, feature: Feature, pens: list[Pen]) -> Iterator[Sprite]:
        phrase = f' data-phrase="{escape(inert(feature.phrase))}"' * bool(feature.phrase)
        for sheet, pen in enumerate(pens):
            inks, to = (tuple(ink for ink in it if ink.sheet == sheet) for it in feature[1:3])
            part = feature._replace(inks=inks, to=to, label=inert(feature.label))
            layers: dict[int, str] = {}
            for layer, markup in drawn(pen, part) if inks else ():
                layers[layer] = layers.get(layer, "") + markup
            for layer, markup in layers.items():
                if markup:
                    group = f'<g class="mark {styles_of(feature)}"{phrase}>{markup}</g>'
                    yield Sprite(sheet, layer, group)

    def overlay(self, scene: Scene) -> Iterator[Sprite]:
        """All that a scene adds to its position."""
        if _is_focused(scene):
            places, hidden = self.diagram.places, scene.hidden()
            near = {
                places.cell(ink.sheet, it): None for ink in scene.involved() for it in ink.squares
            }
            for cell in near:
                inks = self.diagram.inks_in(cell, scene.position)
                if notes := [
                    self.written(it).markup for it in inks if it.is_note and it not in hidden
                ]:
                    yield Sprite(cell.sheet, WORK, f'<g class="near">{"".join(notes)}</g>')
        for feature in scene.features():
            yield from self.marked(feature)

    def sprites(self, scene: Scene, windows: Windows | None = None) -> list[Sprite]:
        return [*map(self.written, scene.shown(windows)), *self.overlay(scene)]

    def board(
        self,
        sheet: int,
        sprites: Iterable[Sprite] = (),
        attributes: str = "",
        window: Window | None = None,
    ) -> str:
        """One board as an <svg> element, with a group for each layer."""
        printed, layers = self.printed[sheet], [""] * len(LAYERS)
        for sprite in sprites:
            if sprite.sheet == sheet:
                layers[sprite.layer] += sprite.markup
        name = escape(f"{printed.board.name}, {printed.board.rows} by {printed.board.cols}")
        attributes += ' data-lines=""' * bool(self.diagram.sheets[sheet].exits)
        return (
            f'<svg {view_box(printed.view_of(window))} role="img" aria-label="{name}"{attributes}>'
            f"{printed.markup(layers, window)}</svg>"
        )

    def legend(self, scene: Scene, windows: Windows | None = None) -> Legend:
        entries = legend(scene, scene.shown(windows))
        shapes = {it.shape for board in self.diagram.boards for _, it in board.stamps()}
        if not scene.marks and (keys := [words for it, words in _KEYS.items() if it in shapes]):
            entries[f"The answer key is read {' and '.join(keys)}."] = []
        return entries

    def swatch(self, sample: Feature, attributes: str = "") -> str:
        """A sample of the legend, as a small square <svg> element."""
        inks = (*sample.inks, *sample.to)
        pen, ink = self.pens[inks[0].sheet], inks[0]
        if inks[1:]:
            view = box_around((40, 20), 44 if sample.role in ("route", "cause") else 24)
        elif sample.role in ("move", "note") or (ink.kind == "type" and not ink.denied):
            view = box_around({"move": (39, 1), "note": (31, 31)}.get(sample.role, (31, 9)), 20)
        else:
            size = 18 if pen.is_small(ink) else 26 if ink.kind in (*EDGE_KINDS, "tip") else 42
            has_badge = sample.role in ("assumed", "fault") and not pen.is_small(ink)
            view = box_around(pen.point(ink), size + 10 * has_badge)
        sprites = sorted(
            self._marked(sample, [*map(Pen.bare, self.pens)]), key=lambda sprite: sprite.layer
        )
        markup = "".join(sprite.markup for sprite in sprites).replace('"mark ', '"sample ')
        return (
            f'<svg {view_box(view)} class="pencilled" aria-hidden="true"{attributes}>{markup}</svg>'
        )

    def figures(self, scene: Scene | None = None, windows: Windows | None = None) -> str:
        """The boards with their captions, as HTML. Without a scene, the layers are left empty."""
        sprites, parts = self.sprites(scene, windows) if scene else [], []
        for sheet in windows or range(len(self.printed)):
            window = windows[sheet] if windows else None
            view, caption = self.printed[sheet].view_of(window), escape(self.diagram.caption(sheet))
            data = f' data-prefix="{self.diagram.sheets[sheet].prefix}"'
            parts.append(
                f'<figure style="--w:{view.width:g};--h:{view.height:g}">'
                f"{caption and f'<figcaption>{caption}</figcaption>'}"
                f"{self.board(sheet, sprites, data, window)}</figure>"
            )
        style = classes(scene) if scene else ""
        return f'<div class="boards deduce {style}">{"".join(parts)}</div>'

    def entries(self, scene: Scene, windows: Windows | None = None) -> Iterator[str]:
        """The legend, as items of an HTML list."""
        for meaning, samples in self.legend(scene, windows).items():
            yield f"<li>{''.join(map(self._swatches, samples))}{escape(inert(meaning))}</li>"

    def explained(self, scene: Scene, whole: bool = False) -> str:
        """A scene's boards, cases and legend, as HTML that needs no script."""
        windows = None if whole else windows_of(scene)
        cases = (
            f'<div class="case {panel.verdict}"><p>{escape(inert(panel.title))}</p>'
            f"{self.figures(panel.scene, panel.windows)}</div>"
            for panel in scene.panels
        )
        return (
            f'{self.figures(scene, windows)}<div class="cases deduce">{"".join(cases)}</div>'
            f'<ul class="legend deduce">{"".join(self.entries(scene, windows))}</ul>'
        )


def windows_of(scene: Scene) -> dict[int, Window]:
    """Wide enough to tell where on a large board it is, and narrow enough to read on a phone."""
    return scene.windows(least=6 if scene.pencilled else 11)


def _is_focused(scene: Scene) -> bool:
    """Whether the candidates away from the step are paler, so that its figure stands out."""
    return scene.pencilled and bool(scene.figure)


def view_box(view: Box) -> str:
    return f'viewBox="{" ".join(f"{number:g}" for number in view)}"'


def classes(scene: Scene) -> str:
    flags = {"pencilled": scene.pencilled, "finished": scene.finished, "marked": scene.marks}
    flags["focused"] = _is_focused(scene)
    return " ".join(name for name, flag in flags.items() if flag)
