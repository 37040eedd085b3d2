"""Limits on work and time. Only work steers the engine, so that a trace is repeatable."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import ParamSpec, TypeVar

from deduce.core.errors import OutOfTimeError
from deduce.core.progress import watcher

P = ParamSpec("P")
T = TypeVar("T")
WORK_PER_REPORT = 2_000


class OutOfWorkError(Exception):
    pass


class Budget:
    """A unit of work is one look by one technique at one part."""

    def __init__(self, seconds: float | None = None) -> None:
        self.deadline = inf if seconds is None else monotonic() + seconds
        self.spent = 0
        self.ceiling = inf
        self.doing, self.solved = "solving", 0.0  # for whoever is watching
        self._watcher = watcher.get()
        self._next_report = WORK_PER_REPORT if self._watcher else inf

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.ceiling:
            raise OutOfWorkError
        if self.spent > self._next_report and self._watcher:
            self._watcher(self.doing, self.solved)
            self._next_report = self.spent + WORK_PER_REPORT
        if self.deadline < inf and monotonic() > self.deadline:
            raise OutOfTimeError


class Allowance:
    """The part of a budget that one purpose may use, over any number of calls."""

    def __init__(self, budget: Budget, work: int) -> None:
        self._budget, self.left = budget, work

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """The job's result, or None if the allowance ran out first."""
        budget = self._budget
        outer, start = budget.ceiling, budget.spent
        if self.left <= 0:
            return None
        budget.ceiling = min(outer, start + self.left)
        try:
            return job(*args, **kwargs)
        except OutOfWorkError:
            if budget.spent > outer:
                raise
            return None
        finally:
            budget.ceiling = outer
            self.left -= budget.spent - start
