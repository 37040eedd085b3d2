"""The elements that pictures are made of, and the symbols that stand on boards, in SVG."""

from html import escape
from math import cos, hypot, pi, sin
from typing import NamedTuple

from deduce.core.board import Symbol

CELL = 40
HALF = CELL // 2
XY = tuple[float, float]
# Where two, three or four words stand when they share a square.
_SHARED = (
    ((-7, -7), (7, 7)),
    ((-10, -7), (10, -7), (0, 9)),
    ((0, -11), (-11, 0), (11, 0), (0, 11)),
)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> XY:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def rect(self, style: str, inset: float = 0, radius: float = 0) -> str:
        x, y, width, height = self.grown(-inset)
        size = f'width="{width:g}" height="{height:g}"' + f' rx="{radius:g}"' * bool(radius)
        return f'<rect class="{style}" x="{x:g}" y="{y:g}" {size}/>'


def box_around(centre: XY, size: float) -> Box:
    return Box(*centre, 0, 0).grown(size / 2)


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text class="{style}" x="{x:g}" y="{y:g}">{escape(words)}</text>' if words else ""


def circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle class="{style}" cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'


def path(moves: str, style: str) -> str:
    return f'<path class="{style}" d="{moves}"/>' if moves else ""


def through(*points: XY) -> str:
    """The moves of a path that joins some points."""
    return "M" + "L".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)


def cross(x: float, y: float, arm: float, style: str) -> str:
    side = f"{2 * arm:g}"
    return path(f"M{x - arm:g} {y - arm:g}l{side} {side}m0-{side}l-{side} {side}", style)


def unit(one: XY, other: XY) -> XY:
    length = hypot(other[0] - one[0], other[1] - one[1]) or 1
    return (other[0] - one[0]) / length, (other[1] - one[1]) / length


def unit_of(heading: str) -> XY:
    return unit((0, 0), (("E" in heading) - ("W" in heading), ("S" in heading) - ("N" in heading)))


def moved(point: XY, way: XY, distance: float) -> XY:
    return point[0] + way[0] * distance, point[1] + way[1] * distance


def barbs(tip: XY, way: XY, length: float, spread: float) -> str:
    """The moves of an arrow's head."""
    base, across = moved(tip, way, -length), (-way[1], way[0])
    return through(moved(base, across, spread), tip, moved(base, across, -spread))


def symbol(shown: Symbol, box: Box, style: str) -> str:
    """`style` says where it stands: `given` or `value` in a cell, `clue` outside, else `sign`."""
    (x, y), way = box.centre, unit_of(shown.heading)
    match shown.shape:
        case "text":
            return _words(shown, (x, y), style)
        case "block":
            filled = box.rect(f"block {style}", 0.5 if style == "given" else 2)
            return filled + text(x, y, shown.text, "inverse")
        case "split":
            below, _, right = shown.text.partition("\\")
            cut = path(through((x - HALF, y - HALF), (x + HALF, y + HALF)), "cut")
            sums = (
                text(x - 9, y + 10, below, "inverse half"),
                text(x + 9, y - 9, right, "inverse half"),
            )
            return box.rect("block given", 0.5) + cut + "".join(sums)
        case "cross":
            return cross(x, y, 8, f"cross {style}")
        case "dot":
            return circle(x, y, 4, f"dot {style}")
        case "star":
            rays = ((sin(n * pi / 5), -cos(n * pi / 5)) for n in range(10))
            tips = (moved((x, y + 1), ray, 6 if n % 2 else 14) for n, ray in enumerate(rays))
            return path(through(*tips) + "z", f"star {style}")
        case "lamp":
            return circle(x, y, 11, f"lamp {style}")
        case "track":
            arms = (through((x, y), moved((x, y), unit_of(w), box.width / 2)) for w in shown.text)
            return path("".join(arms), f"track {style}")
        case "less":
            moves = barbs(moved((x, y), way, 3.5), way, 7, 5.5)
            return path(moves, "less under") + path(moves, "less")
        case "candidates":
            return _candidates(shown.text.split(), (x, y))
        case "round-shade":
            return circle(x, y, 15, "shade")
        case "square-shade":
            return box.rect("shade", 5)
        case "key-line":
            return path(barbs(moved((x, y), way, 6), way, 12, 7) + "z", "key")
        case "key-square":
            return circle(x, y, 16, "spot")
        case "white" if style == "sign" and " " in shown.text:
            return circle(x, y, 12, "white") + _listed(shown.text.split(), (x, y))
    radius = 13 if style == "given" else 10 if style == "value" or shown.text else 4.2
    inside = _words(shown, (x, y), f"on-{shown.shape}", scale=0.45 if style == "sign" else 0.7)
    return circle(x, y, radius, shown.shape) + inside


def _candidates(digits: list[str], centre: XY) -> str:
    """In the middle of the cell, a few to a line. The solver's own notes take their place."""
    across = 2 if len(digits) == 4 else 3
    across, style = (4, "printed small") if len(digits[-1]) > 1 else (across, "printed")
    lines = [" ".join(digits[at : at + across]) for at in range(0, len(digits), across)]
    pitch = 9 if across == 4 else 12
    top = centre[1] - pitch * (len(lines) - 1) / 2
    return "".join(text(centre[0], top + pitch * n, line, style) for n, line in enumerate(lines))


def _listed(digits: list[str], centre: XY) -> str:
    """A circle's digits, two to a line."""
    lines = [digits[at : at + 2] for at in range(0, len(digits), 2)]
    joint, style = (" ", "half") if len(digits[-1]) > 1 else ("" if digits[2:] else " ", "listed")
    top = centre[1] - 4.7 * (len(lines) - 1)
    return "".join(
        text(centre[0], top + 9.4 * n, joint.join(line), f"on-white {style}")
        for n, line in enumerate(lines)
    )


def _words(shown: Symbol, centre: XY, style: str, scale: float = 1) -> str:
    (x, y), words = centre, shown.text.split()
    if 1 < len(words) <= 4:
        places = zip(words, _SHARED[len(words) - 2], strict=True)
        return "".join(
            text(x + dx * scale, y + dy * scale, word, f"{style} half") for word, (dx, dy) in places
        )
    if not shown.heading:
        return text(x, y, shown.text, f"{style} long" if len(shown.text) > 2 else style)
    way = unit_of(shown.heading)
    if all(way):  # It points along a diagonal, from the words' corner.
        tail, tip = moved(centre, way, 13), moved(centre, way, 22)
    else:
        beside = (0, -13) if way[0] else (13, 0)
        tail, tip = (moved((x + beside[0], y + beside[1]), way, far) for far in (-10, 10))
        x, y = x - beside[0] / 4, y - beside[1] / 4
    arrow = path(through(tail, tip) + barbs(tip, way, 4.5, 3), "pointer")
    return text(x, y, shown.text, style) + arrow
