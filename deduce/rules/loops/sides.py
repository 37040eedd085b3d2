"""Every corner between cells is inside the loop or outside it."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.loops._corners import Corners, corners_of
from deduce.rules.loops._stroke import Stroke, concluding
from deduce.rules.loops._track import DRAWN, OPEN, known, line, track_of
from deduce.rules.registry import technique
from deduce.rules.words import counted, listing

_MOST_DIAGONALS = 6
_DIAGONAL = 1 << 20  # its price, against 1 for crossing an edge


class Hop(NamedTuple):
    """From one corner to the next: across a settled edge, or diagonally through a square."""

    edges: tuple[int, ...]
    square: int = -1


Hops = dict[int, list[tuple[int, Hop]]]  # by corner: the next corners, and the way to each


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
    corners = corners_of(track)
    links = ((a, b) for at in bits(track.straights) for a, b, _ in corners.diagonals(at))
    groups = corners.grouped(state, "straight", corners.mask & state.placed, links)
    gaps = corners.linked(state, groups)
    hops = _hops(state, corners) if gaps else {}
    walks = [(_walk(hops, *corners.flanks[gap]), gap) for gap in gaps]
    for (price, walk), gap in sorted(walks):
        if diagonals := price // _DIAGONAL:
            changes = sum(hop.square >= 0 or state.dom[hop.edges[0]] == DRAWN for hop in walk)
            stroke = concluding(state, track, [equals(gap, changes % 2)])
            deduction = Deduction(stroke.facts, _why_inside_outside, stroke, gap, walk)
            yield deduction.sized(diagonals + len(walk) // 4)


def _hops(state: State, corners: Corners) -> Hops:
    track, dom = corners.track, state.dom
    ways = [(*flanks, Hop((edge,))) for edge, flanks in corners.flanks.items() if dom[edge] != OPEN]
    for square in bits(track.straights):
        if all(dom[edge] == OPEN for edge in track.cells[square].scope[:4]):
            ways += [(a, b, Hop(exits, square)) for a, b, exits in corners.diagonals(square)]
    hops: Hops = {}
    for first, second, hop in ways:
        hops.setdefault(first, []).append((second, hop))
        hops.setdefault(second, []).append((first, hop))
    return hops


def _walk(hops: Hops, start: int, goal: int) -> tuple[int, list[Hop]]:
    """The cheapest walk between two corners and its price, or nothing if it is too long to tell."""
    came: dict[int, tuple[int, Hop]] = {}
    queue = [(0, goal, goal, Hop(()))]
    while queue and start not in came:
        price, corner, last, hop = heappop(queue)
        if price // _DIAGONAL > _MOST_DIAGONALS:
            break
        if corner not in came:
            came[corner] = last, hop
            for onward, hop in hops.get(corner, ()):
                if onward not in came:
                    heappush(
                        queue, (price + (_DIAGONAL if hop.square >= 0 else 1), onward, corner, hop)
                    )
    if start not in came:
        return 0, []
    walk = []
    while start != goal:
        start, hop = came[start]
        walk.append(hop)
    return price, walk


def _why_inside_outside(state: State, stroke: Stroke, gap: int, walk: list[Hop]) -> Reason:
    track, border = stroke.track, {gap}
    for hop in walk:
        border ^= set(hop.edges)
    squares = [hop.square for hop in walk if hop.square >= 0]
    settled = [hop.edges[0] for hop in walk if hop.square < 0 and hop.edges[0] in track.joins]
    lines = [state.model.name(edge) for edge in settled if state.dom[edge] == DRAWN]
    kind = ("white pearl" if track.whites else "station") + "s" * (len(squares) > 1)
    across = (
        f" and across the line{'s' * (len(lines) > 1)} {listing(lines, most=4)}" if lines else ""
    )
    outcome = (
        "differ, and it is used" if stroke.facts[0] == line(gap) else "match, and it is unused"
    )
    text = (
        f"Walk between the cells from one side of {state.model.name(gap)} to the other, "
        f"diagonally through the {kind} at {listing(map(track.name, squares))}{across}, and over "
        f"no open edge. That is {counted(len(squares) + len(lines), 'switch', 'switches')} "
        f"between inside and outside the loop, so its two sides {outcome}."
    )
    cited = [
        Cut(track.sheet, corners_of(track).enclosed(border)),
        *(track.cells[at] for at in squares),
    ]
    return stroke.reason(state, text, cited, known(state, settled))
