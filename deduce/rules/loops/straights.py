"""Cells that the loop passes straight through: white pearls and stations."""

from collections.abc import Sequence

from deduce.core.constraints.cells import LineCell, Station, WhitePearl
from deduce.core.facts import WALL, Fact, unused
from deduce.core.geometry import DIRECTIONS, opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue
from deduce.rules.kit.premises import needed
from deduce.rules.kit.words import AXES, capitalised
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import DRAWN, OPEN, Track, line, track_of
from deduce.rules.registry import breach, technique

_SIDES = ("above", "on the right", "below", "on the left")
_LONGEST_TURN = 8  # cells through which the step that turns a line also carries it on


@technique(
    "white-pearl",
    "White pearl",
    tier=1,
    cost=11,
    on=WhitePearl,
    summary="A white pearl has a line, or is blocked on one side.",
    aliases=("white-on-the-edge",),
)
def white_pearl(state: State, pearl: WhitePearl) -> Sequence[Deduction]:
    """The loop goes straight through a white pearl, so one of its sides settles all four."""
    return _straight_through(state, pearl)


@technique(
    "station",
    "Station",
    tier=1,
    cost=11,
    on=Station,
    summary="A station has a line, or is blocked on one side.",
)
def station(state: State, cell: Station) -> Sequence[Deduction]:
    """The loop goes straight through a station, so one of its sides settles all four."""
    return _straight_through(state, cell)


def _straight_through(state: State, cell: LineCell) -> Sequence[Deduction]:
    before = cell.read(state.dom)
    if OPEN not in before[:4] or not (after := cell.table.narrowed(before)) or after[0] == OPEN:
        return ()
    drawing = LoopDrawing(state, track_of(cell)).force(cell).seal()
    return [drawing.worded(_say_straight, cell, after.index(DRAWN))]


def _say_straight(track: Track, premises: list[Fact], cell: LineCell, axis: int) -> str:
    exits, ways = cell.scope[:4], (opposite(axis), axis) if axis else (axis, opposite(axis))
    first, second = (cell.sheet.name(step(cell.square, way)) for way in ways)
    for way, end in zip(ways, (second, first), strict=True):
        if line(exits[way]) in premises:
            return f"The line goes straight through {cell.noun}, on to {end}."
    across = [way for way in DIRECTIONS if way not in ways]
    shut = [way for way in across if exits[way] == WALL or unused(exits[way]) in premises]
    outcome = f"so the line runs through it {AXES[axis]}, from {first} to {second}."
    if shut:
        return f"{capitalised(cell.noun)} is blocked {_SIDES[shut[0]]}, {outcome}"
    return (
        f"Running {AXES[1 - axis]}, the line could turn on neither side of {cell.noun}, {outcome}"
    )


@technique(
    "white-turn",
    "White pearl's turn",
    tier=1,
    cost=11,
    on=WhitePearl,
    summary="The line through a white pearl goes straight on through the next cell on one side.",
)
def white_turn(state: State, pearl: WhitePearl) -> Sequence[Deduction]:
    """The loop turns next to a white pearl on at least one side, so it turns on the other."""
    before = pearl.read(state.dom)
    after = pearl.table.narrowed(before)
    if not after or after[4:] == before[4:]:
        return ()
    way = next(way for way in DIRECTIONS if after[4 + way] != before[4 + way])
    track = track_of(pearl)
    drawing = LoopDrawing(state, track).force(pearl, range(4, 8))
    run = drawing.run(track.beyond(track.index(pearl), pearl.scope[way]), _LONGEST_TURN)
    return [drawing.worded(_say_turn, pearl, way, run)]


def _say_turn(track: Track, _: list[Fact], pearl: WhitePearl, way: int, run: list[int]) -> str:
    corner, straight = (pearl.sheet.name(step(pearl.square, d)) for d in (way, opposite(way)))
    text = f"The line through {pearl.noun} goes straight on at {straight}, so it turns at {corner}"
    return f"{text}, and can only go on to {track.name(run[-1])}." if run else f"{text}."


def _broken_straight(state: State, cell: LineCell) -> Reason:
    premises = needed(state, cell)
    if any(line(edge) in premises for edge in cell.scope[4:]):
        text = f"The line can turn on neither side of {cell.noun}."
    else:
        text = f"The line cannot go straight through {cell.noun}."
    figure = [clue(cell.sheet.name(cell.square), phrase=cell.noun)]
    return Reason(text, [cell], premises, figure=figure)


breach(Station)(_broken_straight)
breach(WhitePearl)(_broken_straight)
