"""Variables, and the facts that can be known about them.

A fact says that a variable has, or cannot have, one of its values. Inside the package it is one
integer; only a trace spells it out.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from deduce.core.geometry import Square

Fact = int

# Values are indexes. Index 0 is "nothing here" in every role, and a Sudoku digit is its own index.
EMPTY = 0
BLACK, WHITE = 0, 1
OFF, ON = 0, 1
NO, YES = 0, 1
# A directed edge is off, or runs forwards (east or south) or backwards.
FORWARD, BACKWARD = 1, 2
UNUSED, TURN, STRAIGHT, BRANCH, JUNCTION, TIP = range(6)

# Every model's first variable: an edge that is always off, which stands for the border and for
# the sides of black cells. It is never cited.
WALL = 0

Role = Literal["number", "colour", "edge", "type", "start", "end", "wall"]


class Variable(NamedTuple):
    name: str
    role: Role
    labels: tuple[str, ...]  # by value, as a fact spells it; "" for an index that is not a value
    words: tuple[str, ...]  # by value, as a sentence says it
    sheet: int
    squares: tuple[Square, ...]  # those that a cell covers, or the two that an edge joins


def equals(var: int, value: int) -> Fact:
    return var << 6 | value << 1


def differs(var: int, value: int) -> Fact:
    return var << 6 | value << 1 | 1


def used(edge: int) -> Fact:
    """The line uses an edge, in either direction."""
    return differs(edge, OFF)


def unused(edge: int) -> Fact:
    return equals(edge, OFF)


def negation(fact: Fact) -> Fact:
    return fact ^ 1


def var_of(fact: Fact) -> int:
    return fact >> 6


def value_of(fact: Fact) -> int:
    return fact >> 1 & 31


def is_positive(fact: Fact) -> bool:
    return not fact & 1


def allowed_by(fact: Fact) -> int:
    """The values that a fact leaves to its variable, as a mask."""
    bit = 1 << (fact >> 1 & 31)
    return ~bit if fact & 1 else bit


def is_entry(variables: Sequence[Variable], fact: Fact) -> bool:
    """Whether a solver writes a fact in: a cell's value, a line or a path's end."""
    role, value = variables[var_of(fact)].role, value_of(fact)
    if role in ("number", "colour"):
        return role == "colour" or is_positive(fact)
    if role == "edge":
        return is_positive(fact) != (value == OFF)
    return role != "type" and is_positive(fact) == (value == YES)


def spell(variable: Variable, value: int, positive: bool) -> str:
    """A fact as traces write it. Of two values, the one that holds is named."""
    name, role, labels = variable.name, variable.role, variable.labels
    if role in ("start", "end"):
        side, colon, cell = name.rpartition(":")
        return f"{side}{colon}{role}(){'=' if positive == (value == YES) else '!='}{cell}"
    if role == "edge" and (value == OFF or len(labels) == 2):
        return f"{name}={'off' if positive == (value == OFF) else 'on'}"
    if role == "edge":
        side, colon, edge = name.rpartition(":")
        name = f"{side}{colon}dir({edge})"
    if role == "colour" and not positive:
        return f"{name}={labels[1 - value]}"
    return f"{name}{'=' if positive else '!='}{labels[value]}"
