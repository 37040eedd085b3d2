"""Remembering what a rule found, since what-ifs meet the same local position again and again.

These are `core.cache` with a state in the key: by a part's candidates, or by the whole position.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from typing import Any, Protocol, TypeVar

from deduce.core.cache import MEMO_LIMIT, keep
from deduce.core.state import State
from deduce.rules.deduction import Deduction


class Readable(Protocol):
    @property
    def read(self) -> Callable[[list[int]], Any]: ...


S = TypeVar("S", bound=Readable)
T = TypeVar("T")


def by_candidates(
    find: Callable[[State, S], Iterable[Deduction]],
) -> Callable[[State, S], Sequence[Deduction]]:
    """For a technique whose findings depend on nothing but the candidates in its part's scope."""
    known: dict[object, Sequence[Deduction]] = {}

    @wraps(find)
    def recall(state: State, part: S) -> Sequence[Deduction]:
        key = part, part.read(state.dom)
        found = known.get(key)
        return keep(known, key, tuple(find(state, part))) if found is None else found

    return recall


def reason_by_candidates(why: Callable[..., T]) -> Callable[..., T]:
    """Likewise for `why(state, part, ...)`, which may also look at the what-if's base."""
    known: dict[object, T] = {}

    @wraps(why)
    def recall(state: State, part: Readable, *args: Hashable) -> T:
        key = part, part.read(state.dom), part.read((state.base or state).dom), args
        if key in known:
            return known[key]
        return keep(known, key, why(state, part, *args), MEMO_LIMIT // 4)

    return recall


def by_position(make: Callable[[State, Any], T]) -> Callable[[State, Any], T]:
    """For a survey of the whole board, which several techniques use one after another."""
    known: dict[object, T] = {}

    @wraps(make)
    def recall(state: State, part: Hashable) -> T:
        key = part, state.placed, state.given, *state.can
        return known[key] if key in known else keep(known, key, make(state, part), most=2)

    return recall
