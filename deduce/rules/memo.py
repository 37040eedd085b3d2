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
    """For a technique whose findings depend on nothing but the domains of its part's scope."""
    known: dict[object, Sequence[Deduction]] = {}

    @wraps(find)
    def recall(state: State, part: S) -> Sequence[Deduction]:
        key = part, part.read(state.dom)
        found = known.get(key)
        if found is None:
            if len(known) > MEMO_LIMIT:
                known.clear()
            found = known[key] = tuple(find(state, part))
        return found

    return recall


def remembered_reason(why: Callable[..., T]) -> Callable[..., T]:
    """Likewise for `why(state, part, ...)`, which may also look at the what-if's base."""
    known: dict[object, T] = {}

    @wraps(why)
    def recall(state: State, part: Readable, *args: Hashable) -> T:
        key = part, part.read(state.dom), part.read((state.base or state).dom), args
        if key not in known:
            if len(known) > MEMO_LIMIT // 4:
                known.clear()
            known[key] = why(state, part, *args)
        return known[key]

    return recall
