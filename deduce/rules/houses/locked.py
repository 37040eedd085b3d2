"""Locked candidates: all of a house's places for a digit lie in a second house."""

from collections.abc import Iterator

from deduce.core.bits import bits
from deduce.core.constraints.houses import House, houses_with
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.premises import absent
from deduce.rules.registry import technique
from deduce.rules.words import names


@technique(
    "pointing",
    "Pointing",
    tier=2,
    cost=20,
    on=House,
    when=lambda house: house.required and not house.is_line,
    summary="All of a box's places for a digit lie in one row or column.",
    aliases=("pointing-pair", "pointing-triple", "locked-candidates"),
)
def pointing(state: State, house: House) -> list[Deduction]:
    """The box must hold the digit, so that line gets it inside the box and nowhere else."""
    return _locked(state, house)


@technique(
    "claiming",
    "Claiming",
    tier=2,
    cost=21,
    on=House,
    when=lambda house: house.required and house.is_line,
    summary="All of a row's or column's places for a digit lie in one box.",
    aliases=("box-line-reduction",),
)
def claiming(state: State, house: House) -> list[Deduction]:
    """The line must hold the digit, so that box gets it on the line and nowhere else."""
    return _locked(state, house)


def _locked(state: State, house: House) -> list[Deduction]:
    can, peers = state.can, state.model.peers
    inside, outside = house.mask, ~(house.mask | state.placed)
    found: list[Deduction] = []
    for digit in bits(house.required):
        places = can[digit] & inside
        if places & (places - 1):
            first, last = (places & -places).bit_length() - 1, places.bit_length() - 1
            if seen := peers[first] & peers[last] & can[digit] & outside:
                found += _crossings(state, house, digit, seen)
    return found


def _crossings(state: State, house: House, digit: int, seen: int) -> Iterator[Deduction]:
    for other in houses_with(state.model, state.can[digit] & house.mask):
        if targets := other.mask & seen:
            yield Deduction(absent(targets, digit), _why_locked, house, other, digit, targets)


def _why_locked(state: State, house: House, other: House, digit: int, targets: int) -> Reason:
    model, places = state.model, bits(state.can[digit] & house.mask)
    text = (
        f"In {house.name}, every place for {digit} lies in {other.name}, so the rest of "
        f"{other.name} cannot hold it. That removes {digit} from {names(model, bits(targets))}."
    )
    focus = [equals(cell, digit) for cell in places]
    return Reason(text, [house, other], absent(house.mask & ~other.mask, digit), focus)
