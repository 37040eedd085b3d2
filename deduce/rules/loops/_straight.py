"""Cells that the loop passes straight through: white pearls and stations."""

from collections.abc import Sequence

from deduce.core.constraints.cells import LineCell, WhitePearl
from deduce.core.facts import WALL, Fact, unused
from deduce.core.geometry import DIRECTIONS, opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.words import capitalised
from deduce.rules.loops._stroke import Stroke
from deduce.rules.loops._track import AXES, DRAWN, OPEN, Track, line, track_of

_SIDES = ("above", "on the right", "below", "on the left")


def straight_through(state: State, cell: LineCell) -> Sequence[Deduction]:
    """The cell's exits, if its own rule settles which way the line runs."""
    before = cell.read(state.dom)
    if OPEN not in before[:4]:
        return ()
    after = cell.table.narrowed(before)
    if not after or after[0] == OPEN:
        return ()
    stroke = Stroke(state, track_of(cell))
    stroke.force(cell, before, after[:4] + before[4:])
    return [stroke.seal().worded(_say_straight, cell, after.index(DRAWN))]


def white_turning(
    state: State, pearl: WhitePearl, most: int
) -> tuple[Stroke, int, list[int]] | None:
    """The turn that a white pearl must make, the side that it is on, and where the line runs on."""
    before = pearl.read(state.dom)
    after = pearl.table.narrowed(before)
    if not after or after[4:] == before[4:]:
        return None
    way = next(way for way in DIRECTIONS if after[4 + way] != before[4 + way])
    track = track_of(pearl)
    stroke = Stroke(state, track)
    stroke.force(pearl, before, before[:4] + after[4:])
    return stroke, way, stroke.run(track.beyond(track.index(pearl), pearl.scope[way]), most)


def _say_straight(track: Track, premises: list[Fact], cell: LineCell, axis: int) -> str:
    square, exits = track.index(cell), cell.scope[:4]
    noun = track.noun(square)
    ends = [track.name(track.beyond(square, exits[d])) for d in (axis, opposite(axis))]
    for way, end in zip((axis, opposite(axis)), reversed(ends), strict=True):
        if line(exits[way]) in premises:
            return f"The line goes straight through {noun}, on to {end}."
    across = [d for d in DIRECTIONS if d % 2 != axis]
    shut = [d for d in across if exits[d] == WALL] + [
        d for d in across if unused(exits[d]) in premises
    ]
    first, second = reversed(ends) if axis else ends
    outcome = f"so the line runs through it {AXES[axis]}, from {first} to {second}."
    if shut:
        return f"{capitalised(noun)} is blocked {_SIDES[shut[0]]}, {outcome}"
    return f"Running {AXES[1 - axis]}, the line could turn on neither side of {noun}, {outcome}"
