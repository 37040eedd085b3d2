"""Almost locked sets: n cells of one house that have n + 1 candidates between them."""

from typing import NamedTuple

from deduce.core.bits import bits, has
from deduce.core.cache import recent
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import EMPTY
from deduce.core.state import State
from deduce.rules.chains._candidates import Candidates, candidates_of, in_sight

SMALL, LARGE = 3, 4  # the most cells: in chains and at tier 3; in patterns of just a few sets


class Almost(NamedTuple):
    house: House
    cells: int
    digits: int
    places: dict[int, int]  # by digit
    own: Candidates
    seen: Candidates  # each digit, in the cells that see all of its places in the set


def almost_locked_sets(state: State, grid: HouseGrid, most: int = SMALL) -> list[Almost]:
    """Those of the whole grid, smallest first, and once each."""
    found = {it.cells: it for house in grid.houses[::-1] for it in in_house(state, house, most)}
    return sorted(found.values(), key=lambda each: (each.cells.bit_count(), each.cells))


def in_house(state: State, house: House, most: int = SMALL) -> list[Almost]:
    return _in_house(house, house.read(state.dom), most)


@recent
def _in_house(house: House, domains: Domains, most: int) -> list[Almost]:
    model = house.sheet.model
    members = [
        (1 << cell, options)
        for cell, options in zip(house.scope, domains, strict=True)
        if 1 < options.bit_count() <= most + 1 and not has(options, EMPTY)
    ]
    holders = [0] * len(model.planes)
    subsets = [(0, 0)]
    for cell, options in members:
        for digit in bits(options):
            holders[digit] |= cell
        subsets += [
            (cells | cell, digits | options)
            for cells, digits in subsets
            if cells.bit_count() < most and (digits | options).bit_count() <= most + 1
        ]
    locked = [cells for cells, digits in subsets[1:] if digits.bit_count() <= cells.bit_count()]
    found = []
    for cells, digits in subsets:
        if digits.bit_count() == cells.bit_count() + 1 and all(it & ~cells for it in locked):
            places = {digit: holders[digit] & cells for digit in bits(digits)}
            own = seen = 0
            for node in places.items():
                own |= candidates_of(model, node)
                seen |= in_sight(model, node)
            found.append(Almost(house, cells, digits, places, own, seen))
    return found
