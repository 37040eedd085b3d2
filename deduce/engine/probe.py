"""One what-if: an assumption, what follows from it, and the part that a contradiction needs."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import Any

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.plan import Level
from deduce.engine.reasons import Needs, walk_back
from deduce.engine.spread import NO_LIMIT, Entry, Outcome, spread
from deduce.rules.deduction import Case, Reason
from deduce.rules.kit.breaches import breach_reason


class Probe:
    def __init__(self, base: State, assumption: Fact, budget: Budget) -> None:
        self.assumption, self.budget = assumption, budget
        self.state = base.branch()
        self.log: list[Entry] = []
        self.outcome = Outcome(not self.state.apply(assumption))
        self.footprint = self.state.touched

    def follow(
        self, levels: Sequence[Level], waves: int = NO_LIMIT, shunned: Collection[Fact] = ()
    ) -> bool:
        """Spread the latest changes. True if that ends in a contradiction."""
        if not self.outcome.broken:
            self.outcome = spread(self.state, levels, self.budget, self.log, waves, shunned)
            self.footprint |= self.outcome.footprint
        return self.outcome.broken

    def refutation(self, slow: int, limit: int) -> Reason | None:
        """The way to the contradiction, unless it has over `limit` steps. Uses the probe up."""
        state = self.state
        ending = breach_reason(state, self._earliest_culprit(slow))
        needs = Needs(state.model, ending.premises)
        moves, size = [], 0
        for move in walk_back(state, self.log, needs):
            size += 1 + move.reason.size
            self.budget.spend(4)
            if size > limit:
                return None
            moves.append(move)
            needs.add(move.reason.premises)
        case = Case(self.assumption, moves[::-1], ending, refuted=True)
        return Reason("", (), (), cases=[case])

    def _earliest_culprit(self, slow: int) -> Constraint | None:
        """Go back to the first contradiction: slow constraints are tested late."""
        state, log, culprit = self.state, self.log, self.outcome.culprit
        parts: Sequence[Any] = state.model.parts
        for index in bits(slow & self.footprint):
            constraint = parts[index]
            if log and _was_broken(state, log[-1], constraint):
                first = bisect_left(log, True, key=lambda at: _was_broken(state, at, constraint))
                state.rewind(log[first][3])
                del log[first:]
                culprit = constraint
        return culprit


def _was_broken(state: State, entry: Entry, constraint: Constraint) -> bool:
    earlier = state.copy()
    earlier.rewind(entry[3])
    return constraint.broken(earlier)
