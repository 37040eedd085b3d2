"""One cell, or two neighbours, can be drawn in few ways, and some are plainly wrong."""

from collections.abc import Iterator

from deduce.core.bits import bits
from deduce.core.constraints.loops import SingleLoop, four_way
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.loops._layouts import by_layouts, choosers
from deduce.rules.loops._track import Track, track_of
from deduce.rules.registry import technique


@technique(
    "walling-in",
    "Walling in",
    tier=3,
    cost=35,
    on=SingleLoop,
    summary="One way through a cell would shut in a neighbour, or a whole part of the grid.",
    aliases=("cut-off", "stranding"),
)
def walling_in(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line is also a wall, since no other can enter the cells that it fills.

    It must leave room for every cell beside it, and a way in and another way out for every part
    of the grid that the loop has to visit.
    """
    track = track_of(loop)
    squares = choosers(state, track) | _hemmed_in(state, track)
    return by_layouts(state, track, ([track.cells[at]] for at in bits(squares)))


@technique(
    "neighbour-layouts",
    "Neighbouring layouts",
    tier=3,
    cost=37,
    on=SingleLoop,
    summary="Two nearby pearls, stations or cells fit together in only a few ways.",
    aliases=("pearl-pair", "parallel-whites"),
)
def neighbour_layouts(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Close neighbours get in each other's way, so few of their layouts fit together.

    Leave out those that close the loop early or wall something in. The loop takes one of the rest.
    """
    track = track_of(loop)
    open_ = choosers(state, track) & (_hemmed_in(state, track) | track.straights | track.blacks)
    # Where the loop visits every cell, each is as good as a clue. Pearls have a longer reach.
    clues = open_ if track.visits_all else open_ & track.loop.required
    pairs = (
        [track.cells[first], track.cells[second]]
        for distance in range(1, 3 if track.visits_all else 4)
        for first in bits(clues)
        for second in bits(_ring(track, first, distance) & open_)
        if first < second or not clues >> second & 1
    )
    return by_layouts(state, track, pairs)


def _hemmed_in(state: State, track: Track) -> int:
    """The squares with some open exits, but not four."""
    undecided = track.undecided(state)
    return track.lattice.ends_of(*undecided) & ~four_way(track.lattice, undecided)


def _ring(track: Track, square: int, distance: int) -> int:
    """The squares that are exactly so many steps from one."""
    inner = ring = 1 << square
    for _ in range(distance):
        ring = track.lattice.around(ring) & ~inner
        inner |= ring
    return ring
