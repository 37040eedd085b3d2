"""Bounds that climb and descend along a thermometer or a chain of signs."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, highest, is_single, lowest
from deduce.core.constraints.orders import WARMER, Ascent, past
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import clue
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
    domains, spare = ascent.read(state.dom), ascent.sheet.digits.bit_count() - len(ascent.scope)
    if ascent.fails(domains):
        return
    room = [(at, (2 << spare) - 1 << at + 1) for at in range(len(domains))]
    if sum(bool(domains[at] & ~digits) for at, digits in room) * 2 > len(room):
        yield Deduction(_facts(state, ascent, room), _why_room, ascent, room)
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
    spans = [f"{lowest(it)}" + f"–{highest(it)}" * (not is_single(it)) for _, it in room]
    text = first_that_fits(
        f"{opening} To leave room for each other, they are {listing(spans, most=16)} in turn."
        for opening in _opening(state, ascent, range(len(room)))
    )
    return Reason(text, [ascent], [])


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
    signs = ascent.signs[places[0] : places[-1]]
    return Reason(text, [ascent], premises, figure=[clue(*signs)] * (ascent.pairing != WARMER))


def _onwards(digits: int, up: bool) -> int:
    """The least of some digits and all above it; or if not `up`, the greatest and all below."""
    return digits | past(digits, up)
