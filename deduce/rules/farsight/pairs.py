"""Two cells that must differ, or must agree, although they share no house."""

from collections.abc import Iterator
from itertools import combinations

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.facts import differs, equals
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.farsight._view import sees_far, view
from deduce.rules.kit.premises import absent, limited
from deduce.rules.kit.subsets import holders_of
from deduce.rules.kit.words import values
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.registry import technique

MOST_CANDIDATES = 4  # of a cell whose digit is followed into another house


@technique(
    "far-pair",
    "Far pair",
    tier=2,
    cost=27,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(sees_far),
    summary="Two cells with the same two candidates must differ, and a third differs from both.",
    aliases=("touching-pair", "clone-pair"),
)
def far_pair(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """It is a naked pair, but a corner, a clone or a diagonal does the work of the house."""
    sight, dom = sight_of(grid), state.dom
    alike: dict[int, list[int]] = {}
    for cell in bits(grid.mask & ~state.placed):
        if dom[cell].bit_count() == 2:
            alike.setdefault(dom[cell], []).append(cell)
    for digits, cells in alike.items():
        holders = holders_of(state, digits) & ~state.placed
        for one, other in combinations(cells, 2):
            seeing = sight.sees[one] & sight.sees[other] if sight.sees[one] >> other & 1 else 0
            for cell in bits(seeing & holders):
                if not houses_with(state.model, 1 << one | 1 << other | 1 << cell):
                    facts = [differs(cell, digit) for digit in bits(dom[cell] & digits)]
                    yield Deduction(facts, _why_pair, sight, one, other, cell)


def _why_pair(state: State, sight: Sight, one: int, other: int, cell: int) -> Reason:
    model, digits, pair = state.model, state.dom[one], 1 << one | 1 << other
    first, second, both = model.name(one), model.name(other), values(model, one, digits)
    opening = (
        f"{first} and {second} can only be {values(model, one, digits, 'or')}, and "
        f"{view(sight, one, 1 << other)}, so they hold {both} between them."
    )
    how, closing = view(sight, cell, pair), f"So {model.name(cell)} is neither digit."
    if len(f"{opening} {how}. {closing}") > MAX_STEP_TEXT:
        how = f"{model.name(cell)} must differ from both"
    text = f"{opening} {how}. {closing}"
    grounds = sight.grounds((), [(1 << one, 1 << other), (1 << cell, pair)])
    premises = limited(state, one, digits) + limited(state, other, digits)
    focus = [equals(each, digit) for each in (one, other) for digit in bits(digits)]
    return Reason(text, grounds.constraints, premises, focus)


@technique(
    "hidden-clone",
    "Hidden clone",
    tier=3,
    cost=33,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(sees_far),
    summary="Whichever digit a cell takes, another house has only one place for that digit.",
    aliases=("same-digit",),
)
def hidden_clone(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The house must hold the cell's digit somewhere, so that place has the same digit, and can
    have no candidate that the cell lacks.
    """
    sight, dom = sight_of(grid), state.dom
    for cell in bits(grid.mask & ~state.placed):
        if dom[cell].bit_count() > MOST_CANDIDATES:
            continue
        unseen = holders_of(state, dom[cell]) & ~sight.sees[cell]
        for house in grid.houses:
            copy = unseen & house.mask
            if is_single(copy) and (lost := dom[lowest(copy)] & ~dom[cell]):
                facts = [differs(lowest(copy), digit) for digit in bits(lost)]
                yield Deduction(facts, _why_clone, sight, house, cell, lowest(copy))


def _why_clone(state: State, sight: Sight, house: House, cell: int, copy: int) -> Reason:
    model, digits = state.model, state.dom[cell]
    others = house.mask & ~(1 << copy)
    seen = others & holders_of(state, digits)
    grounds = sight.grounds([house], [(1 << cell, seen)])
    name, target = model.name(cell), model.name(copy)
    opening = f"{name} is {values(model, cell, digits, 'or')}. In {house.name}, those digits can "
    opening += f"only go in {target}{f' or in cells that differ from {name}' if seen else ''}"
    how = f": {view(sight, cell, seen)}" if seen else ""
    lost = values(model, copy, state.dom[copy] & ~digits, "or")
    ending = f". So {target} has the same digit as {name}, and is not {lost}."
    text = opening + (how if len(opening + how + ending) <= MAX_STEP_TEXT else "") + ending
    unseen = others & ~seen & ~grounds.hidden_by(1 << cell)
    premises = limited(state, cell, digits)
    premises += [fact for digit in bits(digits) for fact in absent(unseen, digit)]
    focus = [
        equals(each, digit) for each in (cell, copy) for digit in bits(digits & state.dom[each])
    ]
    return Reason(text, grounds.constraints, premises, focus)
