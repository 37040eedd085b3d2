"""Bringing a thinned draft to an ordered number of clues, or down to an ordered score."""

from random import Random

from deduce.engine.budget import Budget
from deduce.generating.draft import Group, SettersDraft
from deduce.generating.order import Order
from deduce.generating.thinning import Thinning
from deduce.generating.trials import Goal, tried
from deduce.puzzles.editing import clue_names
from deduce.puzzles.grids import puzzle_of
from deduce.rating import rate

IDLE_EXCHANGES = 40  # with no gain, after which another solution is a better bet


class Fitting:
    def __init__(self, draft: SettersDraft, goal: Goal, random: Random, budget: Budget) -> None:
        self._draft, self._goal, self._random, self._budget = draft, goal, random, budget

    def run(self, kept: list[Group], order: Order) -> list[Group]:
        """As near to the order as it gets. The goal is met throughout."""
        if clues := order.clues:
            kept = self._exchanged(kept, clues.most)
            # A batch should cover the range, and not crowd at its low end.
            most = min(clues.most, self._count(self._draft.groups))
            aim = self._random.uniform(clues.least - 1, most) if clues.most == most else 0
            for group in self._spare(kept):
                if self._count(kept) >= max(clues.least, aim * bool(clues.least)):
                    break
                kept = self._with(kept, group, order)
        if order.wanted.scores or order.wanted.grades:
            is_hard = self._is_too_hard(kept, order)
            for group in self._spare(kept):
                if is_hard and (more := self._with(kept, group, order)) != kept:
                    kept, is_hard = more, self._is_too_hard(more, order)
        return kept

    def _count(self, groups: list[Group]) -> int:
        return len(clue_names(self._draft.puzzle(groups)))

    def _spare(self, kept: list[Group]) -> list[Group]:
        spare = [group for group in self._draft.groups if group not in kept]
        return self._random.sample(spare, len(spare))

    def _with(self, kept: list[Group], group: Group, order: Order) -> list[Group]:
        """One group more, unless that is too many, or makes the wanted step needless."""
        more = [*kept, group]
        if order.clues and self._count(more) > order.clues.most:
            return kept
        return more if tried(self._draft.puzzle(more), self._goal, self._budget).on_target else kept

    def _is_too_hard(self, kept: list[Group], order: Order) -> bool:
        rating = rate(puzzle_of(self._draft.puzzle(kept)), self._goal.options, self._budget)
        return order.wanted.excess(rating) > 0

    def _exchanged(self, kept: list[Group], most: float) -> list[Group]:
        """No clue can go by itself, but one or two new ones may let more than that go."""
        count, idle = self._count(kept), 0
        while count > most and (idle := idle + 1) < IDLE_EXCHANGES:
            old = self._random.sample(kept, len(kept))
            thinning = Thinning(self._draft, self._goal, self._budget, False)
            other = thinning.pared([*old, *self._spare(kept)[: self._random.randint(1, 2)]])
            if other is not None and (now := self._count(other)) <= count:
                kept, count, idle = other, now, idle * (now == count)
        return kept
