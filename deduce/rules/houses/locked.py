"""Locked candidates: all of a house's places for a digit lie in a second house."""

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.houses import House, houses_with
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, holding
from deduce.rules.kit.words import line_name, names
from deduce.rules.registry import technique


@remembered
def _widest_overlap(house: House) -> int:
    """The most cells that a house shares with another: one, for a line of a plain grid."""
    others = (other for other in house.sheet.model.all(House) if other is not house)
    return max(((house.mask & other.mask).bit_count() for other in others), default=0)


@technique(
    "pointing",
    "Pointing",
    tier=2,
    cost=20,
    on=House,
    when=lambda house: house.required and not house.is_line,
    summary="All of a box's places for a digit lie in one row or column.",
    aliases=("pointing-pair", "pointing-triple", "locked-candidates", "intersection-removal"),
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
    when=lambda house: house.required and house.is_line and _widest_overlap(house) > 1,
    summary="All of a row's or column's places for a digit lie in one box.",
    aliases=("box-line-reduction",),
)
def claiming(state: State, house: House) -> list[Deduction]:
    """The line must hold the digit, so that box gets it on the line and nowhere else."""
    return _locked(state, house)


def _locked(state: State, house: House) -> list[Deduction]:
    empty, found, can, inside = ~state.placed, [], state.can, house.mask
    most = _widest_overlap(house)
    for digit in bits(house.required) if inside & empty else ():
        if 1 < (places := (plane := can[digit]) & inside).bit_count() <= most and places & empty:
            for other in _other_homes(house, places):
                if targets := plane & other.mask & ~house.mask & empty:
                    facts = absent(targets, digit)
                    found.append(Deduction(facts, _why_locked, house, other, digit, targets))
    return found


@remembered
def _other_homes(house: House, places: int) -> tuple[House, ...]:
    return tuple(other for other in houses_with(house.sheet.model, places) if other is not house)


def _why_locked(state: State, house: House, other: House, digit: int, targets: int) -> Reason:
    model, places = state.model, state.can[digit] & house.mask
    # Parallel lines meet only in cells that cover several squares.
    lies = "is a cell that reaches into" if house.kind == other.kind else "lies in"
    here, there = line_name(house.name), line_name(other.name)
    text = (
        f"In {here}, every place for {digit} {lies} {there}. So that is where {there} has its "
        f"{digit}, which removes {digit} from {names(model, bits(targets))}."
    )
    figure = [
        group([house], holding(places, digit), phrase=here),
        group([other], hue=1, phrase=there),
    ]
    return Reason(text, [house, other], absent(house.mask & ~other.mask, digit), figure=figure)
