"""Looking for assumptions that lead to a contradiction."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from deduce.core.bits import bits
from deduce.core.facts import EMPTY, Fact, differs, equals, negation, var_of
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE
from deduce.engine.budget import Budget
from deduce.engine.choice import READING_COST
from deduce.engine.plan import Plan
from deduce.engine.probe import Probe
from deduce.engine.screen import SCREEN_WORK, Screening
from deduce.engine.search import Search
from deduce.engine.spread import NO_LIMIT
from deduce.engine.telling import denial
from deduce.rules.deduction import Deduction, Reason

BATCH = 10  # assumptions that are refuted before any is worded
ENOUGH = 6  # short refutations to choose from
MISSES = 6  # long ones in a row, after which the less promising are not worded
WORTH_SHORTENING = 10  # how many of the shortest long refutations are reworked
HOPELESS_SIZE = 3 * CHAIN_SIZE  # reworking seldom brings a longer one within tier 4
LIKELY = 16  # of the assumptions that a screen refutes, those that are followed
WEIGHED, BRIEF = 40, 9  # so many of them, of up to this size, are ranked by what they open
AT_ONCE = 3  # steps on a screen
RESHORTENED = 2  # and of those, how many are reworked before a full hunt
RESCREENED, FULL_SCREEN_EVERY = 32, 5  # assumptions; hunts
PATIENCE = 6  # hunts after which each one's other finds are used up before the next
COSTLY = 12_000  # or the work of those hunts, if that comes first
LEADS = 3  # of those, how many to choose from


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
    """Following an assumption is cheap beside wording its refutation, so few are worded."""

    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self._harmless: dict[Fact, int] = {}  # with the parts looked at, until one changes
        self._seen: list[int] = []
        self._hunts = self._hunting = 0  # how many, and their work
        self._has_tier = True
        self._leads: list[Fact] = []  # refuted in the latest hunt, the most promising last
        self._long: dict[Fact, Reason] = {}  # worded in this position, and past tier 4
        self._reworked: set[Fact] = set()
        self._deep = False  # a hunt has failed, so the puzzle is past tier 4 whatever follows

    @cached_property
    def _screening(self) -> Screening:
        assert self._plan.screen
        return Screening(self._plan.screen)

    def likely_cases(self, state: State, facts: Sequence[Fact]) -> Iterator[Iterable[Fact]]:
        """Assumptions that may fail by cases, in lots: first those that a screen soon refutes."""
        if not (screen := self._plan.screen) or not screen.is_exact or screen.sieves:
            yield facts
            return
        self._screening.look_at(state)
        size = cache(self._screening.size)
        yield (fact for fact in facts if size(fact) in range(AT_ONCE + 1))
        rest = (fact for fact in facts if size(fact) not in range(AT_ONCE + 1))
        yield filter(size, rest) if screen.misses_no_rule else rest

    def short(self, state: State, search: Search) -> list[Deduction]:
        """Refutations of tier 4; or none, if the puzzle is past that and a long one will do."""
        solutions, spent = search.solutions, self._budget.spent
        self._has_tier = len(solutions) == 1 or not search.finished
        self._forget_changed(state)
        self._long, self._reworked = {}, set()
        found = self._follow_leads(state)
        if not found and not (self._deep and self._long):
            self._hunts += 1
            facts = sorted(
                assumptions(state, solutions), key=lambda it: state.dom[var_of(it)].bit_count()
            )
            found = next(filter(None, self._ever_wider_hunts(state, facts)), [])
            self._hunting += self._budget.spent - spent
        return [denial(reason, self._plan) for reason in found]

    def long(self) -> list[Deduction]:
        """Refutations of tier 5, shortest first. `short` has just looked, and gave none."""
        self._deep = True
        return [denial(reason, self._plan) for reason in sorted(self._long.values(), key=_size)]

    def _ever_wider_hunts(self, state: State, facts: list[Fact]) -> Iterator[list[Reason]]:
        if screen := self._plan.screen:
            # What was nearest to a contradiction a few steps ago mostly still is.
            recent = set(self._leads[-RESCREENED:])
            if self._hunts > PATIENCE and self._hunts % FULL_SCREEN_EVERY:
                sizes = self._screened(state, [fact for fact in facts if fact in recent])
                yield self._worded(self._refuted(state, list(sizes)[:LEADS]))
                if self._deep and self._long:
                    return
            sizes = self._screened(state, facts)
            likely = [fact for fact in sizes if fact not in self._long]
            self._leads = list(sizes)[::-1]
            brief = sum(size <= CHAIN_SIZE for size in sizes.values())
            yield self._worded(self._refuted(state, likely[: max(LEADS, min(brief, ENOUGH))]))
            if self._deep and (self._long or screen.is_exact):
                return
            yield self._worded(
                self._refuted(state, [it for it in likely[:LIKELY] if it not in self._long])
            )
            yield self._shortened(state, RESHORTENED)
            if self._long and not self._has_tier:
                return
            if screen.misses_no_rule:
                yield self._worded(self._refuted(state, likely[LIKELY : 2 * LIKELY]))
                yield self._shortened(state, WORTH_SHORTENING)
        # A distant change can matter too, through a constraint that spans the grid.
        remembered = [fact for fact in facts if fact in self._harmless]
        fresh = (fact for fact in facts if fact not in self._long)
        unworded: list[Probe] = []
        for queue in (fresh, self._forgetting(remembered)):
            while probes := self._refuted(state, queue, BATCH):
                self._leads = [probe.assumption for probe in (*unworded, *probes)]
                yield self._worded(probes)
                if self._deep and self._long:
                    return
                unworded += probes
        yield self._shortened(state, RESHORTENED)
        if self._long and not self._has_tier:
            return
        # The puzzle's tier is at stake, so nothing is left untried.
        yield self._worded(unworded, misses=NO_LIMIT)
        yield self._shortened(state, WORTH_SHORTENING)

    def _screened(self, state: State, facts: Sequence[Fact]) -> dict[Fact, int]:
        """The assumptions that a quick look refutes, each with its rough size, the best first."""
        self._budget.spend(SCREEN_WORK * len(facts))
        self._screening.look_at(state)
        sizes = [(size, it) for it in facts if (size := self._screening.size(it)) is not None]
        found = {fact: size for size, fact in sorted(sizes)}
        brief = [fact for fact in islice(found, WEIGHED) if found[fact] <= BRIEF]
        gains = self._screening.screen.opened(
            self._screening.start, ([negation(it)] for it in brief)
        )
        worth = {
            it: gain / (READING_COST + found[it]) for it, gain in zip(brief, gains, strict=True)
        }
        return {fact: found[fact] for fact in sorted(found, key=lambda it: -worth.get(it, 0))}

    def _forgetting(self, facts: list[Fact]) -> Iterator[Fact]:
        for fact in facts:
            self._harmless.pop(fact, None)
        yield from facts

    def _follow_leads(self, state: State) -> list[Reason]:
        """On a sparse board one refutation opens little, and a new hunt would find the same."""
        if (self._hunts <= PATIENCE and self._hunting <= COSTLY) or self._plan.screen:
            return []
        leads = [fact for fact in self._leads if not state.denies(fact) and not state.holds(fact)]
        found: list[Reason] = []
        while leads and len(found) < LEADS and len(self._long) < (LEADS if self._deep else MISSES):
            found += self._worded(self._refuted(state, [leads.pop()]))
        self._leads = leads + [reason.cases[0].assume for reason in reversed(found)]
        return found or ([] if self._deep else self._shortened(state, RESHORTENED))

    def _forget_changed(self, state: State) -> None:
        changed = touched = 0
        for before, after in zip(self._seen, state.can, strict=False):
            changed |= before ^ after
        for var in bits(changed):
            touched |= state.model.watchers[var]
        touched &= ~self._plan.wide
        self._seen = state.can[:]
        self._harmless = {
            fact: footprint
            for fact, footprint in self._harmless.items()
            if not footprint & touched and not changed >> var_of(fact) & 1
        }

    def _refuted(self, state: State, facts: Iterable[Fact], most: int = NO_LIMIT) -> list[Probe]:
        """The first probes that end in a contradiction, those that took the fewest moves last."""
        probes = []
        for fact in (fact for fact in facts if fact not in self._harmless):
            probe = Probe(state, fact, self._budget)
            if not probe.follow(self._plan.cascade):
                # What a harmless assumption leads to is harmless too.
                led_to = probe.state.placements(bits(probe.state.placed & ~state.placed))
                self._harmless.update(dict.fromkeys([fact, *led_to], probe.footprint))
                continue
            probes.append(probe)
            if len(probes) == most:
                break
        return sorted(probes, key=lambda probe: -len(probe.log))

    def _worded(self, probes: list[Probe], misses: int = MISSES) -> list[Reason]:
        """The short refutations among the most promising probes, which are used up."""
        found: list[Reason] = []
        while probes and len(found) < ENOUGH and misses:
            probe, shortest = probes.pop(), min(map(_size, self._long.values()), default=DEEP_SIZE)
            limit = (
                CHAIN_SIZE if found else shortest if self._deep else max(shortest, HOPELESS_SIZE)
            )
            reason = probe.refutation(self._plan.slow, limit)
            if reason and reason.size <= CHAIN_SIZE:
                found.append(reason)
                continue
            misses -= 1
            if reason:
                self._long[probe.assumption] = reason
        return found

    def _shortened(self, state: State, most: int) -> list[Reason]:
        for reason in sorted(self._long.values(), key=_size)[:most]:
            if (
                reason.size <= HOPELESS_SIZE
                and (fact := reason.cases[0].assume) not in self._reworked
            ):
                self._reworked.add(fact)
                self._long[fact] = shorter = self._shorten(state, fact, reason)
                if shorter.size <= CHAIN_SIZE:
                    return [shorter]
        return []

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


def _size(reason: Reason) -> int:
    return reason.size
