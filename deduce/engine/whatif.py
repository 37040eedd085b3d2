"""Looking for assumptions that lead to a contradiction."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.facts import EMPTY, Fact, differs, equals
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE
from deduce.engine.budget import Budget
from deduce.engine.plan import Plan
from deduce.engine.probe import Probe
from deduce.engine.screen import SCREEN_WORK
from deduce.engine.spread import NO_LIMIT
from deduce.engine.telling import denial
from deduce.rules.deduction import Deduction, Reason

FIRST_WAVES = 4  # a first, shallow pass finds the shortest refutations cheaply
ENOUGH = 24  # short refutations to choose from
WORTH_SHORTENING = 10  # how many of the shortest long refutations are reworked
HOPELESS_SIZE = 3 * CHAIN_SIZE  # reworking seldom brings a longer one within tier 4
LIKELY, LIKELY_LONG = 16, 6  # of the assumptions that a screen refutes, those that are followed
RESHORTENED = 2  # and of those, how many are reworked before a full hunt
PATIENCE = 12  # hunts after which each one's other finds are used up before the next


class _Result(NamedTuple):
    footprint: int
    waves: int
    reason: Reason | None
    size: int = NO_LIMIT


def assumptions(state: State, solutions: Sequence[State] = ()) -> Iterator[Fact]:
    """What is worth supposing. A fact that holds in a known solution cannot be refuted."""
    for var in bits(state.unplaced):
        values = bits(state.dom[var])
        facts = [equals(var, value) for value in values]
        if len(values) == 1 or (len(values) > 2 and values[0] == EMPTY):
            facts.append(differs(var, values[0]))
        for fact in facts:
            if not any(solution.holds(fact) for solution in solutions):
                yield fact


def denials(
    state: State, facts: Iterable[Fact], plan: Plan, budget: Budget, is_long: bool
) -> Iterator[Deduction]:
    """Of those facts that a what-if refutes: one of tier 4, or one too long for that."""
    limit = DEEP_SIZE if is_long else CHAIN_SIZE
    for fact in facts:
        probe = Probe(state, fact, budget)
        reason = probe.refutation(plan.slow, limit) if probe.follow(plan.cascade, limit) else None
        if reason and is_long == (reason.size > CHAIN_SIZE):
            yield denial(reason, plan)


class WhatIfs:
    """Remembers each assumption's result until something near it changes."""

    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self._results: dict[Fact, _Result] = {}
        self._seen: list[int] = []
        self._hunts = 0
        self._leads: list[Fact] = []  # refuted in the latest hunt, shortest last
        self._deep = False  # a hunt has failed, so the puzzle is past tier 4 whatever follows

    def short(self, state: State, solutions: Sequence[State]) -> list[Deduction]:
        """Refutations of tier 4; or none, if a long lead from the latest hunt will do."""
        self._forget_changed(state)
        if reason := self._follow_leads(state):
            return [denial(reason, self._plan)] if reason.size <= CHAIN_SIZE else []
        facts = list(assumptions(state, solutions))
        if (found := self._screened(state, facts)) is not None:
            return [denial(reason, self._plan) for reason in found]
        remembered = bool(self._results)
        self._hunts += 1
        waves = NO_LIMIT if self._hunts > PATIENCE else FIRST_WAVES
        found = self._hunt(state, facts, waves) or self._hunt(state, facts, NO_LIMIT)
        if not found and remembered:
            # A distant change can matter too, through a constraint that spans the grid.
            self._results.clear()
            found = self._hunt(state, facts, NO_LIMIT)
        found = found or self._shortened(state)
        if self._hunts > PATIENCE:
            self._leads = [fact for fact, _ in reversed(self._refuted())]
        return [denial(reason, self._plan) for reason in found]

    def _screened(self, state: State, facts: Sequence[Fact]) -> list[Reason] | None:
        """A hunt among the assumptions that a quick look refutes. None, if a full one is needed."""
        if not (screen := self._plan.screen):
            return None
        start, sizes = screen.glimpse(state), {}
        self._budget.spend(SCREEN_WORK * len(facts))
        for fact in facts:
            if (size := screen.refutation_size(start, fact)) is not None:
                sizes[fact] = size
        self._results.clear()
        likely = sorted(sizes, key=sizes.__getitem__)[:LIKELY]
        brief = [fact for fact in likely if sizes[fact] <= CHAIN_SIZE]
        reworked = 0 if self._deep else RESHORTENED
        if found := self._hunt(state, brief, NO_LIMIT) or self._shortened(state, reworked):
            return found
        if not self._deep:
            return None
        self._hunt(state, likely[:LIKELY_LONG], NO_LIMIT)
        return [] if self._refuted() or screen.is_exact else None

    def _follow_leads(self, state: State) -> Reason | None:
        """On a sparse board one refutation opens little, and a new hunt would find the same."""
        misses = 0
        while self._leads and misses < WORTH_SHORTENING:
            fact = self._leads.pop()
            if state.denies(fact) or state.holds(fact):
                continue
            reason = self._try(state, fact, NO_LIMIT, DEEP_SIZE).reason
            if reason and self._deep:
                return reason
            if reason and (reason := self._shorten(state, fact, reason)).size <= CHAIN_SIZE:
                return reason
            misses += 1
        return None

    def long(self) -> list[Deduction]:
        """Refutations of tier 5, shortest first. `short` has just looked, and gave none."""
        self._deep = True
        return [denial(reason, self._plan) for _, reason in self._refuted()[:ENOUGH]]

    def _forget_changed(self, state: State) -> None:
        changed = touched = 0
        for before, after in zip(self._seen, state.can, strict=False):
            changed |= before ^ after
        for var in bits(changed):
            touched |= state.model.watchers[var]
        touched &= ~self._plan.wide
        self._seen = state.can[:]
        self._results = {
            fact: result
            for fact, result in self._results.items()
            if not result.footprint & touched and not changed >> (fact >> 6) & 1
        }

    def _hunt(self, state: State, facts: Sequence[Fact], waves: int) -> list[Reason]:
        found, limit = [], DEEP_SIZE
        for fact in facts:
            result = self._results.get(fact)
            if result is None or (result.reason is None and result.waves < waves):
                result = self._try(state, fact, waves, limit)
            if result.reason and result.size <= CHAIN_SIZE:
                found.append(result.reason)
                if len(found) == ENOUGH:
                    break
            if not self._deep or self._hunts <= PATIENCE:
                limit = min(limit, max(HOPELESS_SIZE, result.size))
        return found

    def _try(self, state: State, fact: Fact, waves: int, limit: int) -> _Result:
        probe = Probe(state, fact, self._budget)
        if probe.follow(self._plan.cascade, waves):
            reason = probe.refutation(self._plan.slow, limit)
            result = _Result(probe.footprint, NO_LIMIT, reason, reason.size if reason else NO_LIMIT)
        elif probe.outcome.settled:
            result = _Result(probe.footprint, NO_LIMIT, None)
            # What a harmless assumption leads to is harmless too.
            for var in bits(probe.state.placed & ~state.placed):
                self._results.setdefault(equals(var, probe.state.value(var)), result)
        else:
            result = _Result(probe.footprint, waves, None)
        self._results[fact] = result
        return result

    def _refuted(self) -> list[tuple[Fact, Reason]]:
        ranked = sorted(self._results.items(), key=lambda item: (item[1].size, item[0]))
        return [(fact, result.reason) for fact, result in ranked if result.reason]

    def _shortened(self, state: State, most: int = WORTH_SHORTENING) -> list[Reason]:
        found = []
        for fact, reason in self._refuted()[:most]:
            if reason.size <= HOPELESS_SIZE:
                reason = self._shorten(state, fact, reason)
                self._results[fact] = self._results[fact]._replace(reason=reason, size=reason.size)
            if reason.size <= CHAIN_SIZE:
                found.append(reason)
        return found

    def _shorten(self, state: State, fact: Fact, best: Reason) -> Reason:
        """Look for a shorter way: with every technique at once, and without each move in turn."""
        shunned: set[Fact] = set()
        tried: set[Fact | None] = set()
        detour: Fact | None = None
        while best.size > CHAIN_SIZE:
            tried.add(detour)
            avoid = shunned if detour is None else shunned | {detour}
            probe = Probe(state, fact, self._budget)
            if probe.follow(self._plan.eager, best.size, avoid) and (
                reason := probe.refutation(self._plan.slow, best.size - 1)
            ):
                best, shunned = reason, avoid
            moves = reversed(best.cases[0].moves)
            detour = next((move.facts[0] for move in moves if move.facts[0] not in tried), None)
            if detour is None or best.size > 2 * CHAIN_SIZE:
                break
        return best
