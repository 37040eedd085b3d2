"""Bounds that climb and descend along a thermometer or a chain of signs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from deduce.core.bits import bits, highest, interval, is_single, lowest
from deduce.core.constraints.orders import WARMER, Ascent, past
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import Cue, clue
from deduce.rules.kit.premises import limited, narrowing
from deduce.rules.kit.words import candidates_clause, first_that_fits, listing, values
from deduce.rules.registry import technique

Bound = tuple[int, int]  # a place on the chain, and the digits that it allows there


@technique(
    "thermometer",
    "Thermometer bounds",
    tier=1,
    cost=15,
    on=Ascent,
    when=lambda ascent: ascent.pairing == WARMER,
    summary="A candidate on a thermometer leaves no room for the cells before it, or after it.",
    aliases=("thermo-bounds",),
)
@by_candidates
def thermometer(state: State, ascent: Ascent) -> Iterator[Deduction]:
    """Each cell is more than the least that the one before it can be, and less than the most that
    the one after it can be.
    """
    return _bounds(state, ascent)


@technique(
    "sign-chain",
    "Chain of signs",
    tier=1,
    cost=15,
    on=Ascent,
    when=lambda ascent: ascent.pairing != WARMER,
    summary="A candidate leaves no room for the cells that signs put below it, or above it.",
)
@by_candidates
def sign_chain(state: State, ascent: Ascent) -> Iterator[Deduction]:
    """Signs that point one way make a thermometer: its least digits climb, and its greatest
    descend.
    """
    return _bounds(state, ascent)


def _bounds(state: State, ascent: Ascent) -> Iterator[Deduction]:
    domains = ascent.read(state.dom)
    if ascent.fails(domains):
        return
    if rooms := [*_rooms(state, ascent)]:
        yield from (Deduction(_facts(state, ascent, it), _why_room, ascent, it) for it in rooms)
        return
    for up in (True, False):
        allowed, pressed = -1, list[Bound]()
        for at in range(len(domains))[:: 1 if up else -1]:
            if domains[at] & ~allowed:
                pressed.append((at, allowed & ascent.sheet.digits))
            elif pressed:
                yield Deduction(_facts(state, ascent, pressed), _why_pressed, ascent, pressed, up)
                pressed = []
            allowed = past(domains[at] & allowed, up)
        if pressed:
            yield Deduction(_facts(state, ascent, pressed), _why_pressed, ascent, pressed, up)


def _rooms(state: State, ascent: Ascent) -> Iterator[list[Bound]]:
    """What the filled cells leave to each stretch of empty ones, if that cuts it at both ends."""
    cells, top = ascent.scope, highest(ascent.sheet.digits)
    filled = [(at, state.value(cell)) for at, cell in enumerate(cells) if state.is_placed(cell)]
    for (start, low), (stop, high) in pairwise([(-1, 0), *filled, (len(cells), top + 1)]):
        room = [
            (at, interval(low + at - start, high + at - stop + 1)) for at in range(start + 1, stop)
        ]
        if all(
            any(state.dom[cells[at]] & ~_onwards(digits, up) for at, digits in room)
            for up in (True, False)
        ):
            yield room


def _facts(state: State, ascent: Ascent, bounds: Sequence[Bound]) -> list[Fact]:
    """A cell is filled in only where the bound says so by itself."""
    facts = []
    for at, allowed in bounds:
        cell = ascent.scope[at]
        if is_single(allowed):
            facts += narrowing([cell], [state.dom[cell]], [allowed])
        else:
            facts += [differs(cell, digit) for digit in bits(state.dom[cell] & ~allowed)]
    return facts


def _opening(state: State, ascent: Ascent, places: range) -> Iterator[str]:
    names = [state.model.name(ascent.scope[at]) for at in places]
    lead = "Along the thermometer" if ascent.pairing == WARMER else "By the signs"
    yield f"{lead if names[2:] else lead.removesuffix('s')}, {' < '.join(names)}."
    yield f"{lead}, the digits rise from {names[0]} to {names[-1]}."


def _why_room(state: State, ascent: Ascent, room: Sequence[Bound]) -> Reason:
    places = range(max(room[0][0] - 1, 0), min(room[-1][0] + 2, len(ascent.scope)))
    ends = [ascent.scope[at] for at in places if state.is_placed(ascent.scope[at])]
    spans = [f"{lowest(it)}" + f"–{highest(it)}" * (not is_single(it)) for _, it in room]
    cells = [state.model.name(ascent.scope[at]) for at, _ in room]
    each = (f"{cell} is {span}" for cell, span in zip(cells, spans, strict=True))
    known = listing(candidates_clause(state.model, end, state.dom[end]) for end in ends)
    cause = f"As {known}," if ends else "To leave room for each other,"
    text = first_that_fits(
        f"{opening} {cause} {told}."
        for told in (listing(each, most=16), f"the empty cells are {listing(spans, most=16)}")
        for opening in _opening(state, ascent, places)
    )
    return Reason(text, [ascent], state.placements(ends), figure=_signs(ascent, places))


def _signs(ascent: Ascent, places: range) -> list[Cue]:
    signs = ascent.signs[places[0] : places[-1]]
    return [] if ascent.pairing == WARMER else [clue(*signs)]


def _why_pressed(state: State, ascent: Ascent, pressed: Sequence[Bound], up: bool) -> Reason:
    model, start = state.model, pressed[0][0] - (1 if up else -1)
    source, every = ascent.scope[start], ascent.sheet.digits
    shown = (
        state.dom[source] if state.is_placed(source) else every & _onwards(state.dom[source], up)
    )
    premises = state.knowledge(source) if state.is_placed(source) else limited(state, source, shown)
    clauses = []
    for at, allowed in pressed:
        cell = ascent.scope[at]
        clauses.append(candidates_clause(model, cell, allowed))
        if at != pressed[-1][0] and (gone := allowed & ~_onwards(state.dom[cell] & allowed, up)):
            clauses[-1] += f" (and not {values(model, cell, gone, 'or')})"
            premises += [differs(cell, digit) for digit in bits(gone)]
    places = range(min(start, pressed[-1][0]), max(start, pressed[-1][0]) + 1)
    cause = f"As {candidates_clause(model, source, shown)}," if premises else "So"
    text = first_that_fits(
        f"{opening} {cause} {told}."
        for told in (listing(clauses, most=16), f"each next cell is pushed on, until {clauses[-1]}")
        for opening in _opening(state, ascent, places)
    )
    return Reason(text, [ascent], premises, figure=_signs(ascent, places))


def _onwards(digits: int, up: bool) -> int:
    """The least of some digits and all above it; or if not `up`, the greatest and all below."""
    return digits | past(digits, up)
