"""Which candidates cannot both be true, by a house or by a relation.

A set of candidates is one integer, in which a cell's digit is bit `digit * width + cell`.
"""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import shared_house
from deduce.core.constraints.relations import Relation
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MOST_CASES

Layout = tuple[int, ...]  # a digit for each of some cells


def has_edge_rules(model: Model) -> bool:
    return any(relation.kind != "corner" for relation in model.all(Relation))


def rule_name(rule: Constraint) -> str:
    """`a white dot`, `row 2`."""
    return rule.pairing.title if isinstance(rule, Relation) else rule.name


class Clashes:
    def __init__(self, model: Model) -> None:
        self.model, self.width = model, len(model.variables)
        self.relations: dict[int, dict[int, list[Relation]]] = {}
        for relation in model.all(Relation):
            for one, other in relation.scope, relation.scope[::-1]:
                self.relations.setdefault(one, {}).setdefault(other, []).append(relation)
        self._denied: dict[int, list[int]] = {}

    def denied_by(self, cell: int) -> list[int]:
        """For each digit, the candidates that go if the cell takes it."""
        if cell not in self._denied:
            digits = self.model.domains[cell]
            self._denied[cell] = [self._denials(cell, d) for d in range(digits.bit_length())]
        return self._denied[cell]

    def _denials(self, cell: int, digit: int) -> int:
        digits, width = self.model.domains[cell], self.width
        denied = self.model.peers[cell] << digit * width
        losses = [(cell, digits & ~(1 << digit))] + [
            (other, digits & ~relation.partners_of(cell)[digit])
            for other, relations in self.relations.get(cell, {}).items()
            for relation in relations
        ]
        for other, lost in losses:
            for each in bits(lost):
                denied |= 1 << each * width + other
        return denied

    def open_candidates(self, state: State) -> int:
        empty = ~state.placed
        return sum((plane & empty) << digit * self.width for digit, plane in enumerate(state.can))

    def by_digit(self, candidates: int) -> Iterator[tuple[int, int]]:
        """Each digit in a set of candidates, with its cells."""
        for digit in range(len(self.model.planes)):
            if cells := candidates >> digit * self.width & self.model.everything:
                yield digit, cells

    def between(self, cell: int, digit: int, other: int, rival: int) -> Constraint | None:
        """A rule that keeps two different cells from taking these digits together."""
        if digit == rival and self.model.peers[cell] >> other & 1:
            return shared_house(self.model, cell, other)
        relations = self.relations.get(cell, {}).get(other, ())
        return next(
            (each for each in relations if not each.partners_of(cell)[digit] >> rival & 1), None
        )

    def layouts(self, cells: Sequence[int], domains: Sequence[int]) -> dict[Layout, int]:
        """The ways to fill some cells, each with what it denies. Stops soon after too many."""
        found: dict[Layout, int] = {}
        denials, width = [self.denied_by(cell) for cell in cells], self.width

        def extend(layout: Layout, denied: int) -> None:
            index = len(layout)
            if index == len(cells):
                found[layout] = denied
                return
            for digit in bits(domains[index]):
                if len(found) <= MOST_CASES and not denied >> digit * width + cells[index] & 1:
                    extend((*layout, digit), denied | denials[index][digit])

        extend((), 0)
        return found
