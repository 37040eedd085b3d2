"""Going round the border, each colour is one stretch."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.core.constraints.shading import BorderArcs
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import listing, names
from deduce.rules.registry import breach, technique
from deduce.rules.shading._cells import border_is, word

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
    for arc in border.gaps(state):
        colour = state.value(arc[0])
        yield Deduction([equals(cell, colour) for cell in arc[1:-1]], _why_arc, border, arc)


def _oldest(state: State, cells: Sequence[int]) -> int:
    """A cell that was known before the what-if, if there is one: citing it costs no step."""
    return max(cells, key=(state.base or state).is_placed)


def _why_arc(state: State, border: BorderArcs, arc: Sequence[int]) -> Reason:
    model, colour = state.model, state.value(arc[0])
    other = _oldest(state, [cell for cell in border.scope if state.dom[cell] == 1 << 1 - colour])
    gap = border_is(border.sheet, arc[1:-1], colour)
    own, rival = word(border.sheet, colour), word(border.sheet, 1 - colour)
    text = (
        "For both colours to connect, each must be one unbroken stretch of the border. "
        f"{names(model, (arc[0], arc[-1]))} are {own}, and the {rival} {model.name(other)} "
        f"blocks one of the two ways round between them. So they join the other way: {gap}."
    )
    premises = [equals(cell, state.value(cell)) for cell in (arc[0], arc[-1], other)]
    return Reason(text, [border], premises)


@breach(BorderArcs)
def _broken_border(state: State, border: BorderArcs) -> Reason:
    known = [cell for cell in border.scope if state.dom[cell] != _OPEN]
    cells = [_oldest(state, list(run)) for _, run in groupby(known, state.value)][:4]
    stops = listing(f"{word(border.sheet, state.value(c))} {state.model.name(c)}" for c in cells)
    text = f"The border runs through {stops}, so the two colours cannot both be connected."
    return Reason(text, [border], [equals(cell, state.value(cell)) for cell in cells])
