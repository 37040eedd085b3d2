"""What a rule yields, and how it explains itself when asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Concatenate, NamedTuple, ParamSpec

from deduce.core.constraints.base import Constraint
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.rules.kit.figures import Figure

P = ParamSpec("P")


class Reason(NamedTuple):
    """Why some facts hold. They must follow from `constraints` and `premises` alone.

    With `cases`, the engine adds what those cite, so only what shows that they cover every
    possibility is listed here.
    """

    text: str
    constraints: Sequence[Constraint]
    premises: Sequence[Fact]
    focus: Sequence[Fact] = ()  # the candidates that make up the pattern
    cases: Sequence[Case] = ()
    figure: Figure = ()  # what to draw, from `kit.figures`
    gist: str = ""  # of a breach: a few words for it, when only its figure has room to say where
    is_plain: bool = True  # of a breach: it shows on sight, so a case of tier 3 may fail by it
    brief: str = ""  # of a breach: a shorter text, for a step that has many cases

    @property
    def size(self) -> int:
        return sum(1 + move.reason.size for case in self.cases for move in case.moves)


class Move(NamedTuple):
    """A deduction that has been explained."""

    technique: str
    facts: Sequence[Fact]
    reason: Reason


class Case(NamedTuple):
    """An assumption and the moves that follow from it.

    `ending` is the last inference: a contradiction if `refuted`, else the step's own conclusions.
    """

    assume: Fact
    moves: Sequence[Move]
    ending: Reason
    refuted: bool


class Deduction:
    """Facts that a rule has found, with the function that will explain them if they are kept.

    The engine calls `why(state, *args)` with the state put back to what the rule saw. Most
    deductions are thrown away with the what-if that made them, so they are never worded.
    """

    __slots__ = ("args", "facts", "size", "why")

    def __init__(
        self,
        facts: Sequence[Fact],
        why: Callable[Concatenate[State, P], Reason],
        *args: P.args,
        **_: P.kwargs,
    ) -> None:
        self.facts = facts
        self.why: Callable[..., Reason] = why
        self.args = args
        self.size = 0

    def sized(self, size: int) -> Deduction:
        """Tell the engine how long the explanation is, so that it can prefer a shorter one."""
        self.size = size
        return self

    def explain(self, state: State) -> Reason:
        return self.why(state, *self.args)


def explained(facts: Sequence[Fact], reason: Reason) -> Deduction:
    """A deduction whose reason is at hand already."""
    return Deduction(facts, lambda _: reason).sized(reason.size)
