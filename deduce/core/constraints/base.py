"""What every constraint offers, and constraints that are a short list of cases."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter

from deduce.core.bits import bits, mask_of
from deduce.core.cache import keep
from deduce.core.facts import WALL, Variable
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State

Restriction = tuple[int, int]  # a variable, and a mask of the values that it may take
Domains = tuple[int, ...]
Precondition = tuple[str, object]  # what is needed, in words, and whether the model has it
ANY = (1 << 32) - 1


class Part:
    """Something that techniques look at, and look at again when a variable in its scope changes."""

    def __init__(self, sheet: Sheet, scope: Iterable[int]) -> None:
        self.sheet = sheet
        self.scope = tuple(scope)

    @cached_property
    def mask(self) -> int:
        """The scope, as a set."""
        return mask_of(self.scope) & ~(1 << WALL)

    def join(self, model: Model) -> None:
        """Called when the part is added to a model."""

    def at_a_glance(self, state: State) -> Iterable[Restriction]:
        """What a solver knows of the scope without writing it down. It follows from the rules."""
        return ()


class Constraint(Part):
    wide = False  # it spans a whole grid, so the checker does not search its scope
    slow = False  # `broken` is costly, so what-ifs ask only when the quick rules have run dry
    leads = False  # the checker's search meets its `demands` before it tries anything else
    implied = False  # it follows from what it `requires`, by the proof in its docstring
    apart_because = ""  # a clause that a step gives once, after however many uses of `apart`
    apart_through = 0  # the cells of which that clause speaks
    assumed = False  # it holds only if the puzzle has exactly one solution

    def __init__(self, name: str, sheet: Sheet, scope: Iterable[int]) -> None:
        self.name = name
        self.sheet = sheet
        self.scope = tuple(scope)

    def join(self, model: Model) -> None:
        model.constraints[self.name] = self
        if self.implied:
            model.unverified.append(self)

    @property
    def apart(self) -> str:
        """If it keeps two cells from being equal: what the one does to the other, which is {}.

        An implied constraint is not seen through unless it says so here.
        """
        return "" if self.implied else f"differs from {{}} (by {self.name})"

    def requires(self) -> Iterable[Precondition]:
        """For an implied constraint: what its proof takes from the rest of the model."""
        yield "a statement of its preconditions", False

    def broken(self, state: State) -> bool:
        """Whether the candidates left rule this constraint out.

        It is exact once the scope is decided. Before that it may miss a breach but never invents
        one, and it stays true as candidates go. It reads `dom` and `can`, never `placed`.
        """
        raise NotImplementedError

    def narrow(self, state: State) -> Iterable[Restriction]:
        """Restrictions that follow at once. Optional: it only saves the checker some search."""
        return ()

    def demands(self, state: State) -> Iterable[Sequence[Restriction]]:
        """Lists of restrictions, one of each having to hold. Optional, like `narrow`."""
        return ()


def places_for(state: State, cells: int, digits: Iterable[int]) -> Iterator[list[Restriction]]:
    """The `demands` of cells that must hold some digits: the places of each missing one."""
    for digit in digits:
        places = bits(state.can[digit] & cells)
        if all(state.dom[cell] != 1 << digit for cell in places):
            yield [(cell, 1 << digit) for cell in places]


class Wide(Constraint):
    """A constraint on a whole grid."""

    wide = slow = True


class Sieved(Constraint):
    """A rule about digits from 1 up, which a quick and silent search can follow."""

    def sieve(self, domains: Domains) -> Sequence[int]:
        """What it leaves to each cell: once all are settled, nothing unless it is met."""
        raise NotImplementedError


class Table:
    """Cases, each of which gives a mask of values for every variable of a scope."""

    def __init__(self, cases: Iterable[Sequence[int]]) -> None:
        self.cases = [tuple(case) for case in cases]
        self._narrowed: dict[Domains, Domains] = {}

    def live(self, domains: Domains) -> list[Domains]:
        return [case for case in self.cases if all(map(int.__and__, case, domains))]

    def narrowed(self, domains: Domains) -> Domains:
        """The values that some live case allows to each variable; `()` if no case is live."""
        result = self._narrowed.get(domains)
        if result is None:
            allowed = [0] * len(domains)
            live = self.live(domains)
            for case in live:
                allowed = list(map(int.__or__, allowed, case))
            result = tuple(map(int.__and__, allowed, domains)) if live else ()
            keep(self._narrowed, domains, result)
        return result


class Local(Constraint):
    """One of a table's cases holds. The scope has two or more variables, and may include WALL."""

    def __init__(self, name: str, sheet: Sheet, scope: Iterable[int], table: Table) -> None:
        super().__init__(name, sheet, scope)
        self.table = table
        self.read = itemgetter(*self.scope)  # from `state.dom` to the scope's domains

    def broken(self, state: State) -> bool:
        return not self.table.narrowed(self.read(state.dom))

    def narrow(self, state: State) -> Iterable[Restriction]:
        return zip(self.scope, self.table.narrowed(self.read(state.dom)), strict=False)


class Tested(Constraint):
    """A rule about two or more variables that is too large to list, and `fails` or not instead."""

    objection: str  # a clause to follow "but" when it is broken

    def __init__(self, name: str, sheet: Sheet, scope: Iterable[int]) -> None:
        super().__init__(name, sheet, scope)
        self.read = itemgetter(*self.scope)

    def fails(self, domains: Domains) -> bool:
        raise NotImplementedError

    def broken(self, state: State) -> bool:
        return self.fails(self.read(state.dom))


def _noun_for(variable: Variable, value: int) -> str:
    """What one of the things is called that have a value."""
    if variable.role in ("start", "end"):
        return variable.role if value else f"non-{variable.role}"
    if variable.role in ("number", "colour", "type"):
        word = variable.words[value]
        article, _, noun = word.partition(" ")
        return noun if article in ("a", "an") and noun else word + " cell" * (not word.isdigit())
    return "line" if value else "gap"


class Count(Constraint):
    """Exactly `count` of the variables have one value.

    Steps say that the `holder` needs so many of the `noun`: "row 3 needs two stars", "the 2 in
    r3c4 needs two lines". Either may be left to a default that is plain and true.
    """

    places_plainly = (
        True  # if not, what it places rules out more, and a technique of its own says so
    )

    def __init__(
        self,
        name: str,
        sheet: Sheet,
        scope: Iterable[int],
        value: int,
        count: int,
        holder: str = "",
        noun: str = "",
    ) -> None:
        super().__init__(name, sheet, scope)
        self.value, self.count = value, count
        variable = sheet.model.variables[max(self.scope, default=WALL)]
        is_tip = variable.role in ("start", "end")
        self.holder = holder or ("the path" if is_tip and value else f'the rule "{name}"')
        self.noun = noun or _noun_for(variable, value)

    def tally(self, state: State) -> tuple[int, int]:
        """The variables that surely have the value, and those that may have it."""
        possible = sure = state.can[self.value] & self.mask
        for value, plane in enumerate(state.can):
            if value != self.value:
                sure &= ~plane
        return sure, possible

    def broken(self, state: State) -> bool:
        places = (state.can[self.value] & self.mask).bit_count()
        if places <= self.count:
            return places < self.count
        return self.tally(state)[0].bit_count() > self.count

    def narrow(self, state: State) -> Iterable[Restriction]:
        sure, possible = self.tally(state)
        bit = 1 << self.value
        if self.count not in (sure.bit_count(), possible.bit_count()):
            return ()
        keep = ~bit if sure.bit_count() == self.count else bit
        return [(var, keep) for var in self.scope if (possible & ~sure) >> var & 1]

    def demands(self, state: State) -> Iterable[Sequence[Restriction]]:
        sure, possible = self.tally(state)
        bit = 1 << self.value
        if sure.bit_count() < self.count:
            yield [(var, bit) for var in self.scope if (possible & ~sure) >> var & 1]
