"""The executors behind `--jobs` and `--scheduler`."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from deduce.batch import collect_seldom
from deduce.core.errors import InputError, quoted

P = ParamSpec("P")
T = TypeVar("T")
CONNECT_SECONDS = 10


class LocalPool(Executor):
    """Worker processes that are replaced when one dies, and that never outlive this process."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool = self._start()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, initializer=_serve_parent)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        try:
            future = self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = self._start()
            future = self._pool.submit(fn, *args, **kwargs)
        # Python 3.11's pool prints a traceback if a worker dies while it holds a cancelled call.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        # Whatever is still running is no longer wanted, and may have minutes to go.
        for worker in multiprocessing.active_children():
            worker.kill()
        self._pool.shutdown(wait)


def _serve_parent() -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: install deduce with its 'cluster' extra"
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"--scheduler: cannot reach {quoted(address, 80)}: {cause}") from None
    with client:
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
