"""Every corner between cells is inside the loop or outside it."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.loops import SingleLoop, four_way
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import counted, listing
from deduce.rules.loops._corners import Corners, corners_of
from deduce.rules.loops._stroke import Stroke, concluding
from deduce.rules.loops._track import DRAWN, OPEN, known, line, track_of
from deduce.rules.registry import technique

_MOST_DIAGONALS = 6
_DIAGONAL = 1 << 20  # its price, against 1 for crossing an edge


class Hop(NamedTuple):
    """From one corner to the next: across a settled edge, or diagonally through a square."""

    edges: tuple[int, ...]
    square: int = -1


Diagonal = tuple[int, int, Hop]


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
    if not (gaps := corners.linked(state, groups)):
        return
    diagonals = _diagonals(state, corners)
    if not (sides := _sides(state, corners, diagonals)):
        return
    labels = corners.settled(state).labels
    nearby: dict[int, set[int]] = {}
    for first, second, _ in diagonals:
        nearby.setdefault(labels[first], set()).add(labels[second])
        nearby.setdefault(labels[second], set()).add(labels[first])
    flanks = corners.flanks
    ranked = sorted((_distance(nearby, *(labels[at] for at in flanks[gap])), gap) for gap in gaps)
    for distance, gap in ranked:
        if 0 < distance <= _MOST_DIAGONALS:
            first, second = flanks[gap]
            stroke = concluding(state, track, [equals(gap, sides[first] ^ sides[second])])
            yield Deduction(stroke.facts, _why_inside_outside, stroke, gap).sized(distance)


def _diagonals(state: State, corners: Corners) -> list[Diagonal]:
    track = corners.track
    untouched = four_way(track.lattice, track.undecided(state))
    return [
        (first, second, Hop(exits, square))
        for square in bits(track.straights & untouched)
        for first, second, exits in corners.diagonals(square)
    ]


def _sides(state: State, corners: Corners, diagonals: list[Diagonal]) -> list[int]:
    """0 or 1 for each corner, against the others that it is linked to. Empty if that fails."""
    dom, hops = state.dom, _by_corner(diagonals)
    sides = [-1] * len(corners.steps)
    for start, side in enumerate(sides):
        if side >= 0:
            continue
        sides[start], linked = 0, [start]
        for corner in linked:
            links = [(to, dom[e] == DRAWN) for e, to in corners.steps[corner] if dom[e] != OPEN]
            if corner in hops:
                links += [(to, True) for to, _ in hops[corner]]
            for onward, differ in links:
                if sides[onward] < 0:
                    sides[onward] = sides[corner] ^ differ
                    linked.append(onward)
                elif sides[onward] != sides[corner] ^ differ:
                    return []
    return sides


def _by_corner(diagonals: list[Diagonal]) -> dict[int, list[tuple[int, Hop]]]:
    hops = defaultdict(list)
    for first, second, hop in diagonals:
        hops[first].append((second, hop))
        hops[second].append((first, hop))
    return hops


def _distance(nearby: dict[int, set[int]], start: int, goal: int) -> int:
    """The diagonals on the way between two groups of corners, counted as far as matters."""
    reached, distance = {start}, 0
    while goal not in reached and distance <= _MOST_DIAGONALS:
        reached = reached.union(*(nearby.get(group, ()) for group in reached))
        distance += 1
    return distance


def _walk(state: State, corners: Corners, gap: int) -> tuple[list[Hop], bool]:
    """The way round from one side of a gap to the other, by the fewest diagonals and then edges;
    and whether it leaves the grid.
    """
    dom, hops = state.dom, _by_corner(_diagonals(state, corners))
    start, goal = corners.flanks[gap]
    came: dict[int, tuple[int, Hop]] = {}
    queue = [(0, goal, goal, Hop(()))]
    while start not in came:
        price, corner, last, hop = heappop(queue)
        if corner not in came:
            came[corner] = last, hop
            for edge, onward in corners.steps[corner]:
                if dom[edge] != OPEN and onward not in came:
                    heappush(queue, (price + 1, onward, corner, Hop((edge,))))
            for onward, hop in hops.get(corner, ()):
                heappush(queue, (price + _DIAGONAL, onward, corner, hop))
    walk, visited = [], [start]
    while visited[-1] != goal:
        corner, hop = came[visited[-1]]
        walk.append(hop)
        visited.append(corner)
    return walk, corners.outside in visited


def _why_inside_outside(state: State, stroke: Stroke, gap: int) -> Reason:
    track, border = stroke.track, {gap}
    walk, outside = _walk(state, corners_of(track), gap)
    for hop in walk:
        border ^= set(hop.edges)
    squares = [hop.square for hop in walk if hop.square >= 0]
    settled = [hop.edges[0] for hop in walk if hop.square < 0 and hop.edges[0] in track.joins]
    lines = [state.model.name(edge) for edge in settled if state.dom[edge] == DRAWN]
    kind = ("white pearl" if track.whites else "station") + "s" * (len(squares) > 1)
    legs = [f"diagonally through the {kind} at {listing(map(track.name, squares))}"]
    if lines:
        legs.append(f"across the line{'s' * (len(lines) > 1)} {listing(lines, most=3)}")
    if outside:
        legs.append("round outside the grid")
    changes = len(squares) + len(lines)
    times = {1: "once", 2: "twice"}.get(changes) or counted(changes, "time")
    verdict = "used" if stroke.facts[0] == line(gap) else "not used"
    sides = "differ" if verdict == "used" else "are alike"
    text = (
        f"Walk between the cells from one side of {state.model.name(gap)} to the other, crossing "
        f"no undecided edge: {'; '.join(legs)}. You go into or out of the loop "
        f"{times}, so the two sides {sides} and that edge is {verdict}."
    )
    cited = [
        Cut(track.sheet, corners_of(track).enclosed(border)),
        *(track.cells[at] for at in squares),
    ]
    return stroke.reason(state, text, cited, known(state, settled))
