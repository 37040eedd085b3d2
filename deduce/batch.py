"""Running one job over a stream of items, in order and in flat memory, on any executor."""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from time import perf_counter
from typing import TYPE_CHECKING, Generic, TypeVar

from deduce.core.errors import InputError
from deduce.plugins import Luggage, fault_in

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

A = TypeVar("A")
R = TypeVar("R")

CHUNK_SECONDS = 0.1  # quick items travel together, so that sending them costs little
LARGEST_CHUNK = 64
CHUNKS_AHEAD = 32


class JobError(Exception):
    """One item of a batch failed, or killed its worker. The rest of the batch is unharmed."""


Timed = tuple[list[R | InputError | JobError], float]  # a chunk's results, and their seconds


def collect_seldom() -> None:
    """By default, looking for cycles takes up to a third of a hard solve, which makes few."""
    gc.set_threshold(50_000, 20, 100)


def in_order(
    job: Callable[[A], R], items: Iterable[A], executor: Executor | None = None
) -> Iterator[tuple[A, R | InputError | JobError]]:
    """Each item with its result, or with the error that it ended in."""
    if executor is None:
        return ((item, _attempt(job, item)) for item in items)
    return iter(_Pipeline(job, iter(items), executor))


def _attempt(job: Callable[[A], R], item: A) -> R | InputError | JobError:
    try:
        return job(item)
    except InputError as error:
        return error
    except Exception as error:
        return JobError(fault_in(error) or f"deduce failed on this one ({error!r:.200})")


def _run_chunk(plugins: Luggage, job: Callable[[A], R], chunk: Sequence[A]) -> Timed[R]:
    if plugins.fault:
        return [plugins.fault] * len(chunk), 0
    start = perf_counter()
    return [_attempt(job, item) for item in chunk], perf_counter() - start


class _Pipeline(Generic[A, R]):
    def __init__(self, job: Callable[[A], R], items: Iterator[A], executor: Executor) -> None:
        self._job, self._items, self._executor = job, items, executor
        self._sent: deque[tuple[list[A], Future[Timed[R]]]] = deque()
        self._size = 1

    def __iter__(self) -> Iterator[tuple[A, R | InputError | JobError]]:
        try:
            while self._fill():
                chunk, future = self._sent.popleft()
                try:
                    results, seconds = future.result()
                except Exception:
                    yield from self._one_by_one(chunk)
                    continue
                fitting = int(CHUNK_SECONDS * len(chunk) / max(seconds, 1e-6))
                self._size = max(1, min(fitting, 2 * self._size, LARGEST_CHUNK))
                yield from zip(chunk, results, strict=True)
        finally:
            for _, future in self._sent:
                future.cancel()

    def _fill(self) -> bool:
        """Send chunks until a result is ready or enough are on their way. False at the end."""
        while len(self._sent) < CHUNKS_AHEAD and (chunk := list(islice(self._items, self._size))):
            self._sent.append((chunk, self._submit(chunk)))
            if len(self._sent) > CHUNKS_AHEAD // 2 and self._sent[0][1].done():
                break
        return bool(self._sent)

    def _submit(self, chunk: list[A]) -> Future[Timed[R]]:
        from concurrent.futures import BrokenExecutor, Future

        try:
            return self._executor.submit(_run_chunk, Luggage(), self._job, chunk)
        except BrokenExecutor as error:
            failed: Future[Timed[R]] = Future()
            failed.set_exception(error)
            return failed

    def _one_by_one(self, chunk: list[A]) -> Iterator[tuple[A, R | InputError | JobError]]:
        """A dead worker fails everything near it, so find out alone which item is to blame."""
        for _, future in self._sent:
            if not future.cancelled():
                future.exception()  # waits for it
        for item in chunk:
            try:
                result = self._submit([item]).result()[0][0]
            except Exception as error:
                result = JobError(f"its worker died ({type(error).__name__})")
            yield item, result
