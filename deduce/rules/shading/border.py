"""Going round the border, each colour is one stretch."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.core.constraints.shading import BorderArcs
from deduce.core.facts import equals
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import word
from deduce.rules.kit.figures import group, route
from deduce.rules.kit.words import listing, names
from deduce.rules.registry import breach, technique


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
    for arc in border.gaps(state):
        colour = state.value(arc[0])
        yield Deduction([equals(cell, colour) for cell in arc[1:-1]], _why_arc, border, arc)


def border_is(sheet: Sheet, cells: Sequence[int], colour: int) -> str:
    """That some cells of the border, given clockwise, have a colour."""
    if len(cells) <= 3:
        return f"{names(sheet.model, cells)} {'are' if cells[1:] else 'is'} {word(sheet, colour)}"
    first, last = sheet.model.name(cells[0]), sheet.model.name(cells[-1])
    return f"the border clockwise from {first} to {last} is {word(sheet, colour)}"


def _oldest(state: State, cells: Sequence[int]) -> int:
    """A cell that was known before the what-if, if there is one: citing it costs no step."""
    return max(cells, key=(state.base or state).is_placed)


def _why_arc(state: State, border: BorderArcs, arc: Sequence[int]) -> Reason:
    model, colour = state.model, state.value(arc[0])
    other = _oldest(state, [cell for cell in border.scope if state.holds(equals(cell, 1 - colour))])
    gap = border_is(border.sheet, arc[1:-1], colour)
    own, rival = word(border.sheet, colour), word(border.sheet, 1 - colour)
    blocker = f"the {rival} {model.name(other)}"
    text = (
        "Each colour is one unbroken stretch of the border, or it would cut the other in two. "
        f"{names(model, (arc[0], arc[-1]))} are {own}, and {blocker} lies between them one way "
        f"round. So they join the other way: {gap}."
    )
    figure = [route(arc, phrase="they join the other way"), group([other], hue=1, phrase=blocker)]
    return Reason(text, [border], state.placements((arc[0], arc[-1], other)), figure=figure)


@breach(BorderArcs)
def _broken_border(state: State, border: BorderArcs) -> Reason:
    known = [cell for cell in border.scope if state.is_placed(cell)]
    cells = [_oldest(state, list(run)) for _, run in groupby(known, state.value)][:4]
    stops = listing(f"{word(border.sheet, state.value(c))} {state.model.name(c)}" for c in cells)
    text = f"The border runs through {stops}, so one colour cuts the other in two."
    return Reason(text, [border], state.placements(cells), figure=[group(cells)])
