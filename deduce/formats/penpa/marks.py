"""What ink looks like. Setters draw one thing in many ways, and all of those make one mark."""

import colorsys
import re
from collections.abc import Iterable, Iterator
from itertools import compress, pairwise
from typing import Any, NamedTuple

from deduce.core.board import Point, Polyline
from deduce.core.errors import quoted
from deduce.formats.penpa.wire import PATHS, SLASHED, STROKES, THERMOMETERS, LayerItem


class DrawnMark(NamedTuple):
    what: str  # a `Shape` of the board where there is one, and else words for a message
    at: tuple[Point, ...]
    text: str = ""  # or its heading, or its colour


# By shape: the symbols that stand for it, each with its styles.
SYMBOLS = {
    "white": ("circle_M circle_L circle_S circle_SS", (1, 8, 6)),
    "black": ("circle_M circle_L circle_S circle_SS", (2,)),
    "round-shade": ("circle_L circle_M", (3, 5, 9)),
    "square-shade": ("square_L square_M square_LL", (3, 5, 9)),
    "block": ("square_LL square_L", (2,)),
    "split": (SLASHED, (1, 3, 5)),
    "cross": ("ox_B ox_E ox_G", (4, 7)),
    "dot": ("ox_B ox_E ox_G", (8,)),
    "star": ("star", (2, 1, 3)),
    "lamp": ("sun_moon", (3,)),
}
_SHAPES = {
    (name, style): shape
    for shape, (names, styles) in SYMBOLS.items()
    for name in names.split()
    for style in styles
} | {(SLASHED, 2): "block", (SLASHED, 4): "block", ("star", 0): "cross"}
# Headings, in the order of a symbol's styles or flags, and of a number's arrows.
SIGNS, EXITS, NUMBER_ARROWS = "WNES", "ESWN", ("N", "W", "E", "S", "NW", "NE", "SW", "SE")
_EIGHT = ("W", "NW", "N", "NE", "E", "SE", "S", "SW")
_ARROWS = {"eight": _EIGHT, "cross": SIGNS, "fouredge": "ESWNWNES"}
_SINGLE_ARROWS = ("B", "N", "S", "Short", "tri")
PILLS = {1: (0, 1, 2), 2: (1, 0, 2), 3: (0, 1, 3), 4: (1, 0, 3)}  # by style: a step, and a length
GREY = "grey"
TINTS = {5: "blue", 7: "yellow", 6: "red", 11: "purple", 10: "orange", 9: "pink", 12: "brown"}
_FILLS = {**TINTS, 2: "green", 3: GREY, 8: GREY}
_LINE_COLOURS = {3: "green", 8: "red", 9: "blue", 5: GREY}
_BOLD, _CROSS = (2, 21), 98
_HUES = (
    (15, "red"),
    (45, "orange"),
    (70, "yellow"),
    (170, "green"),
    (255, "blue"),
    (335, "purple"),
)
_DISCS = {6: "white", 7: "black", 11: "red circle"}  # by a number's colour
_PLAIN_INK = (1, 4, 5, *_DISCS)
_PATH_NAMES = ("thermometer", "line", "sum arrow", "bare arrow", "band", "polygon")


def marks_of(inks: Iterable[LayerItem]) -> Iterator[DrawnMark]:
    """Ink whose value has no form that Penpa+ writes is a mark too, so that it is refused."""
    for ink in inks:
        try:
            yield from _marks(ink)
        except (ValueError, TypeError, LookupError, AttributeError):
            yield DrawnMark(f"damaged entry of {quoted(ink.layer)}", ink.at[:1])


def _marks(ink: LayerItem) -> Iterator[DrawnMark]:
    layer, at, value, colour = ink
    if layer in PATHS:
        name = _PATH_NAMES[PATHS.index(layer)]
        yield DrawnMark(
            name, at, (_hue(colour) or GREY) * (layer != THERMOMETERS and name == "line")
        )
    elif layer == "killercages":
        yield DrawnMark("cage", tuple(sorted(set(at))))
    elif layer in ("cage", "deletelineE"):
        one, other = sorted(at)
        yield DrawnMark("cage outline" if layer == "cage" else "erased line", (one, other))
    elif layer in STROKES and value != _CROSS:
        yield from _strokes(ink)
    elif at[1:]:
        raise ValueError(at)
    elif layer in STROKES:
        yield DrawnMark("cross", at)
    elif layer == "surface":
        for fill in value if isinstance(value, list) else [value]:
            name = _hue(colour) or ("" if fill in (1, 4) else _FILLS.get(fill, "coloured"))
            yield DrawnMark("shading" if name else "block", at, name)
    elif layer == "symbol":
        yield from _symbol(at[0], value[0], value[1], _hue(colour))
    else:
        yield from _number(at, *value[:3])


def _strokes(ink: LayerItem) -> Iterator[DrawnMark]:
    """Each stroke from one centre, or one vertex, to the next."""
    one, other = sorted(ink.at)
    down, right = other[0] - one[0], other[1] - one[1]
    colour = _hue(ink.colour) or _LINE_COLOURS.get(ink.value, "black")
    is_regular = not (down % 1 or right % 1) and (not down * right or down == abs(right))
    if not is_regular or ink.layer == "wall" or one[0] % 1 != one[1] % 1 or one[0] % 0.5:
        yield DrawnMark("free line", (one, other))
        return
    what = "stroke" if one[0] % 1 == 0 else "slant" if down and right else "side line"
    if what == "side line" and ink.value in _BOLD and colour == "black":
        what = "border"
    points = [one, *(at for at, _ in Polyline((one, other)).halfway_points())][::2]
    for ends in pairwise(points):
        yield DrawnMark(what, ends, colour * (what == "stroke"))


def _symbol(at: Point, style: Any, name: str, hue: str) -> Iterator[DrawnMark]:
    family, _, sort = name.partition("_")
    sort = sort.partition("_")[0]
    if isinstance(style, list) and not any(style):
        return
    if name == "cross":
        yield DrawnMark("track", (at,), "".join(compress(EXITS, style)))
    elif (name, style) == ("line", 5):
        yield DrawnMark("track", (at,), EXITS)
    elif name == "inequality" and style:
        yield DrawnMark("less", (at,), SIGNS[(style - 1) % 4])
    elif name == "sudokumore" and style in PILLS:
        down, right, length = PILLS[style]
        yield DrawnMark("pill", tuple((at[0] + down * n, at[1] + right * n) for n in range(length)))
    elif name.startswith("arrow_") and sort in _ARROWS:
        yield from (DrawnMark("pointer", (at,), way) for way in compress(_ARROWS[sort], style))
    elif name.startswith("arrow_") and sort in _SINGLE_ARROWS and style:
        yield DrawnMark("pointer", (at,), _EIGHT[style - 1])
    elif isinstance(style, int) and (name, style) in _SHAPES:
        yield DrawnMark(f"{hue} {family}" if hue else _SHAPES[name, style], (at,))
    else:
        yield DrawnMark(f"symbol {quoted(name)}", (at,))


def _number(
    at: tuple[Point, ...], written: Any, colour: int, size: str = "1"
) -> Iterator[DrawnMark]:
    what, text = "caption" if size == "8" else "text", str(written).strip()
    if size == "7":
        text = " ".join(compress("123456789", written))
        what = "candidates" if text[1:] else what
    elif size == "4":
        text = " ".join(text.replace(" ", ""))
    elif size == "2" and (found := re.search(r"_([0-7])\Z", text)):
        text = text[:-2].strip()
        yield DrawnMark("pointer", at, NUMBER_ARROWS[int(found[1])])
    if colour in _DISCS:
        yield DrawnMark(_DISCS[colour], at)
    if text:
        yield DrawnMark(what, at, text)
        if colour not in _PLAIN_INK and what != "caption":
            yield DrawnMark("coloured text", at, quoted(colour))


def _hue(colour: str) -> str:
    """The name of a custom colour; none for white, grey or black."""
    if found := re.fullmatch("#" + "([0-9a-f]{2})" * 3 + ".*", colour.lower()):
        parts = [int(part, 16) for part in found.groups()]
    elif not (parts := [min(int(part), 255) for part in re.findall(r"\d{1,3}", colour)[:3]]):
        return ""
    if max(parts) - min(parts) < 24:
        return ""
    hue = 360 * colorsys.rgb_to_hsv(*parts)[0]
    return next((name for end, name in _HUES if hue < end), "red")
