"""There is one loop, so it closes only when it has passed everything."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from deduce.core.bits import bits, has, mask_of
from deduce.core.constraints.loops import SingleLoop, closed_part, four_way
from deduce.core.facts import WALL, unused
from deduce.core.geometry import opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import graph
from deduce.rules.kit.figures import area
from deduce.rules.kit.words import HEADINGS, capitalised, listing
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._rooms import parting, rooms
from deduce.rules.loops._strands import Ends, is_too_early, short_loop, strand_ends
from deduce.rules.loops._track import DRAWN, MOST_CITED, OPEN, Track, known, track_of
from deduce.rules.registry import breach, technique


@technique(
    "finished-loop",
    "Finished loop",
    tier=1,
    cost=16,
    on=SingleLoop,
    when=lambda loop: track_of(loop).leaves_areas,
    summary="The loop is closed.",
)
def finished_loop(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """There is only one loop, so no other edge is used."""
    track, lattice, drawn = track_of(loop), loop.sheet.lattice, loop.sheet.drawn(state)
    if lattice.odd_ends(*drawn) or not any(drawn):
        return
    # An edge between two cells of the loop is off by those cells' own rule, and not by this one.
    chords = track.edge_list(lattice.edges_within(lattice.ends_of(*drawn)))
    if (rest := loop.edges & ~state.placed & ~mask_of(chords)) and not loop.broken(state):
        yield Deduction([unused(edge) for edge in bits(rest)], _why_finished, track)


def _why_finished(state: State, track: Track) -> Reason:
    lines = known(state, track.edge_list(track.sheet.drawn(state)))
    return Reason("The loop is closed, so no other edge is used.", [track.loop], lines)


@technique(
    "early-loop",
    "Early loop",
    tier=2,
    cost=26,
    on=SingleLoop,
    summary="The two ends of one line are side by side, and the loop is not finished.",
    aliases=("no-small-loop", "small-loop", "premature-closure", "shortcut-loop"),
)
def early_loop(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Joining them would close a loop that leaves something out, and there is only one loop."""
    track = track_of(loop)
    ends = strand_ends(state, track)
    gaps = {track.edge[pair] for pair in track.edge.keys() & ends.items()}
    for edge in sorted(gaps):
        if state.dom[edge] == OPEN and is_too_early(state, track, ends):
            # A what-if takes one gap at a time, so as to tell no more than it needs.
            is_brief = state.base or track.sheet.on_vertices
            chase = None if is_brief else _chase(state, track, ends, edge)
            yield chase or Deduction([unused(edge)], _why_early_loop, track, track.joins[edge])


def _chase(state: State, track: Track, ends: Ends, edge: int) -> Deduction | None:
    """The two ends forced on side by side, if that brings them to the same gap again."""
    drawing, (one, other) = LoopDrawing(state, track), ([end] for end in track.joins[edge])
    gaps: list[list[int]] = []
    while is_too_early(state, track, ends, one + other):
        gaps.append([*one, *other[::-1]])
        drawing.add(unused(edge))
        one += drawing.run(one[-1], MOST_CITED - 2)
        other += drawing.run(other[-1], MOST_CITED - 2)
        edge = track.edge.get((one[-1], other[-1]), WALL)
        if not all(drawing.can_leave(end, edge) for end in (one[-1], other[-1])):
            break
    return drawing.explained(_why_early_loop, gaps[-1], one, other) if gaps[1:] else None


def _why_early_loop(state: State, track: Track, gap: Sequence[int], *legs: Sequence[int]) -> Reason:
    missed, premises, figure, rules = short_loop(state, track, gap, mask_of(chain(*legs)))
    text = (
        f"{track.name(gap[0])} and {track.name(gap[-1])} are the two ends of one line. Joining "
        f"them would close a loop that leaves out {missed}, so they stay apart."
    )
    if track.sheet.on_vertices:
        side = state.model.noun(track.edge[gap[0], gap[-1]])
        text = f"A line on {side} would close a loop that leaves out {missed}, so there is none."
    if legs:
        ways = listing("–".join(track.places(_turns(leg))) for leg in legs)
        text += f" Since they cannot join further on either, they must run {ways}."
        # The loop that is drawn is the one that the text names, and not the last that is avoided.
        figure[1:] = short_loop(state, track, (gap[0], gap[-1])).figure[1:]
    return Reason(text, rules, premises, figure=figure)


def _turns(leg: Sequence[int]) -> list[int]:
    """A line's ends and corners."""
    corners = (
        at for back, at, on in zip(leg, leg[1:], leg[2:], strict=False) if back + on != 2 * at
    )
    return list(dict.fromkeys([leg[0], *corners, leg[-1]]))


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
    track, lattice = track_of(loop), loop.sheet.lattice
    ends, loose, edges = strand_ends(state, track), track.loose_ends(state), track.undecided(state)
    narrow = ~lattice.odd_ends(*edges) & ~four_way(lattice, edges)
    through = (narrow | track.straights) & ~loose
    starts = loose & (track.blacks | lattice.across(through, edges))
    for end in bits(starts):
        other = ends.get(end, -1)
        # An arm is told from its black pearl, and any other route from its first end.
        if other >= 0 and (has(track.blacks, end) or (end < other and has(starts, other))):
            onward = lattice.across(1 << end, edges)
            for square in bits(onward if has(track.blacks, end) else onward & through):
                route = _forced_route(state, track, end, edge := track.edge[end, square])
                if route[2:] and route[-1] == other and is_too_early(state, track, ends, route):
                    yield Deduction([unused(edge)], _why_route, track, route)


def _forced_route(state: State, track: Track, start: int, edge: int) -> list[int]:
    """The squares of a line that sets out along an edge, as far as a choice or another line."""
    route = [start, track.beyond(start, edge)]
    while len(route) < MOST_CITED - 1:
        exits = track.exits(route[-1])
        onward = [each for each in exits if state.dom[each] == OPEN and each != edge]
        if _goes_straight(track, *route[-2:]):
            onward = [each for each in onward if each == exits[opposite(exits.index(edge))]]
        if len(onward) != 1 or any(state.dom[each] == DRAWN for each in exits):
            break
        route.append(track.beyond(route[-1], edge := onward[0]))
    return route


def _goes_straight(track: Track, last: int, square: int) -> bool:
    return has(track.straights, square) or has(track.blacks, last)


def _why_route(state: State, track: Track, route: list[int]) -> Reason:
    missed, premises, figure, rules = short_loop(state, track, route)
    cited, way = [], track.exits(route[0]).index(track.edge[route[0], route[1]])
    for last, square in pairwise(route[:-1]):
        cited.append(track.cells[last if has(track.blacks, last) else square])
        if not _goes_straight(track, last, square):
            premises += known(state, track.exits(square))
    through = f"through {listing(map(track.noun, route[1:-1]), 'and then', 4)}"
    text = (
        f"Going {HEADINGS[way]} from {track.noun(route[0])}, the line would have to run "
        f"{'on' if track.sheet.on_vertices else through} to its own other end at "
        f"{track.called(route[-1])}. That loop would leave out {missed}, so that way is closed."
    )
    return Reason(text, [*rules, *cited], premises, figure=figure)


@breach(SingleLoop)
def _broken_loop(state: State, loop: SingleLoop) -> Reason:
    track, lattice, drawn = track_of(loop), loop.sheet.lattice, loop.sheet.drawn(state)
    # The newest line of a closed loop is where a reader saw it close.
    closed = track.edge_list(closed_part(lattice, drawn, loop.crossings))
    for edge in sorted(closed, key=lambda edge: -(state.base or state).dom[edge]):
        strand = graph.strand(lattice, drawn, *track.joins[edge], loop.crossings)
        whole = len(strand.squares) > len(track.edge_list(drawn))
        if strand.closed and (loop.visited(state) & ~mask_of(strand.squares) or not whole):
            missed, premises, figure, _ = short_loop(state, track, track.joins[edge])
            start = track.called(strand.squares[0])
            text = f"The loop through {start} closes early, without {missed}."
            return Reason(text, [loop], premises, figure=figure, gist="the loop closes early.")
    if (parts := rooms(track, track.needed(state), loop.sheet.drawable(state)))[1:]:
        inner, outer, _, premises, figure = parting(state, track, parts[0], parts[-1])
        text = f"{capitalised(inner)} is cut off from {outer}."
        return Reason(text, [loop], premises, figure=figure, gist="part of the loop is cut off.")
    figure = [area(track.places(track.squares))]
    return Reason(
        "There is no room left for a loop.", [loop], known(state, loop.scope), figure=figure
    )
