"""A puzzle as variables and constraints."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Protocol, TypeAlias, TypeVar

from deduce.core.bits import bits, is_single, mask_of
from deduce.core.errors import InputError
from deduce.core.facts import (
    WALL,
    Fact,
    Variable,
    differs,
    equals,
    is_positive,
    spell,
    value_of,
    var_of,
)

# A model holds the sheets and parts that are built on it. Naming their classes here would close a
# circle of imports, so `all` and `on` are the typed ways to them.
Sheet: TypeAlias = Any
Constraint: TypeAlias = Any


class _Part(Protocol):
    sheet: Sheet
    scope: tuple[int, ...]

    def join(self, model: Model) -> None: ...


T = TypeVar("T")
S = TypeVar("S", bound=_Part)
# Makes an implied constraint from the name that cites it and the parameters in that name.
# It raises ValueError for parameters with which the rules do not imply the constraint.
Family = Callable[[str, Sequence[str]], Constraint]


class Model:
    """Genres fill a model in. It does not hold the givens, so like puzzles can share one."""

    def __init__(self) -> None:
        self.variables: list[Variable] = []
        self.domains: list[int] = []  # each variable's values, before anything is known
        self.sheets: list[Sheet] = []
        self.parts: list[Any] = []
        self.constraints: dict[str, Constraint] = {}
        self.families: dict[str, Family] = {}
        self.unverified: list[Constraint] = []  # implied constraints, until `verify`
        self.watchers: list[int] = []  # by variable: the parts that read it
        self.peers: list[int] = []  # by variable: the cells that share a house with it
        self.numbers = 0  # the variables whose last candidate still takes a step to place
        self._derived: dict[object, Any] = {}
        # A fact as traces write it. Every premise of every step passes through here.
        self.spell: Callable[[Fact], str] = cache(self._spell)
        self.add_variable(Variable("wall", "wall", ("off",), ("a wall",), 0, ()))

    def add_variable(self, variable: Variable) -> int:
        var = len(self.variables)
        self.variables.append(variable)
        self.domains.append(_domain(variable.labels))
        self.watchers.append(0)
        self.peers.append(0)
        if variable.role == "number":
            self.numbers |= 1 << var
        return var

    def add(self, part: S) -> S:
        """Add a constraint, or another part for rules to look at."""
        bit = 1 << len(self.parts)
        self.parts.append(part)
        watchers = self.watchers
        for var in part.scope:
            watchers[var] |= bit
        watchers[WALL] = 0
        part.join(self)
        return part

    def all(self, kind: type[S]) -> list[S]:
        return [part for part in self.parts if isinstance(part, kind)]

    def constraint(self, name: str) -> Constraint:
        """The constraint that a step cites, such as `row 3` or `cut(r1c1 r1c2)`.

        Raises KeyError or ValueError if this puzzle has none of that name.
        """
        if name in self.constraints:
            return self.constraints[name]
        family, _, parameters = name.partition("(")
        if not parameters.endswith(")"):
            raise KeyError(name)
        return _verified(self.families[family](name, parameters[:-1].split()))

    def verify(self) -> None:
        """Once all is declared: raise InputError if an implied constraint lacks a precondition."""
        while self.unverified:
            _verified(self.unverified[-1])
            self.unverified.pop()

    def on(self, sheet: Sheet, kind: type[S]) -> list[S]:
        """The parts of one kind on one sheet. Only for a model that is complete."""
        index = self.derived(_index)
        if (sheet, kind) not in index:
            index[sheet, kind] = [part for part in self.all(kind) if part.sheet is sheet]
        return index[sheet, kind]

    def derived(self, make: Callable[[Model], T]) -> T:
        """`make(model)`, worked out once: the place for a rule family's precomputed geometry."""
        if make not in self._derived:
            self._derived[make] = make(self)
        value: T = self._derived[make]
        return value

    def name(self, var: int) -> str:
        return self.variables[var].name

    def noun(self, var: int) -> str:
        """What a sentence calls a variable: its name, unless it is the side of a cell."""
        variable = self.variables[var]
        if variable.role == "edge" and (sheet := self.sheets[variable.sheet]).on_vertices:
            return str(sheet.side_called(var))
        return variable.name

    def _spell(self, fact: Fact) -> str:
        return spell(self.variables[var_of(fact)], value_of(fact), is_positive(fact))

    @cached_property
    def facts(self) -> dict[str, Fact]:
        """Every fact of this model, by its spelling."""
        return {
            self.spell(make(var, value)): make(var, value)
            for make in (differs, equals)
            for var, variable in enumerate(self.variables)
            if variable.role != "wall"
            for value in bits(self.domains[var])
        }

    @cached_property
    def planes(self) -> list[int]:
        """By value: the variables that can take it, before anything is known."""
        # Written as binary numerals, since setting a long integer's bits one by one is quadratic.
        return [
            int("".join("01"[domain >> value & 1] for domain in reversed(self.domains)), 2)
            for value in range(max(3, max(self.domains).bit_length()))
        ]

    @cached_property
    def fixed(self) -> int:
        """The variables that are decided before anything is known."""
        singles = mask_of(var for var, domain in enumerate(self.domains) if is_single(domain))
        return singles & ~self.numbers

    @cached_property
    def everything(self) -> int:
        return (1 << len(self.variables)) - 1


@lru_cache(maxsize=64)
def _domain(labels: tuple[str, ...]) -> int:
    return mask_of(value for value, label in enumerate(labels) if label)


def _index(_: Model) -> dict[tuple[Sheet, type], list[Any]]:
    return {}


def _verified(constraint: Constraint) -> Constraint:
    for need, met in constraint.requires() if constraint.implied else ():
        if not met:
            raise InputError(f"the implied constraint {constraint.name!r} needs {need}")
    return constraint
