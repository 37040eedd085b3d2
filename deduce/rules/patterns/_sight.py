"""Which cells see each other, that is, cannot hold the same number, and by what rules."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_
from typing import Any, TypeVar

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.constraints.relations import FullShare, Relation, Twin, TwinCells
from deduce.core.facts import Fact, differs
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT
from deduce.rules.deduction import Reason
from deduce.rules.kit.words import listing, names

T = TypeVar("T")
Marks = int  # a set of candidates: bit `value * stride + cell`
View = tuple[int, int]  # two sets of cells, each cell of one seeing every cell of the other


class Sight:
    """Cells see along houses, across corners in No Touch, and whatever their twins see.

    A cell on a diagonal of three digits also sees the cells off it in each box along it.
    """

    def __init__(self, grid: HouseGrid) -> None:
        self.grid = grid
        self.model = model = grid.sheet.model
        self.stride = len(model.variables)
        self._beyond = _partners(grid, [it for it in model.all(Relation) if it.kind == "corner"])
        for share in model.all(FullShare):
            for pair in product(bits(share.diagonal.mask & ~share.share), bits(share.beside)):
                for one, other in pair, pair[::-1]:
                    self._beyond.setdefault(one, {}).setdefault(other, share)
        self._twins = _partners(grid, model.all(Twin))
        shaded = any(cells.marking == "shaded" for cells in model.all(TwinCells))
        self._twin_word = "clone" if shaded else "twin"
        self._latest: dict[object, tuple[list[int], Any]] = {}
        self.sees = model.peers[:]
        for cell in grid.scope if self._beyond or self._twins else ():
            for eye in (cell, *self._twins.get(cell, ())):
                for seen in (*bits(model.peers[eye]), *self._beyond.get(eye, ())):
                    for other in (seen, *self._twins.get(seen, ())):
                        self.sees[cell] |= (other != cell) << other

    def seeing(self, cells: int) -> int:
        """The cells that see every one of these."""
        common, sees = self.grid.mask, self.sees
        while cells:
            cell = cells.bit_length() - 1
            cells ^= 1 << cell
            common &= sees[cell]
        return common

    def planes(self, state: State) -> list[tuple[int, int]]:
        """Each digit that some open cell can take, with all the cells that can."""
        can, inside, unplaced = state.can, self.grid.mask, ~state.placed
        return [(d, can[d] & inside) for d in bits(self.grid.numbers) if can[d] & inside & unplaced]

    def marks(self, state: State) -> Marks:
        """The candidates of the open cells."""
        unplaced = self.grid.mask & ~state.placed
        return sum((plane & unplaced) << n * self.stride for n, plane in enumerate(state.can))

    def eliminations(self, marks: Marks) -> list[Fact]:
        return [differs(mark % self.stride, mark // self.stride) for mark in bits(marks)]

    def remembered(self, state: State, make: Callable[[State, "Sight"], T]) -> T:
        """`make(state, self)`, shared by the techniques that look at one position in turn."""
        key = [*state.can, state.placed]
        latest = self._latest.get(make)
        if latest is None or latest[0] != key:
            latest = self._latest[make] = key, make(state, self)
        value: T = latest[1]
        return value

    def batches(self, state: State, digit: int, holders: int, among: int = -1) -> Iterator[int]:
        """The cells that lose a digit if one of the holders has it, in sets that make one step.

        A cell that needs more than houses to see them gets a step, and its words, to itself.
        """
        targets = self.seeing(holders) & state.can[digit] & among & ~state.placed
        for cell in bits(targets):
            if holders & ~self.model.peers[cell]:
                targets ^= 1 << cell
                yield 1 << cell
        if targets:
            yield targets

    def grounds(self, constraints: Iterable[Constraint], views: Iterable[View]) -> "Grounds":
        """Some constraints, and those by which the cells of each view see each other."""
        cited = dict.fromkeys(constraints)
        seen_by: dict[str, dict[str, None]] = {}
        by_share: dict[FullShare, int] = {}
        for these, those in views:
            for first, second in product(bits(these), bits(those)):
                route, looking, seen = self._route(first, second, cited)
                cited.update(dict.fromkeys(route))
                if looking:
                    seen_by.setdefault(looking, {})[seen] = None
                elif isinstance(share := route[0], FullShare):
                    by_share[share] = by_share.get(share, 0) | 1 << first | 1 << second
        notes = [looking.format(listing(seen)) for looking, seen in seen_by.items()]
        notes += [self._share_note(share, cells) for share, cells in by_share.items()]
        return Grounds(list(cited), notes)

    def _share_note(self, share: FullShare, cells: int) -> str:
        on, off = bits(cells & share.diagonal.mask), bits(cells & share.beside)
        return (
            f"{names(self.model, on)} {'sees' if len(on) == 1 else 'see'} "
            f"{names(self.model, off)}, as {kept_on(share)}"
        )

    def _route(
        self, first: int, second: int, cited: dict[Constraint, None]
    ) -> tuple[list[Constraint], str, str]:
        """The rules by which one cell sees another; a note with a slot, and what fills it."""
        model = self.model
        one, other = model.name(first), model.name(second)
        if direct := self._direct(first, second, cited):
            return [direct], f"{one} touches {{}} at a corner" * isinstance(direct, Relation), other
        ends = [[(cell, None), *self._twins.get(cell, {}).items()] for cell in (first, second)]
        routes = [
            ([direct, *filter(None, (twin, other_twin))], eye, seen)
            for (eye, twin), (seen, other_twin) in product(*ends)
            if (direct := self._direct(eye, seen, cited))
        ]
        route, eye, seen = min(routes, key=lambda found: len(found[0]))
        one += f"'s {self._twin_word} {model.name(eye)}" * (eye != first)
        other += f"'s {self._twin_word} {model.name(seen)}" * (seen != second)
        return route, f"{one} {'touches' if isinstance(route[0], Relation) else 'sees'} {{}}", other

    def _direct(self, first: int, second: int, cited: dict[Constraint, None]) -> Constraint | None:
        if self.model.peers[first] >> second & 1:
            homes = houses_with(self.model, 1 << first | 1 << second)
            return next((house for house in homes if house in cited), homes[-1])
        return self._beyond.get(first, {}).get(second)


class Grounds:
    """What a step cites, with a note on each line of sight that is not along a house."""

    def __init__(self, constraints: list[Constraint], notes: list[str]) -> None:
        self.constraints, self.notes = constraints, notes

    def hidden_by(self, cells: int) -> int:
        """The cells that each of these sees by the cited rules, which need no premise."""
        hidden = -1
        for cell in bits(cells):
            eyes = self._with_twins(1 << cell)
            seen = reduce(or_, (_seen_by(eyes, rule) for rule in self.constraints), 0)
            hidden &= self._with_twins(seen & ~eyes)
        return hidden & ~cells

    def _with_twins(self, cells: int) -> int:
        twins = (it.mask for it in self.constraints if isinstance(it, Twin) and it.mask & cells)
        return reduce(or_, twins, cells)

    def reason(self, text: str, premises: Sequence[Fact], focus: Sequence[Fact] = ()) -> Reason:
        return Reason(noted(text, self.notes), self.constraints, premises, focus)


def noted(text: str, notes: Collection[str]) -> str:
    """A text with its notes on sight, if there is room for them."""
    longer = f"{text} Here {'; '.join(notes)}."
    return longer if notes and len(longer) <= MAX_STEP_TEXT else text


def kept_on(share: FullShare) -> str:
    """Why a cell on a diagonal differs from those beside it in a box."""
    return f"{share.house.name} has the {share.diagonal.name}'s digits only on that diagonal"


def _seen_by(eyes: int, rule: Constraint) -> int:
    if isinstance(rule, FullShare):
        line, beside = rule.diagonal.mask, rule.beside
        return beside if eyes & line else line if eyes & beside else 0
    return rule.mask if isinstance(rule, (House, Relation)) and rule.mask & eyes else 0


def _partners(grid: HouseGrid, pairs: Iterable[Constraint]) -> dict[int, dict[int, Constraint]]:
    partners: dict[int, dict[int, Constraint]] = {}
    for pair in pairs:
        first, second = pair.scope
        if first in grid.houses_of and second in grid.houses_of:
            partners.setdefault(first, {})[second] = pair
            partners.setdefault(second, {})[first] = pair
    return partners


def sight_of(grid: HouseGrid) -> Sight:
    return grid.sheet.model.derived(_sights)[grid]


def _sights(model: Model) -> dict[HouseGrid, Sight]:
    return {grid: Sight(grid) for grid in model.all(HouseGrid)}
