"""The moves on offer before each step of a trace, for a reader who tries it first.

To stay quick, only the parts that a step has touched are looked at again, and nothing is looked for
that is much harder than the step itself.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.engine.plan import Options, plan_for
from deduce.engine.spread import on_offer
from deduce.hints.judging import FoundMove
from deduce.hints.offers import MOST_WIDE

# Steps times variables. Beyond this, wider arguments are too slow to look for again.
LONG_SOLVE = 60_000


class Offer(NamedTuple):
    technique: str
    name: str
    facts: tuple[Fact, ...]
    clues: tuple[str, ...]


class Follower:
    """Keeps the moves on offer up to date while facts are added to a position."""

    def __init__(self, start: State, steps: int, assume_unique: bool) -> None:
        self.state, model = start.copy(), start.model
        self.state.touched = (1 << len(model.parts)) - 1
        self._is_long = steps * len(start.dom) > LONG_SOLVE
        self._tasks = plan_for(model, Options(4, assume_unique=assume_unique)).tasks
        self._stale = [parts for _, parts in self._tasks]
        self._found: list[dict[int, list[Offer]]] = [{} for _ in self._tasks]  # by task and part
        self._met: dict[tuple[str, tuple[Fact, ...]], Offer] = {}

    def top(self, tier: int) -> int:
        """The highest tier that is looked at before a step of this one."""
        return min(2, tier) if self._is_long else min(3, max(2, tier))

    def offers(self, tier: int, technique: str) -> Iterator[Offer]:
        """Before a step of this tier and technique, the easiest first."""
        state, touched, top = self.state, self._glance(), self.top(tier)
        for index, task in enumerate(self._tasks * all(state.dom)):
            self._stale[index] |= touched & task[1]
            if task[0].tier > top and (self._is_long or task[0].id != technique):
                continue
            for part in bits(self._stale[index]):
                moves = islice(on_offer(state, (task[0], 1 << part)), MOST_WIDE)
                if offers := [self._offer(FoundMove(state, task[0], move)) for move in moves]:
                    self._found[index][part] = offers
                else:
                    self._found[index].pop(part, None)
            self._stale[index] = 0
            for offers in self._found[index].values():
                yield from offers

    def learn(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            self.state.apply(fact)

    def _glance(self) -> int:
        """Take in what a solver sees without marking it. Returns the parts that have news."""
        state, touched = self.state, self.state.touched
        for index in bits(touched):
            for var, values in [*state.model.parts[index].at_a_glance(state)]:
                state.restrict(var, values)
        touched, state.touched = state.touched, 0
        return touched

    def _offer(self, move: FoundMove) -> Offer:
        technique, facts = move.technique, tuple(self.state.news(move.deduction.facts))
        if (technique.id, facts) not in self._met:
            clues = move.basis().places if technique.tier <= 2 else ()
            self._met[technique.id, facts] = Offer(technique.id, technique.name, facts, clues)
        return self._met[technique.id, facts]
