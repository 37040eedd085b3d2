"""Strong links: two claims of which at least one is true."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import bits, is_single
from deduce.core.constraints.houses import House, houses_with
from deduce.core.state import State
from deduce.rules.patterns._almost import almost_locked_sets, cells_with
from deduce.rules.patterns._sight import Sight

Node = tuple[int, int]  # the claim that a digit is in one of a set of cells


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


def nodes_of(links: Iterable[Link]) -> list[Node]:
    return [node for link in links for node in (link.off, link.on)]


def in_cells(state: State, sight: Sight) -> list[Link]:
    """The cells with two candidates."""
    return [
        Link((low, 1 << cell), (high, 1 << cell), None, 1 << cell)
        for cell in bits(cells_with(state, sight.grid, 2))
        for low, high in [bits(state.dom[cell])]
    ]


def in_houses(state: State, sight: Sight) -> list[Link]:
    """The houses with two places for a digit."""
    return [
        Link((digit, places & -places), (digit, places & (places - 1)), house)
        for house, digit, places in sight.remembered(state, open_places)
        if places.bit_count() == 2
    ]


def plain_links(state: State, sight: Sight) -> list[Link]:
    return sight.remembered(state, in_cells) + sight.remembered(state, in_houses)


def in_groups(state: State, sight: Sight) -> list[Link]:
    """The houses whose places for a digit fall in two parts, each a cell or in a second house."""
    return [
        Link((digit, part), (digit, places ^ part), house)
        for house, digit, places in sight.remembered(state, open_places)
        if places.bit_count() > 2
        for part in _parts(house, places)
    ]


def in_sets(state: State, sight: Sight) -> Iterator[Link]:
    """Any two digits of an almost locked set, which can do without only one."""
    for group in sight.remembered(state, almost_locked_sets):
        if not is_single(group.cells):
            for off, on in combinations(group.places.items(), 2):
                yield Link(off, on, group.house, group.cells)


def open_places(state: State, sight: Sight) -> list[tuple[House, int, int]]:
    """Each house, digit that it needs, and the two or more places that it has for it."""
    houses = sorted(sight.grid.houses, key=lambda house: not house.is_line)
    return [
        (house, digit, places)
        for digit, plane in sight.planes(state)
        for house in houses
        if (places := plane & house.mask) & (places - 1) and house.required >> digit & 1
    ]


@lru_cache(maxsize=1024)
def _parts(house: House, places: int) -> list[int]:
    model = house.sheet.model
    parts = dict.fromkeys(
        other.mask & places for cell in bits(places) for other in houses_with(model, 1 << cell)
    )
    return [
        part
        for part in parts
        if part != places and part & (part - 1) and len(houses_with(model, places ^ part)) > 1
    ]
