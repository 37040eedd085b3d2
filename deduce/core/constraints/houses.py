"""Houses, in which no number repeats."""

from collections.abc import Iterable, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Restriction, Subject
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State

NUMBERS = ~(1 << EMPTY)


class House(Constraint):
    """No number repeats, and each of the `required` ones appears. Empty cells may repeat."""

    def __init__(
        self, name: str, sheet: Sheet, cells: Iterable[int], required: int, kind: str
    ) -> None:
        super().__init__(name, sheet, cells)
        self.required = required
        self.kind = kind  # "row", "column", "box" or "region"

    def join(self, model: Model) -> None:
        super().join(model)
        for cell in self.scope:
            model.peers[cell] |= self.mask & ~(1 << cell)

    def broken(self, state: State) -> bool:
        dom = state.dom
        taken = possible = 0
        for cell in self.scope:
            values = dom[cell]
            possible |= values
            if not values & (values - 1):
                if taken & values & NUMBERS:
                    return True
                taken |= values
        return bool(self.required & ~possible)

    def narrow(self, state: State) -> Iterable[Restriction]:
        taken = once = twice = 0
        domains = [(cell, state.dom[cell]) for cell in self.scope]
        for _, values in domains:
            twice |= once & values
            once |= values
            if not values & (values - 1):
                taken |= values & NUMBERS
        alone = self.required & ~twice
        for cell, values in domains:
            if values & (values - 1) and values & (taken | alone):
                yield cell, values & alone or ~taken

    def demands(self, state: State) -> Iterable[Sequence[Restriction]]:
        for value in bits(self.required):
            places = bits(state.can[value] & self.mask)
            if all(state.dom[cell] != 1 << value for cell in places):
                yield [(cell, 1 << value) for cell in places]


class HouseGrid(Subject):
    """All the houses of one grid, for techniques that look across several of them."""

    def __init__(self, sheet: Sheet, houses: Sequence[House]) -> None:
        super().__init__(sheet, dict.fromkeys(sheet.cell.values()))
        self.houses = houses
        self.houses_of: dict[int, list[House]] = {cell: [] for cell in self.scope}
        for house in houses:
            for cell in house.scope:
                self.houses_of[cell].append(house)
        self.numbers = sheet.model.domains[self.scope[0]] & NUMBERS


def shared_house(model: Model, first: int, second: int) -> House:
    """A house that holds both of two peers."""
    return houses_with(model, 1 << first | 1 << second)[0]


def houses_with(model: Model, cells: int) -> list[House]:
    """The houses that hold all of a set of cells, which is not empty."""
    homes = model.derived(_homes)[cells.bit_length() - 1]
    return [house for house in homes if not cells & ~house.mask]


def _homes(model: Model) -> list[list[House]]:
    homes: list[list[House]] = [[] for _ in model.variables]
    for house in model.all(House):
        for cell in house.scope:
            homes[cell].append(house)
    return homes
