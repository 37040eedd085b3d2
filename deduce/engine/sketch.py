"""Planning a nested what-if on a screen, so that only the inner what-ifs it needs are followed.

Among sums, most candidates that can be refuted open nothing. Those that count are in the cells
nearest to settling a sum, so both the outer assumption and the inner ones are sought there first.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Sieved
from deduce.core.facts import Fact, negation
from deduce.core.state import State
from deduce.core.trace import DEEP_SIZE
from deduce.engine.budget import Budget
from deduce.engine.screen import SCREEN_WORK, Glimpse, Screen

WIDTH = 15  # choices in which inner assumptions are sought
MOST_INNER = 32  # before the needless ones are dropped
RETRY_AT = 0.93  # of the candidates that an assumption left when it was last given up


class Sketcher:
    """A sketch is a list of facts. Each fails in its turn, and without them all the rest does."""

    def __init__(self, screen: Screen, budget: Budget, failures: Counter[Sieved]) -> None:
        """`failures` are the rules', in a search."""
        self._screen, self._budget, self._failures = screen, budget, failures
        self._given_up: dict[Fact, int] = {}

    def sees_enough(self, state: State) -> bool:
        """Whether the screen knows every rule, and sums are still what holds the puzzle up."""
        alive = self._screen.glimpse(state).alive
        return self._screen.is_exact and len(self._screen.pressure(alive, self._failures)) >= WIDTH

    def assumptions(self, state: State, solutions: Sequence[State]) -> Iterator[Fact]:
        """The most useful first. One that has failed waits until it leads further than it did."""
        screen, later = self._screen, []
        start = screen.glimpse(state)
        for guard in self._choices(start):
            for fact in screen.candidates(start.alive, guard):
                if any(solution.holds(fact) for solution in solutions):
                    continue
                left = self._follow(start, fact)[0].alive.bit_count()
                if fact in self._given_up and left > RETRY_AT * self._given_up[fact]:
                    later += [fact] * (left < self._given_up[fact])
                else:
                    self._given_up[fact] = left
                    yield fact
        yield from later

    def sketch(self, state: State, shunned: Collection[Fact]) -> list[Fact] | None:
        """None if there is none that would fit in a step; empty if the screen needs none."""
        start, empty = self._follow(self._screen.glimpse(state), None)
        if empty:
            return []
        if not (facts := self._first_draft(start, shunned)):
            return None
        before = [start]
        for each in facts[:-1]:
            before.append(self._follow(before[-1], negation(each))[0])
        for at in reversed(range(len(facts) - 1)):
            if rest := self._replayed(before[at], facts[at + 1 :]):
                facts[at:] = rest
        return facts if self._size(start, facts) <= DEEP_SIZE else None

    def _follow(self, start: Glimpse, fact: Fact | None) -> tuple[Glimpse, int]:
        self._budget.spend(SCREEN_WORK)
        return self._screen.follow(start, fact)

    def _fails(self, start: Glimpse, fact: Fact) -> bool:
        return self._screen.allows(start, fact) and self._follow(start, fact)[1] != 0

    def _choices(self, glimpse: Glimpse) -> list[int]:
        """The open cells of sums, the most pressed first; then choices between two."""
        screen, alive = self._screen, glimpse.alive
        pressure = screen.pressure(alive, self._failures)
        pairs = bits(screen.with_more_than(alive, 1) & ~screen.with_more_than(alive, 2))
        pressed = sorted(pressure, key=pressure.__getitem__, reverse=True)
        return [*dict.fromkeys([*pressed, *pairs])]

    def _first_draft(self, glimpse: Glimpse, shunned: Collection[Fact]) -> list[Fact]:
        facts: list[Fact] = []
        tried, known = set[int](), 0
        while len(facts) < MOST_INNER:
            guard = next((it for it in self._choices(glimpse)[:WIDTH] if it not in tried), None)
            if guard is None:
                if known == len(facts):
                    break
                tried, known = set(), len(facts)
                continue
            tried.add(guard)
            for fact in self._screen.candidates(glimpse.alive, guard):
                if fact not in shunned and self._fails(glimpse, fact):
                    facts.append(fact)
                    glimpse, empty = self._follow(glimpse, negation(fact))
                    if empty:
                        return facts
        return []

    def _replayed(self, glimpse: Glimpse, facts: Sequence[Fact]) -> list[Fact]:
        """Those of the facts that make a sketch from here, if any do."""
        used = []
        for fact in facts:
            if self._fails(glimpse, fact):
                used.append(fact)
                glimpse, empty = self._follow(glimpse, negation(fact))
                if empty:
                    return used
        return []

    def _size(self, glimpse: Glimpse, facts: Sequence[Fact]) -> int:
        size = len(facts)
        for fact in facts:
            size += self._screen.refutation(glimpse, fact)[1] or 0
            glimpse = self._follow(glimpse, negation(fact))[0]
        return size
