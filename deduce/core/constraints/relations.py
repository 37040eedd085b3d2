"""Constraints between two variables, and on how many numbers some cells hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Local, Part, Precondition, Restriction, Table
from deduce.core.constraints.houses import House
from deduce.core.constraints.listed import Listed
from deduce.core.facts import OFF, WALL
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

    def __init__(self, pairing: Pairing, sheet: Sheet, first: int, second: int) -> None:
        model = sheet.model
        self.pairing, self.kind, self.general = pairing, pairing.name, pairing.general
        self.partners, self._backwards, self.support, table = _relation(
            pairing.holds, model.domains[first]
        )
        name = f"{pairing.name} {model.name(first)}-{model.name(second)}"
        super().__init__(name, sheet, (first, second), table, pairing.says)
        self.objection = pairing.objection
        # Whether it keeps the two from holding the same digit.
        self.separates = not any(it >> digit & 1 for digit, it in enumerate(self.partners))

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


class Twin(Local):
    """Two cells have the same contents, or two edges are both used or both unused.

    The second may be WALL, or lie on the other sheet of a pair.
    """

    def __init__(self, sheet: Sheet, first: int, second: int) -> None:
        one, other = sheet.model.variables[first], sheet.model.variables[second]
        table = _SAME_USE if one.role == "edge" else _same_label(one.labels, other.labels)
        super().__init__(f"twins {one.name} and {other.name}", sheet, (first, second), table)


_SAME_USE = Table([(1 << OFF, 1 << OFF), (0b110, 0b110)])


@remembered
def _same_label(first: tuple[str, ...], second: tuple[str, ...]) -> Table:
    shared = [label for label in first if label and label in second]
    return Table((1 << first.index(label), 1 << second.index(label)) for label in shared)


class Tie(NamedTuple):
    """A twin constraint, read in one direction."""

    twin: Twin
    source: int  # may be WALL
    target: int
    side: int  # for edges, the direction in which they leave their cells


class TwinCells(Part):
    """Two cells at the same place in matching regions, with the constraints that tie them."""

    def __init__(
        self, sheet: Sheet, names: tuple[str, str], ties: Sequence[Tie], marking: str
    ) -> None:
        super().__init__(sheet, (var for tie in ties for var in tie.twin.scope))
        self.marking = marking  # how the board shows the regions: "shaded" or "highlighted"
        back = [tie._replace(source=tie.target, target=tie.source) for tie in ties]
        # For each way round: the names of the source and the target, and the ties between them.
        self.ways = [
            (source, target, [tie for tie in way if tie.target != WALL])
            for (source, target), way in ((names, ties), (names[::-1], back))
        ]


class FewDigits(Constraint):
    """The cells hold exactly `count` different digits."""

    def __init__(self, name: str, sheet: Sheet, cells: Iterable[int], count: int) -> None:
        super().__init__(name, sheet, cells)
        self.count = count

    def broken(self, state: State) -> bool:
        possible = 0
        for cell in self.scope:
            possible |= state.dom[cell]
        return not _sure(state, self.scope).bit_count() <= self.count <= possible.bit_count()

    def narrow(self, state: State) -> Sequence[Restriction]:
        sure = _sure(state, self.scope)
        return [(cell, sure) for cell in self.scope] if sure.bit_count() == self.count else ()


class FullShare(Constraint):
    """A house puts every digit of a diagonal on that diagonal, and so not in its other cells.

    Implied where the house has as many cells on the diagonal as the diagonal has digits: those
    cells all differ, so they use every one.
    """

    implied = True
    apart_because = "each box on a marked diagonal has that diagonal's digits on it"

    def __init__(self, diagonal: FewDigits, house: House) -> None:
        self.diagonal, self.house = diagonal, house
        self.share, self.beside = diagonal.mask & house.mask, house.mask & ~diagonal.mask
        name = f"{diagonal.name} in {house.name}"
        super().__init__(name, diagonal.sheet, (*diagonal.scope, *bits(self.beside)))
        self._on, self._off = bits(self.share), bits(self.beside)

    @property
    def apart(self) -> str:
        return "differs from {}"

    def digits(self, state: State) -> int:
        """The digits that the house's cells on the diagonal can still take."""
        possible = 0
        for cell in self._on:
            possible |= state.dom[cell]
        return possible

    def requires(self) -> Iterator[Precondition]:
        yield (
            "a cell of the house for each digit of the diagonal",
            len(self._on) == self.diagonal.count,
        )

    def broken(self, state: State) -> bool:
        possible = self.digits(state) & ~_sure(state, self._off)
        return not all(state.dom[cell] & possible for cell in self.diagonal.scope)

    def narrow(self, state: State) -> Iterable[Restriction]:
        possible = self.digits(state) & ~_sure(state, self._off)
        taken = _sure(state, self.diagonal.scope)
        yield from ((cell, possible) for cell in self.diagonal.scope)
        yield from ((cell, ~taken) for cell in self._off)


def _sure(state: State, cells: Iterable[int]) -> int:
    """The digits that one of some cells is sure to hold."""
    dom, sure = state.dom, 0
    for cell in cells:
        if not dom[cell] & (dom[cell] - 1):
            sure |= dom[cell]
    return sure
