"""Techniques that count a number's lines at its corners."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.loops import SingleLoop
from deduce.core.constraints.outlines import Surround
from deduce.core.facts import equals
from deduce.core.geometry import DIRECTIONS, opposite
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue
from deduce.rules.loops._corner_lines import (
    NOWHERE,
    Finds,
    Hop,
    finds_of,
    openings,
    sides_at,
)
from deduce.rules.loops._corner_words import why_chain
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import OPEN, Track, line, track_of
from deduce.rules.registry import technique

_LONGEST = 5  # numbers in a chain


def _diagonals(model: Model) -> dict[tuple[Surround, int], Surround]:
    at = {(it.sheet, it.corners[k], k): it for it in model.all(Surround) for k in DIRECTIONS}
    pairs = ((it, k, at.get((sheet, corner, opposite(k)))) for (sheet, corner, k), it in at.items())
    return {(it, k): other for it, k, other in pairs if other}


def _deductions(
    state: State, before: Sequence[Hop], around: Surround, entry: int, finds: Finds
) -> Iterator[Deduction]:
    for corner, news in finds.settled:
        facts = [equals(around.scope[at], value) for at, value in news]
        chain = [*before, Hop(around, entry, corner)]
        drawing = LoopDrawing(state, track_of(around), facts).seal()
        yield drawing.explained(why_chain, chain, facts).sized(2 * len(before))


@technique(
    "number-corner",
    "Corner pattern",
    tier=2,
    cost=21,
    on=Surround,
    when=lambda around: around.clue.count in (1, 3),
    summary="A corner of a 1 or a 3 is closed off, or a line arrives there.",
    aliases=("corner-three", "corner-one", "line-into-a-three"),
)
def number_corner(state: State, around: Surround) -> Sequence[Deduction]:
    """A line cannot end or branch at a corner, which limits the two sides that meet there.

    A closed corner takes both or neither, so a 3 uses both and a 1 neither. A line that arrives
    takes at most one, so a 3 uses its other two.
    """
    return _at_one_number(state, around, is_plain=True)


@technique(
    "number-diagonal",
    "Opposite corners",
    tier=2,
    cost=29,
    on=Surround,
    summary="A number's lines are limited at one corner, which settles a side at another.",
    aliases=("corner-two", "line-through-a-two"),
)
def number_diagonal(state: State, around: Surround) -> Sequence[Deduction]:
    """What a number does not have at one corner, it has at the opposite one.

    So a 2 passes a count along its diagonal. A line cannot end or branch at a corner, so the count
    there settles the sides that lead away.
    """
    return _at_one_number(state, around, is_plain=False)


def _at_one_number(state: State, around: Surround, is_plain: bool) -> list[Deduction]:
    """The plain ones are those that settle the sides of a 1 or a 3 itself."""
    count = around.clue.count
    return [
        deduction
        for entry, finds in openings(count, around.read(state.dom))
        if finds.settled and is_plain == (count != 2 and finds.settled[0][0] == NOWHERE)
        for deduction in _deductions(state, (), around, entry, finds)
    ]


def _chains(state: State, starts: Sequence[Surround], most: int) -> Iterator[Deduction]:
    """Those of two or more numbers, shortest first."""
    dom, diagonals = state.dom, state.model.derived(_diagonals)
    reached: list[tuple[list[Hop], Surround, int, Finds]] = [
        ([], around, entry, finds)
        for around in starts
        for entry, finds in openings(around.clue.count, around.read(dom))
        if finds.onward
    ]
    for before, around, entry, finds in reached:
        for corner, counts in finds.onward if len(before) < most - 1 else ():
            other = diagonals.get((around, corner))
            if other and all(hop.around is not other for hop in before):
                chain, back = [*before, Hop(around, entry, corner)], opposite(corner)
                found = finds_of(other.clue.count, other.read(dom), back, counts)
                yield from _deductions(state, chain, other, back, found)
                reached.append((chain, other, back, found))


def _diagonal_threes(model: Model) -> list[Surround]:
    pairs = model.derived(_diagonals).items()
    return [*{one: 0 for (one, _), other in pairs if one.clue.count == other.clue.count == 3}]


@technique(
    "diagonal-threes",
    "Diagonal 3s",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.derived(_diagonal_threes),
    probe=False,  # it rests on the numbers alone, so it is spent before any what-if
    summary="Two 3s touch at a corner.",
)
def diagonal_threes(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Each needs a line at the corner that they share, so neither can have two there.

    Each therefore uses the two sides at its far corner.
    """
    diagonals = state.model.derived(_diagonals)
    for one in state.model.derived(_diagonal_threes):
        for corner in (1, 2):
            if (other := diagonals.get((one, corner))) and other.clue.count == 3:
                far = *sides_at(one.scope, opposite(corner)), *sides_at(other.scope, corner)
                if any(state.dom[side] == OPEN for side in far):
                    drawing = LoopDrawing(state, track_of(loop), map(line, far)).seal()
                    yield drawing.explained(_why_threes, one, other, corner)


def _why_threes(state: State, track: Track, one: Surround, other: Surround, corner: int) -> Reason:
    shared = track.cells[track.lattice.index(one.corners[corner])]
    text = (
        f"The 3s at {one.clue.place} and {other.clue.place} each need a line at the corner that "
        "they share. A corner takes only two lines, so each has just one there, and uses both "
        "sides at its far corner."
    )
    figure = [clue(one.clue.place, other.clue.place)]
    return Reason(text, [one.clue, other.clue, shared], [], figure=figure)


@technique(
    "corner-chain",
    "Corner to corner",
    tier=3,
    cost=30,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.derived(_diagonals),
    probe=True,
    summary="Numbers touch at their corners, and one has a limit on its lines at such a corner.",
    aliases=("sectors", "diagonal-twos"),
)
def corner_chain(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A corner has two lines or none, so a count on one side of it limits the other side.

    Exactly one line means exactly one across the corner, and at least one means at most one. The
    number there turns that into a count at another of its corners, and so on.
    """
    track = track_of(loop)
    # A number with a side still open has an open edge at its top left or its bottom right corner.
    east, south = track.undecided(state)
    starts = bits((east | south | east >> track.lattice.cols) & track.numbered)
    return _chains(state, [track.surrounds[at] for at in starts], _LONGEST)
