"""Rules between the digits of two cells."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.base import Part, Restriction, Table
from deduce.core.constraints.listed import Listed
from deduce.core.sheet import Sheet
from deduce.core.state import State


class Pairing(NamedTuple):
    """A rule about two cells, with its wording. It need not be symmetric."""

    name: str  # with the two cells, it names the constraint: "white dot"
    holds: Callable[[int, int], bool]
    says: str  # as a clause about the cells {0} and {1}
    title: str = "the clue between them"  # as a noun
    objection: str = ""  # to two digits that break it; by default, the rule itself
    tie: str = ""  # of a rule all round a cell: how the cell stands to some others {}
    general: bool = True  # false if techniques have been written for it
    apart: str = ""  # see `Constraint.apart`; by default, it gives the title
    misfits: str = ""  # a sentence that shows why some digits never obey it
    joins: str = ""  # how one of its cells stands to the other {}; by default, across the title
    fault: str = ""  # of a rule all round a cell: what a digit beside it may not do


def _consecutive(a: int, b: int) -> bool:
    return abs(a - b) == 1


def _double(a: int, b: int) -> bool:
    return a == 2 * b or b == 2 * a


CORNER = Pairing(
    "corner",
    int.__ne__,
    "{0} and {1} differ",
    "the no-touch rule",
    "they touch at a corner",
    "touches {} at a corner",
    apart="touches {}",
    general=False,
)
NOT_CONSECUTIVE = Pairing(
    "",  # the genre that declares it gives it its name
    lambda a, b: not _consecutive(a, b),
    "{0} and {1} are not consecutive",
    "the non-consecutive rule",
    "neighbours may not be consecutive",
    "is beside {}",
    general=False,
)
WHITE_DOT = Pairing(
    "white dot",
    _consecutive,
    "{0} and {1} are consecutive",
    "a white dot",
    "their white dot needs consecutive digits",
    general=False,
)
BLACK_DOT = Pairing(
    "black dot",
    _double,
    "{0} is half or twice {1}",
    "a black dot",
    "their black dot needs one to be twice the other",
    general=False,
)
NO_DOT = Pairing(
    "no dot",
    lambda a, b: not _consecutive(a, b) and not _double(a, b),
    "{0} and {1} need no dot",
    "the no-dot rule",
    "there is no dot between them",
    "is beside {} with no dot between",
    general=False,
)
DOTS = (WHITE_DOT, BLACK_DOT)
# The two halves of the no-dot rule.
NO_WHITE_DOT = NO_DOT._replace(
    name="no white dot",
    holds=NOT_CONSECUTIVE.holds,
    says=NOT_CONSECUTIVE.says,
    objection="there is no white dot between them",
)
NO_BLACK_DOT = NO_DOT._replace(
    name="no black dot",
    holds=lambda a, b: not _double(a, b),
    says="neither of {0} and {1} is twice the other",
    objection="there is no black dot between them",
)
KNIGHT = Pairing(
    "knight",
    int.__ne__,
    "{0} and {1} differ",
    "the knight's move rule",
    "they are a knight's move apart",
    "is a knight's move from {}",
    apart="is a knight's move from {}",
    general=False,
)
# Neighbours share a row or a column, so they are never equal.
X_SUM = Pairing(
    "X",
    lambda a, b: a + b == 10 and a != b,
    "the X makes {0} and {1} add up to 10",
    "an X",
    "their X needs two different digits that add up to 10",
    general=False,
    misfits="An X joins two different digits that add up to 10",
)
V_SUM = Pairing(
    "V",
    lambda a, b: a + b == 5,
    "the V makes {0} and {1} add up to 5",
    "a V",
    "their V needs them to add up to 5",
    general=False,
    misfits="A V joins 1 and 4, or 2 and 3",
)
NO_XV = Pairing(
    "no X or V",
    lambda a, b: a + b not in (5, 10),
    "{0} and {1} do not add up to 5 or 10",
    "the no-XV rule",
    "there is no X or V between them",
    "is beside {} with no X or V between",
    fault="make 5 or 10 with it",
    general=False,
)
MIRRORED = Pairing(
    "mirrored",
    int.__eq__,
    "the palindrome makes {0} and {1} equal",
    "the palindrome",
    "they mirror each other on a palindrome",
    joins="mirrors {} on a palindrome",
    general=False,
)


class Relation(Listed):
    """The digits of two cells, in this order, obey a pairing."""

    line: Sequence[int] = ()  # the cells of a printed line, from one of the two to the other

    def __init__(self, pairing: Pairing, sheet: Sheet, first: int, second: int) -> None:
        model = sheet.model
        self.pairing, self.kind, self.general = pairing, pairing.name, pairing.general
        self.partners, self._backwards, self.support, table = _relation(
            pairing.holds, model.domains[first]
        )
        name = f"{pairing.name} {model.name(first)}-{model.name(second)}"
        super().__init__(name, sheet, (first, second), table, pairing.says)
        self.objection = pairing.objection

    @property
    def apart(self) -> str:
        return self.pairing.apart or f"differs from {{}} (by {self.pairing.title})"

    def joins(self, other: str) -> str:
        """`is across a V from r1c2`."""
        return (self.pairing.joins or f"is across {self.pairing.title} from {{}}").format(other)

    @property
    def only_separates(self) -> bool:
        digits = self.sheet.model.domains[self.scope[0]]
        return all(self.partners[digit] == digits & ~(1 << digit) for digit in bits(digits))

    def partners_of(self, cell: int) -> list[int]:
        """By the digit in one of the two cells, those that the other may hold."""
        return self.partners if cell == self.scope[0] else self._backwards

    def broken(self, state: State) -> bool:
        first, second = self.scope
        return not self.support[state.dom[first]] & state.dom[second]


class _Support(dict[int, int]):
    """By set of candidates, the digits that may stand with one of them. Filled in on demand."""

    def __init__(self, partners: Sequence[int]) -> None:
        self._partners = partners

    def __missing__(self, candidates: int) -> int:
        digits = 0
        for digit in bits(candidates):
            digits |= self._partners[digit]
        self[candidates] = digits
        return digits


@remembered
def _relation(
    holds: Callable[[int, int], bool], digits: int
) -> tuple[list[int], list[int], _Support, Table]:
    """The partners of each first digit and of each second; the former by set, and as a table."""
    every = range(digits.bit_length())
    partners = [mask_of(b for b in bits(digits) if holds(a, b)) for a in every]
    backwards = [mask_of(a for a in bits(digits) if holds(a, b)) for b in every]
    table = Table((1 << a, partners[a]) for a in bits(digits))
    return partners, backwards, _Support(partners), table


@remembered
def _distinct(holds: Callable[[int, int], bool], digits: int) -> _Support:
    return _Support([it & ~(1 << digit) for digit, it in enumerate(_relation(holds, digits)[0])])


class Neighbourhood(Part):
    """A cell and its relations of one kind, for techniques that reason outwards from it."""

    def __init__(self, sheet: Sheet, cell: int, relations: dict[int, Relation]) -> None:
        super().__init__(sheet, (cell,))
        self.cell = cell
        self.relations = relations  # by the cell at the other end
        self.others = mask_of(relations)
        any_one = next(iter(relations.values()))
        self.pairing, self.partners = any_one.pairing, any_one.partners
        # By set of candidates: the digits that can stand beside one of them in a shared house.
        self.beside = _distinct(any_one.pairing.holds, sheet.model.domains[cell])

    def at_a_glance(self, state: State) -> Iterable[Restriction]:
        """A written digit is in sight of its neighbours."""
        if not state.is_placed(self.cell) or not state.dom[self.cell]:
            return ()
        fits = self.partners[state.value(self.cell)]
        return [(other, fits) for other in bits(self.others & ~state.placed)]


def relate(pairing: Pairing, sheet: Sheet, pairs: Iterable[tuple[int, int]]) -> list[Relation]:
    """Put pairs of cells in a relation. Lines that overlap share theirs."""
    around: dict[int, dict[int, Relation]] = {}
    relations = []
    for first, second in pairs:
        relation = Relation(pairing, sheet, first, second)
        relation = sheet.model.constraints.get(relation.name) or sheet.model.add(relation)
        relations.append(relation)
        around.setdefault(first, {})[second] = around.setdefault(second, {})[first] = relation
    if pairing.tie:
        for cell in sorted(around):
            sheet.model.add(Neighbourhood(sheet, cell, around[cell]))
    return relations
