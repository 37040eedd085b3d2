"""A quick, silent look at where an assumption leads, on a grid of houses.

It only decides which assumptions are worth following with the real techniques, and counts
solutions. It never justifies a step.

A *choice* is a set of candidates of which one is true: a cell's, or a digit's in a house. Each
choice is a field of one long integer, with a bit for each candidate and a guard bit above. So one
mask writes a digit into every choice at once, and an addition finds the fields that are empty.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, union
from deduce.core.cache import MEMO_LIMIT, keep
from deduce.core.constraints.base import Local, Sieved
from deduce.core.constraints.contents import Restricted
from deduce.core.constraints.houses import House
from deduce.core.facts import EMPTY, Fact, equals, is_positive, negation, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State

SCREEN_WORK = 12  # what following one fact costs, in the units of a budget
_MOST_POINTING = 3  # candidates of a choice, for what they all rule out to be looked for
_BASE_WEIGHT = 0.3  # of a rule that has never failed, against the mean of all rules' failures
Cause = tuple[int, int]  # the candidates that went, and those whose absence made them go


class Glimpse(NamedTuple):
    """The candidates that are left, and the guards of the choices that have been made."""

    alive: int
    made: int


class _Sieve(NamedTuple):
    rule: Sieved
    starts: list[int]  # of its cells' fields, whose bits are the digits from 1 up
    guards: list[int]
    area: int  # those fields
    known: dict[int, int]  # what it rules out, by the candidates in its area


class Screen:
    def __init__(self, model: Model) -> None:
        self.model = model
        cells, houses = bits(model.numbers), model.all(House)
        choices = [[equals(cell, it) for it in bits(model.domains[cell])] for cell in cells]
        # By choice: the others with which it can make a pair.
        rivals = [[cells.index(peer) for peer in bits(model.peers[cell])] for cell in cells]
        for house in houses:
            own = range(len(choices), len(choices) + house.required.bit_count())
            choices += [[equals(cell, it) for cell in house.scope] for it in bits(house.required)]
            rivals += [[other for other in own if other != at] for at in own]
        self.width = width = 1 + max(map(len, choices))
        self._field = (1 << width - 1) - 1
        self._ones = sum(1 << at * width for at in range(len(choices)))
        self.guards, self._fields = self._ones << width - 1, self._ones * self._field
        self._rivals = [sum(1 << other * width for other in each) for each in rivals]
        self._facts: dict[int, Fact] = {}  # by bit
        self._bits: dict[Fact, int] = {}
        self._guards_of: dict[Fact, int] = {}
        for at, choice in enumerate(choices):
            for bit, fact in enumerate(choice, at * width):
                self._facts[bit] = fact
                self._bits[fact] = self._bits.get(fact, 0) | 1 << bit
                self._guards_of[fact] = self._guards_of.get(fact, 0) | 1 << (at + 1) * width - 1
        rules = [rule for rule in model.constraints.values() if not isinstance(rule, House)]
        pairs = [rule for rule in rules if isinstance(rule, Local) and len(rule.scope) == 2]
        self._pairs: dict[int, list[Local]] = {cell: [] for cell in cells}
        for rule in pairs:
            for cell in rule.scope:
                self._pairs[cell].append(rule)
        self.sieves = [
            self._sieve(rule, [cells.index(cell) * width for cell in rule.scope])
            for rule in rules
            if isinstance(rule, Sieved)
        ]
        self._restricted = model.all(Restricted)
        # Whether it knows every rule, so that a grid which it fills is a solution.
        known = {*pairs, *(sieve.rule for sieve in self.sieves), *self._restricted}
        self.is_exact = all(rule.implied or rule in known for rule in rules)
        self.misses_no_rule = known.issuperset(rules)
        self._denied: dict[Fact, int] = {}
        self._common: dict[int, tuple[int, int, int]] = {}

    def _sieve(self, rule: Sieved, starts: list[int]) -> _Sieve:
        guards = [start + self.width - 1 for start in starts]
        return _Sieve(rule, starts, guards, sum(self._field << start for start in starts), {})

    def glimpse(self, state: State) -> Glimpse:
        alive, made, dom = 0, 0, state.dom[:]
        for rule in self._restricted:
            for cell in rule.scope:
                dom[cell] &= rule.digits
        for cell in self._pairs:
            for value in bits(dom[cell]):
                alive |= self._bits[equals(cell, value)]
        for fact in state.placements(bits(state.placed & self.model.numbers)):
            if fact in self._bits:
                made |= self._guards_of[fact]
                alive &= ~self.denied_by(fact)
        return Glimpse(alive, made)

    def allows(self, glimpse: Glimpse, fact: Fact) -> bool:
        return glimpse.alive & self._bits[fact] != 0

    def denied_by(self, fact: Fact) -> int:
        """The candidates that go if a fact is true."""
        if fact not in self._denied:
            self._denied[fact] = sum(map(self._bits.__getitem__, set(self._rivals_of(fact))))
        return self._denied[fact]

    def _rivals_of(self, fact: Fact) -> Iterator[Fact]:
        model, cell, value = self.model, var_of(fact), value_of(fact)
        if not is_positive(fact):
            yield negation(fact)
            return
        yield from (equals(cell, it) for it in bits(model.domains[cell]) if it != value)
        yield from (equals(peer, value) for peer in bits(model.peers[cell]) if value != EMPTY)
        for rule in self._pairs[cell]:
            tried = [1 << value if it == cell else model.domains[it] for it in rule.scope]
            left = rule.table.narrowed(tuple(tried)) or (0, 0)
            for other, before, after in zip(rule.scope, tried, left, strict=True):
                yield from (equals(other, it) for it in bits(before & ~after))

    def with_more_than(self, alive: int, count: int) -> int:
        """The guards of the choices that have more than so many candidates."""
        for _ in range(count):
            alive &= (alive | self.guards) - self._ones
        return alive + self._fields & self.guards

    def doubt(self, alive: int) -> float:
        """How far the choices are from being made. A choice's last few candidates count most."""
        total = 0.0
        for count in range(1, self.width - 1):
            alive &= (alive | self.guards) - self._ones
            total += (alive + self._fields & self.guards).bit_count() / count**2
        return total

    def opened(self, start: Glimpse, offers: Iterable[Sequence[Fact]]) -> Iterator[float]:
        """For each of some moves, the doubt that goes with it and with what follows."""
        before = self.doubt(start.alive)
        for facts in offers:
            made = Glimpse(start.alive & ~union(map(self.denied_by, facts)), start.made)
            end, empty = self.settle(made, start.alive, None, True, start.alive)
            yield before if empty else before - self.doubt(end.alive)

    def size(self, alive: int, guard: int) -> int:
        return (alive >> guard + 1 - self.width & self._field).bit_count()

    def failing(self, empty: int) -> list[Sieved]:
        """The rules over several cells that have left nothing to any of them."""
        return [it.rule for it in self.sieves if all(empty >> guard & 1 for guard in it.guards)]

    def pressure(self, alive: int, failures: Counter[Sieved]) -> dict[int, float]:
        """By the guard of an open cell: how near it is to settling rules over several cells.

        A rule counts for more, the more often it has failed.
        """
        open_choices = self.with_more_than(alive, 1) if self.sieves else 0
        shares: dict[int, float] = {}
        floor = 1 + _BASE_WEIGHT * failures.total() / max(1, len(self.sieves))
        for sieve in self.sieves:
            guards = [guard for guard in sieve.guards if open_choices >> guard & 1]
            weight = floor + failures.get(sieve.rule, 0)
            for guard in guards:
                shares[guard] = shares.get(guard, 0) + weight / len(guards)
        return {guard: share / self.size(alive, guard) for guard, share in shares.items()}

    def candidates(self, alive: int, guard: int) -> list[Fact]:
        """Those of the choice below a guard bit."""
        start = guard + 1 - self.width
        return [self._facts[start + at] for at in bits(alive >> start & self._field)]

    def follow(
        self,
        start: Glimpse,
        fact: Fact | None,
        log: list[Cause] | None = None,
        patterns: bool = True,
    ) -> tuple[Glimpse, int]:
        """Where a fact leads by singles, sums, pointing and pairs; and empty choices' guards."""
        alive, made = start
        if fact is None:
            return self.settle(start, alive, log, patterns, sifted=~alive)
        supposed = Glimpse(alive & ~self.denied_by(fact), made | self._guards_of.get(fact, 0))
        return self.settle(supposed, alive, log, patterns, sifted=alive)

    def settle(
        self, start: Glimpse, seen: int, log: list[Cause] | None, patterns: bool, sifted: int
    ) -> tuple[Glimpse, int]:
        """The same, from what has gone since patterns were last sought, and sums last sifted."""
        guards, fields, ones, width = self.guards, self._fields, self._ones, self.width
        alive, made = start
        while not (empty := guards & ~(alive + fields)):
            several = (alive & (alive | guards) - ones) + fields & guards
            singles, before = guards & ~several & ~made, alive
            while singles:
                guard = singles.bit_length() - 1
                first = guard + 1 - width
                found = self._facts[first + (before >> first & self._field).bit_length() - 1]
                made |= self._guards_of[found]
                singles &= ~made
                gone = alive & (self._denied.get(found) or self.denied_by(found))
                alive ^= gone
                if log is not None:
                    log.append((gone, self._field << first & ~before))
            if self.sieves and sifted != alive == before:
                sifted, alive = alive, self._sifted(alive, alive ^ sifted, log)
            if alive == before:
                if not patterns or alive == seen:
                    break
                changed = (alive ^ seen) + fields & several
                seen, alive = alive, self._patterns(alive, changed, log)
        return Glimpse(alive, made), empty

    def _sifted(self, alive: int, changed: int, log: list[Cause] | None) -> int:
        """What the rules over several cells rule out."""
        for rule, starts, _, area, known in self.sieves:
            if not changed & area:
                continue
            if (gone := known.get(own := alive & area)) is None:
                domains = tuple([(own >> start & self._field) << 1 for start in starts])
                gone = 0
                for start, had, kept in zip(starts, domains, rule.sieve(domains), strict=True):
                    for digit in bits(had & ~kept):
                        gone |= self._bits[self._facts[start + digit - 1]]
                keep(known, own, gone, MEMO_LIMIT // 10)
            if gone:
                alive &= ~gone
                if log is not None:
                    log.append((gone, area & ~own))
                if not own & ~gone:
                    break
        return alive

    def _patterns(self, alive: int, changed: int, log: list[Cause] | None) -> int:
        """What all the candidates of a choice rule out, and what two choices that pair up do."""
        width, field, before, common = self.width, self._field, alive, self._common
        changed &= ~self.with_more_than(alive, _MOST_POINTING)
        while changed:
            guard = changed.bit_length() - 1
            changed ^= 1 << guard
            first = guard + 1 - width
            pattern = before >> first & field
            if (shown := common.get(key := first << width | pattern)) is None:
                shown = common[key] = self._shown_by(first, pattern)
            gone, rivals, copies = shown
            other = first
            if rivals and (alike := rivals & ~((before ^ copies) + self._fields)):
                other = alike.bit_length() - width
                for at in bits(pattern):
                    gone |= self._denied_by_all((first + at, other + at))
            if gone and (gone := gone & alive):
                alive ^= gone
                if log is not None:
                    log.append((gone, (field << first | field << other) & ~before))
        return alive

    def _shown_by(self, first: int, pattern: int) -> tuple[int, int, int]:
        """What a choice rules out; and if it has two candidates, its rivals' guards and copies."""
        rivals = self._rivals[first // self.width] if pattern.bit_count() == 2 else 0
        gone = self._denied_by_all(first + at for at in bits(pattern))
        return gone, rivals << self.width - 1, rivals * pattern

    def _denied_by_all(self, places: Iterable[int]) -> int:
        common = -1
        for bit in places:
            common &= self.denied_by(self._facts[bit])
        return common

    def refutation(
        self, start: Glimpse, fact: Fact, patterns: bool = True
    ) -> tuple[Glimpse, int | None]:
        """Where a fact leads; and if that is a contradiction, in about how many steps."""
        log: list[Cause] = []
        end, empty = self.follow(start, fact, log, patterns)
        sizes = []
        for guard in bits(empty)[:3]:
            needed, size = self._field << guard + 1 - self.width, 0
            for gone, reason in reversed(log):
                if gone & needed:
                    needed, size = needed | reason, size + 1
            sizes.append(size)
        return end, min(sizes, default=None)


class Screening:
    """Screens assumptions on one board, again and again as its candidates go.

    Most lead to no contradiction. Such a one is taken up from where it stopped the last time.
    """

    def __init__(self, screen: Screen, patterns: bool = True) -> None:
        self.screen, self._patterns = screen, patterns
        self.start = Glimpse(0, 0)
        self._stops: dict[Fact, Glimpse] = {}

    def look_at(self, state: State) -> None:
        before, self.start = self.start, self.screen.glimpse(state)
        if self.start.alive & ~before.alive:
            self._stops.clear()

    def size(self, fact: Fact) -> int | None:
        """About how many steps lead from a fact to a contradiction; None if none is in sight."""
        screen, start = self.screen, self.start
        if stop := self._stops.pop(fact, None):
            later = Glimpse(stop.alive & start.alive, stop.made | start.made)
            end, empty = screen.settle(later, stop.alive, None, self._patterns, stop.alive)
            if not empty:
                self._stops[fact] = end
                return None
        end, size = screen.refutation(start, fact, self._patterns)
        if size is None:
            self._stops[fact] = end
        return size


def screen_for(model: Model) -> Screen | None:
    """None, where most of what follows from a digit comes by rules that a screen cannot see."""
    rules = [rule for rule in model.constraints.values() if not rule.implied]
    if model.numbers != model.everything - 1 or any(rule.slow for rule in rules):
        return None
    return Screen(model)
