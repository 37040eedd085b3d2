"""The strands drawn so far, and the loops that they would close too early."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from deduce.core.bits import lowest, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.loops import without
from deduce.core.facts import OFF, Fact
from deduce.core.geometry import Edges
from deduce.core.state import State
from deduce.rules.kit import graph
from deduce.rules.kit.figures import Cue, group, route
from deduce.rules.loops._track import Track, known, line

Ends = Mapping[int, int]  # for each square in which a strand ends, the square of its other end


def strand_ends(state: State, track: Track) -> Ends:
    """Kept up to date from the lines that are new since it was last asked."""
    drawn = track.loop.edges & ~state.can[OFF]
    note: tuple[int, Ends] = state.notes.get(track, (0, {}))
    seen, ends = note
    if seen != drawn:
        new = graph.joins(track.lattice, track.sheet.edges_in(drawn ^ seen), track.loop.crossings)
        ends = spliced(ends, new) if state.base else graph.extended(ends, new)
        state.notes[track] = drawn, ends
    return ends


def spliced(ends: Ends, lines: Iterable[graph.Join]) -> Ends:
    """What `graph.extended` gives, at the speed that a what-if needs."""
    other = dict(ends)
    for first, second in lines:
        head, tail = other.pop(first, first), other.pop(second, second)
        if head != second:
            other[head], other[tail] = tail, head
    return other


def is_too_early(state: State, track: Track, ends: Ends, through: Sequence[int] = ()) -> bool:
    """Whether something would be left out if one strand closed, by way of some empty squares."""
    if len(ends) > 2:
        return True
    passed = track.lattice.ends_of(*track.sheet.drawn(state)) | mask_of(through)
    if track.numbered:
        closing = track.lattice.edges_within(mask_of([*ends, *through]))
        lines = {*track.edge_list(track.sheet.drawn(state)), *track.edge_list(closing)}
        return bool(track.left_short(lines, (0, 0)))
    return bool(track.loop.visited(state) & ~passed)


class ShortLoop(NamedTuple):
    missed: str  # something that it leaves out
    premises: list[Fact]
    figure: list[Cue]
    rules: list[Constraint]


def short_loop(state: State, track: Track, gap: Sequence[int], shunned: int = 0) -> ShortLoop:
    """The loop that a line along some squares closes, or would close, too early.

    What it is said to leave out is near by, and if possible none of the `shunned` squares.
    """
    lattice, drawn = track.lattice, track.sheet.drawn(state)
    extra = track.sheet.edges_in(mask_of(track.edges_along(gap)))
    lines: Edges = drawn[0] | extra[0], drawn[1] | extra[1]
    squares = graph.strand(lattice, lines, gap[0], gap[1], track.loop.crossings).squares
    edges, passed = track.edges_along(squares), mask_of(squares)
    rules: list[Constraint] = [track.loop]
    if wanted := track.loop.required & ~passed or track.needed(state) & ~passed:
        square = lowest(lattice.nearest(wanted & ~shunned or wanted, mask_of(gap)))
        missed, premises = track.witness(state, square)
        place = track.shown_at(square, premises)
    elif not any(rest := without(track.sheet, drawn, edges)):
        number = track.left_short(edges, lattice.squares[gap[0]])
        assert number
        place, missed, premises = number.place, number.noun, []
        rules.append(number)
    else:  # Both of the line's cells are on the loop, as where that crosses itself.
        edge = track.edge_list(rest)[0]
        place, premises = state.model.name(edge), [line(edge)]
        missed = f"the line {state.model.noun(edge)}"
    figure = [group([place], hue=1, phrase=missed), route(track.places(squares), phrase="loop")]
    return ShortLoop(missed, known(state, edges) + premises, figure, rules)
