"""Between a Penpa+ link and the ink on its page. Nothing here knows what the ink means."""

import base64
import html
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

from deduce.core.board import Point
from deduce.core.errors import MAX_CELLS, MAX_PUZZLE_BYTES, InputError, quoted
from deduce.core.geometry import Size, Square
from deduce.core.puzzle import Json
from deduce.formats import strict_json
from deduce.formats.source import too_large

# Penpa+ names some of its tools after genres.
THERMOMETERS, SLASHED, LAMPS, LOOP_AND_SHADING = "thermo", "kakuro", "akari", "yajilin"
_SQUARE_GRIDS = ("square", "sudoku", "kakuro")

PATHS = (THERMOMETERS, "nobulbthermo", "arrows", "direction", "squareframe", "polygon")
STROKES = ("line", "freeline", "lineE", "freelineE", "wall")
_LISTS = (*PATHS, "killercages")
_TABLES = ("surface", "number", "numberS", "symbol", "cage", "deletelineE", *STROKES)
_HISTORY = ("command_redo", "command_undo", "command_replay")
_WORDS = (
    "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol Pspecial "
    "Bboard Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo "
    "3arrows Ddirection 0squareframe 5polygon 4deletelineE 6killercages 7nobulbthermo ___a"
)
_SHORT = {f"z{it[0]}": f'"{it[1:]}"' for it in _WORDS.split()} | {"zO": "null", "zZ": "z"}
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}
_ESCAPED = {plain: escape for escape, plain in _ESCAPES.items()}
# By symbol: the letter that an answer gives it, and the setting that has it checked.
_CHECKED = {"circle_M": ("A", "circle"), "star": ("E", "star"), "sun_moon": ("H", LAMPS)}
# The points of a cell, from its centre. Each group is numbered through all the cells in turn.
_POINTS: Sequence[Sequence[Point]] = (
    *([offset] for offset in ((0, 0), (0.5, 0.5), (0.5, 0), (0, 0.5))),
    ((-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25)),
    ((-0.25, 0), (0, 0.25), (0, -0.25), (0.25, 0)),
)
_HIDDEN = 2  # rows and columns beyond each side of the page, which are numbered too
_PIXELS = 38
_DAMAGED = "the Penpa+ link is truncated or damaged; copy all of it"


class LayerItem(NamedTuple):
    """One entry of a layer."""

    layer: str
    at: tuple[Point, ...]
    value: Any = None
    colour: str = ""  # a custom one, as CSS has it


@dataclass
class Page:
    size: Size  # with the margins
    cells: list[Square]  # those that are played in
    puzzle: list[LayerItem]
    work: list[LayerItem]  # the solver's
    answer: list[LayerItem]
    title: str = ""
    author: str = ""
    rules: str = ""
    tags: Sequence[str] = ()
    dotted: bool = False  # its corners are dots, as for a loop along the sides
    turns: int = 0  # it is shown turned clockwise by so many quarters, and then mirrored
    mirrors: tuple[int, int] = (1, 1)  # -1 swaps top and bottom, or left and right
    tool: tuple[str, list[Any]] = field(default_factory=lambda: ("surface", ["", 1]))


class _Numbering:
    def __init__(self, size: Size) -> None:
        self._width = size[1] + 2 * _HIDDEN
        self._count = self._width * (size[0] + 2 * _HIDDEN)
        self._firsts = [*accumulate((self._count * len(it) for it in _POINTS), initial=0)]

    def point(self, key: object) -> Point:
        """A key that ends in E is a second entry at its point."""
        index = int(str(key).removesuffix("E"))
        for (first, last), offsets in zip(pairwise(self._firsts), _POINTS, strict=True):
            if first <= index < last:
                cell, which = divmod(index - first, len(offsets))
                (r, c), (down, right) = divmod(cell, self._width), offsets[which]
                return r - _HIDDEN + down, c - _HIDDEN + right
        raise ValueError(key)

    def index(self, point: Point) -> int:
        for first, offsets in zip(self._firsts, _POINTS, strict=False):
            for which, (down, right) in enumerate(offsets):
                r, c = point[0] - down + _HIDDEN, point[1] - right + _HIDDEN
                if r % 1 == c % 1 == 0:
                    return first + int(r * self._width + c) * len(offsets) + which
        return self.index((round(2 * point[0]) / 2, round(2 * point[1]) / 2))

    def key(self, points: Iterable[Point]) -> str:
        return ",".join(map(str, sorted(map(self.index, points))))


def unpack(link: str) -> Page:
    found = re.findall(r"[#?&](?:amp;)?([pa])=((?:[\w+/]| (?=[\w+/ ]{8}))*)", unquote(link), re.A)
    parts = dict(reversed(found))
    if not parts.get("p"):
        raise InputError("this Penpa+ address holds no puzzle; copy the link from its Share window")
    text = re.sub("z.", lambda it: _SHORT.get(it[0], it[0]), _inflated(parts["p"]))
    try:
        return _page(text.split("\n"), _inflated(parts["a"]) if parts.get("a") else "[]")
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError):
        raise InputError(_DAMAGED) from None


def _inflated(data: str) -> str:
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    # A mail program turns + into a space, and then nothing tells the link from words after it.
    data = data.replace(" ", "+")
    try:
        packed = base64.b64decode(data + "A" * (-len(data) % 4))
        content = stream.decompress(packed, MAX_PUZZLE_BYTES + 1)
        if len(content) <= MAX_PUZZLE_BYTES and stream.eof:
            return content.decode()
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if len(content) > MAX_PUZZLE_BYTES:
        raise too_large().at("the Penpa+ link, once decompressed")
    raise InputError(_DAMAGED)


def _page(lines: list[str], answer: str) -> Page:
    def line(number: int, default: Any = None) -> Any:
        text = lines[number] if number < len(lines) else ""
        return strict_json.loads(text) if text not in ("", "x") else default

    head = lines[0].split(",") + [""] * 22
    if head[0].isdigit():
        raise InputError("this link is from the first Penpa; open it, and share it again")
    if head[0] not in _SQUARE_GRIDS:
        raise InputError(f"the grid type is {quoted(head[0])}, and deduce reads only square cells")
    size = int(head[2]), int(head[1])
    if min(size) < 1 or size[0] * size[1] > 4 * MAX_CELLS:
        raise InputError(f"the page is {size[0]}x{size[1]}; the limit is {MAX_CELLS:,} cells")
    if head[21] and strict_json.loads(_inflated(head[21].rstrip("="))).get("url"):
        raise InputError("part of this puzzle is a background image, and pictures are not read")
    points = _Numbering(size)
    cells = [points.point(index) for index in accumulate(filter(None, line(5)))]
    if any(r % 1 or c % 1 for r, c in cells) or int(head[4]) % 90:
        raise InputError(_DAMAGED)
    tools = strict_json.loads(lines[2].partition("~")[0])
    return Page(
        size,
        [(int(r), int(c)) for r, c in cells],
        [*_inks(line(3), line(14, {}) if line(13) in (1, "true") else {}, points)],
        [*_inks(line(4, {}), {}, points)],
        [*_answer(strict_json.loads(answer), head[20] == "true", points)],
        title=_plain(head[15].removeprefix("Title:")),
        author=_plain(head[16].removeprefix("Author:")),
        rules=_plain(head[18]),
        tags=[str(tag) for tag in line(17, [])],
        dotted=(tools["grid"] if isinstance(tools, dict) else tools)[1] == "1",
        turns=int(head[4]) // 90 % 4,
        mirrors=(-1 if head[6] == "-1" else 1, -1 if head[5] == "-1" else 1),
    )


def _plain(text: str) -> str:
    """Penpa+ shows its texts as HTML."""
    text = re.sub("%2[C-F]", lambda it: _ESCAPES[it[0]], text)
    text = re.sub(r"</?[a-z][^<>]*>", "", re.sub(r"<br ?/?>", "\n", text))
    return html.unescape(re.sub(r"&#\d{9,}", "", text)).strip()


def _inks(layers: Json, colours: Json, points: _Numbering) -> Iterator[LayerItem]:
    for layer, entries in layers.items():
        if not entries or layer in _HISTORY:
            continue
        if layer not in (*_LISTS, *_TABLES):
            raise InputError(f"the link draws in a layer that deduce lacks: {quoted(layer)}")
        own = colours.get(layer) or {}
        if layer in _LISTS:
            own = dict(enumerate(own)) if isinstance(own, list) else {}
            for number, path in enumerate(entries):
                if path:
                    yield LayerItem(
                        layer, (*map(points.point, path),), None, str(own.get(number) or "")
                    )
        else:
            for key, value in entries.items():
                if value:
                    at = (*map(points.point, key.split(",")),)
                    yield LayerItem(layer, at, value, str(own.get(key) or ""))


def _answer(lists: list[list[Any]], alternatives: bool, points: _Numbering) -> Iterator[LayerItem]:
    """With alternatives a list may be of any sort, so the entries' own forms tell them apart."""
    symbols = {letter: name for name, (letter, _) in _CHECKED.items()}
    for number, entries in enumerate(lists):
        for entry in entries if alternatives or number != 3 else ():
            key, *rest = str(entry).split(",")
            at = points.point(key)
            if not rest:
                yield LayerItem("surface", (at,), 1)
            elif rest[1:]:
                yield LayerItem("lineE" if at[0] % 1 else "line", (at, points.point(rest[0])), 3)
            elif number == 5 and not alternatives:
                yield LayerItem(
                    "symbol", (at,), [int(rest[0][:1]), symbols.get(rest[0][1:], ""), 2]
                )
            elif number or alternatives:
                yield LayerItem("number", (at,), [rest[0], 2, "1"])


def pack(page: Page) -> str:
    """A link to solve. With work it is a copy of a solve under way, whose lines differ a little."""
    points, (rows, cols) = _Numbering(page.size), page.size
    centre = points.index(((rows - 1) / 2, (cols - 1) / 2))
    canvas = (cols + 1) * _PIXELS, (rows + 1) * _PIXELS
    head = [_SQUARE_GRIDS[0], cols, rows, _PIXELS, 0, 1, 1, *canvas, centre, centre, 0, 0, 0, 0]
    title, author = (_escaped(" ".join(text.split())) for text in (page.title, page.author))
    rules = re.sub("[\n&=]", lambda it: _ESCAPED[it[0]], _escaped(page.rules))
    head += [f"Title: {title}", f"Author: {author}", "", rules, "OFF", "false"]
    played = [[cell[axis] for cell in page.cells] for axis in (0, 1)]
    margins = [min(played[0]), rows - 1 - max(played[0]), min(played[1]), cols - 1 - max(played[1])]
    indexes = sorted(map(points.index, page.cells))
    lined = any(ink.layer == "line" for ink in page.answer)
    grid = ["3", "1", "2"] if page.dotted else ["2" if lined else "1", "2", "1"]
    (layers, colours), (work, work_colours) = (
        _layers(it, points) for it in (page.puzzle, page.work)
    )
    answer, checks = _answer_lists(page.answer, points)
    tool, setting = page.tool
    lines = [
        ",".join(map(str, head)),
        _json(margins),
        _json({"grid": grid, "pu_a": {"edit_mode": tool, tool: setting}})
        if page.work
        else "~".join(map(_json, (grid, tool, setting))),
        _json(layers),
        _json(work) if page.work else "",
        _json([after - before for before, after in pairwise([0, *indexes])]),
        "[]",
        *(("0:00:00:00:0", _json(checks)) if page.work else (_json(checks), '"x"')),
        *('"x"', "[3,0,6]", "", '"x"'),
        _json(int(any(ink.colour for ink in page.puzzle))),
        _json(colours),
        _json(work_colours) if page.work else "x",
        "{}",
        _json(page.tags),
        "",
    ]
    query = f"m={'edit' if page.work else 'solve'}&p="
    query += _deflated("\n".join(lines).replace("z", "zZ")) + "&l=solvedup" * bool(page.work)
    query += f"&a={_deflated(_json(answer))}" if page.answer else ""
    return f"https://swaroopg92.github.io/penpa-edit/#{query}"


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("%", "&#37;").replace(",", _ESCAPED[","])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _deflated(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, -zlib.MAX_WBITS)).decode()


def _blank() -> Json:
    layers: Json = {name: {"__a": []} for name in _HISTORY}
    return layers | {name: [] if name in _LISTS else {} for name in (*_TABLES, *_LISTS)}


def _layers(inks: Iterable[LayerItem], points: _Numbering) -> tuple[Json, Json]:
    """Penpa+ needs every layer, and a second set of them for custom colours."""
    layers, colours = _blank(), _blank()
    for layer, at, value, colour in inks:
        if layer in _LISTS:
            layers[layer].append([*map(points.index, at)])
            colours[layer].append(colour or None)
            continue
        key = points.key(at)
        if layer in ("number", "symbol") and layers[layer].get(key, value) != value:
            key += "E"
            if layers[layer].get(key, value) != value:
                raise InputError("Penpa+ has no room for three marks in one place; use --to text")
        layers[layer].setdefault(key, value)
    return layers, colours


def _answer_lists(inks: Iterable[LayerItem], points: _Numbering) -> tuple[list[list[str]], Json]:
    """Penpa+ makes these from the solver's work, and compares the two as text."""
    lists: list[list[str]] = [[] for _ in range(6)]
    checks = {}
    for layer, at, value, _ in inks:
        if layer == "symbol":
            letter, check = _CHECKED[value[1]]
            number, rest = 5, f",{1 if value[1] == 'star' else value[0]}{letter}"
        elif layer == "number":
            number, rest, check = 4, f",{value[0]}", layer
        else:
            number = ("surface", "line", "lineE").index(layer)
            rest, check = ",1" * bool(number), ("surface", "loopline", "loopedge")[number]
        lists[number].append(points.key(at) + rest)
        checks[f"sol_{check}"] = True
    return [sorted({*entries}) for entries in lists], checks
