"""Places where a colour must reach the border, and the stretch of it between two of them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deduce.core.bits import bits, is_single, mask_of
from deduce.core.constraints.shading import BorderArcs, Colouring, Connected, NoSquare
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import cells_of, coloured, named, painted, word
from deduce.rules.kit.cuts import groups, nearest, whole_blocks
from deduce.rules.kit.figures import area, cues, door, group, route
from deduce.rules.kit.parting import Parting
from deduce.rules.kit.words import first_that_fits
from deduce.rules.registry import technique
from deduce.rules.shading.border import border_is


def _border(grid: Colouring) -> BorderArcs | None:
    """The rule that each colour is one stretch of it, on a grid that has an inside."""
    borders = grid.sheet.model.on(grid.sheet, BorderArcs)
    return borders[0] if borders and min(grid.sheet.rows, grid.sheet.cols) > 2 else None


class Landing(NamedTuple):
    """Border squares of which at least one has a colour. With no cause, it is one known cell."""

    colour: int
    squares: int
    block: NoSquare | None = None  # a block that needs the colour
    region: int = 0  # the walled-in squares from which the colour has to get out


def _known(state: State, border: BorderArcs) -> Iterator[Landing]:
    """The ends of the border's known stretches."""
    dom, ring = state.dom, border.scope
    for before, cell, after in zip(ring[-1:] + ring, ring, ring[1:] + ring[:1], strict=False):
        if is_single(dom[cell]) and not dom[before] == dom[cell] == dom[after]:
            yield Landing(state.value(cell), mask_of([cell - border.sheet.cell_base]))


def _blocks(state: State, grid: Colouring) -> Iterator[Landing]:
    """The blocks that can get a colour only from their cells on the border."""
    sheet, lattice = grid.sheet, grid.sheet.lattice
    for colour in (BLACK, WHITE):
        possible, blocks = sheet.may_be(state, colour), grid.no_square(1 - colour)
        undecided = possible & lattice.border & ~coloured(state, sheet, colour)
        for corner in bits(whole_blocks(lattice, ~possible | undecided, undecided)):
            if blocks and not is_single(squares := blocks[corner].squares & possible):
                yield Landing(colour, squares, blocks[corner])


def _regions(state: State, grid: Colouring) -> Iterator[Landing]:
    """The known cells, and the blocks, that a colour can reach only by way of the border."""
    sheet, lattice = grid.sheet, grid.sheet.lattice
    for colour in (BLACK, WHITE):
        sure, possible = coloured(state, sheet, colour), sheet.may_be(state, colour)
        if not sure:
            continue
        inland = possible & ~lattice.border
        settled = lattice.flood(sure, inland)
        causes: dict[int, NoSquare | None] = dict.fromkeys(groups(lattice, settled))
        blocks = grid.no_square(1 - colour)
        for corner in bits(whole_blocks(lattice, ~settled & ~sure, inland)) if blocks else ():
            state.mind_the_clock()
            squares = blocks[corner].squares & possible
            causes.setdefault(lattice.flood(squares, inland) | squares, blocks[corner])
        for region, cause in causes.items():
            exits = (lattice.around(region & inland) | region) & lattice.border & possible
            if exits and region & inland and not exits & sure and sure & ~region:
                yield Landing(colour, exits, cause, region & inland)


def _spans(
    ring: Sequence[int], spots: dict[Landing, list[int]], rival: Landing
) -> Iterator[tuple[Landing, Landing, list[int]]]:
    """In each stretch that avoids a landing: the outermost two of the other colour, and the cells
    that lie between them wherever exactly they land."""
    size = len(ring)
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
    state: State, border: BorderArcs, landings: Sequence[Landing], walled: Sequence[Landing] = ()
) -> Iterator[Deduction]:
    """Border cells that three landings decide. If some are `walled`, one of those is used."""
    told, ring = 0, border.scope
    places = {cell - border.sheet.cell_base: place for place, cell in enumerate(ring)}
    for pool in [[*landings, each] for each in walled] or [[*landings]]:
        spots = {it: sorted(places[square] for square in bits(it.squares)) for it in pool}
        for rival in pool:
            for start, stop, cells in _spans(ring, spots, rival):
                trio, gap = (start, stop, rival), [it for it in cells if not state.is_placed(it)]
                if not mask_of(gap) & ~told or mask_of(cells) & ~state.can[start.colour]:
                    continue
                if any(each.region if walled else each.block for each in trio):
                    told |= mask_of(gap)
                    # With its two ends proved, the rest of the stretch is plain.
                    facts = [equals(cell, start.colour) for cell in gap[-1:] + gap[:-1]]
                    yield Deduction(facts, _why, border, trio, cells, gap)


@technique(
    "border-pair",
    "Border pair",
    tier=3,
    cost=32,
    on=Colouring,
    when=_border,
    probe=True,
    summary="Two like cells lie side by side, one step in from the border.",
)
def border_pair(state: State, grid: Colouring) -> Iterator[Deduction]:
    """One of the two border cells beside them has the other colour, or there would be a 2×2 block.
    That is enough to place the colour on the border, where each colour is one unbroken stretch."""
    border = _border(grid)
    if border and border.mask & ~state.placed and (blocks := list(_blocks(state, grid))):
        yield from _stretches(state, border, [*_known(state, border), *blocks])


@technique(
    "border-landing",
    "Border landing",
    tier=3,
    cost=35,
    on=Colouring,
    when=_border,
    summary="A colour can get out of a walled-in area only through a few cells of the border.",
)
def border_landing(state: State, grid: Colouring) -> Iterator[Deduction]:
    """One of those cells has that colour. That is enough to place the colour on the border, where
    each colour is one unbroken stretch."""
    border = _border(grid)
    if border and border.mask & ~state.placed and (walled := list(_regions(state, grid))):
        yield from _stretches(
            state, border, [*_known(state, border), *_blocks(state, grid)], walled
        )


def _grounds(state: State, sheet: Sheet, landing: Landing) -> Reason:
    """Why a colour is at a landing."""
    colour, squares, block, region = landing
    own, place = word(sheet, colour), named(sheet, squares, "or", 4)
    if not block and not region:
        return Reason("", [], painted(sheet, squares, colour))
    doors = door(cells_of(sheet, squares), phrase=place)
    if block and not region:
        text = f"{place} is {own}, to avoid a {word(sheet, 1 - colour)} 2×2 block."
        inner = painted(sheet, block.squares & ~squares, 1 - colour)
        return Reason(text, [block], inner, figure=[area(block.scope), doors])
    rule = next(it for it in sheet.model.on(sheet, Connected) if it.colour == colour)
    here = block.squares if block else nearest(state, rule, region, squares)
    parting = Parting(state, rule, here, squares, region)
    text = f"The {own} cell {named(sheet, here)} can get out only through {place}."
    if block:
        needy = f"The 2×2 block at {sheet.name(block.corner)}"
        text = f"{needy} needs a {own} cell, which can get out only through {place}."
    figure = [area(cells_of(sheet, region | here)), parting.wall, doors]
    return Reason(text, [rule, block] if block else [rule], parting.premises, figure=figure)


def _why(
    state: State, border: BorderArcs, trio: Sequence[Landing], span: list[int], gap: list[int]
) -> Reason:
    sheet, (first, _, rival) = border.sheet, trio
    causes = [_grounds(state, sheet, landing) for landing in trio]
    one, two, three = (named(sheet, landing.squares, "or", 4) for landing in trio)
    runs = f"{word(sheet, first.colour)} runs clockwise"
    avoided = f"the {word(sheet, rival.colour)} at {three}"
    opening = "".join(f"{cause.text} " for cause in causes if cause.text)
    text = first_that_fits(
        f"{opening}Each colour is one stretch of the border{how}. "
        f"So {border_is(sheet, gap, first.colour)}."
        for how in (f": {runs} from {one} to {two}, away from {avoided}", "")
    )
    figure = [cue for cause in causes for cue in cues(cause.figure)]
    figure += [
        route(span, phrase=runs),
        group(cells_of(sheet, rival.squares), hue=1, phrase=avoided),
    ]
    rules = [border, *(rule for cause in causes for rule in cause.constraints)]
    return Reason(text, rules, [it for cause in causes for it in cause.premises], figure=figure)
