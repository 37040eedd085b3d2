"""Finishing one area of a board before moving on to the next, as people do."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.facts import Fact, is_entry, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.engine.agenda import Agenda, Found
from deduce.engine.budget import Budget
from deduce.engine.plan import Plan
from deduce.engine.spread import on_offer

Spot = tuple[int, int, int]  # a sheet, a row and a column
NEAR, FAR = 2, 6  # cells: what is in view of the last move, and how far to look for the next area
RIVALS = 12


class AreaAgenda(Agenda):
    """Of the moves that are easy enough, it takes one beside the last.

    A pattern that the solve has already needed is easy enough, when no basic move is near.
    The order changes no tier, since the techniques of tiers 1 to 3 are monotone.
    """

    def __init__(self, plan: Plan, budget: Budget, model: Model) -> None:
        super().__init__(plan, budget)
        self._model = model
        self._here: Sequence[Spot] = ()
        self._met: set[str] = set()  # the techniques that the solve has needed so far
        self._watchers = model.derived(_watchers_by_spot)

    def next(self, state: State) -> Found | Constraint | None:
        self._hand_down(state)
        if found := self._nearby(state, NEAR, 1):
            return found
        if found := self._nearby(state, NEAR, 2):
            return self.broken(state) or found
        if found := self._nearby(state, FAR, 1):
            return found
        easiest = super().next(state)
        if isinstance(easiest, tuple) and easiest[0].tier == 2 and self._here:
            rivals = self.rivals(state, easiest, RIVALS)
            return min(rivals, key=lambda rival: self._distance(rival[1].facts))
        return easiest

    def made(self, found: Found) -> None:
        self._met.add(found[0].id)
        entries = [fact for fact in found[1].facts if is_entry(self._model.variables, fact)]
        self._here = list(self._spots(entries)) or self._here

    def _nearby(self, state: State, reach: int, tier: int) -> Found | None:
        """The nearest move of a tier within reach, by the easiest technique that has one."""
        around = self._parts_around(reach + 1)
        for index, (technique, _) in enumerate(self._tasks):
            if technique.tier != tier or (tier > 1 and technique.id not in self._met):
                continue
            offers = []
            for part in bits(self._pending[index] & around):
                if found := list(on_offer(state, (technique, 1 << part))):
                    offers += [(self._distance(each.facts), each) for each in found]
                else:
                    self._pending[index] ^= 1 << part
            if offers and (nearest := min(offers, key=lambda offer: offer[0]))[0] <= reach:
                return technique, nearest[1]
        return None

    def _spots(self, facts: Sequence[Fact]) -> Iterator[Spot]:
        for variable in (self._model.variables[var_of(fact)] for fact in facts):
            yield from ((variable.sheet, r, c) for r, c in variable.squares)

    def _distance(self, facts: Sequence[Fact]) -> int:
        entries = [fact for fact in facts if is_entry(self._model.variables, fact)]
        return min(
            max(abs(r - row), abs(c - col)) + FAR * (sheet != home)
            for sheet, r, c in self._spots(entries or facts)
            for home, row, col in self._here
        )

    def _parts_around(self, reach: int) -> int:
        parts = 0
        for sheet, row, col in self._here:
            for r in range(row - reach, row + reach + 1):
                for c in range(col - reach, col + reach + 1):
                    parts |= self._watchers.get((sheet, r, c), 0)
        return parts


def _watchers_by_spot(model: Model) -> dict[Spot, int]:
    watchers: dict[Spot, int] = {}
    for variable, parts in zip(model.variables, model.watchers, strict=True):
        for r, c in variable.squares:
            watchers[variable.sheet, r, c] = watchers.get((variable.sheet, r, c), 0) | parts
    return watchers
