"""Backtracking over the quick techniques. It counts solutions; it never explains a step."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from random import Random

from deduce.core.bits import bits, lowest
from deduce.core.constraints.base import Sieved
from deduce.core.facts import Fact, allowed_by, equals, negation, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, plan_for
from deduce.engine.screen import SCREEN_WORK, Glimpse, Screen
from deduce.engine.spread import spread

FIRST_RESTART = 40  # dead ends
MOST_BLAMED = 20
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
        self.hint: Sequence[int] = ()  # by variable: a value to try first, as a mask
        self._budget, self._wanted = budget, wanted
        self._shuffled = self._at_random = random is not None
        self._random = random or Random(0)
        self._blame: dict[int, float] = {}
        self.failures = Counter[Sieved]()
        self._untried: list[tuple[Glimpse, Fact | None]] = []  # where the budget stopped it
        self._allowance = FIRST_RESTART

    @property
    def finished(self) -> bool:
        return self.exhausted or len(self.solutions) >= self._wanted

    @property
    def _near(self) -> Sequence[int]:
        """A solution is most easily found near another, or near one of a puzzle much like this."""
        return self.solutions[0].dom if self.solutions else self.hint

    def run(self, start: State) -> "Search":
        screen = None if self._at_random else plan_for(start.model, Options()).screen
        while not self.finished:
            if screen and screen.is_exact:
                self._descend_quickly(start, screen)
            else:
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

    def _descend_quickly(self, start: State, screen: Screen) -> None:
        """The same search, where a screen knows every rule. It blames choices, by their guards."""
        untried = self._untried or [(screen.glimpse(start), None)]
        blame, dead_ends, most = self._blame, 0, 8.0 * self._allowance
        if screen.sieves:
            # Once it knows which sums fail, a restart would only go over the same ground.
            self._untried, most = untried, most if self._allowance == FIRST_RESTART else inf
        while dead_ends < most and not self.finished:
            self._budget.spend(SCREEN_WORK)
            glimpse, empty = screen.follow(*untried.pop())
            if empty:
                dead_ends += 1
                self.failures.update(screen.failing(empty))
                for guard in bits(empty):
                    blame[guard] = blame.get(guard, 0) + 1
                if len(blame) > 2 * MOST_BLAMED:
                    blame = self._blame = dict(Counter(blame).most_common(MOST_BLAMED))
            elif open_choices := screen.with_more_than(glimpse.alive, 1):
                choice = self._choose_quickly(screen, glimpse.alive, open_choices)
                untried += [(glimpse, negation(choice)), (glimpse, choice)]
            else:
                solution = start.copy()
                for guard in bits(screen.guards)[: start.model.numbers.bit_count()]:
                    solution.suppose(screen.candidates(glimpse.alive, guard)[0])
                if all(solution.dom != known.dom for known in self.solutions):
                    self.solutions.append(solution)
            self.exhausted = not untried
        self._untried = []

    def _choose_quickly(self, screen: Screen, alive: int, open_choices: int) -> Fact:
        if pressure := screen.pressure(alive, self.failures):
            guard = max(pressure, key=pressure.__getitem__)
        else:
            guard = self._most_blamed(screen, alive, open_choices)
        facts = screen.candidates(alive, guard)
        for fact in facts if self._near else ():
            if self._near[var_of(fact)] & allowed_by(fact):
                return fact
        return self._random.choice(facts) if self._shuffled else facts[0]

    def _most_blamed(self, screen: Screen, alive: int, open_choices: int) -> int:
        count = 2
        while not (fewest := open_choices & ~screen.with_more_than(alive, count)):
            count += 1
        blame = self._blame
        pool = [lowest(fewest), *(guard for guard in blame if open_choices >> guard & 1)]
        return max(pool, key=lambda it: (1 + blame.get(it, 0)) / screen.size(alive, it) ** 2)

    def _choose(self, state: State) -> Fact:
        dom, blame, unplaced = state.dom, self._blame, state.unplaced
        # Where every variable has two values, only blame tells them apart.
        first = _first(unplaced) if state.model.derived(_has_wide_variables) else [lowest(unplaced)]
        pool = [*first, *(v for v in blame if unplaced >> v & 1)]
        var = max(pool, key=lambda v: (1 + blame.get(v, 0)) / dom[v].bit_count() ** 2)
        self._budget.spend(len(pool) // 8)
        if self._near and dom[var] & self._near[var]:
            return equals(var, lowest(self._near[var]))
        values = bits(dom[var])
        return equals(var, self._random.choice(values) if self._shuffled else values[0])


def _has_wide_variables(model: Model) -> bool:
    return any(domain.bit_count() > 2 for domain in model.domains)


def _first(variables: int) -> Sequence[int]:
    """The first of a set, found without going through all of a long integer."""
    window = (1 << lowest(variables) + 4 * LOOKED_AT) - 1
    return bits(variables & window)[:LOOKED_AT]
