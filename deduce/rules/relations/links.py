"""Turbot fish and wings whose links may be dots, missing dots or consecutive neighbours."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.relations import Relation
from deduce.core.facts import Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.clashes import Clashes, has_edge_rules, rule_name
from deduce.rules.kit.premises import absent, limited
from deduce.rules.kit.words import capitalised, listing
from deduce.rules.registry import technique

Mark = tuple[int, int]  # a cell and one of its candidates


class Either(NamedTuple):
    """Two candidates of which one is true: a cell's last two, or a digit's two in a house."""

    near: Mark
    far: Mark
    house: House | None = None

    def turned(self) -> "Either":
        return Either(self.far, self.near, self.house)


class Links:
    """A position's pairs of alternatives, and what each candidate rules out."""

    def __init__(self, state: State, grid: HouseGrid) -> None:
        self.clashes = state.model.derived(Clashes)
        self.open = self.clashes.open_candidates(state)
        self.pairs = list({pair[:2]: pair for pair in _alternatives(state, grid)}.values())
        self._starting: dict[int, list[Either]] = {}
        for pair in self.pairs:
            for way in pair, pair.turned():
                cell, digit = way.near
                self._starting.setdefault(digit * self.clashes.width + cell, []).append(way)
        self._ends = sum(1 << index for index in self._starting)

    def denied(self, mark: Mark) -> int:
        return self.clashes.denied_by(mark[0])[mark[1]]

    def tipped(self, mark: Mark) -> list[Either]:
        """The pairs whose near candidate this one rules out, leaving the far one."""
        hit = bits(self.denied(mark) & self._ends)
        return [pair for index in hit for pair in self._starting[index] if pair.far != mark]

    def losses(self, one: Mark, other: Mark) -> Iterator[list[Mark]]:
        """What both of two candidates rule out, cell by cell."""
        if lost := self.denied(one) & self.denied(other) & self.open:
            by_cell: dict[int, list[Mark]] = {}
            for index in bits(lost):
                digit, cell = divmod(index, self.clashes.width)
                by_cell.setdefault(cell, []).append((cell, digit))
            yield from by_cell.values()

    def rules(self, pairs: Sequence[tuple[Mark, Mark]]) -> list[Constraint]:
        """Why pairs of candidates clash. Two of one cell need no rule."""
        found = (self.clashes.between(*one, *other) for one, other in pairs)
        return list(dict.fromkeys(filter(None, found)))


def _alternatives(state: State, grid: HouseGrid) -> Iterator[Either]:
    for cell in bits(grid.mask & ~state.placed):
        if state.dom[cell].bit_count() == 2:
            low, high = bits(state.dom[cell])
            yield Either((cell, low), (cell, high))
    for house, digit in product(grid.houses, bits(grid.numbers)):
        if (places := state.can[digit] & house.mask).bit_count() == 2:
            first, second = bits(places)
            yield Either((first, digit), (second, digit), house)


def _denials(marks: Sequence[Mark]) -> list[Fact]:
    return [differs(*mark) for mark in marks]


def _uses_an_edge(links: Links, clashing: Sequence[tuple[Mark, Mark]]) -> bool:
    """Without one, it is a pattern of plain Sudoku, and has a name of its own."""
    return any(isinstance(rule, Relation) for rule in links.rules(clashing))


@technique(
    "neighbour-turbot",
    "Neighbour turbot",
    tier=3,
    cost=35,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(has_edge_rules),
    summary="Two either-or choices have ends that clash, and an edge's rule joins in the pattern.",
)
def neighbour_turbot(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The clashing ends cannot both be true, so one of the other two ends is. Whatever both of
    those rule out is false.
    """
    links = Links(state, grid)
    for first in (way for pair in links.pairs for way in (pair, pair.turned())):
        for second in links.tipped(first.near):
            for lost in links.losses(first.far, second.far) if first.near < second.near else ():
                clashing = [(first.near, second.near), *product((first.far, second.far), lost)]
                if _uses_an_edge(links, clashing):
                    yield Deduction(_denials(lost), _why_turbot, links, first, second, lost)


@technique(
    "neighbour-wing",
    "Neighbour wing",
    tier=3,
    cost=37,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(has_edge_rules),
    summary="Each side of an either-or choice settles a two-candidate cell, partly across edges.",
)
def neighbour_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """As in an XY-wing or a W-wing, one of the two wing cells takes its other candidate. Whatever
    both of those rule out is false.
    """
    links = Links(state, grid)
    for pivot in links.pairs:
        sides = (
            [wing for wing in links.tipped(end) if not wing.house and wing.near[0] != end[0]]
            for end in (pivot.near, pivot.far)
        )
        for one, other in product(*sides):
            for lost in links.losses(one.far, other.far) if one.far[0] != other.far[0] else ():
                clashing = [(pivot.near, one.near), (pivot.far, other.near)]
                if _uses_an_edge(links, [*clashing, *product((one.far, other.far), lost)]):
                    yield Deduction(_denials(lost), _why_wing, links, pivot, one, other, lost)


def _choice(state: State, pair: Either) -> str:
    (cell, digit), (other, rival) = sorted(pair[:2])
    name = state.model.name
    if pair.house:
        return f"the {digit} of {pair.house.name} is in {name(cell)} or {name(other)}"
    return f"{name(cell)} is {digit} or {rival}"


def _said(state: State, mark: Mark) -> str:
    return f"{mark[1]} in {state.model.name(mark[0])}"


def _rule_names(links: Links, pairs: Sequence[tuple[Mark, Mark]]) -> str:
    """`row 2 or a white dot`: the rules by which candidates of different cells clash."""
    return listing(dict.fromkeys(map(rule_name, links.rules(pairs))), "or")


def _reason(
    state: State,
    links: Links,
    text: str,
    pairs: Sequence[Either],
    clashing: Sequence[tuple[Mark, Mark]],
    lost: Sequence[Mark],
) -> Reason:
    """Finish the argument: the far candidate of one of the last two pairs is true."""
    finishing = list(product((pairs[-2].far, pairs[-1].far), lost))
    digits = listing((digit for _, digit in lost), "or")
    causes = ["that cell is taken"] * any(one[0] == other[0] for one, other in finishing)
    if rules := _rule_names(links, finishing):
        causes.append(f"{rules} forbids it")
    target = state.model.name(lost[0][0])
    text += f" Either way {target} is not {digits}: {', or '.join(causes)}."
    premises = []
    for (cell, digit), (other, rival), house in pairs:
        if house:
            premises += absent(house.mask & ~(1 << cell | 1 << other), digit)
        else:
            premises += limited(state, cell, 1 << digit | 1 << rival)
    cited = [*filter(None, (pair.house for pair in pairs)), *links.rules([*clashing, *finishing])]
    focus = [equals(*mark) for pair in pairs for mark in (pair.near, pair.far)]
    return Reason(capitalised(text), cited, premises, focus)


def _why_turbot(
    state: State, links: Links, first: Either, second: Either, lost: Sequence[Mark]
) -> Reason:
    clashing = [(first.near, second.near)]
    one, other = (f"{state.model.name(it.far[0])} is {it.far[1]}" for it in (first, second))
    if rule := _rule_names(links, clashing):
        clash = f"{rule} forbids {_said(state, first.near)} with {_said(state, second.near)}"
    else:
        name = state.model.name(first.near[0])
        clash = f"{name} cannot be both {first.near[1]} and {second.near[1]}"
    text = (
        f"{_choice(state, first)}, and {_choice(state, second)}. But {clash}, so "
        f"{one if one == other else f'{one} or {other}'}."
    )
    return _reason(state, links, text, [first, second], clashing, lost)


def _why_wing(
    state: State, links: Links, pivot: Either, one: Either, other: Either, lost: Sequence[Mark]
) -> Reason:
    clashing = [(pivot.near, one.near), (pivot.far, other.near)]
    text = f"{_choice(state, pivot)}."
    for (end, near), wing in zip(clashing, (one, other), strict=True):
        text += (
            f" With {_said(state, end)}, {_rule_names(links, [(end, near)])} keeps {near[1]} out "
            f"of {state.model.name(near[0])}, which must be {wing.far[1]}."
        )
    return _reason(state, links, text, [pivot, one, other], clashing, lost)
