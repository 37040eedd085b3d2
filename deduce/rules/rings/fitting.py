"""Fitting a clue's runs into the ring of cells around it."""

from collections.abc import Callable, Iterator
from functools import partial

from deduce.core.bits import bits
from deduce.core.constraints.rings import Fit, Ring
from deduce.core.constraints.shading import Colouring
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, area, clue
from deduce.rules.kit.layouts import Layout, Layouts
from deduce.rules.kit.premises import holding
from deduce.rules.kit.walls import least_wall
from deduce.rules.kit.words import capitalised, conclusion, counted, listing, names
from deduce.rules.registry import breach, technique


def the(ring: Ring) -> str:
    return f"the {ring.clue} at {ring.sheet.name(ring.square)}"


def pointed_at(ring: Ring) -> Cue:
    return clue(ring.cell, phrase=the(ring)[4:])


def _colours(black: int, white: int) -> list[Fact]:
    return holding(black, BLACK) + holding(white, WHITE)


def _fewest(state: State, ring: Ring, holds: Callable[[Fit], object]) -> tuple[int, int]:
    """The fewest known black and white cells with which something holds of the layouts."""
    black, white = ring.known(state)
    older = (state.base or state).placed
    kept = least_wall(black | white, lambda it: holds(ring.fit(black & it, white & it)), older)
    return black & kept, white & kept


@technique(
    "ring-fit",
    "Fit the runs",
    tier=1,
    cost=13,
    on=Ring,
    summary="Every way to fit a clue's runs around it gives some cell the same colour.",
    aliases=("ring",),
)
def ring_fit(state: State, ring: Ring) -> Iterator[Deduction]:
    """One of the ways is right, so whatever they share is true."""
    black, white = ring.known(state)
    fit = ring.fit(black, white)
    if fit.layouts and (fit.black != black or fit.white != white):
        facts = _colours(fit.black ^ black, fit.white ^ white)
        yield Deduction(facts, _why_fit, ring, fit, facts)


def _why_fit(state: State, ring: Ring, fit: Fit, facts: list[Fact]) -> Reason:
    new = (fit.black | fit.white) & state.unplaced
    known = _fewest(state, ring, lambda it: not new & ~(it.black | it.white))
    text = f"However {the(ring)} fits around its cell,"
    if ring.clue == "0":
        text = f"{capitalised(the(ring))} has no shaded neighbour, so"
    elif len((cited := ring.fit(*known)).layouts) == 1 or not (state.base or fit.layouts[1:]):
        done = "has all its shading" if not cited.black & new else "fits in only one way"
        text = f"{capitalised(the(ring))} {done}, so"
    text += f" {next(conclusion(state.model, facts))}."
    return Reason(text, [ring], _colours(*known), figure=[pointed_at(ring)])


@technique(
    "ring-layouts",
    "Try the runs",
    tier=3,
    cost=33,
    on=Colouring,
    when=lambda grid: grid.sheet.model.on(grid.sheet, Ring),
    by_cases=True,
    summary="A few ways to fit a clue's runs each break a rule, and the others agree on a cell.",
    aliases=("clue-pair",),
)
def ring_layouts(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Draw each way. Drop those that fill a 2×2 block, cut shading off or spoil a neighbouring clue
    just as they stand. What the rest share is true."""
    base = grid.sheet.cell_base
    for ring in state.model.on(grid.sheet, Ring):
        if undecided := ring.mask & state.unplaced:
            state.mind_the_clock()
            live = ring.fit(*ring.known(state)).layouts
            layouts = [Layout((it & undecided) >> base, (undecided & ~it) >> base) for it in live]
            yield from Layouts(grid.sheet, layouts, partial(_grounds, ring)).deductions(state)


def _grounds(ring: Ring, state: State) -> Reason:
    return Reason(the(ring), [ring], _colours(*ring.known(state)), figure=[pointed_at(ring)])


@breach(Ring)
def _misfit(state: State, ring: Ring) -> Reason:
    black, white = _fewest(state, ring, lambda it: not it.layouts)
    sizes = [layout.bit_count() for layout in ring.layouts]
    if not sizes:
        fault = "cannot fit around its cell"
    elif black.bit_count() > max(sizes):
        fault = f"has {counted(black.bit_count(), 'shaded neighbour')}, too many"
    elif (room := (ring.mask & ~white).bit_count()) < min(sizes):
        fault = "has too little room" if room else "has no room"
    else:
        known = (black, "shaded"), (white, "unshaded")
        given = (f"{names(state.model, bits(cells))} {word}" for cells, word in known if cells)
        fault = f"cannot fit with {listing(given)}"
    figure = [pointed_at(ring), area(ring.scope)]
    return Reason(
        f"{capitalised(the(ring))} {fault}.", [ring], _colours(black, white), figure=figure
    )
