"""Finishing one area of a board before moving on to the next, as people do."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.facts import Fact, is_entry, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.engine.agenda import Agenda, Found
from deduce.engine.budget import Budget
from deduce.engine.plan import Plan
from deduce.engine.spread import is_applicable

NEAR, FAR = 2, 6  # cells: what is in view of the last move, and how far to look for the next area
RIVALS = 12


class AreaAgenda(Agenda):
    """Of the moves that are easy enough, it takes one beside the last.

    A pattern that the solve has already needed is easy enough, when no basic move is near.
    The order changes no tier, since the techniques of tiers 1 to 3 are monotone.
    """

    def __init__(self, plan: Plan, budget: Budget, model: Model) -> None:
        super().__init__(plan, budget)
        self._map = model.derived(_Map)
        self._rings: list[int] = []  # by distance: the squares that near to the latest entries
        self._met: set[str] = set()  # the techniques that the solve has needed so far
        self._by_tier = {
            tier: [at for at, (technique, _) in enumerate(self._tasks) if technique.tier == tier]
            for tier in (1, 2)
        }

    def next(self, state: State) -> Found | Constraint | None:
        self._budget.spend(1)
        self._hand_down(state)
        if not self._rings:
            return super().next(state)
        around = self._map.parts_at(self._ring(NEAR))
        if found := self._nearby(state, around, NEAR, 1):
            return found
        if found := self._nearby(state, around, NEAR, 2):
            return self.broken(state) or found
        if found := self._nearby(state, self._map.parts_at(self._ring(FAR)), FAR, 1):
            return found
        easiest = super().next(state)
        if isinstance(easiest, tuple) and easiest[0].tier == 2:
            rivals = self.rivals(state, easiest, RIVALS)
            return min(rivals, key=lambda rival: self._distance(rival[1].facts, 4 * FAR))
        return easiest

    def made(self, found: Found) -> None:
        self._met.add(found[0].id)
        if squares := self._map.entries(found[1].facts):
            self._rings = [squares]

    def _nearby(self, state: State, parts: int, reach: int, tier: int) -> Found | None:
        """The nearest move of a tier within reach, by the easiest technique that has one."""
        for index in self._by_tier[tier]:
            technique, todo = self._tasks[index][0], self._pending[index] & parts
            if not todo or (tier > 1 and technique.id not in self._met):
                continue
            best, least = None, reach + 1
            for part in bits(todo):
                is_dry = True
                for deduction in technique.find(state, state.model.parts[part]):
                    if is_applicable(state, deduction.facts):
                        is_dry = False
                        if (distance := self._distance(deduction.facts, least)) < least:
                            best, least = deduction, distance
                        if not least:
                            return technique, deduction
                self._pending[index] ^= is_dry << part
            if best:
                return technique, best
        return None

    def _ring(self, distance: int) -> int:
        while len(self._rings) <= distance:
            self._rings.append(self._map.widened(self._rings[-1]))
        return self._rings[distance]

    def _distance(self, facts: Sequence[Fact], most: int) -> int:
        squares = self._map.entries(facts) or self._map.squares(facts)
        return next((it for it in range(most) if self._ring(it) & squares), most)


class _Map:
    """All the sheets as one set of squares, with margins so that widening never wraps round."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._width: int = max(sheet.cols for sheet in model.sheets) + 1
        height = max(sheet.rows for sheet in model.sheets) + 1
        self._bits = [
            [(it.sheet * height + r) * self._width + c for r, c in it.squares]
            for it in model.variables
        ]
        self._watchers: dict[int, int] = {}
        for places, parts in zip(self._bits, model.watchers, strict=True):
            for place in places:
                self._watchers[place] = self._watchers.get(place, 0) | parts
        self._board = mask_of(
            (sheet.index * height + r) * self._width + c
            for sheet in model.sheets
            for r, c in sheet.lattice.squares
        )

    def squares(self, facts: Iterable[Fact]) -> int:
        return mask_of(place for fact in facts for place in self._bits[var_of(fact)])

    def entries(self, facts: Sequence[Fact]) -> int:
        variables = self._model.variables
        return self.squares([fact for fact in facts if is_entry(variables, fact)])

    def widened(self, squares: int) -> int:
        squares = (squares | squares << 1 | squares >> 1) & self._board
        return (squares | squares << self._width | squares >> self._width) & self._board

    def parts_at(self, squares: int) -> int:
        return reduce(or_, filter(None, map(self._watchers.get, bits(squares))), 0)
