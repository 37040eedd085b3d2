"""Cells whose digits add up to a total."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from deduce.core.bits import bits, has, interval, mask_of, union
from deduce.core.constraints.base import Constraint, Domains, Restriction, Sieved
from deduce.core.constraints.houses import House, houses_with
from deduce.core.sheet import Sheet
from deduce.core.sieves import sieved
from deduce.core.state import State
from deduce.core.tallies import Tally, Terms, different, tally_of, terms_of


class Total(Sieved):
    """Some digits, each times its weight, add up to `total`. Those that share a house differ."""

    apart = ""
    ordered = True  # the cells lie along a line, which settles how they are grouped

    def __init__(
        self, name: str, sheet: Sheet, weights: Mapping[int, int], total: int, title: str = ""
    ) -> None:
        """`title` is what a sentence calls it."""
        self.weights = {cell: weight for cell, weight in weights.items() if weight}
        super().__init__(name, sheet, self.weights)
        self.total, self.title, scope = total, title, self.scope
        self.digits = union(sheet.model.domains[cell] for cell in scope)  # that it may use
        self.read: Callable[[list[int]], Domains] = (
            itemgetter(*scope) if scope[1:] else lambda dom: tuple(dom[cell] for cell in scope)
        )

    @cached_property
    def houses(self) -> dict[int, House]:
        """The houses that hold several of the cells, by those cells' positions."""
        homes = (it for cell in self.scope for it in houses_with(self.sheet.model, 1 << cell))
        return {
            mask_of(at for at, cell in enumerate(self.scope) if has(house.mask, cell)): house
            for house in dict.fromkeys(homes)
            if (house.mask & self.mask).bit_count() > 1
        }

    @cached_property
    def terms(self) -> Terms:
        weights, houses = tuple(self.weights.values()), tuple(sorted(self.houses))
        return terms_of(weights, self.total, houses, self.ordered)

    def tally(self, state: State) -> Tally:
        return tally_of(self.terms, self.read(state.dom))

    def bare_tally(self, state: State) -> Tally:
        """As if each open cell had every digit. Far fewer positions differ in that."""
        digits = self.digits
        domains = [it if it.bit_count() == 1 else digits for it in self.read(state.dom)]
        return tally_of(self.terms, tuple(domains))

    def cells_at(self, positions: int) -> int:
        return mask_of([self.scope[at] for at in bits(positions)])

    def broken(self, state: State) -> bool:
        return self.tally(state).broken

    def narrow(self, state: State) -> Iterable[Restriction]:
        return zip(self.scope, self.tally(state).narrowed, strict=True)

    def sieve(self, domains: Domains) -> Sequence[int]:
        return sieved(self.terms, domains)


class Cage(Total):
    """Different digits add up to `total`."""

    def __init__(
        self, name: str, sheet: Sheet, cells: Iterable[int], total: int, title: str = ""
    ) -> None:
        super().__init__(name, sheet, dict.fromkeys(cells, 1), total, title)
        self.houses, self.terms = {}, different(len(self.scope), total)


class Arrow(Total):
    """A line's digits add up to the number that the digits of a circle spell.

    The houses that the line fills are `covered`, and count as the sum of their digits.
    """

    def __init__(self, name: str, sheet: Sheet, circle: Sequence[int], line: Iterable[int]) -> None:
        weights = Counter(cell for cell, _ in groupby(line))
        self.covered = []
        for house in sorted(sheet.model.all(House), key=lambda house: not house.is_line):
            if (
                house.required.bit_count()
                == len(house.scope)
                == len(+weights & Counter(house.scope))
            ):
                self.covered.append(house)
                weights.subtract(house.scope)
        known = sum(sum(bits(house.required)) for house in self.covered)
        weights.subtract({cell: 10 ** (len(circle) - at) for at, cell in enumerate(circle, 1)})
        super().__init__(
            name, sheet, weights, -known, f"the arrow from {sheet.model.name(circle[0])}"
        )
        self.circle = circle


class Overfull(Constraint):
    """A house has more cells than there are digits, which a search would take long to see."""

    apart = ""

    def __init__(self, house: House) -> None:
        super().__init__(f"room in {house.name}", house.sheet, house.scope)
        self.house = house

    def broken(self, state: State) -> bool:
        return True


def house_of(sheet: Sheet, cells: Sequence[int], kind: str, label: str) -> House:
    """Add the rule that some cells differ. If there are as many as digits, they hold them all."""
    model, name = sheet.model, f"the {kind} {label}"
    while name in model.constraints:  # cages may overlap
        name += "′"
    digits = model.domains[cells[0]]
    house = House(name, sheet, cells, digits * (digits == interval(1, len(cells) + 1)), kind)
    house.label = label
    if len(cells) > digits.bit_count():
        model.add(Overfull(house))
    return model.add(house)
