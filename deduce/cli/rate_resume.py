"""Going on with a file of ratings that was cut short."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from deduce.cli.output import BAD_INPUT, OK
from deduce.cli.rate_rows import Item, Rows
from deduce.core.errors import InputError


def skip_finished(path: Path, rows: Rows, items: Iterator[Item], outcomes: Counter[str]) -> int:
    """Pass over the items that the file has lines for, and cut off a half-written last line.

    Returns the exit status that their input earned.
    """
    status, kept = OK, 0
    with path.open("r+b") as file:
        for number, raw in enumerate(file, 1):
            line = raw.decode(errors="replace").rstrip("\r\n")
            if not raw.endswith(b"\n") and (number > 1 or rows.may_open_with(line)):
                break
            try:
                if number == 1 and rows.header:
                    matches = line == rows.header
                elif matches := line.startswith(rows.start(item := next(items))):
                    outcomes[rows.outcome(item, line)] += 1
                    status = BAD_INPUT if item.entry.error else status
            except (LookupError, StopIteration, ValueError):
                matches = False
            if not matches:
                cause = "it was not written for this input in this format, so --resume cannot go on"
                raise InputError(f"{path}, line {number}: {cause}")
            kept += len(raw)
        file.truncate(kept)
    return status
