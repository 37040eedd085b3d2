"""There is one loop, so it closes only when it has passed everything."""

from collections.abc import Iterator

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.constraints.loops import SingleLoop, closed_part, first_edge, follow
from deduce.core.facts import unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import capitalised
from deduce.rules.loops._strands import ShortLoop, lines_of, partners, short_loop
from deduce.rules.loops._track import OPEN, Track, known, track_of
from deduce.rules.registry import breach, technique


@technique(
    "finished-loop",
    "Finished loop",
    tier=1,
    cost=16,
    on=SingleLoop,
    when=lambda loop: not track_of(loop).visits_all,
    summary="The loop is closed.",
)
def finished_loop(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """There is only one loop, so no other edge is used."""
    track = track_of(loop)
    if track.loose_ends(state) or not any(loop.sheet.drawn(state)):
        return
    # An edge between two cells of the loop is off by those cells' own rule, and not by this one.
    sheet = loop.sheet
    passed = sheet.lattice.ends_of(*sheet.drawn(state))
    chords = track.edge_list((passed & passed >> 1, passed & passed >> sheet.cols))
    if (rest := loop.mask & ~state.placed & ~mask_of(chords)) and not loop.broken(state):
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
    sheet = loop.sheet
    # On a board one cell wide, the next square is the one below.
    bases = {1: sheet.east_base, sheet.cols: sheet.south_base}
    ends = partners(state, track)
    for edge in sorted(bases[b - a] + a for a, b in ends.items() if b - a in bases and a >= 0):
        if state.dom[edge] == OPEN and (short := short_loop(state, track, edge, [edge])):
            yield Deduction([unused(edge)], _why_early_loop, track, edge, short)


def _why_early_loop(state: State, track: Track, edge: int, short: ShortLoop) -> Reason:
    first, second = map(track.name, track.joins[edge])
    missed, premises = short.left_out(state, track)
    text = (
        f"{first} and {second} are the two ends of one line. Joining them would close a loop "
        f"that leaves out {missed}, so they stay apart."
    )
    return Reason(text, [track.loop], lines_of(state, short) + premises)


@breach(SingleLoop)
def _broken_loop(state: State, loop: SingleLoop) -> Reason:
    track = track_of(loop)
    lattice = track.lattice
    closed = closed_part(lattice, loop.sheet.drawn(state), loop.crossings)
    if any(closed):
        edges = follow(lattice, first_edge(closed), closed, loop.crossings)
        short = ShortLoop(track.edge_list(edges), lattice.ends_of(*edges))
        if edges != loop.sheet.drawn(state) or loop.required & ~short.squares:
            missed, premises = short.left_out(state, track)
            text = f"The loop through {track.name(lowest(short.squares))} closes without {missed}."
            return Reason(text, [loop], lines_of(state, short) + premises)
    if rooms := track.rooms(track.needed(state), loop.sheet.drawable(state)):
        first, second, premises = track.parted(state, *rooms)
        return Reason(f"{capitalised(first)} is cut off from {second}.", [loop], premises)
    return Reason("There is no room left for a loop.", [loop], known(state, loop.scope))
