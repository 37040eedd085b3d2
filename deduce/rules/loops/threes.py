"""Two 3s side by side."""

from collections.abc import Iterator

from deduce.core.constraints.loops import SingleLoop
from deduce.core.constraints.outlines import Sides
from deduce.core.facts import WALL, unused
from deduce.core.geometry import EAST, SOUTH, opposite, step
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import OPEN, Track, line, track_of
from deduce.rules.registry import technique

Pair = tuple[Sides, Sides, int]  # two numbers, and the way from the first to the second


def _pairs(model: Model) -> list[Pair]:
    threes = {(it.sheet, it.cell): it for it in model.all(Sides) if it.count == 3}
    return [
        (first, second, way)
        for (sheet, cell), first in threes.items()
        for way in (EAST, SOUTH)
        if (second := threes.get((sheet, step(cell, way))))
    ]


@technique(
    "adjacent-threes",
    "Adjacent 3s",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.derived(_pairs),
    probe=False,  # it rests on the numbers alone, so it is spent before any what-if
    summary="Two 3s are side by side.",
    aliases=("two-threes",),
)
def adjacent_threes(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Without its far side, one 3 would take both corners that they share, and starve the other.

    Without the side between them, the loop would just go round the two. So it uses all three, and
    snakes through them: it turns at both ends of the middle one.
    """
    track = track_of(loop)
    for first, second, way in loop.sheet.model.derived(_pairs):
        middle, far = first.scope[way], (first.scope[opposite(way)], second.scope[way])
        ends = zip(track.joins[middle], (opposite(way % 2 + 1), way % 2 + 1), strict=True)
        onward = [it for end, away in ends if (it := track.exits(end)[away]) != WALL]
        if any(state.dom[side] == OPEN for side in (middle, *far, *onward)):
            ring = {*first.scope, *second.scope} - {middle}
            missed = track.left_short(ring, first.cell)
            lines = map(line, [*far, middle] if missed else far)
            drawing = LoopDrawing(state, track, [*lines, *map(unused, onward)]).seal()
            yield drawing.explained(_why, (first, second, way), missed)


def _why(state: State, track: Track, pair: Pair, missed: Sides | None) -> Reason:
    first, second, way = pair
    text = (
        f"The 3s at {first.place} and {second.place} are side by side. Without its far side, "
        "either would fill both corners that they share, and leave the other short. "
    )
    if missed:
        text += (
            f"Without the middle side, the loop would circle just the two, and miss {missed.noun}. "
            "So it snakes through all three, turning at both ends of the middle one."
        )
    else:
        text += "So the loop uses both far sides, and no line leads away from the middle one."
    corners = (track.cells[end] for end in track.joins[first.scope[way]])
    cited = [first, second, *corners, *([track.loop, missed] if missed else [])]
    return Reason(text, cited, [], figure=[clue(first.place, second.place)])
