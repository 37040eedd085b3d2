"""Placing an object, and crossing out what it rules out."""

from collections.abc import Iterable, Iterator

from deduce.core.bits import bits, is_single
from deduce.core.constraints.objects import (
    Districts,
    Lit,
    Need,
    Quota,
    Spacing,
    Surplus,
    objects,
    open_cells,
)
from deduce.core.facts import BLACK, WHITE
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.premises import holding
from deduce.rules.kit.words import capitalised, cell_names, counted, listing, plural_of, spelled
from deduce.rules.objects._field import (
    closing,
    empty_in,
    marks,
    placed_in,
    ruled_out,
)
from deduce.rules.objects._words import (
    crossed,
    needs_clause,
    tile_name,
    with_crosses,
)
from deduce.rules.registry import breach, technique


@technique(
    "crossing-out",
    "Crossing out",
    tier=1,
    cost=10,
    on=Spacing,
    summary="A star or a lamp has been placed, and cells that it rules out are still open.",
    aliases=("halo",),
)
def crossing_out(state: State, spacing: Spacing) -> Iterator[Deduction]:
    """No star touches another, and no lamp lights another. A count that is met takes no more."""
    free = open_cells(state)
    for cell in bits(objects(state) & spacing.mask):
        if spacing.rivals[cell] & free:
            cells = ruled_out(state, spacing, 1 << cell)
            yield Deduction(holding(cells, WHITE), _why_crossed, spacing, 1 << cell, cells)


def _why_crossed(state: State, spacing: Spacing, new: int, cells: int) -> Reason:
    quotas = closing(state, spacing, new, cells)
    what = crossed(spacing, new, cells, quotas)
    text = f"The {spacing.noun} at {cell_names(state.model, new)} rules out {what}."
    return Reason(text, [spacing, *quotas], [*holding(new, BLACK), *placed_in(state, quotas)])


@technique(
    "last-cells",
    "Last cells",
    tier=1,
    cost=13,
    on=Quota,
    summary="A line, a region or a number has only as many open cells as it needs stars or lamps.",
)
def last_cells(state: State, quota: Quota) -> Iterable[Deduction]:
    """Leaving any one of them empty would make the count fall short."""
    return _just_enough(state, quota)


def _just_enough(state: State, need: Need) -> Iterable[Deduction]:
    possible = state.can[BLACK] & need.mask
    if possible.bit_count() == need.count and (new := possible & state.can[WHITE]):
        return [Deduction(marks(state, need.spacing, new), _why_last, need, new)]
    return ()


@technique(
    "sole-light",
    "Sole light",
    tier=1,
    cost=15,
    on=Lit,
    summary="Only one cell is left from which an unlit cell can be lit.",
)
def sole_light(state: State, lit: Lit) -> Iterable[Deduction]:
    """Every cell must be lit, by a lamp in it or in sight of it."""
    return _just_enough(state, lit)


def _why_last(state: State, need: Need, new: int) -> Reason:
    model, noun = state.model, need.spacing.noun
    cells = cell_names(model, new)
    if not isinstance(need, Lit):
        left = f"{cells} {'is' if is_single(new) else 'are'}"
        text = f"{capitalised(needs_clause(state, [need]))}, and only {left} left."
    elif new == 1 << need.cell:
        text = f"No other cell can light {cells}, so it holds a {noun} itself."
    else:
        text = f"Only a {noun} at {cells} can still light {model.name(need.cell)}."
    premises = [*empty_in(state, need.mask), *placed_in(state, [need])]
    return with_crosses(state, need.spacing, new, Reason(text, [need], premises))


@breach(Spacing)
def _too_close(state: State, spacing: Spacing) -> Reason:
    pair = sum(1 << cell for cell in spacing.clash(state) or ())
    both = f"{plural_of(spacing.noun)} at {cell_names(state.model, pair)}"
    text = f"The {both} {spacing.verb} each other."
    return Reason(text, [spacing], holding(pair, BLACK), figure=[group(bits(pair))])


@breach(Lit)
def _unlit(state: State, lit: Lit) -> Reason:
    text = f"Nothing can light {state.model.name(lit.cell)}."
    figure = [group([lit.cell]), area(lit.scope)]
    return Reason(text, [lit], empty_in(state, lit.mask), figure=figure)


@breach(Surplus)
def _no_room(state: State, room: Surplus) -> Reason:
    (need,), spacing, tiles = room.base, room.spacing, room.tiles(state) or ()
    where = listing(tile_name(state, spacing, tile) for tile in tiles)
    fit = f"only {spelled(len(tiles))}, in {where}" if tiles else "none"
    wants = f"{capitalised(need.holder)} needs {counted(need.count, spacing.noun)}"
    text = f"{wants} but has room for {fit}."
    figure = [group(need.scope), *(area(bits(tile), hue) for hue, tile in enumerate(tiles, 1))]
    return Reason(text, [room, need, spacing], empty_in(state, need.mask), figure=figure)


@breach(Districts)
def _miscounted(state: State, grid: Districts) -> Reason:
    rows, regions, each = len(grid.rows), len(grid.regions), grid.rows[0].count
    need = f"need {rows * each} {plural_of(grid.spacing.noun)}"
    text = f"The {rows} rows {need}, but there are {regions} regions, which need {regions * each}."
    return Reason(text, [grid], [])
