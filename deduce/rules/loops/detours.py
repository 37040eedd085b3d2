"""Early loops that would close by way of cells that have no line yet."""

from collections.abc import Iterator
from itertools import pairwise

from deduce.core.bits import bits
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import unused
from deduce.core.geometry import opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import pared
from deduce.rules.kit.words import HEADINGS, listing
from deduce.rules.loops._forks import closing_bar, fork
from deduce.rules.loops._strands import ShortLoop, lines_of, partners, short_loop
from deduce.rules.loops._track import DRAWN, MOST_CITED, OPEN, Track, known, track_of
from deduce.rules.registry import technique


@technique(
    "closing-route",
    "Closing route",
    tier=2,
    cost=28,
    on=SingleLoop,
    summary="One way out of a line's end leads, with no choice, to its other end.",
    aliases=("early-loop-through-a-pearl", "closing-corridor"),
)
def closing_route(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A corridor, a straight cell or a black pearl's arm would close the loop too early."""
    track = track_of(loop)
    ends = partners(state, track)
    starts = _starts(state, track)
    for end in bits(starts):
        other = ends.get(end, -1)
        if other < 0 or not (starts >> other & 1 or track.blacks >> end & 1):
            continue
        for edge in track.cells[end].scope[:4]:
            route = _route(state, track, end, edge, other) if state.dom[edge] == OPEN else None
            if route and (short := short_loop(state, track, edge, route)):
                yield Deduction([unused(edge)], _why_route, track, end, route, short)


def _starts(state: State, track: Track) -> int:
    """The loose ends from which a line can set out on a way that leaves it no choice."""
    cols, (east, south) = track.lattice.cols, track.undecided(state)
    west, north, ends = east << 1, south << cols, track.loose_ends(state)
    narrow = ~(east ^ west ^ south ^ north) & ~(east & west & south & north)
    through = (narrow | track.straights) & ~ends

    def beside(squares: int) -> int:
        sideways = squares >> 1 & east | squares << 1 & west
        return sideways | squares >> cols & south | squares << cols & north

    return ends & (track.blacks | beside(through))


def _route(state: State, track: Track, start: int, edge: int, goal: int) -> list[int] | None:
    """The edges of a line that has no choice from one end to the other, if it has none."""
    route, square, dom = [edge], start, state.dom
    while len(route) < MOST_CITED - 1:
        last, square = square, track.beyond(square, edge)
        if square == goal:
            # An arm is told from its black pearl, and any other route from its first end.
            ranks = [(not track.blacks >> end & 1, end) for end in (start, goal)]
            one_way = track.blacks >> start & 1 or ranks[0] < ranks[1]
            return route if route[1:] and one_way else None
        cell = track.cells[square]
        exits, back = cell.read(dom)[:4], cell.scope.index(edge)
        if DRAWN in exits:
            return None
        if _goes_straight(track, last, square):
            onward = opposite(back)
        elif exits.count(OPEN) == 2:
            onward = exits.index(OPEN) + exits.index(OPEN, exits.index(OPEN) + 1) - back
        else:
            return None
        if exits[onward] != OPEN:
            return None
        route.append(edge := cell.scope[onward])
    return None


def _goes_straight(track: Track, last: int, square: int) -> bool:
    return bool(track.straights >> square & 1 or track.blacks >> last & 1)


def _why_route(
    state: State, track: Track, start: int, route: list[int], short: ShortLoop
) -> Reason:
    missed, premises = short.left_out(state, track)
    squares, cited = [start], []
    for edge in route:
        squares.append(track.beyond(squares[-1], edge))
    for last, square in pairwise(squares[:-1]):
        cited.append(track.cells[last if track.blacks >> last & 1 else square])
        if not _goes_straight(track, last, square):
            premises += known(state, track.cells[square].scope[:4])
    heading = HEADINGS[track.cells[start].scope.index(route[0])]
    text = (
        f"Going {heading} from {track.noun(start)}, the line would have to run through "
        f"{listing(map(track.noun, squares[1:-1]), 'and then', 4)} to its own other end at "
        f"{track.name(squares[-1])}. That loop would leave out {missed}, so that way is closed."
    )
    premises += lines_of(state, short)
    return Reason(text, *pared(state, [unused(route[0])], [track.loop, *cited], premises))


@technique(
    "closing-cell",
    "Closing cell",
    tier=2,
    cost=28,
    on=SingleLoop,
    when=lambda loop: track_of(loop).visits_all,
    summary="A cell has three exits, and two of them lead to the ends of one line.",
    aliases=("third-exit",),
)
def closing_cell(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """The cell uses two exits. Those two would close the loop too early, so it uses the third."""
    track = track_of(loop)
    around, cols = track.lattice.around, track.lattice.cols
    for end, other in partners(state, track).items():
        if end >= 0 and other - end in (2, cols - 1, cols + 1, 2 * cols):
            for square in bits(around(1 << end) & around(1 << other) & track.squares):
                yield from fork(state, track, square, closing_bar)
