"""Counting the odd and even digits of a house."""

from collections.abc import Iterator

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.houses import House
from deduce.core.constraints.sums import RunSums
from deduce.core.facts import differs
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import limited
from deduce.rules.kit.words import capitalised, names, spelled
from deduce.rules.registry import technique

ODD = mask_of(range(1, 32, 2))


def _clues_are_odd_sums(model: Model) -> bool:
    return any(line.clue.full for line in model.all(RunSums))


@technique(
    "parity-count",
    "Parity count",
    tier=2,
    cost=20,
    on=House,
    when=lambda house: house.sheet.model.derived(_clues_are_odd_sums),
    summary="The cells for all of a house's odd digits are known, or those for all its even ones.",
)
def parity_count(state: State, house: House) -> Iterator[Deduction]:
    """A house has only so many odd digits and so many even ones. Once that many cells are known
    to be of one kind, even without their digits, the other cells are of the other."""
    dom = state.dom
    mixed = [cell for cell in house.scope if dom[cell] & ODD and dom[cell] & ~ODD]
    for digits in (house.required & ODD, house.required & ~ODD) if mixed else ():
        sure = [cell for cell in house.scope if not dom[cell] & ~digits]
        if len(sure) == digits.bit_count():
            facts = [differs(cell, digit) for cell in mixed for digit in bits(dom[cell] & digits)]
            yield Deduction(facts, _why_parity, house, digits, sure, mixed)


def _why_parity(
    state: State, house: House, digits: int, sure: list[int], mixed: list[int]
) -> Reason:
    kind, other = ("odd", "even") if digits & ODD else ("even", "odd")
    model, verb = state.model, "are" if mixed[1:] else "is"
    text = (
        f"{capitalised(house.name)} has {spelled(len(sure))} {kind} digits, and they fill "
        f"{names(model, sure)}. So {names(model, mixed)} {verb} {other}."
    )
    premises = [fact for cell in sure for fact in limited(state, cell, digits)]
    figure = [
        group(sure, label=kind, phrase=names(model, sure)),
    ]
    return Reason(text, [house], premises, figure=figure)
