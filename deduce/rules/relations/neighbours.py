"""What a cell's digit, or all of its candidates, deny to the cells around it."""

from collections.abc import Sequence

from deduce.core.bits import bits, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.houses import shared_house
from deduce.core.constraints.relations import Neighbourhood, Pairing
from deduce.core.facts import Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent, limited
from deduce.rules.kit.words import listing, names, values
from deduce.rules.registry import technique

_TIES = {
    "corner": "touches {} at a corner",
    "non-consecutive": "is beside {}",
    "no dot": "is beside {} with no dot between",
}


@technique(
    "corner",
    "Touching corner",
    tier=1,
    cost=11,
    on=Neighbourhood,
    when=lambda around: around.kind == "corner",
    summary="A placed digit is still a candidate in a cell that touches its corner.",
    aliases=("no-touch", "anti-king"),
)
def corner(state: State, around: Neighbourhood) -> list[Deduction]:
    """Cells that meet at a corner hold different digits."""
    return _from_placed(state, around)


@technique(
    "consecutive-neighbour",
    "Consecutive neighbour",
    tier=1,
    cost=11,
    on=Neighbourhood,
    when=lambda around: around.kind == "non-consecutive",
    summary="A placed digit has a candidate one higher or one lower beside it.",
    aliases=("non-consecutive",),
)
def consecutive_neighbour(state: State, around: Neighbourhood) -> list[Deduction]:
    """Cells that share an edge never differ by 1."""
    return _from_placed(state, around)


@technique(
    "no-dot",
    "Missing dot",
    tier=1,
    cost=15,
    on=Neighbourhood,
    when=lambda around: around.kind == "no dot",
    summary="Beside a placed digit, with no dot between, is a candidate that would need a dot.",
    aliases=("negative-constraint",),
)
def no_dot(state: State, around: Neighbourhood) -> list[Deduction]:
    """Every dot is given, so neighbours without one are not consecutive, and neither is twice
    the other.
    """
    return _from_placed(state, around)


def _from_placed(state: State, around: Neighbourhood) -> list[Deduction]:
    cell = around.cell
    if not state.placed >> cell & 1 or not state.dom[cell]:
        return []
    banned = state.model.domains[cell] & ~around.partners[state.value(cell)]
    facts = _eliminations(state, around, banned)
    return [Deduction(facts, _why_placed, around, facts)] if facts else []


def _eliminations(state: State, around: Neighbourhood, banned: int) -> list[Fact]:
    facts, empty = [], around.others & ~state.placed
    for digit in bits(banned):
        if targets := state.can[digit] & empty:
            facts += absent(targets, digit)
    return facts


def _extent(facts: Sequence[Fact]) -> tuple[Sequence[int], int]:
    """The cells and the digits that some facts are about."""
    return bits(mask_of(map(var_of, facts))), mask_of(map(value_of, facts))


def _denial(state: State, around: Neighbourhood, targets: Sequence[int], lost: int) -> str:
    """`is beside r1c2, so that cell cannot be 4`."""
    tie = _TIES[around.kind].format(names(state.model, targets))
    them = "that cell" if len(targets) == 1 else "those cells"
    return f"{tie}, so {them} cannot be {values(state.model, around.cell, lost, 'or')}"


def _why_placed(state: State, around: Neighbourhood, facts: Sequence[Fact]) -> Reason:
    model, cell, digit = state.model, around.cell, state.value(around.cell)
    targets, lost = _extent(facts)
    text = f"The {digit} in {model.name(cell)} {_denial(state, around, targets, lost)}."
    return Reason(text, [around.relations[other] for other in targets], [equals(cell, digit)])


@technique(
    "narrow-span",
    "Narrow span",
    tier=2,
    cost=20,
    on=Neighbourhood,
    when=lambda around: around.kind == "non-consecutive",
    summary="All of a cell's candidates lie within 1 of some digit.",
    aliases=("consecutive-pair", "non-consecutive-cell"),
)
def narrow_span(state: State, around: Neighbourhood) -> list[Deduction]:
    """That digit beside the cell would repeat it or differ from it by 1, whichever candidate the
    cell takes.
    """
    return _from_candidates(state, around)


@technique(
    "dotless-span",
    "Dotless span",
    tier=2,
    cost=22,
    on=Neighbourhood,
    when=lambda around: around.kind == "no dot",
    summary="Each of a cell's candidates equals some digit, or would need a dot beside it.",
)
def dotless_span(state: State, around: Neighbourhood) -> list[Deduction]:
    """With no dot between them, a neighbour that held that digit would leave the cell no
    candidate.
    """
    return _from_candidates(state, around)


@remembered
def _clashing(pairing: Pairing, candidates: int, digits: int) -> int:
    """The digits that can stand beside none of the candidates. Neighbours share a line."""
    fits = pairing.holds
    return mask_of(
        a for a in bits(digits) if not any(a != b and fits(a, b) for b in bits(candidates))
    )


def _from_candidates(state: State, around: Neighbourhood) -> list[Deduction]:
    cell, held = around.cell, state.dom[around.cell]
    if not held & (held - 1):
        return []
    banned = _clashing(around.pairing, held, state.model.domains[cell])
    facts = _eliminations(state, around, banned) if banned else []
    return [Deduction(facts, _why_span, around, facts)] if facts else []


def _why_span(state: State, around: Neighbourhood, facts: Sequence[Fact]) -> Reason:
    model, cell, held = state.model, around.cell, state.dom[around.cell]
    targets, lost = _extent(facts)
    clashing = model.domains[cell]
    for digit in bits(lost):
        clashing &= _clashing(around.pairing, 1 << digit, model.domains[cell])
    digits = values(model, cell, lost, "or")
    faults = ["repeat it"] if lost & clashing else []
    faults.append("need a dot" if around.kind == "no dot" else "differ from it by 1")
    text = (
        f"{model.name(cell)} can only be {values(model, cell, clashing, 'or')}, so {digits} next "
        f"to it would {listing(faults, 'or')}. It {_denial(state, around, targets, lost)}."
    )
    lines = [shared_house(model, cell, other) for other in targets] if lost & clashing else []
    cited = [*(around.relations[other] for other in targets), *lines]
    focus = [equals(cell, digit) for digit in bits(held)]
    return Reason(text, cited, limited(state, cell, clashing), focus)
