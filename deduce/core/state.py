"""What is known about a model's variables."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from time import monotonic
from typing import Any

from deduce.core.bits import bits
from deduce.core.errors import OutOfTimeError
from deduce.core.facts import EMPTY, Fact, differs, equals, var_of
from deduce.core.model import Model

Snapshot = tuple[list[int], int]


class State:
    """Candidates, kept both by variable (`dom`) and by value (`can`).

    A number cell with one candidate is not `placed` until a step says so; any other variable is
    placed as soon as it has one value left.
    """

    __slots__ = ("base", "can", "deadline", "dom", "given", "model", "notes", "placed", "touched")

    def __init__(self, model: Model, source: State | None = None) -> None:
        self.model = model
        self.dom: list[int] = (source.dom if source else model.domains)[:]
        self.can: list[int] = (source.can if source else model.planes)[:]
        self.placed: int = source.placed if source else model.fixed
        self.given: int = source.given if source else 0  # the variables that a given is about
        self.deadline: float = source.deadline if source else inf
        self.touched = 0  # the parts that read a variable which has changed
        self.base: State | None = None  # inside a what-if: the state before its assumption
        # Rules may keep incremental structures here. A copy shares them, so replace, never mutate.
        self.notes: dict[object, Any] = source.notes.copy() if source else {}

    @classmethod
    def start(cls, model: Model, givens: Iterable[Fact]) -> State:
        """The state before the first step. Givens that clash all stand, for a rule to point at."""
        model.verify()
        state = cls(model)
        for fact in givens:
            state.suppose(fact)
            state.given |= 1 << var_of(fact)
        for var in bits(state.placed & model.numbers):
            state._cross_out(var, state.value(var))
        state.touched = (1 << len(model.parts)) - 1
        return state

    def copy(self) -> State:
        return State(self.model, self)

    def branch(self) -> State:
        """A copy in which to follow an assumption."""
        state = State(self.model, self)
        state.base = self
        return state

    def mind_the_clock(self) -> None:
        """For a rule whose one look at a very large board could outlast the time limit."""
        if monotonic() > self.deadline:
            raise OutOfTimeError

    def value(self, var: int) -> int:
        """The value of a variable that has only one."""
        return self.dom[var].bit_length() - 1

    def is_placed(self, var: int) -> bool:
        return bool(self.placed >> var & 1)

    @property
    def unplaced(self) -> int:
        return self.model.everything & ~self.placed

    def holds(self, fact: Fact) -> bool:
        var, bit = fact >> 6, 1 << (fact >> 1 & 31)
        if fact & 1:
            return not self.dom[var] & bit
        return not self.dom[var] & ~bit and bool(self.placed >> var & 1)

    def denies(self, fact: Fact) -> bool:
        bit = 1 << (fact >> 1 & 31)
        return not self.dom[fact >> 6] & (~bit if fact & 1 else bit)

    def news(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those of the facts that are not known yet."""
        return [fact for fact in facts if not self.holds(fact)]

    def placements(self, variables: Iterable[int]) -> list[Fact]:
        """The value of each of some variables that have only one."""
        dom = self.dom
        return [var << 6 | dom[var].bit_length() - 1 << 1 for var in variables]

    def knowledge(self, var: int) -> list[Fact]:
        """All that is known about a variable, in as few facts as possible."""
        lost = self.model.domains[var] & ~self.dom[var]
        if self.dom[var] and self.placed >> var & 1:
            return [equals(var, self.value(var))] if lost else []
        return [differs(var, value) for value in bits(lost)]

    def apply(self, fact: Fact) -> bool:
        """Learn a fact, crossing a placed number out of its houses. False if a domain empties."""
        if not self.suppose(fact):
            return False
        var = fact >> 6
        return bool(fact & 1 or not self.model.peers[var]) or self._cross_out(var, fact >> 1 & 31)

    def suppose(self, fact: Fact) -> bool:
        """Learn a fact and nothing else. False if its variable has no value left."""
        var, bit = fact >> 6, 1 << (fact >> 1 & 31)
        if fact & 1:
            return self.restrict(var, ~bit)
        self.placed |= 1 << var
        self.touched |= self.model.watchers[var]
        return self.restrict(var, bit)

    def restrict(self, var: int, keep: int) -> bool:
        """Keep only some of a variable's values. False if none is left."""
        old = self.dom[var]
        new = old & keep
        if new != old:
            self.dom[var] = new
            can, bit = self.can, 1 << var
            for value in bits(old ^ new):
                can[value] ^= bit
            self.touched |= self.model.watchers[var]
            if not new & (new - 1) and not self.model.numbers & bit:
                self.placed |= bit
        return new != 0

    def fill(self, variables: int, value: int) -> None:
        """Give one of two values to a set of undecided variables, all at once."""
        dom, watchers, touched = self.dom, self.model.watchers, self.touched
        for var in bits(variables):
            dom[var] = 1 << value
            touched |= watchers[var]
        self.can[1 - value] &= ~variables
        self.placed |= variables
        self.touched = touched

    def reset(self, var: int, values: int) -> None:
        """Give a variable exactly these values, even if it had lost some of them."""
        for value in bits(self.dom[var] ^ values):
            self.can[value] ^= 1 << var
        self.dom[var] = values

    def _cross_out(self, var: int, value: int) -> bool:
        if value <= EMPTY:
            return True
        hit = self.model.peers[var] & self.can[value] & ~self.placed
        self.can[value] ^= hit
        dom, watchers, bit = self.dom, self.model.watchers, 1 << value
        touched, alive = self.touched, True
        while hit:
            peer = hit.bit_length() - 1
            hit ^= 1 << peer
            dom[peer] ^= bit
            touched |= watchers[peer]
            if not dom[peer]:
                alive = False
        self.touched = touched
        return alive

    def glance(self) -> None:
        """Learn what a solver sees without marking it, such as the crosses beside a full cell."""
        for var, values in [each for part in self.model.parts for each in part.at_a_glance(self)]:
            self.restrict(var, values)

    def snapshot(self) -> Snapshot:
        return self.can[:], self.placed

    def rewind(self, snapshot: Snapshot) -> None:
        """Return to an earlier snapshot of this state."""
        planes, self.placed = snapshot
        dom, can = self.dom, self.can
        for value, plane in enumerate(planes):
            if lost := plane ^ can[value]:
                can[value] = plane
                bit = 1 << value
                while lost:
                    var = lost.bit_length() - 1
                    lost ^= 1 << var
                    dom[var] ^= bit
        if self.notes:
            self.notes = {}
