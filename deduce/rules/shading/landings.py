"""Places where a colour must reach the border, and the stretch of it between two of them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from deduce.core.bits import bits, is_single, lowest, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import BorderArcs, Colouring, Connected, NoSquare
from deduce.core.facts import BLACK, WHITE, Fact, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import first_that_fits, names
from deduce.rules.registry import technique
from deduce.rules.shading._cells import border_is, coloured, named, painted, word
from deduce.rules.shading._walls import cited, fence, groups, nearest, whole_blocks


class Shore(NamedTuple):
    """A grid whose border has one stretch of each colour."""

    grid: Colouring
    border: BorderArcs
    places: dict[int, int]  # by square: how far round the border it is
    rules: dict[int, Connected]  # by colour


def _shores(model: Model) -> dict[Colouring, Shore]:
    found = {}
    for grid, border in product(model.all(Colouring), model.all(BorderArcs)):
        sheet = grid.sheet
        if sheet is border.sheet and min(sheet.rows, sheet.cols) > 2:
            places = {cell - sheet.cell_base: place for place, cell in enumerate(border.scope)}
            rules = {rule.colour: rule for rule in model.all(Connected) if rule.sheet is sheet}
            found[grid] = Shore(grid, border, places, rules)
    return found


def _has_shore(grid: Colouring) -> bool:
    return grid in grid.sheet.model.derived(_shores)


class Landing(NamedTuple):
    """Border squares of which at least one has a colour. With no cause, it is one known cell."""

    colour: int
    squares: int
    block: NoSquare | None = None  # a block that needs the colour
    region: int = 0  # the walled-in squares from which the colour has to get out


def _known(state: State, shore: Shore) -> Iterator[Landing]:
    """The ends of the border's known stretches."""
    sheet, dom, ring = shore.grid.sheet, state.dom, shore.border.scope
    for before, cell, after in zip(ring[-1:] + ring, ring, ring[1:] + ring[:1], strict=False):
        if dom[cell] in (1 << BLACK, 1 << WHITE) and not dom[before] == dom[cell] == dom[after]:
            yield Landing(state.value(cell), 1 << cell - sheet.cell_base)


def _blocks(state: State, shore: Shore) -> Iterator[Landing]:
    """The blocks that can get a colour only from their cells on the border."""
    sheet, border = shore.grid.sheet, shore.grid.sheet.lattice.border
    for colour in (BLACK, WHITE):
        possible = sheet.may_be(state, colour)
        undecided = possible & border & ~coloured(state, sheet, colour)
        for corner in bits(whole_blocks(sheet.lattice, ~possible | undecided, undecided)):
            block = shore.grid.no_square[corner]
            if not is_single(squares := block.mask >> sheet.cell_base & possible):
                yield Landing(colour, squares, block)


def _regions(state: State, shore: Shore) -> Iterator[Landing]:
    """The known cells, and the blocks, that a colour can reach only by way of the border."""
    sheet, lattice = shore.grid.sheet, shore.grid.sheet.lattice
    for colour in (BLACK, WHITE):
        sure, possible = coloured(state, sheet, colour), sheet.may_be(state, colour)
        if not sure:
            continue
        inland = possible & ~lattice.border
        settled = lattice.flood(sure, inland)
        causes: dict[int, NoSquare | None] = dict.fromkeys(groups(lattice, settled))
        for corner in bits(whole_blocks(lattice, ~settled & ~sure, inland)):
            state.mind_the_clock()
            block = shore.grid.no_square[corner]
            squares = block.mask >> sheet.cell_base & possible
            causes.setdefault(lattice.flood(squares, inland) | squares, block)
        for region, cause in causes.items():
            exits = (lattice.around(region & inland) | region) & lattice.border & possible
            if exits and region & inland and not exits & sure and sure & ~region:
                yield Landing(colour, exits, cause, region & inland)


def _spans(
    shore: Shore, spots: dict[Landing, list[int]], rival: Landing
) -> Iterator[tuple[Landing, Landing, list[int]]]:
    """In each stretch that avoids a landing: the outermost two of the other colour, and the cells
    that lie between them wherever exactly they land."""
    ring, size = shore.border.scope, len(shore.places)
    for before, after in pairwise([*spots[rival], spots[rival][0] + size]):
        inside = {}
        for landing, places in spots.items() if after > before + 1 else ():
            if landing.colour != rival.colour:
                along = [before + 1 + (place - before - 1) % size for place in places]
                if max(along) < after:
                    inside[landing] = min(along), max(along)
        if inside:
            start = min(inside, key=lambda landing: inside[landing][1])
            stop = max(inside, key=lambda landing: inside[landing][0])
            places = list(range(inside[start][1], inside[stop][0] + 1))
            yield start, stop, [ring[place % size] for place in places]


def _stretches(
    state: State, shore: Shore, landings: Sequence[Landing], walled: Sequence[Landing] = ()
) -> Iterator[Deduction]:
    """Border cells that three landings decide. If some are `walled`, one of those is used."""
    told = state.placed
    for pool in [[*landings, each] for each in walled] or [[*landings]]:
        spots = {it: sorted(shore.places[square] for square in bits(it.squares)) for it in pool}
        for rival in pool:
            for start, stop, cells in _spans(shore, spots, rival):
                trio, gap = (start, stop, rival), [cell for cell in cells if not told >> cell & 1]
                if not gap or mask_of(cells) & ~state.can[start.colour]:
                    continue
                if any(each.region if walled else each.block for each in trio):
                    told |= mask_of(gap)
                    # With its two ends proved, the rest of the stretch is plain.
                    facts = [equals(cell, start.colour) for cell in gap[-1:] + gap[:-1]]
                    yield Deduction(facts, _why, shore, trio, gap)


@technique(
    "border-pair",
    "Border pair",
    tier=3,
    cost=32,
    on=Colouring,
    when=_has_shore,
    probe=True,
    summary="Two like cells lie side by side, one step in from the border.",
)
def border_pair(state: State, grid: Colouring) -> Iterator[Deduction]:
    """One of the two border cells beside them has the other colour, or there would be a 2×2 block.
    That is enough to place the colour on the border, where each colour is one unbroken stretch."""
    shore = state.model.derived(_shores)[grid]
    if shore.border.mask & ~state.placed and (blocks := list(_blocks(state, shore))):
        yield from _stretches(state, shore, [*_known(state, shore), *blocks])


@technique(
    "border-landing",
    "Border landing",
    tier=3,
    cost=35,
    on=Colouring,
    when=_has_shore,
    summary="A colour can get out of a walled-in area only through a few cells of the border.",
)
def border_landing(state: State, grid: Colouring) -> Iterator[Deduction]:
    """One of those cells has that colour. That is enough to place the colour on the border, where
    each colour is one unbroken stretch."""
    shore = state.model.derived(_shores)[grid]
    if shore.border.mask & ~state.placed and (walled := list(_regions(state, shore))):
        yield from _stretches(state, shore, [*_known(state, shore), *_blocks(state, shore)], walled)


def _grounds(
    state: State, shore: Shore, landing: Landing, cells: int
) -> tuple[str, list[Constraint], list[Fact]]:
    """Why a colour is at a landing: a sentence, the rules and the premises.

    `cells` are cited anyway, so one of them is the best cell for a region to have to reach.
    """
    place = _place(state, shore, landing)
    sheet, colour, block = shore.grid.sheet, landing.colour, landing.block
    own, wall = word(sheet, colour), coloured(state, sheet, 1 - colour)
    inside = block.mask >> sheet.cell_base if block else 0
    if not landing.region:
        if not block:
            return "", [], painted(sheet, landing.squares, colour)
        text = f"{place} is {own}, to avoid a 2×2 block. "
        return text, [block], painted(sheet, inside & ~sheet.lattice.border, 1 - colour)
    rule, sure = shore.rules[colour], coloured(state, sheet, colour)
    start = 0 if block else nearest(state, rule, sure & landing.region, landing.squares)
    anchor = nearest(state, rule, sure & cells or sure & ~landing.region, landing.squares)
    used = fence(rule, inside | start, wall | landing.squares, anchor) & wall
    text = f"The {own} cell {named(sheet, start)} can get out only through {place}. "
    if block:
        corner = named(sheet, 1 << lowest(inside))
        text = f"The 2×2 block at {corner} needs {own}, which can get there only through {place}. "
    return text, [rule, block] if block else [rule], cited(rule, start | anchor, used)


def _place(state: State, shore: Shore, landing: Landing) -> str:
    base = shore.grid.sheet.cell_base
    return names(state.model, [base + square for square in bits(landing.squares)], "or", most=4)


def _why(state: State, shore: Shore, trio: Sequence[Landing], gap: list[int]) -> Reason:
    sheet = shore.grid.sheet
    rules: list[Constraint] = [shore.border]
    premises, opening = [], ""
    cells = trio[0].squares | trio[1].squares | trio[2].squares
    for landing in trio:
        text, cause, facts = _grounds(state, shore, landing, cells)
        opening += text
        rules += cause
        premises += facts
    own, rival = word(sheet, trio[0].colour), word(sheet, trio[2].colour)
    one, two, three = (_place(state, shore, landing) for landing in trio)
    route = f": {own} runs from {one} round to {two}, away from the {rival} at {three}"
    stretch = "Each colour is one stretch of the border"
    ending = f"So {border_is(sheet, gap, trio[0].colour)}."
    middles = f"{stretch}{route}. ", f"{stretch}. ", ""
    text = first_that_fits(opening + middle + ending for middle in middles)
    focus = [fact for it in trio for fact in painted(sheet, it.squares, it.colour)]
    return Reason(text, rules, premises, focus)
