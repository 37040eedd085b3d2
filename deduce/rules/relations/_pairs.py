"""What one cell of a symmetric relation leaves to the other."""

from collections.abc import Iterator

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.relations import MIRRORED, Relation
from deduce.core.facts import differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import limited, narrowing
from deduce.rules.kit.words import values

MOST_LISTED = 3  # digits that a partner lacks; past that, it is shorter to say what it has


def strangers(relation: Relation) -> int:
    """The digits that have no partner at all."""
    return relation.sheet.digits & ~relation.support[relation.sheet.digits]


def from_filled(state: State, relation: Relation) -> Iterator[Deduction]:
    filled = state.placed & relation.mask
    if filled and filled != relation.mask:
        source, target = lowest(filled), lowest(relation.mask ^ filled)
        left = state.dom[target] & relation.support[state.dom[source]]
        if is_single(left):
            yield Deduction([equals(target, lowest(left))], _why_filled, relation, source, target)
        elif left and (facts := narrowing([target], [state.dom[target]], [left])):
            yield Deduction(facts, _why_filled, relation, source, target)


def _why_filled(state: State, relation: Relation, source: int, target: int) -> Reason:
    model, digit = state.model, state.value(source)
    partners, given = relation.partners[digit], f"the {digit} in {model.name(source)}"
    text = (
        f"{model.name(target)} {relation.joins(given)}, "
        f"so it is {values(model, target, partners, 'or')}."
    )
    premises, left = [equals(source, digit)], state.dom[target] & partners
    if is_single(left) and (gone := partners & ~left):
        text += f" It cannot be {values(model, target, gone, 'or')}, which leaves {lowest(left)}."
        premises += [differs(target, it) for it in bits(gone)]
    return Reason(text, [relation], premises)


def from_candidates(state: State, relation: Relation) -> Iterator[Deduction]:
    if state.placed & relation.mask or relation.broken(state):
        return
    for target, source in (relation.scope, relation.scope[::-1]):
        if lost := state.dom[target] & ~relation.support[state.dom[source]] & ~strangers(relation):
            facts = [differs(target, digit) for digit in bits(lost)]
            yield Deduction(facts, _why_candidates, relation, source, target, lost)


def _why_candidates(
    state: State, relation: Relation, source: int, target: int, lost: int
) -> Reason:
    model, missing, held = state.model, relation.support[lost], state.dom[source]
    here, there = model.name(target), model.name(source)
    opening, digits = f"{here} {relation.joins(there)}.", values(model, target, lost, "or")
    if missing.bit_count() > max(MOST_LISTED, held.bit_count()):
        text = (
            f"{opening} {there} is {values(model, source, held, 'or')}, so {here} can only be "
            f"{values(model, target, relation.support[held], 'or')}."
        )
        return Reason(text, [relation], limited(state, source, held))
    if relation.pairing == MIRRORED:
        text = f"{opening} {there} cannot be {digits}, so neither can {here}."
    else:
        lack = {1: "which is", 2: "and both are"}.get(missing.bit_count(), "and all are")
        text = (
            f"{opening} For {here} to be {digits}, {there} would have to be "
            f"{values(model, source, missing, 'or')}, {lack} ruled out. So {here} is not {digits}."
        )
    return Reason(text, [relation], [differs(source, digit) for digit in bits(missing)])
