"""The strands drawn so far, kept up to date one line at a time."""

from collections.abc import Collection
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.facts import OFF, Fact
from deduce.core.state import State
from deduce.rules.loops._track import DRAWN, Track, line


class ShortLoop(NamedTuple):
    """A loop that some more edges would close, although it leaves something out."""

    edges: list[int]
    squares: int

    def left_out(self, state: State, track: Track) -> tuple[str, list[Fact]]:
        """What it misses, close by if it can be, and the premises that show that."""
        rest = track.squares & ~self.squares
        if required := rest & track.loop.required:
            rest = track.lattice.nearest(required, self.squares)
        if witness := track.witness(state, rest):
            return witness
        # A line is left out whose cells are both on the loop, as where it crosses itself.
        edge = next(iter(bits(_drawn(state, track) & ~mask_of(self.edges))))
        return f"the line {state.model.name(edge)}", [line(edge)]


def _drawn(state: State, track: Track) -> int:
    return track.loop.mask & ~state.can[OFF]


def partners(state: State, track: Track) -> dict[int, int]:
    """For each square in which a strand ends, the square of its other end."""
    drawn = _drawn(state, track)
    note: tuple[int, dict[int, int]] = state.notes.get(track, (0, {}))
    seen, other = note
    if seen == drawn:
        return other
    other = other.copy()
    joins, crossings, south = track.joins, track.crossings, track.sheet.south_base
    for edge in bits(drawn ^ seen):
        first, second = joins[edge]
        if crossings and edge >= south:
            # The upright line through a crossing does not meet the level one.
            first, second = (~end if end in crossings else end for end in (first, second))
        head, tail = other.pop(first, first), other.pop(second, second)
        if head != second:
            other[head], other[tail] = tail, head
    state.notes[track] = drawn, other
    return other


def short_loop(state: State, track: Track, edge: int, extra: Collection[int]) -> ShortLoop | None:
    """The loop through an edge, with the `extra` edges drawn, if it closes too early."""
    start = track.joins[edge][0]
    edges, squares = zip(*track.trail(state, start, edge, extra), strict=True)
    if squares[-1] != start:
        return None
    loop = ShortLoop(list(edges), mask_of(squares))
    if track.loop.required & ~loop.squares or _drawn(state, track) & ~mask_of(edges):
        return loop
    return None


def lines_of(state: State, loop: ShortLoop, but: Collection[int] = ()) -> list[Fact]:
    return [line(edge) for edge in loop.edges if state.dom[edge] == DRAWN and edge not in but]
