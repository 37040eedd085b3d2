"""Backtracking over the quick techniques. It counts solutions; it never explains a step."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from deduce.core.bits import bits
from deduce.core.facts import Fact, equals, negation
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, plan_for
from deduce.engine.spread import spread

FIRST_RESTART = 40  # dead ends
LOOKED_AT = 300  # open variables weighed at each choice, beyond those in earlier dead ends


class Search:
    """Looks for solutions of a state, and can be stopped by the budget and resumed later.

    It branches where earlier dead ends were, and restarts with a growing allowance, so that one
    poor early choice does not hold it for ever.
    """

    def __init__(self, budget: Budget, wanted: int = 2, random: Random | None = None) -> None:
        """With `random`, the solutions are random ones."""
        self.solutions: list[State] = []
        self.exhausted = False  # there is no solution but those found
        self._budget, self._wanted = budget, wanted
        self._shuffled = random is not None
        self._random = random or Random(0)
        self._blame: dict[int, float] = {}
        self._allowance = FIRST_RESTART

    @property
    def finished(self) -> bool:
        return self.exhausted or len(self.solutions) >= self._wanted

    def run(self, start: State) -> "Search":
        while not self.finished:
            self._descend(start)
            self._allowance += self._allowance // 2
            self._shuffled = True
            self._blame = {var: blame / 2 for var, blame in self._blame.items()}
        return self

    def _descend(self, start: State) -> None:
        state = start.copy().branch()  # a branch, so that rules take their quick ways
        levels = plan_for(state.model, Options()).cascade
        state.touched = (1 << len(state.model.parts)) - 1
        untried = []
        alive, dead_ends, choice = all(state.dom), 0, 0
        while dead_ends < self._allowance:
            outcome = spread(state, levels, self._budget) if alive else None
            if outcome and not outcome.broken and state.unplaced:
                choice = self._choose(state)
                untried.append((state.snapshot(), state.notes.copy(), negation(choice)))
                alive = state.apply(choice)
                continue
            if outcome and not outcome.broken:
                if all(state.dom != known.dom for known in self.solutions):
                    self.solutions.append(state.copy())
            else:
                dead_ends += 1
                culprit = outcome and outcome.culprit
                for var in (choice >> 6, *(culprit.scope if culprit and not culprit.wide else ())):
                    self._blame[var] = self._blame.get(var, 0) + 1
            self.exhausted = not untried
            if self.finished:
                return
            snapshot, notes, choice = untried.pop()
            state.rewind(snapshot)
            state.notes, state.touched = notes, 0
            alive = state.apply(choice)

    def _choose(self, state: State) -> Fact:
        dom, blame, unplaced = state.dom, self._blame, state.unplaced
        pool = [*islice(_members(unplaced), LOOKED_AT), *(v for v in blame if unplaced >> v & 1)]
        var = max(pool, key=lambda v: (1 + blame.get(v, 0)) / dom[v].bit_count() ** 2)
        self._budget.spend(len(pool) // 8)
        # A second solution is most easily found near the first.
        if self.solutions and dom[var] & self.solutions[0].dom[var]:
            return equals(var, self.solutions[0].value(var))
        values = bits(dom[var])
        return equals(var, self._random.choice(values) if self._shuffled else values[0])


def _members(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit.bit_length() - 1
        mask ^= bit
