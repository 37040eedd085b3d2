"""The marks of a figure in SVG. Each role has a shape of its own as well as a colour."""

from itertools import product
from math import copysign, dist

from deduce.render.ink import EDGE_KINDS, Ink
from deduce.render.scene import Feature
from deduce.render.svg_board import MARKS, TOP, WASH, WORK, box_of, outline
from deduce.render.svg_inks import Layered, Pen, badge
from deduce.render.svg_shapes import CELL, HALF, XY, barbs, circle, moved, path, through, unit

_BETWEEN = (*EDGE_KINDS, "point")


def drawn(pen: Pen, feature: Feature) -> Layered:
    """The part of a feature that lies on the pen's board; all of its inks must."""
    role, inks, to, _, label, _ = feature
    if role not in ("plain", "strong", "weak", "cause", "route", "door", "wall", "move", "note"):
        edges = (ink for ink in inks if ink.kind in ("line", "edge"))
        yield WASH, path("".join(map(pen.segment, edges)), "halo")
    match role:
        case "plain":
            yield WORK, pen.written(inks[0])
        case "cited":
            yield WASH, path(outline([square for ink in inks for square in ink.squares]), "cited")
        case "group" | "area" | "end":
            yield from _gathering(pen, feature)
        case "strong" | "weak" | "cause":
            yield from _link(pen, feature) if inks and to else ()
        case "route":
            yield from _route(pen, inks)
        case "door" | "wall":
            for ink in inks:
                yield from _door(pen, ink) if role == "door" else _wall(pen, ink)
        case "move":
            on_line = inks[0].kind == "line" and not inks[0].label
            yield TOP, badge(pen.point(inks[0]) if on_line else pen.corner(inks[0]), label)
        case "note":
            yield from ((TOP, badge(_note_point(pen, ink), label, "tab")) for ink in inks if label)
        case _:
            yield from ((WASH, beams) for beams in map(pen.beams, inks) if beams)
            values = [ink for ink in inks if ink.kind == "value"] if inks[1:] else []
            yield from pen.filled(values, role)
            for ink in inks:
                yield from pen.marked(ink, role) if ink not in values else ()
    if label and inks and role not in ("move", "note"):
        yield TOP, badge(pen.corner(min(inks, key=lambda ink: ink.squares), left=True), label)


def _gathering(pen: Pen, feature: Feature) -> Layered:
    """Cells that touch share one outline."""
    cells = {s for ink in feature.inks if ink.kind == "cell" for s in ink.squares}
    houses = [ink.squares for ink in feature.inks if ink.kind == "house"]
    # Outlines of different hues lie one inside another, so that a shared cell shows both.
    inset = 2 + 1.5 * (feature.hue % 3)
    for squares in houses:
        for layer, markup in pen.outlined(squares, inset):
            yield layer, f'<g class="house">{markup}</g>'
    if cells:
        yield from pen.outlined(tuple(cells), inset)
    for ink in feature.inks:
        if ink.kind not in ("cell", "house"):
            yield from _member(pen, ink, feature.hue)


def _member(pen: Pen, ink: Ink, hue: int) -> Layered:
    """A fact in a figure may or may not hold, so only a candidate is written as it stands."""
    for layer, markup in pen.marked(ink, "group", hue):
        yield layer, markup if pen.is_small(ink) else f'<g class="maybe">{markup}</g>'


def _link(pen: Pen, feature: Feature) -> Layered:
    """It joins the nearest ends, and keeps clear of the digits in between."""
    one, other = min(product(feature.inks, feature.to), key=lambda it: dist(*map(pen.point, it)))
    for side in (feature.inks, feature.to):
        if side[1:]:
            yield WASH, path(through(*sorted(map(pen.point, side))), "bond")
    start, end = pen.point(one), pen.point(other)
    if dist(start, end) < HALF and feature.role == "cause":
        return
    bends = _bends(start, end, one.is_note)
    start = moved(start, unit(start, bends[0]), pen.radius)
    end = moved(end, unit(end, bends[-1]), pen.radius + 0.5)
    spots = [through(point)[1:] for point in (start, *bends, end)]
    curve = ("M{}Q{} {}L{}Q{} {}" if bends[1:] else "M{}Q{} {}").format(*spots)
    if feature.role == "cause":
        head = path(barbs(end, unit(bends[-1], end), 6, 2.6) + "z", "head")
        yield MARKS, path(curve, "link dashed" if other.denied else "link") + head
    else:
        yield MARKS, path(curve, "link")


def _bends(start: XY, end: XY, between_notes: bool) -> list[XY]:
    """A long link in a row or a column runs beside the cells' border. Any other is a bow."""
    length, way = dist(start, end), unit(start, end)
    if between_notes and length > 1.5 * CELL and 0 in way:
        axis = way.index(0)
        off_centre = start[axis] % CELL - HALF
        aside = copysign(HALF - 4, off_centre or -1) - off_centre
        near, far = (moved(point, (1 - axis, axis), aside) for point in (start, end))
        return [
            *(moved(near, way, it) for it in (9, 22)),
            *(moved(far, way, it) for it in (-22, -9)),
        ]
    bow = 17 if length < HALF else min(12, length / 5) * between_notes
    return [moved(moved(start, way, length / 2), (way[1], -way[0]), bow)]


def _route(pen: Pen, inks: tuple[Ink, ...]) -> Layered:
    points = [pen.point(ink) for ink in inks]
    yield WASH, path(through(*points, points[-1]), "band")
    yield MARKS, path(through(*points), "trail")
    if points[0] != points[-1]:
        way = unit(points[-2], points[-1])
        head = path(barbs(moved(points[-1], way, 3), way, 9, 4.5) + "z", "head")
        yield MARKS, circle(*points[0], 3, "dot") + head


def _door(pen: Pen, ink: Ink) -> Layered:
    (x, y), far = pen.point(ink), 8 if ink.kind in _BETWEEN else HALF - 2
    diamond = through((x - far, y), (x, y - far), (x + far, y), (x, y + far)) + "z"
    yield WASH, path(diamond, "wash")
    yield TOP, path(diamond, "frame")


def _wall(pen: Pen, ink: Ink) -> Layered:
    if ink.kind in _BETWEEN:
        dx, dy = unit(*map(pen.printed.xy, ink.squares))
        ends = (moved(pen.point(ink), (dy, -dx), far) for far in (3 - HALF, HALF - 3))
        yield MARKS, path(through(*ends), "bar")
        return
    for square in ink.squares:
        x, y, _, _ = box_of([square]).grown(-3)
        side = CELL - 6
        ends = ((min(far, side), max(0, far - side)) for far in range(7, 2 * side, 9))
        hatch = "".join(through((x + a, y + b), (x + b, y + a)) for a, b in ends)
        # The pale stroke beneath shows on a shaded cell.
        yield (
            MARKS,
            path(hatch, "hatch under")
            + path(hatch, "hatch")
            + box_of([square]).rect("frame", 3, 2),
        )


def _note_point(pen: Pen, ink: Ink) -> XY:
    if ink.kind == "house" and ink.label:
        r, c = ink.squares[0]
        return pen.printed.xy((r, -0.5) if ink.label == "row" else (-0.5, c))
    if ink.kind in _BETWEEN:
        return pen.point(ink)
    box = box_of(ink.squares[:1] if ink.kind == "house" else ink.squares)
    return box.x + box.width - 9, box.y + box.height - 9
