"""Remembering what a rule found, since what-ifs meet the same local position again and again."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from typing import Any, Protocol, TypeVar

from deduce.core.constraints.base import MEMO_LIMIT
from deduce.core.state import State
from deduce.rules.deduction import Deduction


class Readable(Protocol):
    @property
    def read(self) -> Callable[[list[int]], Any]: ...


S = TypeVar("S", bound=Readable)
T = TypeVar("T")


def remembered(
    find: Callable[[State, S], Iterable[Deduction]],
) -> Callable[[State, S], Sequence[Deduction]]:
    """For a technique whose findings depend on nothing but the domains of its subject's scope."""
    known: dict[object, Sequence[Deduction]] = {}

    @wraps(find)
    def recall(state: State, subject: S) -> Sequence[Deduction]:
        key = subject, subject.read(state.dom)
        found = known.get(key)
        if found is None:
            if len(known) > MEMO_LIMIT:
                known.clear()
            found = known[key] = tuple(find(state, subject))
        return found

    return recall


def remembered_reason(why: Callable[..., T]) -> Callable[..., T]:
    """Likewise for `why(state, subject, ...)`, which may also look at the what-if's base."""
    known: dict[object, T] = {}

    @wraps(why)
    def recall(state: State, subject: Readable, *args: Hashable) -> T:
        key = subject, subject.read(state.dom), subject.read((state.base or state).dom), args
        if key not in known:
            if len(known) > MEMO_LIMIT // 4:
                known.clear()
            known[key] = why(state, subject, *args)
        return known[key]

    return recall
