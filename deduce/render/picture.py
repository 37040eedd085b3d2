"""Scenes as one SVG image that needs nothing else, and no more of CSS than any viewer has."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from textwrap import wrap
from typing import Literal, NamedTuple

from deduce.render.scene import Scene, Windows
from deduce.render.summary import inert
from deduce.render.svg import Artist, asset, classes, windows_of
from deduce.render.svg_shapes import Box, cross, path, text

Palette = Literal["light", "dark", "mono"]
_LETTER = 6.6  # about the width of a character of the words around a board
_LINE = 17
_SWATCH = 20
_PANEL_SCALE = 0.8
_NARROWEST = 400


class Piece(NamedTuple):
    """Markup whose top left corner is the origin."""

    markup: str
    width: float
    height: float


_VERDICTS = {
    "": Piece("", 0, 0),
    "fails": Piece(f'<g class="as-fault">{cross(9, 10, 3.5, "cross")}</g>', 14, _LINE),
    "stands": Piece(f'<g class="as-conclusion">{path("M5 10l3 4l6-8", "cross")}</g>', 14, _LINE),
}


def picture(*scenes: Scene, explained: bool = False, palette: Palette = "light") -> str:
    """Scenes side by side. `explained` crops a large board, and adds the cases and the legend."""
    artist = Artist(scenes[0].diagram)
    pieces = [explanation(artist, it) if explained else boards(artist, it) for it in scenes]
    return image(flow(pieces, gap=20), palette)


def image(piece: Piece, palette: Palette | None = "light") -> str:
    """With no palette it has no styles either, for a page that has them once."""
    markup, width, height = piece
    style = f"<style>{styles(palette)}</style>" if palette else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="deduce" width="{width:g}" '
        f'height="{height:g}" viewBox="0 0 {width:g} {height:g}">{style}'
        f"{Box(0, 0, width, height).rect('paper')}{markup}</svg>"
    )


@cache
def styles(palette: Palette) -> str:
    """The boards' styles, with a palette's colours in place of its variables."""
    colours: dict[str, str] = {}
    for name in ("light", palette):
        block = asset("palettes.css").partition(f"/* {name} */")[2].partition("}")[0]
        colours |= re.findall(r"(--[\w-]+): ([^;]+);", block)
    return re.sub(r"var\((--[\w-]+)\)", lambda found: colours[found[1]], asset("board.css"))


def explanation(artist: Artist, scene: Scene) -> Piece:
    """A step's board, with its cases and its legend beneath."""
    windows = windows_of(scene)
    main = boards(artist, scene, windows)
    width = max(main.width, _NARROWEST)
    panels = []
    for panel in scene.panels:
        small = boards(artist, panel.scene, panel.windows, is_panel=True)
        title = words(panel.title, max(small.width, 120) - 16, "title")
        panels.append(flow([flow([_VERDICTS[panel.verdict], title]), small], 0, 0))
    width = max([width, *(min(2 * panel.width + 8, 600) for panel in panels[1:])])
    entries = list(_entries(artist, scene, windows, width))
    return flow([main, flow(panels, width, 8), flow(entries, width, 4)], 0, 4)


def boards(
    artist: Artist,
    scene: Scene | None = None,
    windows: Windows | None = None,
    is_panel: bool = False,
) -> Piece:
    """With no scene, they are as printed."""
    sprites, pieces = artist.sprites(scene, windows) if scene else [], []
    for sheet in windows or range(len(artist.printed)):
        window = windows[sheet] if windows else None
        view = artist.printed[sheet].view_of(window)
        scale = _PANEL_SCALE if is_panel and view.width > _NARROWEST / 2 else 1
        width, height = round(view.width * scale), round(view.height * scale)
        size = f' width="{width}" height="{height}" class="{classes(scene) if scene else ""}"'
        caption = artist.diagram.caption(sheet) * (not is_panel)
        board = Piece(artist.board(sheet, sprites, size, window), width, height)
        pieces.append(flow([words(caption, width, "title"), board], 0, 0))
    return flow(pieces, gap=20, level_below=True)


def _entries(artist: Artist, scene: Scene, windows: Windows, width: float) -> Iterator[Piece]:
    size = f' width="{_SWATCH}" height="{_SWATCH}"'
    for meaning, samples in artist.legend(scene, windows).items():
        swatches = [Piece(artist.swatch(sample, size), _SWATCH, _SWATCH) for sample in samples]
        yield flow([Piece("", 4, 1), *swatches, words(meaning, width)], gap=1)


def words(said: str, width: float, style: str = "") -> Piece:
    """Text, on as many lines as it takes."""
    lines = wrap(inert(said), max(8, int(width / _LETTER)), break_on_hyphens=False)
    rows = (text(3, 10 + _LINE * n, line, f"words {style}") for n, line in enumerate(lines))
    longest = max(map(len, lines), default=0)
    return Piece(
        "".join(rows), round(_LETTER * longest + 6), (_LINE * len(lines) + 3) * bool(lines)
    )


def flow(
    pieces: Iterable[Piece], width: float = 1e9, gap: float = 0, level_below: bool = False
) -> Piece:
    """Pieces in rows no wider than `width`."""
    rows: list[list[Piece]] = []
    for piece in filter(lambda piece: piece.height, pieces):
        if not rows or _length([*rows[-1], piece], gap) > width:
            rows.append([])
        rows[-1].append(piece)
    parts, y = [], 0.0
    for row in rows:
        x, height = 0.0, max(piece.height for piece in row)
        for piece in row:
            top = y + (height - piece.height) * level_below
            parts.append(f'<g transform="translate({x:g} {top:g})">{piece.markup}</g>')
            x += piece.width + gap
        y += height + gap
    widest = max((_length(row, gap) for row in rows), default=0)
    return Piece("".join(parts), widest, max(0, y - gap))


def _length(row: Sequence[Piece], gap: float) -> float:
    return sum(piece.width + gap for piece in row) - gap
