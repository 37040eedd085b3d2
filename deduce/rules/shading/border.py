"""Going round the border, each colour is one stretch."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from operator import itemgetter
from typing import NamedTuple

from deduce.core.constraints.shading import BorderArcs, Colouring, NoSquare
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.registry import breach, technique
from deduce.rules.shading._cells import word
from deduce.rules.words import listing, names

_OPEN = 1 << BLACK | 1 << WHITE


@technique(
    "border-arcs",
    "Border arcs",
    tier=2,
    cost=21,
    on=BorderArcs,
    summary="Both colours are on the border, and two cells of one colour have a gap between them.",
    aliases=("border-rule", "perimeter"),
)
def border_arcs(state: State, border: BorderArcs) -> Iterator[Deduction]:
    """Each colour is one unbroken stretch of the border: a path that joined two separate black
    stretches would keep the white ones apart. So the gap takes the colour of its two ends."""
    dom, ring = state.dom, border.scope
    if not border.mask & ~state.can[BLACK] or not border.mask & ~state.can[WHITE]:
        return
    known = [place for place, cell in enumerate(ring) if dom[cell] != _OPEN]
    for start, stop in zip(known, [*known[1:], known[0] + len(ring)], strict=True):
        if stop > start + 1 and dom[ring[start]] == dom[ring[stop % len(ring)]]:
            arc = (ring + ring)[start : stop + 1]
            colour = state.value(arc[0])
            yield Deduction([equals(cell, colour) for cell in arc[1:-1]], _why_arc, border, arc)


def _oldest(state: State, cells: Sequence[int]) -> int:
    """A cell that was known before the what-if, if there is one: citing it costs no step."""
    return max(cells, key=(state.base or state).is_placed)


def _why_arc(state: State, border: BorderArcs, arc: Sequence[int]) -> Reason:
    model, colour = state.model, state.value(arc[0])
    other = _oldest(state, [cell for cell in border.scope if state.dom[cell] == 1 << 1 - colour])
    first, last = model.name(arc[1]), model.name(arc[-2])
    gap = f"{first} is" if first == last else f"the border from {first} to {last} is"
    own, rival = word(border.sheet, colour), word(border.sheet, 1 - colour)
    text = (
        f"Each colour is one stretch of the border. {names(model, (arc[0], arc[-1]))} are {own}, "
        f"and one way round between them passes the {rival} {model.name(other)}. "
        f"So they join the other way: {gap} {own}."
    )
    premises = [equals(cell, state.value(cell)) for cell in (arc[0], arc[-1], other)]
    return Reason(text, [border], premises)


class _Mark(NamedTuple):
    """A stretch of the border, by places in its ring, somewhere in which a colour must be."""

    first: int
    last: int
    colour: int
    block: NoSquare | None = None  # with none, it is one cell that has the colour


def _rims(model: Model) -> dict[Colouring, tuple[BorderArcs, list[tuple[NoSquare, list[int]]]]]:
    """For each grid, its border, and the blocks along it with their places in order."""
    found = {}
    for grid, border in product(model.all(Colouring), model.all(BorderArcs)):
        if grid.sheet is border.sheet and min(grid.sheet.rows, grid.sheet.cols) > 2:
            place, size = {cell: at for at, cell in enumerate(border.scope)}, len(border.scope)
            blocks = []
            for block in grid.no_square.values():
                if places := [place[cell] for cell in block.scope if cell in place]:
                    first = next(at for at in places if (at - 1) % size not in places)
                    blocks.append((block, list(range(first, first + len(places)))))
            found[grid] = border, blocks
    return found


def _block_marks(
    state: State, border: BorderArcs, blocks: Sequence[tuple[NoSquare, list[int]]]
) -> Iterator[_Mark]:
    """The blocks whose cells off the border are all of one colour, with the other yet to come."""
    dom, ring = state.dom, border.scope
    for block, places in blocks:
        if block.mask & ~border.mask & ~state.placed:
            continue
        first, second, third, fourth = block.read(dom)
        alike = first & second & third & fourth
        if alike and (free := [at for at in places if dom[ring[at % len(ring)]] == _OPEN]):
            start = free[0] % len(ring)
            yield _Mark(start, start + free[-1] - free[0], 2 - alike.bit_length(), block)


@technique(
    "border-pair",
    "Border pair",
    tier=3,
    cost=32,
    on=Colouring,
    when=lambda grid: grid in grid.sheet.model.derived(_rims),
    probe=True,
    summary="Two like cells lie side by side, one step in from the border.",
)
def border_pair(state: State, grid: Colouring) -> Iterator[Deduction]:
    """One of the two border cells beside them has the other colour, or there would be a 2×2 block.
    That is enough to place the colour on the border, where each colour is one unbroken stretch."""
    border, blocks = state.model.derived(_rims)[grid]
    if not border.mask & ~state.placed or not (marks := list(_block_marks(state, border, blocks))):
        return
    dom, ring, size = state.dom, border.scope * 3, len(border.scope)
    known = [(at, cell) for at, cell in enumerate(border.scope) if dom[cell] != _OPEN]
    marks[:0] = [_Mark(at, at, state.value(cell)) for at, cell in known]
    for colour in (BLACK, WHITE):
        own = sorted((mark for mark in marks if mark.colour == colour), key=itemgetter(0, 1))
        own += [mark._replace(first=mark.first + size, last=mark.last + size) for mark in own[:1]]
        for start, stop in pairwise(own):
            if gap := [cell for cell in ring[start.last : stop.first + 1] if dom[cell] == _OPEN]:
                rivals = (
                    it for it in marks if it.colour != colour and _clear(it, start, stop, size)
                )
                if (other := next(rivals, None)) and (start.block or stop.block or other.block):
                    facts = [equals(cell, colour) for cell in gap]
                    yield Deduction(facts, _why_pair, border, (start, stop, other), gap)


def _clear(mark: _Mark, start: _Mark, stop: _Mark, size: int) -> bool:
    """Whether a mark lies wholly outside the stretch from one mark to another."""
    turns = (0, size, 2 * size)
    return any(stop.last < mark.first + it and mark.last + it < start.first + size for it in turns)


def _why_pair(state: State, border: BorderArcs, marks: Sequence[_Mark], gap: list[int]) -> Reason:
    model, sheet, ring = state.model, border.sheet, border.scope * 3
    places, blocks, premises = [], [], []
    for mark in marks:
        cells = mark.block.scope if mark.block else [ring[mark.first]]
        premises += [fact for cell in cells for fact in state.knowledge(cell)]
        spots = [cell for cell in cells if state.dom[cell] >> mark.colour & 1]
        places.append(names(model, spots, "or"))
        if mark.block:
            blocks.append(f"{places[-1]} is {word(sheet, mark.colour)}")
    own, rival = word(sheet, marks[0].colour), word(sheet, marks[2].colour)
    extent = names(model, gap) if len(gap) < 3 else f"{model.name(gap[0])} to {model.name(gap[-1])}"
    text = (
        f"To avoid a one-colour 2×2 block, {listing(blocks)}. Each colour is one stretch of the "
        f"border, and {own} joins {places[0]} to {places[1]} without passing the {rival} "
        f"{places[2]}. So {extent} {'are' if gap[1:] else 'is'} {own}."
    )
    return Reason(text, [border, *(mark.block for mark in marks if mark.block)], premises)


@breach(BorderArcs)
def _broken_border(state: State, border: BorderArcs) -> Reason:
    known = [cell for cell in border.scope if state.dom[cell] != _OPEN]
    cells = [_oldest(state, list(run)) for _, run in groupby(known, state.value)][:4]
    stops = listing(f"{word(border.sheet, state.value(c))} {state.model.name(c)}" for c in cells)
    text = f"The border runs through {stops}, so the two colours cannot both be connected."
    return Reason(text, [border], [equals(cell, state.value(cell)) for cell in cells])
