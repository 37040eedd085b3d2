"""A 1 beside another 1 or a 3, where a wall runs along both."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from deduce.core.constraints.loops import SingleLoop
from deduce.core.constraints.outlines import Sides
from deduce.core.facts import unused
from deduce.core.geometry import DIRECTIONS, SIDES, step
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import CROSSED, OPEN, Track, known, line, track_of
from deduce.rules.loops.numbers import sides_named
from deduce.rules.registry import technique


class Pair(NamedTuple):
    one: Sides
    other: Sides
    middle: int
    way: int  # from the cells to the wall
    corner: int  # at that end of the middle side
    exit: int  # the edge that leads on from there: the wall, once it is crossed


def _pairs(model: Model) -> dict[int, list[Pair]]:
    """By the other number."""
    numbers = {(it.sheet, it.cell): it for it in model.all(Sides)}
    pairs: dict[int, list[Pair]] = {1: [], 3: []}
    for one, towards in product((it for it in numbers.values() if it.count == 1), DIRECTIONS):
        other, track = numbers.get((one.sheet, step(one.cell, towards))), track_of(one)
        if other and (other.count == 3 or (other.count == 1 and one.cell < other.cell)):
            middle = one.scope[towards]
            for way in (towards + 1) % 4, (towards - 1) % 4:
                (corner,) = {*track.joins[middle]} & {*track.joins[one.scope[way]]}
                pair = Pair(one, other, middle, way, corner, track.exits(corner)[way])
                pairs[other.count].append(pair)
    return pairs


def _at_wall(state: State, count: int) -> Iterator[Pair]:
    return (it for it in state.model.derived(_pairs)[count] if state.dom[it.exit] == CROSSED)


@technique(
    "wall-ones",
    "Two 1s at a wall",
    tier=2,
    cost=28,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.derived(_pairs)[1],
    summary="Two 1s are side by side, and the side between them ends at the border or a cross.",
    aliases=("adjacent-ones",),
)
def wall_ones(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line between them would have to turn along one of them, and give it a second line."""
    for pair in _at_wall(state, 1):
        if state.dom[pair.middle] == OPEN:
            yield Deduction([unused(pair.middle)], _why_ones, track_of(loop), pair)


def _why_ones(state: State, track: Track, pair: Pair) -> Reason:
    text = (
        f"A line between the 1s at {pair.one.place} and {pair.other.place} could not go straight "
        f"on at the {SIDES[pair.way]}. Turning either way would give one of them a second line, so "
        "that side is not used."
    )
    return _reason(state, track, pair, text)


@technique(
    "wall-three-one",
    "3 and 1 at a wall",
    tier=2,
    cost=28,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.derived(_pairs)[3],
    summary="A 3 is beside a 1, and the side between them ends at the border or a cross.",
    aliases=("three-beside-one",),
)
def wall_three_one(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Without its side on the wall, the 3 would use the middle one, which would turn along the 1.

    So it uses that side, and the line goes on along one of the 1's two nearest sides.
    """
    for pair in _at_wall(state, 3):
        far = [side for side in pair.one.scope if pair.corner not in track_of(loop).joins[side]]
        sides = pair.other.scope[pair.way], *far
        if any(state.dom[side] == OPEN for side in sides):
            drawing = LoopDrawing(state, track_of(loop), [line(sides[0]), *map(unused, far)])
            yield drawing.seal().explained(_why_three, pair, far)


def _why_three(state: State, track: Track, pair: Pair, far: list[int]) -> Reason:
    side = SIDES[pair.way]
    text = (
        f"Without its {side} side, {pair.other.noun} would use the side between it and "
        f"{pair.one.noun}. Unable to go straight on, that line would turn along the 1 and give it "
        f"two. So the 3 uses its {side} side, which must lead on to a side of the 1. So the 1 "
        "cannot use its "
        f"{sides_named(pair.one, far, 'or')}."
    )
    return _reason(state, track, pair, text)


def _reason(state: State, track: Track, pair: Pair, text: str) -> Reason:
    cited = [pair.one, pair.other, track.cells[pair.corner]]
    figure = [clue(pair.one.place, pair.other.place)]
    return Reason(text, cited, known(state, [pair.exit]), figure=figure)
