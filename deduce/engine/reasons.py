"""Walking back from some facts to the moves that they rest on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import shared_house
from deduce.core.facts import Fact, equals, is_positive, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import Snapshot, State
from deduce.engine.spread import Entry
from deduce.rules.deduction import Case, Move, Reason


class Needs:
    """The changes to a state that some facts depend on."""

    def __init__(self, model: Model, facts: Iterable[Fact] = ()) -> None:
        self.model = model
        self.removals = [0] * len(model.planes)  # by value: the variables that must lose it
        self.placements = 0
        self._facts: set[Fact] = set()
        self.add(facts)

    def add(self, facts: Iterable[Fact]) -> None:
        fresh = set(facts) - self._facts  # step after step may cite the same long line
        self._facts |= fresh
        for fact in fresh:
            var, value = fact >> 6, fact >> 1 & 31
            if fact & 1:
                self.removals[value] |= 1 << var
            elif self.model.numbers >> var & 1:
                self.placements |= 1 << var
            else:
                for other in bits(self.model.domains[var] & ~(1 << value)):
                    self.removals[other] |= 1 << var

    def served(self, before: Snapshot, after: Snapshot) -> bool:
        """Whether the change between two snapshots is one of them."""
        if (before[1] ^ after[1]) & self.placements:
            return True
        return any(map(int.__and__, map(int.__xor__, before[0], after[0]), self.removals))


def walk_back(state: State, log: Sequence[Entry], needs: Needs | None) -> Iterator[Move]:
    """The logged moves that serve the needs (all, if None), last first.

    While a move is yielded, the state is as its rule saw it. The caller adds to the needs.
    """
    after = state.snapshot()
    for technique, deduction, seen, before in reversed(log):
        if needs is None or needs.served(before, after):
            state.rewind(seen)
            reason = deduction.explain(state)
            if reason.cases:
                reason = completed(state, reason)
            facts = deduction.facts
            yield Move(technique.id, state.news(facts) if len(facts) > 1 else facts, reason)
        after = before


def completed(state: State, reason: Reason) -> Reason:
    """A reason that cites everything that its cases take from outside themselves."""
    if not reason.cases:
        return reason
    constraints = {constraint.name: constraint for constraint in reason.constraints}
    premises = dict.fromkeys(reason.premises)
    for case in reason.cases:
        derived = {case.assume: None}
        for facts, inner in [
            *((move.facts, move.reason) for move in case.moves),
            ((), case.ending),
        ]:
            constraints.update((each.name, each) for each in inner.constraints)
            for fact in inner.premises:
                if state.holds(fact):
                    premises[fact] = None
                elif fact in derived:
                    continue
                elif not state.model.numbers >> var_of(fact) & 1:
                    # The last value of a variable that lost others before the assumption.
                    if is_positive(fact):
                        premises.update(dict.fromkeys(state.knowledge(var_of(fact))))
                elif house := _crossing_house(state.model, fact, derived):
                    constraints[house.name] = house
            derived.update(dict.fromkeys(facts))
    return reason._replace(constraints=list(constraints.values()), premises=list(premises))


def _crossing_house(model: Model, fact: Fact, derived: dict[Fact, None]) -> Constraint | None:
    """The house along which a placement in the same case crossed a candidate out."""
    var, value = var_of(fact), value_of(fact)
    for peer in bits(model.peers[var]) if value else ():
        if equals(peer, value) in derived:
            return shared_house(model, var, peer)
    return None


def tidied(state: State, reason: Reason) -> Reason:
    """The reason, citing a filled cell by its number and not by the numbers that it lacks."""
    filled, dom = state.placed & state.model.numbers, state.dom
    # An elimination is an odd number, and most steps cite none.
    if not filled or not (reason.cases or reduce(or_, reason.premises, 0) & 1):
        return reason
    premises = [
        equals(fact >> 6, dom[fact >> 6].bit_length() - 1)
        if fact & 1 and filled >> (fact >> 6) & 1 and dom[fact >> 6]
        else fact
        for fact in reason.premises
    ]
    cases = [
        Case(
            case.assume,
            [move._replace(reason=tidied(state, move.reason)) for move in case.moves],
            tidied(state, case.ending),
            case.refuted,
        )
        for case in reason.cases
    ]
    return reason._replace(premises=premises, cases=cases)
