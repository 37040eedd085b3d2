"""Letting whoever waits for long work see how it is going, and stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Told what is being done and the share of the puzzle that is solved, many times a second.
# It may raise OutOfTimeError, which ends the work as a time limit would, with what it has so far.
Watcher = Callable[[str, float], None]
watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(one: Watcher) -> Iterator[None]:
    token = watcher.set(one)
    try:
        yield
    finally:
        watcher.reset(token)
