"""A line that goes straight on from a white pearl has to turn on the pearl's other side."""

from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.cells import LineCell
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import Fact, unused
from deduce.core.geometry import DIRECTIONS, opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue, cues
from deduce.rules.kit.words import HEADINGS, listing, uncapitalised
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._flaws import Inspector, is_one_step
from deduce.rules.loops._pencil import Pencil
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, Track, known, line, track_of
from deduce.rules.registry import technique


class Turn(NamedTuple):
    """The only turn that a white pearl would have left."""

    pearl: LineCell
    cell: LineCell
    way: int  # in which the line leaves the cell

    @property
    def fact(self) -> Fact:
        return line(self.cell.scope[self.way])


@technique(
    "forced-turns",
    "Forced turns",
    tier=3,
    cost=36,
    on=SingleLoop,
    when=lambda loop: track_of(loop).whites,
    by_cases=True,
    summary="Going straight on from a white pearl would force a turn that shuts the line in.",
    aliases=("white-hook", "facing-whites"),
)
def forced_turns(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line that goes straight on at one side of a white pearl must turn at the other.

    Beside a wall it has only one way to turn, and a line between two white pearls turns at both
    far ends. Pencil the turns in: if they break a rule, the line does not go straight on.
    """
    track = track_of(loop)
    inspector, turns = Inspector(state, track), dict[int, list[Turn]]()
    for square in bits(track.whites & track.lattice.around(track.unsettled(state))):
        for way in DIRECTIONS:
            edge = track.cells[square].scope[4 + way]
            if state.dom[edge] == OPEN and (turn := _turn(state, track, square, opposite(way))):
                turns.setdefault(edge, []).append(turn)
    for edge, forced in turns.items():
        if inspector.flaw(_pencil(state, track, edge, forced).sketch):
            drawing = LoopDrawing(state, track, [unused(edge)])
            deduction = drawing.explained(_why, edge, forced).sized(3 * len(forced))
            if is_one_step(deduction.explain(state)):
                yield deduction


def _turn(state: State, track: Track, square: int, way: int) -> Turn | None:
    """Where a pearl's line ends on one side, if it could turn there in just one way."""
    pearl = track.cells[square]
    if state.dom[pearl.scope[way]] != DRAWN:
        return None
    cell = track.cells[track.beyond(square, pearl.scope[way])]
    sides = {it: state.dom[cell.scope[it]] for it in DIRECTIONS if (it - way) % 2}
    if sorted(sides.values()) != [CROSSED, OPEN]:
        return None
    return Turn(pearl, cell, max(sides, key=sides.__getitem__))


def _pencil(state: State, track: Track, edge: int, turns: list[Turn]) -> Pencil:
    return Pencil(state, track, [line(edge), *(turn.fact for turn in turns)], runs=True)


def _why(state: State, track: Track, edge: int, turns: list[Turn]) -> Reason:
    pencil = _pencil(state, track, edge, turns)
    case = f"A line along {state.model.name(edge)}"
    fault = Inspector(state, track).failure(pencil, case)
    pearls = [turn.pearl.place for turn in turns]
    bends = listing(f"{HEADINGS[turn.way]} at {turn.cell.place}" for turn in turns)
    text = (
        f"{case} would go straight on from the white pearl{'s' * len(pearls[1:])} at "
        f"{listing(pearls)}, so the loop would have to turn {bends}{pencil.onward}. "
        f"Then {uncapitalised(fault.text)} So that edge is not used."
    )
    cells = [cell for turn in turns for cell in (turn.pearl, turn.cell)]
    premises = [*known(state, (it for cell in cells for it in cell.scope[:4])), *fault.premises]
    figure = [clue(*pearls), *cues(fault.figure)]
    return Reason(text, [*cells, *fault.constraints], premises, figure=figure)
