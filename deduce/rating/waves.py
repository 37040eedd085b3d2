"""A solve in waves: all the easiest moves on offer are made at once, then all the next.

Unlike a walkthrough, this does not depend on the order in which the board is scanned, and it
shows how many moves there are to find at each moment.
"""

from collections.abc import Iterator, Sequence
from math import log2
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, Step
from deduce.engine.agenda import Found
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, Task
from deduce.engine.solver import Solver
from deduce.engine.spread import on_offer
from deduce.rules.registry import Technique, technique_with

FIRST_PATTERN = 20  # the lowest cost in tier 2
GLANCE = 12  # basic techniques up to this cost need no candidates, and are seen at a glance
# A step with branches rises above its cost by this much each time that its size doubles.
LEVEL_PER_DOUBLING = 1.5
SEARCH_LEVEL = 75  # above that of the longest nested what-if


class Wave(NamedTuple):
    technique: str  # the easiest one on offer
    level: float  # its cost, or for a chain or what-if, a figure on the same scale
    moves: int  # made in this wave
    at_a_glance: int  # ways to see a move; one that shows in two houses counts twice
    others: int  # further deductions on offer
    unsolved: float  # the share of the board that is open

    @property
    def is_basic(self) -> bool:
        return self.level < FIRST_PATTERN


def level_of(technique: Technique, size: int) -> float:
    if technique.tier <= 3:
        return technique.cost
    if technique.tier == 6:
        return SEARCH_LEVEL
    return technique.cost + LEVEL_PER_DOUBLING * log2(1 + size / 2)


class Waves:
    def __init__(
        self, start: State, steps: Sequence[Step], options: Options, budget: Budget
    ) -> None:
        """`steps` solve the puzzle. The deepest are taken from there, not looked for again."""
        self._state, self._steps, self._budget = start, steps, budget
        self._solver = Solver(start, options, budget)
        self._tasks = [task for task in self._solver.plan.tasks if task[0].tier <= 3]
        self._pending = [parts for _, parts in self._tasks]
        self._total = max(1, State(start.model).unplaced.bit_count())
        self._longest = 0  # a solver who has followed one chain will take others no longer

    def __iter__(self) -> Iterator[Wave]:
        state = self._state
        while state.unplaced:
            news, state.touched = state.touched, 0
            pending = zip(self._pending, self._tasks, strict=True)
            self._pending = [todo | news & parts for todo, (_, parts) in pending]
            unsolved = state.unplaced.bit_count() / self._total
            if not (move := self._basics() or self._patterns() or self._chains() or self._deep()):
                return
            wave, facts = move
            for fact in facts:
                state.apply(fact)
            yield wave._replace(unsolved=unsolved)

    def _offers(self, index: int) -> list[Found]:
        technique, found = self._tasks[index][0], []
        self._budget.spend(self._pending[index].bit_count())
        for part in bits(self._pending[index]):
            task: Task = technique, 1 << part
            if offers := [(technique, deduction) for deduction in on_offer(self._state, task)]:
                found += offers
            else:
                self._pending[index] ^= 1 << part
        return found

    def _basics(self) -> tuple[Wave, list[Fact]] | None:
        basic = [index for index, (technique, _) in enumerate(self._tasks) if technique.tier == 1]
        offers = [offer for index in basic for offer in self._offers(index)]
        quick = [offer for offer in offers if offer[0].cost <= GLANCE]
        return _wave(quick or offers, len(quick), len(offers) - len(quick))

    def _patterns(self) -> tuple[Wave, list[Fact]] | None:
        offers: list[Found] = []
        for index, (technique, _) in enumerate(self._tasks):
            if offers and technique.cost > offers[0][0].cost:
                break
            offers += self._offers(index) if technique.tier > 1 else []
        return _wave(offers, 0, len(offers))

    def _chains(self) -> tuple[Wave, list[Fact]] | None:
        offers = sorted(self._solver.single_level_moves(), key=lambda offer: offer[1].size)
        if not offers:
            return None
        self._longest = max(min(self._longest, CHAIN_SIZE), offers[0][1].size)
        return _wave([offer for offer in offers if offer[1].size <= self._longest], 0, len(offers))

    def _deep(self) -> tuple[Wave, list[Fact]] | None:
        model = self._state.model
        for step in self._steps:
            if facts := self._state.news(model.facts[fact] for fact in step.conclusions):
                level = level_of(technique_with(step.technique), step.size)
                return Wave(step.technique, level, 1, 0, 1, 0), facts
        return None


def _wave(made: Sequence[Found], quick: int, others: int) -> tuple[Wave, list[Fact]] | None:
    if not made:
        return None
    technique, easiest = made[0]
    moves = {frozenset(deduction.facts) for _, deduction in made}
    wave = Wave(technique.id, level_of(technique, easiest.size), len(moves), quick, others, 0)
    return wave, [fact for _, deduction in made for fact in deduction.facts]
