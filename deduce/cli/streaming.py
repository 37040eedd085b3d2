"""The loop of every command that takes a batch."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Protocol, TextIO, TypeVar

from deduce.batch import JobError, in_order
from deduce.cli.arguments import executor_of
from deduce.cli.output import BAD_INPUT, INTERRUPTED, OK, UNWELCOME, complain
from deduce.cli.progress import Watch
from deduce.core.errors import InputError


class HasPlace(Protocol):
    @property
    def place(self) -> str: ...


A = TypeVar("A", bound=HasPlace)
R = TypeVar("R")


class Batch(Generic[A, R]):
    """Runs a job over items. One that fails costs a line on standard error, and the exit status."""

    def __init__(
        self, job: Callable[[A], R], items: Iterable[A], options: Namespace, salvage: bool = False
    ) -> None:
        """With `salvage`, Ctrl-C gives the result so far, unless that would replace a file."""
        self._watch = Watch(salvage and options.output in (None, "-"))
        self._job, self._items, self._options = job, items, options
        self.status = OK

    def unwelcome(self) -> None:
        self.status = max(self.status, UNWELCOME)

    def __iter__(self) -> Iterator[tuple[A, R | Exception]]:
        with executor_of(self._options) as executor:
            job = self._job if executor else self._watched
            for item, result in in_order(job, self._items, executor):
                if isinstance(result, JobError):
                    self.unwelcome()
                    result = JobError(f"{item.place}: {result}")
                elif isinstance(result, InputError):
                    self.status = BAD_INPUT
                if isinstance(result, Exception):
                    complain(result)
                yield item, result
                if self._watch.interrupted:
                    self.status = INTERRUPTED
                    return

    def _watched(self, item: A) -> R:
        with self._watch:
            return self._job(item)

    def results(self, out: TextIO, as_json: bool) -> Iterator[R]:
        """The good results. In JSON, a failure keeps its line, so that output matches input."""
        held: list[str] = []
        # A file is not replaced by errors alone: they wait there for a first good result.
        holding = self._options.output not in (None, "-")
        for _, result in self:
            if not isinstance(result, Exception):
                out.writelines(held)
                held, holding = [], False
                yield result
            elif as_json:
                line = json.dumps({"status": "error", "error": str(result)}) + "\n"
                (held.append if holding else out.write)(line)
            out.flush()
