"""Almost locked sets: n cells of one house that have n + 1 candidates between them."""

from functools import lru_cache
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import EMPTY, Fact
from deduce.core.state import State
from deduce.rules.kit.premises import limited
from deduce.rules.kit.subsets import closed_sets
from deduce.rules.patterns._sight import Marks, Sight

LARGEST = 3  # cells


class Almost(NamedTuple):
    house: House
    cells: int
    digits: int
    places: dict[int, int]  # by digit
    marks: Marks  # its own candidates
    sight: Marks  # each digit, in the cells that see all of its places in the set

    def premises(self, state: State) -> list[Fact]:
        return [fact for cell in bits(self.cells) for fact in limited(state, cell, self.digits)]


def cells_with(state: State, grid: HouseGrid, count: int) -> int:
    """The cells that must take a number, and have this many candidates."""
    dom = state.dom
    return sum(1 << c for c in grid.scope if dom[c].bit_count() == count) & ~state.can[EMPTY]


def almost_locked_sets(state: State, sight: Sight) -> list[Almost]:
    """Those of the whole grid, smallest first, and once each."""
    found: dict[int, Almost] = {}
    for house in sight.grid.houses:
        for each in in_house(state, sight, house):
            found.setdefault(each.cells, each)
    return sorted(found.values(), key=lambda each: each.cells.bit_count())


def in_house(state: State, sight: Sight, house: House) -> list[Almost]:
    return _in_house(sight, house, house.read(state.dom))


@lru_cache(maxsize=256)
def _in_house(sight: Sight, house: House, domains: tuple[int, ...]) -> list[Almost]:
    members = [
        (1 << cell, options)
        for cell, options in zip(house.scope, domains, strict=True)
        if 1 < options.bit_count() <= LARGEST + 1 and not options & 1 << EMPTY
    ]
    holders: dict[int, int] = {}
    for cell, options in members:
        for digit in bits(options):
            holders[digit] = holders.get(digit, 0) | cell
    found, locked = [], []
    for size in range(1, LARGEST + 1):
        for cells, digits in closed_sets(members, size, size + 1):
            if digits.bit_count() <= size:
                locked.append(cells)
            elif all(subset & ~cells for subset in locked):
                places = {digit: holders[digit] & cells for digit in bits(digits)}
                marks = seen = 0
                for digit, where in places.items():
                    marks |= where << digit * sight.stride
                    seen |= sight.seeing(where) << digit * sight.stride
                found.append(Almost(house, cells, digits, places, marks, seen))
    return found
