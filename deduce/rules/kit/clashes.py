"""Which candidates cannot both be true, by a house or by a relation.

A set of candidates is one integer, in which a cell's digit is bit `digit * width + cell`.
"""

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import shared_house
from deduce.core.constraints.relations import Relation
from deduce.core.model import Model
from deduce.core.state import State


def has_edge_rules(model: Model) -> bool:
    """Whether some relation does more than keep two cells from being equal."""
    return not all(relation.only_separates for relation in model.all(Relation))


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

    def index(self, cell: int, digit: int) -> int:
        return digit * self.width + cell

    def split(self, index: int) -> tuple[int, int]:
        """A candidate's cell and digit."""
        return index % self.width, index // self.width

    def of_cell(self, cell: int, digits: int) -> int:
        return mask_of([digit * self.width + cell for digit in bits(digits)])

    def of_digit(self, digit: int, cells: int) -> int:
        return cells << digit * self.width

    def denied(self, index: int) -> int:
        return self.denied_by(index % self.width)[index // self.width]

    def need_an_edge(self, these: int, those: int) -> bool:
        """Whether one of some candidates clashes with one of some others by a relation alone."""
        for cell, digit in map(self.split, bits(these)):
            plain = self.of_digit(digit, self.model.peers[cell])
            plain |= self.of_cell(cell, self.model.domains[cell])
            if self.denied_by(cell)[digit] & those & ~plain:
                return True
        return False

    def between(self, cell: int, digit: int, other: int, rival: int) -> Constraint | None:
        """A rule that keeps two different cells from taking these digits together."""
        if digit == rival and self.model.peers[cell] >> other & 1:
            return shared_house(self.model, cell, other)
        relations = self.relations.get(cell, {}).get(other, ())
        return next(
            (each for each in relations if not each.partners_of(cell)[digit] >> rival & 1), None
        )
