"""Every corner between cells is inside the loop or outside it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from deduce.core.bits import bits, interval
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.loops import SingleLoop, four_way
from deduce.core.facts import equals
from deduce.core.geometry import EAST, SOUTH, Square
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import graph
from deduce.rules.kit.figures import clue, corners, group, note, route
from deduce.rules.kit.words import counted, listing
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, track_of
from deduce.rules.registry import technique

_MOST_DIAGONALS = 6

Corner = Square  # that of the cell above it and to its left, which may be off the board


class WayAcross(NamedTuple):
    """A way from one side of an open edge to the other, and where it crosses the loop."""

    corners: list[Corner]
    crossings: list[str]  # in order
    straights: list[int]
    lines: list[int]


@technique(
    "inside-outside",
    "Inside and outside",
    tier=3,
    cost=34,
    on=SingleLoop,
    when=lambda loop: track_of(loop).straights,
    summary="Settled edges and the diagonals of straight cells link the two sides of an open edge.",
    aliases=("two-colouring", "diagonal-parity", "jordan-curve"),
)
def inside_outside(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Crossing a line takes you from inside the loop to outside it, or back.

    So does cutting a white pearl or a station from corner to corner, whichever way its line runs.
    An edge is used exactly if one of its sides is inside and the other is outside.
    """
    track = track_of(loop)
    for gap, straights in sorted(_gaps(state, track), key=lambda each: len(each[1])):
        walk = _walk(state, track, gap, straights)
        drawing = LoopDrawing(state, track, [equals(gap, len(walk.crossings) % 2)]).seal()
        size = len(walk.straights) + len(walk.corners) // 6
        yield drawing.explained(_why_inside_outside, gap, walk).sized(size)


def _gaps(state: State, track: Track) -> Iterator[tuple[int, list[int]]]:
    """Each open edge that can be walked round, with the fewest straight cells that it takes."""
    grid = corners_of(track)
    every = (pair for square in bits(track.straights) for pair in grid.diagonals(square))
    if gaps := grid.linked(state, grid.grouped(state, "straight", grid.mask & state.placed, every)):
        group = grid.settled(state).labels
        through: dict[int, dict[int, int]] = defaultdict(dict)
        for square in bits(track.straights & four_way(track.lattice, track.undecided(state))):
            for one, other in grid.diagonals(square):
                through[group[one]][group[other]] = through[group[other]][group[one]] = square
        for gap in gaps:
            start, goal = (group[corner] for corner in grid.flanks[gap])
            if (groups := graph.walk(start, goal, through.__getitem__, _MOST_DIAGONALS))[1:]:
                yield gap, [through[one][other] for one, other in pairwise(groups)]


def settled_steps(state: State, track: Track, corner: Corner) -> Iterator[Corner]:
    """The corners next to one, across edges that are drawn or crossed."""
    (r, c), lattice = corner, track.lattice
    for other in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
        on_board = -1 <= other[0] < lattice.rows and -1 <= other[1] < lattice.cols
        if on_board and state.dom[edge_between(track, corner, other)] != OPEN:
            yield other


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or counted(count, "time")


def _walk(state: State, track: Track, gap: int, straights: list[int]) -> WayAcross:
    lattice = track.lattice

    def onward(corner: Corner) -> list[Corner]:
        return [*settled_steps(state, track, corner), *diagonals.get(corner, ())]

    diagonals: dict[Corner, list[Corner]] = defaultdict(list)
    for (r, c), up, left in product([lattice.squares[at] for at in straights], (0, 1), (0, 1)):
        diagonals[r - up, c - left].append((r - 1 + up, c - 1 + left))
    (r, c), far = (lattice.squares[end] for end in track.joins[gap])
    walk = WayAcross(graph.walk((far[0] - 1, far[1] - 1), (r, c), onward), [], [], [])
    for one, other in pairwise(walk.corners):
        if other in diagonals.get(one, ()):
            walk.straights.append(lattice.index((max(one[0], other[0]), max(one[1], other[1]))))
            walk.crossings.append(track.name(walk.straights[-1]))
        elif state.dom[edge := edge_between(track, one, other)] == DRAWN:
            walk.lines.append(edge)
            walk.crossings.append(state.model.name(edge))
    return walk


def edge_between(track: Track, one: Corner, other: Corner) -> int:
    return track.sheet.edge(max(one, other), SOUTH if one[0] == other[0] else EAST)


def enclosed(track: Track, ring: list[Corner]) -> int:
    """The squares that have an odd number of the ring's steps to their right."""
    squares = 0
    for one, other in pairwise([*ring, ring[0]]):
        if one[0] != other[0]:
            r, c = max(one, other)
            squares ^= interval(track.lattice.index((r, 0)), track.lattice.index((r, c)) + 1)
    return squares


def _why_inside_outside(state: State, track: Track, gap: int, walk: WayAcross) -> Reason:
    cells, name = [track.cells[square] for square in walk.straights], state.model.name(gap)
    straights = listing(track.places(walk.straights))
    legs = f"through the {cells[0].title}{'s' * (len(cells) > 1)} at {straights}"
    legs += f", whichever way {'their lines run' if cells[1:] else 'its line runs'}"
    if walk.lines:
        named = listing(map(state.model.name, walk.lines))
        legs += f", and over {counted(len(walk.lines), 'line') if walk.lines[3:] else named}"
    changes = len(walk.crossings)
    often = times(changes)
    outcome = (
        "differ, and the edge is used" if changes % 2 else "are alike, and the edge is not used"
    )
    text = (
        f"Take the walk from one side of {name} round to the other. It crosses the loop {often}: "
        f"diagonally {legs}. Each crossing swaps inside and outside, so the two sides {outcome}."
    )
    figure = [
        route(corners(track.sheet, walk.corners), phrase="the walk"),
        group([gap], hue=1, phrase=name),
        clue(*track.places(walk.straights), phrase=straights),
        *(note([place], number, phrase=often) for number, place in enumerate(walk.crossings, 1)),
    ]
    cut = Cut(track.sheet, enclosed(track, walk.corners))
    return Reason(text, [cut, *cells], known(state, cut.scope), figure=figure)
