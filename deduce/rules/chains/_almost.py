"""Almost locked sets: n cells of one house that have n + 1 candidates between them."""

from typing import NamedTuple

from deduce.core.bits import bits, has, union
from deduce.core.cache import recent, remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.chains._candidates import Candidates, Node, candidates_of, cells_in, in_sight

SMALL, LARGE = 3, 4  # the most cells: in chains and at tier 3; in patterns of just a few sets


class Almost(NamedTuple):
    house: House
    cells: int
    digits: int
    own: Candidates
    seen: Candidates  # each digit, in the cells that see all of its places in the set

    def claim(self, digit: int) -> Node:
        """That the set has one of its digits."""
        return digit, cells_in(self.house.sheet.model, self.own, digit)


def almost_locked_sets(state: State, grid: HouseGrid, most: int = SMALL) -> list[Almost]:
    """Those of the whole grid, smallest first, and once each."""
    found = {it.cells: it for house in grid.houses[::-1] for it in in_house(state, house, most)}
    return sorted(found.values(), key=lambda each: (each.cells.bit_count(), each.cells))


def in_house(state: State, house: House, most: int = SMALL) -> list[Almost]:
    return _in_house(house, house.read(state.dom), most)


@recent
def _in_house(house: House, domains: Domains, most: int) -> list[Almost]:
    model = house.sheet.model
    subsets = [(0, 0, 0, 0, -1)]  # a size, and the fields of a set that has no cell yet
    for cell, options in zip(house.scope, domains, strict=True):
        if 1 < options.bit_count() <= most + 1 and not has(options, EMPTY):
            holds, sees = _of_cell(model, cell, options)
            subsets += [
                (size + 1, cells | 1 << cell, digits | options, own | holds, seen & sees)
                for size, cells, digits, own, seen in subsets
                if size < most and (digits | options).bit_count() <= most + 1
            ]
    locked = [it[1] for it in subsets[1:] if it[2].bit_count() <= it[0]]
    return [
        Almost(house, cells, digits, own, seen & _everywhere(model, digits))
        for size, cells, digits, own, seen in subsets
        if digits.bit_count() == size + 1 and (not locked or all(it & ~cells for it in locked))
    ]


@remembered
def _of_cell(model: Model, cell: int, options: int) -> tuple[Candidates, Candidates]:
    """A cell's candidates, and all but the same digits in cells that do not see it."""
    nodes = [(digit, 1 << cell) for digit in bits(options)]
    seen = union(in_sight(model, node) for node in nodes)
    return union(candidates_of(model, node) for node in nodes), seen | ~_everywhere(model, options)


@remembered
def _everywhere(model: Model, digits: int) -> Candidates:
    return union(candidates_of(model, (digit, model.numbers)) for digit in bits(digits))
