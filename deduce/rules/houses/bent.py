"""Pointing and subsets that no one house holds, since it takes several, or some other rule."""

from collections.abc import Iterator
from itertools import combinations

from deduce.core.bits import bits, is_single, lowest, mask_of
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.facts import EMPTY, differs
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, candidates, holding
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.subsets import by_candidate_count, covered, holders_of
from deduce.rules.kit.words import (
    capitalised,
    cell_names,
    house_names,
    line_name,
    places_clause,
    spelled,
    values,
)
from deduce.rules.registry import technique

MOST_CANDIDATES = 4  # of a cell whose digit is followed into another house


def _sees_far(grid: HouseGrid) -> bool:
    return grid.sheet.model.derived(Vision).is_far


def _is_bent(model: Model) -> bool:
    """Where there are only squares, lines and boxes, a cell sees into a house along one other."""
    regular = all(house.is_line or house.kind == "box" for house in model.all(House))
    has_wide_cells = any(len(model.variables[cell].squares) > 1 for cell in bits(model.numbers))
    return model.derived(Vision).is_far or has_wide_cells or not regular


@technique(
    "bent-pointing",
    "Bent pointing",
    tier=2,
    cost=23,
    on=House,
    when=lambda house: house.required and house.sheet.model.derived(_is_bent),
    summary="A cell sees every place for a digit in a house, but not all along one line or box: it "
    "may touch some, or see them through its twin.",
    aliases=("wide-pointing", "common-peer", "domino", "carried-pointing", "borrowed-sight"),
    formerly=("touch-pointing", "clone-pointing", "diagonal-pointing"),
)
def bent_pointing(state: State, house: House) -> Iterator[Deduction]:
    """With the digit in that cell, the house would have nowhere left to put it."""
    vision, empty = state.model.derived(Vision), ~state.placed
    for digit in bits(house.required):
        places = state.can[digit] & house.mask
        if not 2 <= places.bit_count() <= MOST_CASES:
            continue
        if watchers := vision.seeing(places) & state.can[digit] & empty:
            targets = watchers & ~covered(houses_with(state.model, places))
            for some in _in_steps(vision, targets, places):
                yield Deduction(absent(some, digit), _why_pointing, house, digit, some)


def _in_steps(vision: Vision, targets: int, places: int) -> Iterator[int]:
    """Plain views go several to a step. One through twins is enough to follow by itself."""
    plain, done = [], 0
    for cell in bits(targets):
        if not vision.twins or not any(vision.view(cell, it).twins for it in bits(places)):
            plain.append(cell)
        elif not done >> cell & 1:
            done |= (twins := targets & mask_of([cell, *vision.twins.get(cell, ())]))
            yield twins
    together = MOST_CASES // places.bit_count()
    yield from (mask_of(plain[at : at + together]) for at in range(0, len(plain), together))


def _why_pointing(state: State, house: House, digit: int, targets: int) -> Reason:
    model, places = state.model, state.can[digit] & house.mask
    grounds = Grounds(state)
    grounds.confine(house, digit, places)
    twins = grounds.vision.twins.get(lowest(targets), {})
    if is_alike := not targets & ~mask_of([lowest(targets), *twins]):
        grounds.cite(*(twins[cell] for cell in bits(targets)[1:]))
    watchers = 1 << lowest(targets) if is_alike else targets
    grounds.see(watchers, places, digit, drawn=True)
    grounds.far.clear()
    opening, them = places_clause(model, house, digit, places), cell_names(model, targets)
    ways = (
        "; ".join(_how_seen(grounds, cell, places) for cell in bits(watchers)),
        f"{them} must {'' if is_single(targets) else 'each '}differ from all of them",
    )
    losers = them
    if others := targets & ~watchers:
        noun = "twin" if is_single(others) else "twins"
        losers = f"{cell_names(model, watchers)} and its {noun} {cell_names(model, others)}"
    ending = f"So {losers} cannot be {digit}"
    return grounds.reason(
        *(f"{capitalised(opening)}. {how}{grounds.because}. {ending}." for how in ways),
        figure=[group([house], holding(places, digit), phrase=line_name(house.name))],
    )


def _how_seen(grounds: Grounds, cell: int, others: int) -> str:
    model, vision = grounds.model, grounds.vision
    if others & ~model.peers[cell]:
        return vision.told(cell, others)
    along = Grounds(grounds.state)
    along.see(1 << cell, others, EMPTY)
    houses = house_names([house for house in model.all(House) if house in along.constraints])
    them = "both" if others.bit_count() == 2 else "them all"
    return f"{model.name(cell)} sees {them}, along {houses}"


@technique(
    "far-pair",
    "Far pair",
    tier=2,
    cost=27,
    on=HouseGrid,
    when=_sees_far,
    summary="Two cells with the same two candidates must differ, and a third differs from both.",
    aliases=("touching-pair", "clone-pair"),
)
def far_pair(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """It is a naked pair, but some other rule does the work of the house."""
    return _far_subsets(state, grid.mask & by_candidate_count(state)[0], 2)


@technique(
    "far-triple",
    "Far triple",
    tier=2,
    cost=29,
    on=HouseGrid,
    when=_sees_far,
    probe=False,
    summary="Three cells with three candidates between them must all differ, and a fourth differs "
    "from each.",
)
def far_triple(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """It is a naked triple, but some other rule does the work of the house."""
    return _far_subsets(state, grid.mask & sum(by_candidate_count(state)), 3)


def _far_subsets(state: State, usable: int, size: int) -> Iterator[Deduction]:
    model, dom = state.model, state.dom
    sees = model.derived(Vision).sees
    # Cells that all see each other, their digits, and the cells that see them all.
    subsets = [(1 << cell, dom[cell], sees[cell]) for cell in bits(usable)]
    for _ in range(size - 1):
        subsets = [
            (cells | 1 << cell, digits | dom[cell], seeing & sees[cell])
            for cells, digits, seeing in subsets
            for cell in bits(seeing & usable)
            if cell >= cells.bit_length() and (digits | dom[cell]).bit_count() <= size
        ]
    for cells, digits, seeing in subsets:
        targets = seeing & holders_of(state, digits) & ~covered(houses_with(model, cells))
        for cell in bits(targets & ~state.placed) if digits.bit_count() == size else ():
            facts = [differs(cell, digit) for digit in bits(dom[cell] & digits)]
            yield Deduction(facts, _why_subset, cells, digits, cell)


def _why_subset(state: State, cells: int, digits: int, target: int) -> Reason:
    model, grounds = state.model, Grounds(state)
    grounds.limit(cells, digits)
    for cell, other in combinations((target, *bits(cells)), 2):
        shared = state.dom[cell] & state.dom[other] & digits or digits
        grounds.see(1 << cell, 1 << other, lowest(shared), drawn=cell == target)
    members, two = cell_names(model, cells), cells.bit_count() == 2
    text = (
        f"{members} can only hold {values(model, target, digits)}, and they see each other, so "
        f"they use {'both' if two else 'all ' + spelled(cells.bit_count())} up. "
        f"{model.name(target)} sees {'both' if two else 'them all'}, so it cannot be "
        f"{values(model, target, state.dom[target] & digits, 'or')}."
    )
    figure = [group(bits(cells), candidates(state, cells), phrase=members)]
    return grounds.reason(text, figure=figure)


@technique(
    "hidden-clone",
    "Hidden clone",
    tier=3,
    cost=33,
    on=HouseGrid,
    when=lambda grid: grid.requires_digits() and _sees_far(grid),
    summary="Whichever digit a cell takes, another house has only one place for that digit.",
    aliases=("same-digit",),
)
def hidden_clone(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The house must hold the cell's digit somewhere, so that place has the same digit, and can
    have no candidate that the cell lacks.
    """
    sees, dom = state.model.derived(Vision).sees, state.dom
    for cell in bits(grid.mask & ~state.placed):
        if dom[cell].bit_count() > MOST_CANDIDATES:
            continue
        unseen = holders_of(state, dom[cell]) & ~sees[cell]
        for house in grid.houses:
            if is_single(unseen & house.mask) and not dom[cell] & ~house.required:
                copy = lowest(unseen & house.mask)
                if facts := [differs(copy, digit) for digit in bits(dom[copy] & ~dom[cell])]:
                    yield Deduction(facts, _why_clone, house, cell, copy)


def _why_clone(state: State, house: House, cell: int, copy: int) -> Reason:
    model, digits, grounds = state.model, state.dom[cell], Grounds(state)
    places = house.mask & holders_of(state, digits)
    seen = places & ~(1 << copy)
    grounds.limit(1 << cell)
    for digit in bits(digits):
        grounds.confine(house, digit, places)
    for other in bits(seen):
        grounds.see(1 << cell, 1 << other, lowest(digits & state.dom[other]))
    grounds.far.clear()
    name, target, home = model.name(cell), model.name(copy), line_name(house.name)
    opening = f"{name} is {values(model, cell, digits, 'or')}. In {home}, those digits can "
    opening += f"only go in {target}{f' or in cells that differ from {name}' if seen else ''}"
    lost = values(model, copy, state.dom[copy] & ~digits, "or")
    ending = f". So {target} has the same digit as {name}, and is not {lost}."
    how = f": {grounds.vision.told(cell, seen)}{grounds.because}" if seen else ""
    pair = mask_of((cell, copy))
    figure = [
        group((cell, copy), candidates(state, pair, digits), phrase="the same digit"),
        group([house], candidates(state, seen, digits), 1, phrase=home),
    ]
    return grounds.reason(opening + how + ending, opening + ending, figure=figure)
