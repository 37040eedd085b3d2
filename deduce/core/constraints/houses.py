"""Houses, in which no number repeats."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter

from deduce.core.bits import bits, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.base import (
    Constraint,
    Domains,
    Part,
    Precondition,
    Restriction,
    places_for,
)
from deduce.core.facts import EMPTY, value_of, var_of
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State

NUMBERS = ~(1 << EMPTY)
# `bits` for parts of a house, of which there are few enough to remember.
cells_of = remembered(bits)


class House(Constraint):
    """No number repeats, and each of the `required` ones appears. Empty cells may repeat."""

    def __init__(
        self, name: str, sheet: Sheet, cells: Iterable[int], required: int, kind: str
    ) -> None:
        super().__init__(name, sheet, cells)
        self.required = required
        self.kind = kind  # "row", "column", "box", "region", or a variant's own
        self.is_line = kind in ("row", "column")
        self.label = name.removeprefix(f"{sheet.prefix}{kind} ")  # among the houses of its kind
        # From `state.dom` to the cells' candidates, as a key for remembering what a house shows.
        self.read: Callable[[list[int]], Domains] = (
            itemgetter(*self.scope) if len(self.scope) > 1 else lambda dom: (dom[self.scope[0]],)
        )

    def join(self, model: Model) -> None:
        super().join(model)
        for cell in self.scope:
            model.peers[cell] |= self.mask & ~(1 << cell)
            model.derived(_homes).setdefault(cell, []).append(self)

    @property
    def apart(self) -> str:
        return "sees {}"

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
        return places_for(state, self.mask, bits(self.required))


class Net(Constraint):
    """A digit lies in the `cover` lines no more often than in as many `base` lines.

    Implied: each base line must hold the digit, and no cover line holds it twice.
    """

    implied = True

    def __init__(self, digit: int, base: Sequence[House], cover: Sequence[House]) -> None:
        self.digit, self.base, self.cover = digit, base, cover
        self.weights = Counter(cell for line in cover for cell in line.scope)
        self.weights.subtract(cell for line in base for cell in line.scope)
        sheet = base[0].sheet
        lines = (line.name.removeprefix(sheet.prefix).replace(" ", "-") for line in (*base, *cover))
        scope = (cell for cell, weight in self.weights.items() if weight)
        super().__init__(f"{sheet.prefix}fish({digit} {' '.join(lines)})", sheet, scope)

    @classmethod
    def cited(cls, grid: "HouseGrid", parameters: Sequence[str]) -> "Net":
        named = {house.name.replace(" ", "-"): house for house in grid.houses}
        lines = [named[grid.sheet.prefix + name] for name in parameters[1:]]
        return cls(int(parameters[0]), lines[: len(lines) // 2], lines[len(lines) // 2 :])

    def requires(self) -> Iterator[Precondition]:
        yield "as many base lines as cover lines", len(self.base) == len(self.cover)
        yield "the digit in every base line", all(it.required >> self.digit & 1 for it in self.base)

    def broken(self, state: State) -> bool:
        bit, dom = 1 << self.digit, state.dom
        counted = (
            weight
            for cell, weight in self.weights.items()
            if (dom[cell] == bit if weight > 0 else dom[cell] & bit)
        )
        return sum(counted) > 0


class DeadlyPattern(Constraint):
    """Some cells, each listed with two digits, do not all hold one of their two.

    In every house, each digit is listed for two of the cells or for none. Were the cells filled
    as listed, a house's n cells would hold its n listed digits, and would still do so if every cell
    changed to its other digit. If no cell is given and no other rule reads one, that is a second
    solution. The model does not know the givens, so whoever cites this must see to them.
    """

    implied = assumed = True
    FAMILY = "deadly pattern"

    def __init__(self, sheet: Sheet, pairs: Mapping[int, int]) -> None:
        name = sheet.model.name
        listed = (f"{name(cell)}={'/'.join(map(str, bits(pairs[cell])))}" for cell in sorted(pairs))
        super().__init__(f"{self.FAMILY}({' '.join(listed)})", sheet, sorted(pairs))
        self.pairs = pairs

    @classmethod
    def cited(cls, model: Model, parameters: Sequence[str]) -> "DeadlyPattern":
        pairs: dict[int, int] = {}
        for parameter in parameters:
            name, _, digits = parameter.partition("=")
            for fact in (model.facts[f"{name}={digit}"] for digit in digits.split("/")):
                pairs[var_of(fact)] = pairs.get(var_of(fact), 0) | 1 << value_of(fact)
        return cls(model.sheets[model.variables[min(pairs)].sheet], pairs)

    @staticmethod
    def fits(model: Model, pairs: Mapping[int, int]) -> bool:
        """Whether the cells could all change to their other digit with no rule noticing."""
        if not pairs or mask_of(pairs) & ~model.derived(swappable):
            return False
        uses = Counter(
            (house, digit)
            for cell, pair in pairs.items()
            for house in houses_with(model, 1 << cell)
            for digit in bits(pair)
        )
        two_digits = all(pair.bit_count() == 2 and not pair & ~NUMBERS for pair in pairs.values())
        return two_digits and set(uses.values()) == {2}

    def requires(self) -> Iterator[Precondition]:
        yield "cells that can swap their digits", self.fits(self.sheet.model, self.pairs)

    def broken(self, state: State) -> bool:
        return not any(state.dom[cell] & ~pair for cell, pair in self.pairs.items())


def swappable(model: Model) -> int:
    """The cells that lie in houses, and that no other rule reads."""
    housed = ruled = 0
    for constraint in model.constraints.values():
        if isinstance(constraint, House):
            housed |= constraint.mask
        elif not constraint.implied:
            ruled |= constraint.mask
    return housed & ~ruled


class HouseGrid(Part):
    """All the houses of one grid, for techniques that look across several of them."""

    def __init__(self, sheet: Sheet, houses: Sequence[House]) -> None:
        super().__init__(sheet, dict.fromkeys(sheet.cell.values()))
        self.houses = houses
        self.houses_of: dict[int, list[House]] = {cell: [] for cell in self.scope}
        for house in houses:
            for cell in house.scope:
                self.houses_of[cell].append(house)
        self.numbers = sheet.model.domains[self.scope[0]] & NUMBERS

    def join(self, model: Model) -> None:
        model.families[DeadlyPattern.FAMILY] = lambda _, cells: DeadlyPattern.cited(model, cells)
        model.families[f"{self.sheet.prefix}fish"] = lambda _, lines: Net.cited(self, lines)

    def requires_digits(self) -> bool:
        return any(house.required for house in self.houses)


def add_house(sheet: Sheet, name: str, cells: Sequence[int], kind: str) -> House:
    """One more house for a grid. With a cell for each digit, it holds them all."""
    (grid,) = (grid for grid in sheet.model.all(HouseGrid) if grid.sheet is sheet)
    required = grid.numbers if len(cells) == grid.numbers.bit_count() else 0
    house = sheet.model.add(House(name, sheet, cells, required, kind))
    grid.houses = [*grid.houses, house]
    for cell in cells:
        grid.houses_of[cell].append(house)
    return house


def name_by_place(model: Model, noun: str, cells: Sequence[int]) -> str:
    """`the cage at r1c1`, with as many more of its cells as it takes to make the name new."""
    spelled = [model.name(cell) for cell in cells]
    names = (f"the {noun} at {'-'.join(spelled[: end + 1])}" for end in range(len(cells)))
    return next((name for name in names if name not in model.constraints), "")


def shared_house(model: Model, first: int, second: int) -> House:
    """A house that holds both of two peers."""
    return houses_with(model, 1 << first | 1 << second)[0]


def houses_with(model: Model, cells: int) -> list[House]:
    """The houses that hold all of a set of cells, which is not empty."""
    homes = model.derived(_homes).get(cells.bit_length() - 1, ())
    return [house for house in homes if not cells & ~house.mask]


def _homes(_: Model) -> dict[int, list[House]]:
    """By cell. Each house enters itself, since one rule may ask before another adds its houses."""
    return {}
