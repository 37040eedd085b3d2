"""Progress on standard error, when that is a terminal; and Ctrl-C that keeps what was found."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import current_thread, main_thread
from time import monotonic
from typing import TYPE_CHECKING

from deduce.core.errors import OutOfTimeError
from deduce.core.progress import watched_by, watcher

if TYPE_CHECKING:
    from rich.status import Status

QUIET_SECONDS = 1.0


class Watch:
    """Says what one job is doing, once it has taken a while. With `salvage`, Ctrl-C ends the job
    as a time limit would, so that it can report what it has; a second Ctrl-C does not wait."""

    def __init__(self, salvage: bool = False) -> None:
        self.salvage, self.interrupted = salvage and current_thread() is main_thread(), False

    def __enter__(self) -> "Watch":
        self._stack, self._since = ExitStack(), monotonic()
        self._status: Status | None = None
        self._outer = watcher.get()
        self._stack.enter_context(watched_by(self._told))
        if self.salvage and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)
            self._stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _interrupt(self, *_: object) -> None:
        self.interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def _told(self, doing: str, solved: float) -> None:
        if self.interrupted:
            raise OutOfTimeError
        if self._outer:
            self._outer(doing, solved)
        elif monotonic() - self._since > QUIET_SECONDS and sys.stderr.isatty():
            if not self._status:
                from rich.console import Console

                self._status = self._stack.enter_context(Console(stderr=True).status(""))
            self._status.update(_sentence(doing, solved))


def _sentence(doing: str, solved: float) -> str:
    return f"{doing[:1].upper()}{doing[1:]}" + f", {solved:.0%} solved" * (solved > 0)


@contextmanager
def progress_bar(label: str, total: Callable[[], int | None]) -> Iterator[Callable[[], None]]:
    """Yields the function that counts one item done. `total` is called only if the bar shows."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    doing = progress.TextColumn("{task.fields[doing]}")
    # Results for a terminal go above the bar; results for a pipe must not be drawn into it.
    with progress.Progress(
        label,
        *columns,
        doing,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total(), doing="")
        with watched_by(lambda *news: bar.update(task, doing=_sentence(*news))):
            yield lambda: bar.update(task, advance=1, doing="")
