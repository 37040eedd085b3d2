"""What a cell's digit, or all of its candidates, deny to the cells around it."""

from collections.abc import Sequence

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.houses import shared_house
from deduce.core.constraints.relations import (
    CORNER,
    KNIGHT,
    NO_BLACK_DOT,
    NO_DOT,
    NO_XV,
    NOT_CONSECUTIVE,
    Neighbourhood,
)
from deduce.core.facts import Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, candidates, limited
from deduce.rules.kit.words import conclusion, listing, names, values
from deduce.rules.registry import technique
from deduce.rules.relations._choices import as_shown


@technique(
    "corner",
    "Touching corner",
    tier=1,
    cost=11,
    on=Neighbourhood,
    when=lambda around: around.pairing == CORNER,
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
    when=lambda around: around.pairing.holds is NOT_CONSECUTIVE.holds,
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
    when=lambda around: around.pairing in (NO_DOT, NO_BLACK_DOT),
    summary="Beside a placed digit, with no dot between, is a candidate that would need a dot.",
    aliases=("negative-constraint",),
)
def no_dot(state: State, around: Neighbourhood) -> list[Deduction]:
    """Every dot is given, so neighbours without one are not consecutive, and neither is twice
    the other.
    """
    return _from_placed(state, around)


@technique(
    "knight",
    "Knight's move",
    tier=1,
    cost=11,
    on=Neighbourhood,
    when=lambda around: around.pairing == KNIGHT,
    summary="A placed digit is still a candidate in a cell a knight's move away.",
    aliases=("leap",),
)
def knight(state: State, around: Neighbourhood) -> list[Deduction]:
    """Cells a knight's move apart hold different digits."""
    return _from_placed(state, around)


@technique(
    "no-xv",
    "Missing X or V",
    tier=1,
    cost=15,
    on=Neighbourhood,
    when=lambda around: around.pairing == NO_XV,
    summary="Beside a placed digit, with no X or V between, is a candidate that makes 5 or 10.",
)
def no_xv(state: State, around: Neighbourhood) -> list[Deduction]:
    """Every X and V is given, so neighbours without one add up to neither 5 nor 10."""
    return _from_placed(state, around)


def _from_placed(state: State, around: Neighbourhood) -> list[Deduction]:
    cell = around.cell
    if not state.is_placed(cell) or not state.dom[cell]:
        return []
    banned = state.model.domains[cell] & ~around.partners[state.value(cell)]
    facts = _eliminations(state, around.others, banned)
    return [Deduction(facts, _why_placed, around, facts)] if facts else []


def _eliminations(state: State, cells: int, banned: int) -> list[Fact]:
    facts, empty = [], cells & ~state.placed
    for digit in bits(banned):
        if targets := state.can[digit] & empty:
            facts += absent(targets, digit)
    return facts


def _extent(facts: Sequence[Fact]) -> tuple[Sequence[int], int]:
    """The cells and the digits that some facts are about."""
    return bits(mask_of(map(var_of, facts))), mask_of(map(value_of, facts))


def _why_placed(state: State, around: Neighbourhood, facts: Sequence[Fact]) -> Reason:
    model, cell, digit = state.model, around.cell, state.value(around.cell)
    targets, lost = _extent(facts)
    tie, digits = around.pairing.tie.format(names(model, targets)), values(model, cell, lost, "or")
    them = "those cells" if targets[1:] else "that cell"
    text = f"The {digit} in {model.name(cell)} {tie}, so {them} cannot be {digits}."
    return Reason(text, [around.relations[other] for other in targets], [equals(cell, digit)])


@technique(
    "narrow-span",
    "Narrow span",
    tier=2,
    cost=20,
    on=Neighbourhood,
    when=lambda around: around.pairing.holds is NOT_CONSECUTIVE.holds,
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
    when=lambda around: around.pairing in (NO_DOT, NO_BLACK_DOT),
    summary="Each of a cell's candidates equals some digit, or would need a dot beside it.",
)
def dotless_span(state: State, around: Neighbourhood) -> list[Deduction]:
    """With no dot between them, a neighbour that held that digit would leave the cell no
    candidate.
    """
    return _from_candidates(state, around)


@technique(
    "unmarked-pair",
    "Unmarked neighbour",
    tier=2,
    cost=22,
    on=Neighbourhood,
    when=lambda around: around.pairing == NO_XV,
    summary="Each of a cell's candidates equals some digit, or makes 5 or 10 with it.",
)
def unmarked_pair(state: State, around: Neighbourhood) -> list[Deduction]:
    """With no X or V between them, a neighbour that held that digit would leave the cell no
    candidate.
    """
    return _from_candidates(state, around)


def _from_candidates(state: State, around: Neighbourhood) -> list[Deduction]:
    cell, model = around.cell, state.model
    held = state.dom[cell]
    if not (banned := model.domains[cell] & ~around.beside[held]) or held.bit_count() < 2:
        return []
    facts = _eliminations(state, around.others & model.peers[cell], banned)
    return [Deduction(facts, _why_span, around, facts)] if facts else []


def _why_span(state: State, around: Neighbourhood, facts: Sequence[Fact]) -> Reason:
    model, cell = state.model, around.cell
    targets, lost = _extent(facts)
    clashing = model.domains[cell] & ~around.beside[lost]
    shown, digits = as_shown(state, cell, clashing), values(model, cell, lost, "or")
    held = f"{model.name(cell)} is {values(model, cell, shown, 'or')}"
    faults = ["repeat it"] * bool(lost & shown)
    faults.append(around.pairing.fault or f"go against {around.pairing.title}")
    text = (
        f"{held}, and {around.pairing.tie.format(names(model, targets))}. Whichever it is, "
        f"{digits} there would {listing(faults, 'or')}. So {next(conclusion(model, facts))}."
    )
    lines = [shared_house(model, cell, other) for other in targets] if lost & clashing else []
    cited = [*(around.relations[other] for other in targets), *lines]
    figure = [group([cell], candidates(state, 1 << cell), phrase=held)]
    return Reason(text, cited, limited(state, cell, clashing), figure=figure)
