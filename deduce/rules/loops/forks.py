"""An empty cell that must be visited, and that may not link certain of its neighbours."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.cells import Degree
from deduce.core.constraints.loops import SingleLoop, StationOrder
from deduce.core.facts import unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.loops._cases import ruling_out
from deduce.rules.loops._strands import Ends, is_too_early, strand_ends
from deduce.rules.loops._track import DRAWN, OPEN, Track, line, track_of
from deduce.rules.loops.stations import loose_leads
from deduce.rules.registry import technique


@technique(
    "closing-cell",
    "Closing cell",
    tier=2,
    cost=28,
    on=SingleLoop,
    when=lambda loop: track_of(loop).visits_all or track_of(loop).shades,
    by_cases=True,
    summary="A cell has three exits, and two of them lead to the ends of one line.",
    aliases=("third-exit",),
)
def closing_cell(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """The cell uses two exits. Those two would close the loop too early, so it uses the third."""
    track = track_of(loop)
    ends, lattice = strand_ends(state, track), track.lattice
    between = lattice.around_twice(loose := track.loose_ends(state)) & loop.visited(state) & ~loose
    for square in bits(between & lattice.odd_ends(*track.undecided(state))):
        yield from _fork(state, track, square, partial(_closes, state, track, ends))


@technique(
    "station-fork",
    "Fork between stations",
    tier=2,
    cost=29,
    on=StationOrder,
    by_cases=True,
    summary="An empty cell lies between lines from stations that do not follow each other.",
)
def station_fork(state: State, order: StationOrder) -> Iterator[Deduction]:
    """The cell joins two of its neighbours, and may not join those two. See what is left."""
    track, leads = track_of(order), loose_leads(state, order)
    ends = strand_ends(state, track)

    def is_barred(one: int, square: int, other: int) -> bool:
        if one in leads and other in leads and not order.successive(leads[one][0], leads[other][0]):
            return True
        return _closes(state, track, ends, one, square, other)

    for square in bits(track.lattice.around_twice(mask_of(leads)) & track.unsettled(state)):
        yield from _fork(state, track, square, is_barred)


def _closes(state: State, track: Track, ends: Ends, one: int, square: int, other: int) -> bool:
    return ends.get(one) == other and is_too_early(state, track, ends, [square])


def _fork(
    state: State, track: Track, square: int, is_barred: Callable[[int, int, int], bool]
) -> Iterator[Deduction]:
    """An exit that is in every pair that is not barred, or in none."""
    cell = track.cells[square]
    if not isinstance(cell, Degree) or DRAWN in cell.read(state.dom):
        return
    exits = {edge: track.beyond(square, edge) for edge in cell.scope if state.dom[edge] == OPEN}
    pairs = list(combinations(exits, 2))
    barred = {(a, b) for a, b in pairs if is_barred(exits[a], square, exits[b])}
    for edge in exits if barred and pairs[1:] else ():
        for fact, has_edge in ((line(edge), False), (unused(edge), True)):
            if barred.issuperset(against := [it for it in pairs if (edge in it) == has_edge]):
                layouts = [((cell, pair),) for pair in against]
                yield ruling_out(state, track, cell, fact, layouts, [*track.orders, track.loop])
