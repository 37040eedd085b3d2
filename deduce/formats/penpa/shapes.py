"""Finds the clues that are each several cells: cages, areas, lines and quadruples."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from deduce.clues.corners import CornerDigits
from deduce.clues.shapes import Areas, Lines, Squares
from deduce.clues.totals import Arrows, Cages, SummedDiagonals
from deduce.clues.twins import Twins, twin_groups
from deduce.codecs.grids import groups
from deduce.core.board import Point, between
from deduce.core.geometry import COMPASS, DIRECTIONS, Square, square_name, step
from deduce.core.puzzle import Json
from deduce.formats.penpa.drawing import Drawing
from deduce.formats.penpa.inking import side_of
from deduce.formats.penpa.kinds import Finder, corner_texts, number_in, printed
from deduce.formats.penpa.marks import DrawnMark
from deduce.genres.base import Grid
from deduce.genres.persistence import HIGHLIGHT


def _squares(points: Iterable[Point], drawing: Drawing) -> Squares:
    """The points as squares, or none unless all are the centres of the grid's cells."""
    points = [*points]
    if all(point in drawing and point[0] % 1 == point[1] % 1 == 0 for point in points):
        return tuple((int(r), int(c)) for r, c in points)
    return ()


def _pieces(squares: Sequence[Square], joins: Iterable[tuple[Square, Square]]) -> list[Squares]:
    numbers = {square: number for number, square in enumerate(squares)}
    pairs = ((numbers[one], numbers[other]) for one, other in joins if other in numbers)
    pieces: dict[int, list[Square]] = {}
    for square, piece in zip(squares, groups(len(squares), pairs), strict=True):
        pieces.setdefault(piece, []).append(square)
    return [tuple(piece) for piece in pieces.values()]


def _cages(kind: Cages, drawing: Drawing, grid: Grid) -> Json:
    """What the solver sees is the outlines. The lists of cells serve where there are none."""
    lists = {_squares(mark.at, drawing): mark for mark in drawing.of("cage")}
    drawing.take(mark for cage, mark in lists.items() if cage)
    cages = [*_outlined(drawing, grid)] if drawing.of("cage outline") else filter(None, lists)
    clues = {}
    for cage in sorted(cages):
        total = number_in([it for at in cage for it in corner_texts(drawing, at)], drawing)
        clues[cage] = True if total is None else total
    return kind.write(clues, grid)


def _outlined(drawing: Drawing, grid: Grid) -> Iterator[Squares]:
    """The pieces that the outlines cut the grid into, if they are outlined all round."""

    def is_walled(square: Square, way: int) -> bool:
        return DrawnMark("cage outline", side_of(square, way, 0.25)) in drawing.all

    joins = (
        (square, step(square, way))
        for square in grid.squares
        for way in DIRECTIONS
        if not (is_walled(square, way) or is_walled(step(square, way), way ^ 2))
    )
    caged: set[Square] = set()
    for piece in _pieces(grid.squares, joins):
        inside = set(piece)
        if all(
            is_walled(at, way) != (step(at, way) in inside) for at in piece for way in DIRECTIONS
        ):
            caged |= inside
            yield piece
    outlines = drawing.of("cage outline")
    drawing.take(it for it in outlines if caged >= {(round(r), round(c)) for r, c in it.at})


def _areas(kind: Areas, drawing: Drawing, grid: Grid) -> Json:
    """Touching cells of one colour. Shading that could as well be divided otherwise is left."""
    colours: dict[str, list[Square]] = {}
    for mark in drawing.of("shading"):
        colours.setdefault(mark.text, []).extend(_squares(mark.at, drawing))
    areas: dict[Squares, str] = {}
    for colour, squares in colours.items():
        joins = ((square, step(square, way)) for square in squares for way in DIRECTIONS)
        pieces = _pieces(sorted(squares), joins)
        if not (isinstance(kind, Twins) or kind is HIGHLIGHT):
            wholes = [tuple(sorted(squares))] if len(squares) == grid.rows else pieces
            pieces = [piece for piece in wholes if len(piece) == grid.rows]
        areas |= dict.fromkeys(pieces, colour)
    if isinstance(kind, Twins):
        alike = twin_groups([(None, area) for area in areas])
        areas = {(*it,): areas[*it,] for twins in alike if twins[1:] for _, it in twins}
    drawing.take(
        DrawnMark("shading", (at,), colour) for area, colour in areas.items() for at in area
    )
    return kind.write(dict.fromkeys(sorted(areas), True), grid)


def sample(kind: Lines, grid: Grid) -> DrawnMark | None:
    """How one of a kind's lines is drawn."""
    return next(iter(printed(kind, {((0, 0), (0, 1)): True}, grid)), None)


def _lines(kind: Lines, drawing: Drawing, grid: Grid) -> Json:
    """Colours tell kinds of line apart. A puzzle with one kind may have it in any one colour."""
    looks = [sample(other, grid) for other in grid.kinds if isinstance(other, Lines)]
    paths = {mark: [mark] for mark in drawing.of("line", "thermometer")} | dict(_joined(drawing))
    is_free = [look and look.what for look in looks].count("line") == 1
    is_free &= len({path.text for path in paths if path.what == "line"}) == 1
    clues = {}
    for path, parts in paths.items():
        line = _squares(path.at, drawing)
        if not (line and (marks := printed(kind, {line: True}, grid))):
            continue
        own, *ends = marks
        is_alike = own.what == path.what and (own.text == path.text or is_free)
        if is_alike and all(end in drawing.all for end in ends):
            clues[line] = True
            drawing.take([*parts, *ends])
    return kind.write(clues, grid)


def _joined(drawing: Drawing) -> Iterator[tuple[DrawnMark, list[DrawnMark]]]:
    """Strokes of one colour as lines, which end at circles. Those that fork are not read."""
    strokes = dict.fromkeys(drawing.of("stroke"))
    meeting: dict[tuple[Point, str], list[DrawnMark]] = {}
    for stroke in strokes:
        for at in stroke.at:
            meeting.setdefault((at, stroke.text), []).append(stroke)

    def is_end(at: Point, colour: str) -> bool:
        return len(meeting[at, colour]) == 1 or DrawnMark("white", (at,)) in drawing.all

    for start, colour in sorted(meeting, key=lambda it: (not is_end(*it), it)):
        for first in meeting[start, colour]:
            points, parts, onward = [start], [], [first]
            while onward := [stroke for stroke in onward if stroke in strokes][:1]:
                del strokes[onward[0]]
                parts += onward
                points.append(at := onward[0].at[onward[0].at[0] == points[-1]])
                onward = [] if is_end(at, colour) else meeting[at, colour]
            if parts and all(is_end(at, colour) or not meeting[at, colour][2:] for at in points):
                yield DrawnMark("line", tuple(points), colour), parts


def _arrows(kind: Arrows, drawing: Drawing, grid: Grid) -> Json:
    circles = {at: mark for mark in drawing.of("white", "pill") for at in mark.at}
    clues = {}
    for mark in drawing.of("sum arrow", "bare arrow"):
        own = circles.get(mark.at[0])
        circle = own.at if own else mark.at[:1] * (mark.what == "sum arrow")
        if circle and mark.at[1:] and (squares := _squares((*circle, *mark.at[1:]), drawing)):
            clues[squares] = len(circle)
            drawing.take([mark, own or mark])
    return kind.write(clues, grid)


def _diagonals(kind: SummedDiagonals, drawing: Drawing, grid: Grid) -> Json:
    """A sum with a slanting arrow, anywhere in the margin that is in line with its diagonal."""
    clues = {}
    for mark in drawing.of("pointer"):
        (r, c), heading = mark.at[0], mark.text
        if len(heading) < 2 or r % 1 or c % 1 or (r, c) in drawing:
            continue
        down, right = step(step((0, 0), COMPASS.index(heading[0])), COMPASS.index(heading[1]))
        ahead = ((r + down * far, c + right * far) for far in range(2 * max(grid.size)))
        line = _squares([at for at in ahead if at in drawing], drawing)
        texts = drawing.at((r, c), "text") if line and line not in clues else []
        if (total := number_in(texts, drawing)) is not None:
            clues[line] = total
            drawing.take([mark])
    return kind.write(clues, grid)


def _corners(kind: CornerDigits, drawing: Drawing, grid: Grid) -> Json:
    items: list[Any] = []
    for block in kind.places(grid):
        circle = drawing.at(vertex := between(*block), "white")
        texts = drawing.at(vertex, "text") or (corner_texts(drawing, vertex) if circle else [])
        if texts:
            digits = " ".join(mark.text for mark in texts)
            digits = " ".join(digits.replace(" ", "")) if grid.rows < 10 else digits
            items.append({"cells": [*map(square_name, block)], "digits": digits})
            drawing.take(texts + circle)
    return {kind.fields[0]: items}


FINDERS: Sequence[tuple[type, Finder]] = (
    (Cages, _cages),
    (Areas, _areas),
    (Arrows, _arrows),
    (Lines, _lines),
    (SummedDiagonals, _diagonals),
    (CornerDigits, _corners),
)
