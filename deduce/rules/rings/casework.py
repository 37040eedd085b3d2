"""Pencilling in the few ways to fit a clue's runs."""

from collections.abc import Iterator
from functools import partial

from deduce.core.constraints.rings import Ring
from deduce.core.constraints.shading import Connected
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.layouts import Casework, Choice, Layout, pairs
from deduce.rules.registry import technique
from deduce.rules.rings._misfits import pointed_at, the

MOST_PAIRED = 8  # layouts of one clue of a pair, which a reader tries against the other


def _rings(wall: Connected) -> list[Ring]:
    return wall.sheet.model.on(wall.sheet, Ring)


def _choices(state: State, wall: Connected) -> list[Choice]:
    base, choices = wall.sheet.cell_base, []
    for ring in _rings(wall):
        if undecided := ring.mask & state.unplaced:
            live = ring.fit(*ring.known(state)).layouts
            layouts = [Layout((it & undecided) >> base, (undecided & ~it) >> base) for it in live]
            choices.append(Choice(layouts, partial(_grounds, ring)))
    return choices


def _grounds(ring: Ring, state: State) -> Reason:
    known = state.placements(filter(state.is_placed, ring.scope))
    return Reason(the(ring), [ring], known, figure=[pointed_at(ring)])


@technique(
    "ring-layouts",
    "Ring layouts",
    tier=3,
    cost=33,
    on=Connected,
    when=_rings,
    by_cases=True,
    summary="A few ways to fit a clue's runs each break a rule, and the others agree on a cell.",
)
def ring_layouts(state: State, wall: Connected) -> Iterator[Deduction]:
    """Draw each way. Drop those that fill a 2×2 block, cut shading off or spoil a neighbouring clue
    just as they stand. What the rest share is true."""
    return Casework(state, wall.sheet).deductions(_choices(state, wall))


@technique(
    "ring-pair",
    "Clue pair",
    tier=3,
    cost=37,
    on=Connected,
    when=_rings,
    by_cases=True,
    summary="Two clues share cells, and together have only a few ways to fit.",
)
def ring_pair(state: State, wall: Connected) -> Iterator[Deduction]:
    """The two must agree on the cells that they share. Draw the ways in which they do, and drop
    those that break a rule just as they stand."""
    return Casework(state, wall.sheet).deductions(pairs(_choices(state, wall), MOST_PAIRED))


@technique(
    "ring-escape",
    "Stranded run",
    tier=3,
    cost=39,
    on=Connected,
    when=_rings,
    by_cases=True,
    summary="A way to fit a clue's runs leaves some shading one way out, which a rule bars.",
)
def ring_escape(state: State, wall: Connected) -> Iterator[Deduction]:
    """Every run has to join the wall. If its only way there would spoil another clue or fill a 2×2
    block, it is as good as cut off, and that way to fit the runs is wrong."""
    choices = _choices(state, wall)
    return Casework(state, wall.sheet, wall).deductions([*choices, *pairs(choices, MOST_PAIRED)])
