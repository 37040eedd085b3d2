"""Constraints between two variables, and on how many numbers some cells hold."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Constraint, Local, Part, Restriction, Table
from deduce.core.constraints.houses import House
from deduce.core.facts import OFF, WALL
from deduce.core.sheet import Sheet
from deduce.core.state import State

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "corner": lambda a, b: a != b,
    "non-consecutive": lambda a, b: abs(a - b) != 1,
    "white dot": lambda a, b: abs(a - b) == 1,
    "black dot": lambda a, b: a == 2 * b or b == 2 * a,
    "no dot": lambda a, b: abs(a - b) != 1 and a != 2 * b and b != 2 * a,
}
DOTS = ("white dot", "black dot")


class Relation(Local):
    """The digits of two cells stand in one of the `RELATIONS`, all of which are symmetric."""

    def __init__(self, kind: str, sheet: Sheet, first: int, second: int) -> None:
        model = sheet.model
        self.kind = kind
        self.partners, self.support, table = _relation(kind, model.domains[first])
        name = f"{kind} {model.name(first)}-{model.name(second)}"
        super().__init__(name, sheet, (first, second), table)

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


@cache
def _relation(kind: str, digits: int) -> tuple[list[int], _Support, Table]:
    """By digit, the digits that may stand with it; the same by set of digits, and as a table."""
    partners = [
        mask_of(b for b in bits(digits) if RELATIONS[kind](a, b))
        for a in range(digits.bit_length())
    ]
    return partners, _Support(partners), Table((1 << a, partners[a]) for a in bits(digits))


class Neighbourhood(Part):
    """A cell and its relations of one kind, for techniques that reason outwards from it."""

    def __init__(self, sheet: Sheet, cell: int, relations: dict[int, Relation]) -> None:
        super().__init__(sheet, (cell,))
        self.cell = cell
        self.relations = relations  # by the cell at the other end
        self.others = mask_of(relations)
        any_one = next(iter(relations.values()))
        self.kind, self.partners = any_one.kind, any_one.partners


def relate(kind: str, sheet: Sheet, pairs: Iterable[tuple[int, int]]) -> None:
    """Put pairs of cells in a relation."""
    around: dict[int, dict[int, Relation]] = {}
    for first, second in pairs:
        relation = sheet.model.add(Relation(kind, sheet, first, second))
        around.setdefault(first, {})[second] = around.setdefault(second, {})[first] = relation
    if kind not in DOTS:
        for cell in sorted(around):
            sheet.model.add(Neighbourhood(sheet, cell, around[cell]))


class Twin(Local):
    """Two cells have the same contents, or two edges are both used or both unused.

    The second may be WALL, or lie on the other sheet of a pair.
    """

    def __init__(self, sheet: Sheet, first: int, second: int) -> None:
        one, other = sheet.model.variables[first], sheet.model.variables[second]
        table = _SAME_USE if one.role == "edge" else _same_label(one.labels, other.labels)
        super().__init__(f"twins {one.name} and {other.name}", sheet, (first, second), table)


_SAME_USE = Table([(1 << OFF, 1 << OFF), (0b110, 0b110)])


@lru_cache(maxsize=32)
def _same_label(first: tuple[str, ...], second: tuple[str, ...]) -> Table:
    shared = [label for label in first if label and label in second]
    return Table((1 << first.index(label), 1 << second.index(label)) for label in shared)


class Link(NamedTuple):
    """A twin constraint, read in one direction."""

    twin: Twin
    source: int  # may be WALL
    target: int
    side: int  # for edges, the direction in which they leave their cells


class TwinCells(Part):
    """Two cells at the same place in matching regions, with the constraints that tie them."""

    def __init__(
        self, sheet: Sheet, names: tuple[str, str], links: Sequence[Link], marking: str
    ) -> None:
        super().__init__(sheet, (var for link in links for var in link.twin.scope))
        self.marking = marking  # how the board shows the regions: "shaded" or "highlighted"
        back = [link._replace(source=link.target, target=link.source) for link in links]
        # For each way round: the names of the source and the target, and the links between them.
        self.ways = [
            (source, target, [link for link in way if link.target != WALL])
            for (source, target), way in ((names, links), (names[::-1], back))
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

    def __init__(self, diagonal: FewDigits, house: House) -> None:
        self.diagonal, self.house = diagonal, house
        self.share, self.beside = diagonal.mask & house.mask, house.mask & ~diagonal.mask
        name = f"{diagonal.name} in {house.name}"
        super().__init__(name, diagonal.sheet, (*diagonal.scope, *bits(self.beside)))
        self._on, self._off = bits(self.share), bits(self.beside)

    def digits(self, state: State) -> int:
        """The digits that the house's cells on the diagonal can still take."""
        possible = 0
        for cell in self._on:
            possible |= state.dom[cell]
        return possible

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
