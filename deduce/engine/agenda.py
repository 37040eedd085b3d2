"""Finding the easiest deduction, looking only at what has changed."""

from collections.abc import Iterator
from itertools import chain, islice

from deduce.core.constraints.base import Constraint
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.plan import Plan
from deduce.engine.spread import first_broken, is_applicable, on_offer
from deduce.rules.deduction import Deduction
from deduce.rules.registry import Technique

Found = tuple[Technique, Deduction]


class Agenda:
    """For each technique of tiers 1 to 3, the parts that it has yet to look at."""

    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._tasks = [task for task in plan.tasks if task[0].tier <= 3]
        self._pending = [0] * len(self._tasks)
        # Changes are handed down the list only as far as the search for a deduction gets.
        self._backlog = [0] * (len(self._tasks) + 1)
        self._basics = sum(technique.tier == 1 for technique, _ in self._tasks)
        self._constraints, self._unchecked = plan.constraints, 0
        self._budget = budget
        self._rest: Iterator[Deduction] = iter(())  # of the look that gave the latest deduction

    def next(self, state: State) -> Found | Constraint | None:
        """The easiest deduction, or a constraint that is broken, or None."""
        news, state.touched = state.touched, 0
        self._unchecked |= news
        self._backlog[0] |= news
        self._budget.spend(1)
        return (
            self._scan(state, 0, self._basics)
            or self.broken(state)
            or self._scan(state, self._basics, len(self._tasks))
        )

    def made(self, found: Found) -> None:
        """Told of every move that is made."""

    def _hand_down(self, state: State) -> None:
        """Bring every technique's list up to date at once."""
        news, state.touched = state.touched, 0
        self._unchecked |= news
        for index, (_, watched) in enumerate(self._tasks):
            news |= self._backlog[index]
            self._backlog[index] = 0
            self._pending[index] |= news & watched

    def broken(self, state: State) -> Constraint | None:
        unchecked, self._unchecked = self._unchecked | state.touched, 0
        return first_broken(state, unchecked & self._constraints)

    def rivals(self, state: State, found: Found, most: int) -> list[Found]:
        """The deduction that has just been found, and more by the same technique."""
        technique, first = found
        index = next(i for i, task in enumerate(self._tasks) if task[0] is technique)
        later = self._pending[index] & self._pending[index] - 1  # all but the part of `first`
        here = (each for each in self._rest if is_applicable(state, each.facts))
        offers = chain([first], here, on_offer(state, (technique, later)))
        return [(technique, deduction) for deduction in islice(offers, most)]

    def _scan(self, state: State, start: int, stop: int) -> Found | None:
        parts, pending, backlog = state.model.parts, self._pending, self._backlog
        news = 0
        for index in range(start, stop):
            technique, watched = self._tasks[index]
            news |= backlog[index]
            backlog[index] = 0
            todo, find = pending[index] | news & watched, technique.find
            if start and todo:
                # The budget may stop the scan here, so leave it ready to be taken up again.
                backlog[index] = news
                self._budget.spend(todo.bit_count())
                backlog[index] = 0
            while todo:
                bit = todo & -todo
                for deduction in (look := iter(find(state, parts[bit.bit_length() - 1]))):
                    if is_applicable(state, deduction.facts):
                        pending[index], self._rest = todo, look
                        backlog[index + 1] |= news
                        return technique, deduction
                todo ^= bit
            pending[index] = 0
        backlog[stop] |= news
        return None
