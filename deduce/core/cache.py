"""Remembering results, in memory that stays flat over a whole bank."""

from functools import lru_cache
from typing import Any, TypeVar

MEMO_LIMIT = 20_000  # entries in any one cache

K = TypeVar("K")
V = TypeVar("V")
C = TypeVar("C")

_DEPENDENTS: list[Any] = []

# For a function of its arguments alone. What belongs to one puzzle is kept by `Model.derived`.
remembered = lru_cache(maxsize=MEMO_LIMIT)
# The same, for results that are bulky, and wanted again either soon or never.
recent = lru_cache(maxsize=256)


def keep(memo: dict[K, V], key: K, value: V, most: int = MEMO_LIMIT) -> V:
    """Store a value, for a caller whose key is not simply its arguments."""
    if len(memo) >= most:
        memo.clear()
    memo[key] = value
    return value


def until_extended(cached: C) -> C:
    """Marks a cached function that depends on which genres and techniques there are."""
    _DEPENDENTS.append(cached)
    return cached


def forget_catalogue() -> None:
    for cached in _DEPENDENTS:
        cached.cache_clear()
