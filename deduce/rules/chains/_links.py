"""Strong links: two claims of which at least one is true."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import bits, has, is_single, lowest
from deduce.core.cache import remembered
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.state import State
from deduce.rules.chains._almost import Almost, almost_locked_sets
from deduce.rules.chains._candidates import Node
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.subsets import by_candidate_count, open_places


class Link(NamedTuple):
    """If `off` is false, `on` is true.

    With `cells`, that is because they would be short of candidates; otherwise, because the house
    would have no place for the digit.
    """

    off: Node
    on: Node
    house: House | None
    cells: int = 0

    def reversed(self) -> "Link":
        return Link(self.on, self.off, self.house, self.cells)

    @property
    def is_grouped(self) -> bool:
        return not (is_single(self.off[1]) and is_single(self.on[1]))

    @property
    def is_set(self) -> bool:
        return self.cells.bit_count() > 1


Chain = Sequence[Link]  # each link ends on a claim that rules out the start of the next


def backwards(chain: Chain) -> list[Link]:
    return [link.reversed() for link in reversed(chain)]


def effort(chain: Chain) -> int:
    """A set is as much to take in as a link for each of its cells."""
    return sum(max(1, link.cells.bit_count()) for link in chain)


def through(group: Almost, off: int, on: int) -> Link:
    """An almost locked set can do without only one of its digits."""
    house = None if is_single(group.cells) else group.house
    return Link(group.claim(off), group.claim(on), house, group.cells)


@by_position
def in_cells(state: State, grid: HouseGrid) -> list[Link]:
    """The cells with two candidates."""
    return [
        Link((low, 1 << cell), (high, 1 << cell), None, 1 << cell)
        for cell in bits(grid.mask & by_candidate_count(state)[0])
        for low, high in [bits(state.dom[cell])]
    ]


@by_position
def in_houses(state: State, grid: HouseGrid) -> list[Link]:
    """The houses with two places for a digit."""
    return [
        Link((digit, first := 1 << lowest(places)), (digit, places ^ first), house)
        for house, digit, places in needs(state, grid)
        if places.bit_count() == 2
    ]


@by_position
def in_groups(state: State, grid: HouseGrid) -> list[Link]:
    """The houses whose places for a digit fall in two parts, each a cell or in a second house."""
    return [
        Link((digit, part), (digit, places ^ part), house)
        for house, digit, places in needs(state, grid)
        if places.bit_count() > 2
        for part in _parts(house, places)
    ]


def in_sets(state: State, grid: HouseGrid) -> Iterator[Link]:
    for group in almost_locked_sets(state, grid):
        if not is_single(group.cells):
            for off, on in combinations(map(group.claim, bits(group.digits)), 2):
                yield Link(off, on, group.house, group.cells)


@by_position
def needs(state: State, grid: HouseGrid) -> list[tuple[House, int, int]]:
    """Each house, digit that it needs, and the two or more places that it has for it."""
    houses = sorted(grid.houses, key=lambda house: not house.is_line)
    return [
        (house, digit, places)
        for digit, plane in open_places(state, grid)
        for house in houses
        if (places := plane & house.mask).bit_count() > 1 and has(house.required, digit)
    ]


@remembered
def _parts(house: House, places: int) -> list[int]:
    model = house.sheet.model
    parts = dict.fromkeys(
        other.mask & places for cell in bits(places) for other in houses_with(model, 1 << cell)
    )
    return [
        part
        for part in parts
        if part != places and not is_single(part) and len(houses_with(model, places ^ part)) > 1
    ]
