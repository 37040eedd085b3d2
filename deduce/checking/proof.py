"""A small search over constraints' definitions: the only reasoning that the checker does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Restriction, Sieved
from deduce.core.state import State


class TooHardError(Exception):
    """The search has used all the effort that it was allowed."""


class Prover:
    def __init__(
        self, constraints: Sequence[Constraint], effort: float, whole: bool = False
    ) -> None:
        """Effort counts cases tried and variables decided.

        Unless `whole`, a constraint that spans a grid is only ever tested, never searched.
        """
        self.constraints, self.effort, self.whole = constraints, effort, whole
        self._searched: list[int] | None = None
        # By variable, in a whole search: how often a rule of its has broken. It is tried sooner.
        self._blame = Counter[int]()
        # A whole search follows sums by their sieves, and branches in those that fail most.
        self._sums = {each: 1 for each in constraints if whole and isinstance(each, Sieved)}

    def refutes(self, state: State) -> bool:
        """Whether every way of going on breaks a constraint. Uses the state up."""
        return self.completion(state) is None

    def completion(self, state: State) -> State | None:
        """A way to decide the searched variables that breaks nothing, if there is one."""
        stack = [iter([(state, -1)])]
        while stack:
            if (case := next(stack[-1], None)) is None:
                stack.pop()
            elif self._settle(*case):
                if not (options := self._fewest_options(case[0])):
                    return case[0]
                stack.append(self._cases(case[0], options))
        return None

    def _spend(self) -> None:
        self.effort -= 1
        if self.effort < 0:
            raise TooHardError

    def _cases(self, state: State, options: Sequence[Restriction]) -> Iterator[tuple[State, int]]:
        changed = 0
        for var, values in options:
            self._spend()
            changed |= 1 << var
            case = state.copy()
            if case.restrict(var, values):
                yield case, changed
            if not state.restrict(var, ~values):
                return

    def _settle(self, state: State, changed: int) -> bool:
        """Narrow until nothing changes. False if a constraint breaks."""
        while changed:
            stirred = [each for each in self.constraints if changed < 0 or each.mask & changed]
            tested = (each for each in stirred if each not in self._sums)
            if culprit := next((each for each in tested if each.broken(state)), None):
                if self.whole and not culprit.wide:
                    self._blame.update(culprit.scope)
                return False
            changed = 0
            for constraint in stirred:
                # Paid for afterwards: a breach that one look shows is free, however long the line.
                decided = 0
                for var, values in self._narrowed(constraint, state):
                    if state.dom[var] & ~values:
                        if not state.restrict(var, values):
                            return False
                        changed |= 1 << var
                        decided += state.dom[var].bit_count() == 1
                for _ in range(decided):
                    self._spend()
        return True

    def _narrowed(self, constraint: Constraint, state: State) -> Iterable[Restriction]:
        if not (self._sums and isinstance(constraint, Sieved)):
            return constraint.narrow(state)
        left = constraint.sieve(tuple([state.dom[var] for var in constraint.scope]))
        self._sums[constraint] += not all(left)
        return zip(constraint.scope, left, strict=True)

    def _most_pressed(self, state: State) -> int | None:
        """The undecided cell of a sum that is likeliest to break it."""
        dom, shares = state.dom, defaultdict[int, float](float)
        floor = sum(self._sums.values()) / (3 * len(self._sums) or 1)
        for rule, failures in self._sums.items():
            cells = [var for var in rule.scope if dom[var] & (dom[var] - 1)]
            for var in cells:
                shares[var] += (floor + failures) / len(cells) / dom[var].bit_count()
        return max(shares, key=shares.__getitem__, default=None)

    def _fewest_options(self, state: State) -> Sequence[Restriction]:
        """The shortest list of restrictions of which one must hold; empty if all is decided."""
        for constraint in self.constraints:
            for demand in constraint.demands(state) if constraint.leads else ():
                return demand
        if self._sums and (var := self._most_pressed(state)) is not None:
            return [(var, 1 << value) for value in bits(state.dom[var])]
        if self._searched is None:
            local = [each for each in self.constraints if self.whole or not each.wide]
            uses = Counter(var for constraint in local for var in constraint.scope)
            self._searched = [var for var, _ in uses.most_common()]
        dom = state.dom
        undecided = [var for var in self._searched if dom[var] & (dom[var] - 1)]
        if not undecided:
            return ()
        var = min(undecided, key=lambda var: dom[var].bit_count() / (1 + self._blame.get(var, 0)))
        options: Sequence[Restriction] = [(var, 1 << v) for v in range(32) if dom[var] >> v & 1]
        for constraint in self.constraints if len(options) > 2 else ():
            options = min([options, *filter(None, constraint.demands(state))], key=len)
        return options
