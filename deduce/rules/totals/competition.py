"""A combination that fits its own cells, but not what lies around them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from deduce.core.bits import bits, lowest, union
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.constraints.totals import Total
from deduce.core.state import State
from deduce.core.tallies import Tally, Way
from deduce.rules.deduction import Deduction
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.words import listing
from deduce.rules.registry import technique
from deduce.rules.totals._account import Account
from deduce.rules.totals._ways import (
    Faults,
    cite_watching,
    listed,
    misfits,
    needed_digits,
    only_places,
    places_in,
    unused_digits,
    watchers,
)

MOST_RIVAL_WAYS = 3
Fault = Callable[[Account, Way], str] | None


@technique(
    "clashing-combinations",
    "Clashing combinations",
    tier=3,
    cost=31,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.on(grid.sheet, Total),
    by_cases=True,
    summary="One of a sum's combinations would leave a nearby cell, house or sum without a digit "
    "that it needs.",
    aliases=("cage-competition", "killer-pair", "conflicting-combinations", "cage-unit-overlap"),
)
def clashing_combinations(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """That combination is out, and whatever the others have in common is true."""
    rules = [it for it in state.model.on(grid.sheet, Total) if it.mask & ~state.placed]
    for rule in rules:
        if faults := _faults(state, rule, rules):
            faults = {**misfits(rule.tally(state)), **faults}
            for argument in (unused_digits, needed_digits, only_places):
                yield from argument(state, rule, faults)


def _faults(state: State, rule: Total, rivals: Sequence[Total]) -> Faults:
    """The ways that fit, but leave some cell, house or other total without what it needs."""
    tally, found = rule.tally(state), {}
    for way in listed(tally):
        if way in tally.standing:
            taken = watchers(state, rule, tally, way)
            fault = _starved(state, taken) or _unhoused(state, rule, tally, way)
            if fault := fault or _outbid(state, rule, taken, rivals):
                found[way] = fault
    return found


def _starved(state: State, taken: Mapping[int, int]) -> Fault:
    cells = union(taken.values()) & ~state.placed
    for digit, plane in enumerate(state.can):
        cells &= ~plane | taken.get(digit, 0)
    if not cells:
        return None
    cell = lowest(cells)

    def why(account: Account, way: Way) -> str:
        digits = account.state.dom[cell]
        account.grounds.limit(1 << cell)
        for digit in bits(digits):
            cite_watching(account, way, digit, 1 << cell)
        name = account.model.name(cell)
        account.grounds.figure.append(group([cell], hue=3, phrase=name))
        return f"would take every candidate from {name} ({listing(bits(digits))})"

    return why


def _unhoused(state: State, rule: Total, tally: Tally, way: Way) -> Fault:
    for cells, digits, pool in zip(tally.groups, way, tally.pools, strict=True):
        own = rule.cells_at(cells)
        homes = (it for cell in bits(own) for it in houses_with(state.model, 1 << cell))
        for house in dict.fromkeys(homes):
            for digit in bits(pool & ~digits & house.required):
                if (places := state.can[digit] & house.mask) and not places & ~own:
                    return partial(_why_unhoused, house, digit, own)
    return None


def _why_unhoused(house: House, digit: int, cells: int, account: Account, _: Way) -> str:
    account.grounds.confine(house, digit, cells)
    account.grounds.figure.append(area([house], 3, phrase=house.name))
    return f"would lack {digit}, which {house.name} has no other place for"


def _outbid(state: State, rule: Total, taken: Mapping[int, int], rivals: Sequence[Total]) -> Fault:
    near = union(taken.values())
    for rival in rivals:
        if rival.mask & near and not rival.mask & rule.mask:
            tally = rival.tally(state)
            if 1 < len(ways := listed(tally)) <= MOST_RIVAL_WAYS:
                losses = [_loss(rival, tally, way, taken) for way in ways]
                if all(losses):
                    return partial(_why_outbid, rival, [it for it in losses if it])
    return None


def _loss(rival: Total, tally: Tally, way: Way, taken: Mapping[int, int]) -> tuple[int, int] | None:
    """A digit of a rival's way that is taken from all its places, and those."""
    places = places_in(tally, way)
    return next((it for it in places if not rival.cells_at(it[1]) & ~taken.get(it[0], 0)), None)


def _why_outbid(rival: Total, losses: list[tuple[int, int]], account: Account, way: Way) -> str:
    other = Account(account.state, rival, grounds=account.grounds)
    other.missing()
    for digit, where in losses:
        cells = next(it for it in other.tally.groups if it & where)
        other.lacks(cells & ~where, 1 << digit)
        cite_watching(account, way, digit, rival.cells_at(where))
    account.grounds.figure.append(group(rival.scope, hue=3, phrase=rival.title))
    options = other.options(listed(other.tally))
    return f"would take a digit from each combination of {rival.title} ({options})"
