"""Wings: a few cells with two or three candidates, one of which must take a certain digit."""

from collections.abc import Iterator
from itertools import combinations

from deduce.core.bits import bits, lowest
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent, candidates, limited
from deduce.rules.kit.words import line_name, values
from deduce.rules.patterns._almost import cells_with
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.patterns._sparing import spared, trimmed
from deduce.rules.patterns._wording import cells, number, sight_clause, with_candidates
from deduce.rules.registry import technique


@technique(
    "xy-wing",
    "XY-wing",
    tier=3,
    cost=33,
    on=HouseGrid,
    summary="A cell with candidates X and Y sees one with X and Z and one with Y and Z.",
    aliases=("y-wing",),
)
def xy_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Whichever digit the first cell takes, one of the other two is left with Z, so a cell that
    sees both of them cannot be Z.
    """
    return _pivoted(state, grid, 2)


@technique(
    "xyz-wing",
    "XYZ-wing",
    tier=3,
    cost=34,
    on=HouseGrid,
    summary="A cell with candidates X, Y and Z sees one with X and Z and one with Y and Z.",
)
def xyz_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The first cell is Z itself, or leaves one of the other two with Z, so a cell that sees all
    three cannot be Z.
    """
    return _pivoted(state, grid, 3)


def _pivoted(state: State, grid: HouseGrid, size: int) -> Iterator[Deduction]:
    sight, dom = sight_of(grid), state.dom
    pairs = cells_with(state, grid, 2)
    for pivot in bits(cells_with(state, grid, size)):
        for wings in combinations(bits(sight.sees[pivot] & pairs), 2):
            one, other = dom[wings[0]], dom[wings[1]]
            if dom[pivot] == (one ^ other if size == 2 else one | other):
                digit = lowest(one & other)
                holders = (1 << pivot | 1 << wings[0] | 1 << wings[1]) & state.can[digit]
                for targets in sight.batches(state, digit, holders):
                    facts = absent(targets, digit)
                    yield Deduction(facts, _why_pivoted, sight, pivot, wings, digit, targets)


def _why_pivoted(
    state: State, sight: Sight, pivot: int, wings: tuple[int, int], digit: int, targets: int
) -> Reason:
    model, dom = state.model, state.dom
    tips = 1 << wings[0] | 1 << wings[1]
    holders = (tips | 1 << pivot) & state.can[digit]
    sure = number(model, tips, digit)
    first, second = (
        f"{number(model, tips, lowest(dom[wing] ^ 1 << digit))}, {model.name(wing)} is {sure}"
        for wing in wings
    )
    text = (
        f"{with_candidates(state, pivot)} sees {with_candidates(state, wings[0])} and "
        f"{with_candidates(state, wings[1])}. If {model.name(pivot)} is {first}; if it is "
        f"{second}. So {cells(model, holders, 'or')} is {sure}. "
        f"{sight_clause(model, targets, holders, digit)}"
    )
    grounds = sight.grounds((), [(1 << pivot, tips), (holders, targets)])
    premises = [fact for cell in (pivot, *wings) for fact in limited(state, cell, dom[cell])]
    premises = trimmed(state, grounds.constraints, premises, absent(targets, digit))
    return grounds.reason(text, premises, candidates(state, tips | 1 << pivot))


@technique(
    "w-wing",
    "W-wing",
    tier=3,
    cost=35,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Two cells have just X and Z, and between them see all of a house's places for X.",
)
def w_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If both were X the house would have no place for it. So one is Z, and a cell that sees both
    cannot be.
    """
    sight, dom, can = sight_of(grid), state.dom, state.can
    sees = sight.sees
    for one, other in combinations(bits(cells_with(state, grid, 2)), 2):
        if dom[one] != dom[other] or sees[one] >> other & 1:
            continue
        wings, unseen = 1 << one | 1 << other, ~(sees[one] | sees[other])
        for digit in bits(dom[one]):
            link = lowest(dom[one] ^ 1 << digit)
            for targets in sight.batches(state, digit, wings):
                for house in grid.houses:
                    if house.required >> link & 1 and not house.mask & can[link] & unseen:
                        facts = absent(targets, digit)
                        yield Deduction(facts, _why_w_wing, sight, wings, house, digit, targets)
                        break


def _why_w_wing(
    state: State, sight: Sight, wings: int, house: House, digit: int, targets: int
) -> Reason:
    model, (one, other) = state.model, bits(wings)
    link = lowest(state.dom[one] ^ 1 << digit)
    places, pair = house.mask & state.can[link], values(model, one, state.dom[one], "or")
    text = (
        f"{cells(model, wings)} are each {pair}. They cannot both be {link}, as between "
        f"them they see every place for {link} in {line_name(house.name)} "
        f"({cells(model, places)}). So one of them is {digit}. "
        f"{sight_clause(model, targets, wings, digit)}"
    )
    premises = [fact for cell in (one, other) for fact in limited(state, cell, state.dom[cell])]
    seen = places & sight.sees[one]
    views = [(1 << one, seen), (1 << other, places & ~seen), (wings, targets)]
    grounds = sight.grounds([house], views)
    hidden = spared(state, grounds, link, 1 << one)
    hidden |= spared(state, grounds, link, 1 << other)
    premises += absent(house.mask & ~(places | hidden), link)
    focus = candidates(state, wings) + candidates(state, places, 1 << link)
    return grounds.reason(text, premises, focus)
