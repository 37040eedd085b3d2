"""Patterns drawn as small pictures, and found under every rotation and reflection.

Cells and the edges between them alternate, across and down.

    B W    a pearl              - |    a line
    b w    the pearl settled    x      a crossed edge, or the border
    .      not a black pearl    o      the edge that the pattern crosses off

A picture's sentence names its cells by number, in reading order. It may say `{right}` for the way
from the settled pearl to the `o`, and `{along}` for that axis.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import Fact
from deduce.core.geometry import DIRECTIONS, Square, opposite, step
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import HEADINGS
from deduce.rules.loops._stroke import Stroke
from deduce.rules.loops._track import AXES, CROSSED, Track, known, track_of

_REACH = 6  # no picture goes further than this from its settled pearl
_MARKS = "o-x"


class View(NamedTuple):
    """A picture one way round. Places count half cells from the settled pearl."""

    cells: tuple[tuple[Square, str], ...]
    edges: tuple[tuple[Square, str], ...]
    way: int


class Placing(NamedTuple):
    """A view on one board."""

    view: View
    anchors: int  # where its pearls match
    tests: list[tuple[int, int]]  # for each of its edges: a set to look in, and by what shift


class Picture:
    def __init__(self, drawing: str, sentence: str) -> None:
        self.drawing, self.sentence = drawing, sentence

    @cached_property
    def views(self) -> list[View]:
        rows = self.drawing.replace("|", "-").splitlines()
        marks = [(r, c, m) for r, row in enumerate(rows) for c, m in enumerate(row) if m != " "]
        top, left = next((r, c) for r, c, mark in marks if mark in "bw")
        views = {}
        for down, right, swap in product((1, -1), (1, -1), (1, -1)):
            turned = [
                ((r, c) if swap == 1 else (c, r), mark)
                for r, c, mark in (((r - top) * down, (c - left) * right, m) for r, c, m in marks)
            ]
            cells = tuple(each for each in turned if each[1] not in _MARKS)
            edges = tuple(each for each in turned if each[1] in _MARKS)
            way = next(d for d in DIRECTIONS if (step((0, 0), d), "o") in edges)
            views[frozenset(turned)] = View(cells, edges, way)
        return list(views.values())

    def placings(self, model: Model) -> dict[int, list[Placing]]:
        """By sheet."""
        tracks = map(track_of, model.all(SingleLoop))
        return {
            track.sheet.index: [
                each for view in self.views if (each := _place(track, view)).anchors
            ]
            for track in tracks
        }


def _place(track: Track, view: View) -> Placing:
    lattice, anchors = track.lattice, track.lattice.full
    for (r, c), mark in view.cells:
        fits = {"b": track.blacks, "w": track.whites, ".": lattice.full ^ track.blacks}[
            mark.lower()
        ]
        for direction, distance in zip(DIRECTIONS, (r, -c, -r, c), strict=True):
            for _ in range(distance // 2):
                fits = lattice.shift(fits, direction)
        anchors &= fits
    tests = [
        (2 * _MARKS.index(mark) + r % 2, (r // 2 + _REACH) * lattice.cols + c // 2 + _REACH)
        for (r, c), mark in view.edges
    ]
    return Placing(view, anchors, tests)


def has_pearls(loop: SingleLoop) -> bool:
    track = track_of(loop)
    return bool(track.whites | track.blacks)


def matches(state: State, loop: SingleLoop, pictures: Sequence[Picture]) -> Iterator[Deduction]:
    track, sheet = track_of(loop), loop.sheet
    margin = _REACH * sheet.cols + _REACH
    east, south = sheet.drawable(state)
    east, south = east << margin, south << margin
    across, down = sheet.drawn(state)
    across, down = across << margin, down << margin
    sets = east ^ across, south ^ down, across, down, ~east, ~south
    for picture in pictures:
        for view, anchors, tests in state.model.derived(picture.placings)[sheet.index]:
            for which, shift in tests:
                anchors &= sets[which] >> shift
            for square in bits(anchors):
                yield _deduction(state, track, picture, view, square)


def _deduction(state: State, track: Track, picture: Picture, view: View, square: int) -> Deduction:
    stroke, pearl = Stroke(state, track), track.cells[square]
    stroke.mark(pearl.scope[view.way], CROSSED)
    before = stroke.read(pearl)
    # Only what the cross itself settles is drawn: a white pearl's exits, or a black one's arm.
    places = range(4) if track.whites >> square & 1 else range(view.way % 2, 8, 2)
    after = pearl.table.narrowed(before) or before
    after = tuple(after[at] if at in places else before[at] for at in range(8))
    if after != before:
        stroke.force(pearl, before, after)
    return Deduction(stroke.seal().facts, _why, stroke, picture, view, square)


def _why(state: State, stroke: Stroke, picture: Picture, view: View, square: int) -> Reason:
    track, way = stroke.track, view.way
    cols, pearl = track.lattice.cols, track.cells[square]
    squares = [square + r // 2 * cols + c // 2 for (r, c), _ in view.cells]
    names = map(track.name, squares)
    text = picture.sentence.format(*names, right=HEADINGS[way], along=AXES[way % 2])
    if track.whites >> square & 1:
        text += f" So the line runs through {track.name(square)} {AXES[1 - way % 2]}."
    elif state.dom[pearl.scope[4 + opposite(way)]] == CROSSED:
        text += " So it has no such arm."
    else:
        tip = track.sheet.name(step(pearl.square, opposite(way), 2))
        text += f" So its arm runs {HEADINGS[opposite(way)]} to {tip}."
    cited = [track.cells[at] for at in squares]
    return stroke.reason(state, text, cited, _premises(state, track, view, square))


def _premises(state: State, track: Track, view: View, square: int) -> list[Fact]:
    row, col = track.lattice.squares[square]
    edges = (
        track.sheet.edge((row + r // 2, col + c // 2), 1 + r % 2)
        for (r, c), mark in view.edges
        if mark != "o"
    )
    return known(state, edges)
