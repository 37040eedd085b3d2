"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(label: str, total: Callable[[], int | None]) -> Iterator[Callable[[], None]]:
    """Yields the function that counts one item done. `total` is called only if the bar shows."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    # Results for a terminal go above the bar; results for a pipe must not be drawn into it.
    with progress.Progress(
        label,
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total())
        yield lambda: bar.advance(task)
