"""Say how hard puzzles are: a grade, a tier, a finer score, and the reasons for them."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, TextIO

import deduce
from deduce.cli import arguments, rate_picking
from deduce.cli.output import (
    BAD_INPUT,
    OK,
    UNWELCOME,
    complain,
    format_named_by,
    opened,
    target_of,
    writing_to,
)
from deduce.cli.progress import progress_bar
from deduce.cli.rate_picking import Picking, Rated, write_bank
from deduce.cli.rate_report import histogram, report
from deduce.cli.rate_resume import skip_finished
from deduce.cli.rate_rows import Item, Rows, rows_for
from deduce.cli.streaming import Batch
from deduce.core.errors import InputError
from deduce.core.results import Rating
from deduce.formats import read_puzzles

EXAMPLES = """
deduce rate --example kropki
deduce rate bank.sdm --format csv --jobs 2 -o ratings.csv
deduce rate bank.sdm --format csv --jobs 2 -o ratings.csv --resume
deduce rate bank.sdm --tier 2-3 --sort -o harder.sdm
"""
COUNTED_BYTES = 500_000  # larger inputs take too long to count just for the progress bar


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, "table", "json", "csv")
    parser.add_argument("--resume", action="store_true", help="go on with an interrupted -o FILE")
    rate_picking.add_arguments(parser)
    arguments.add_techniques(parser)
    arguments.add_timeout(parser)
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    job = partial(_rate, arguments.techniques_of(options) | {"timeout": options.timeout})
    path = target_of(options.output, options.inputs)
    if options.resume and not path:
        raise InputError("--resume needs the file to go on with: add -o FILE")
    picking = Picking(options)
    if not (options.to or options.is_format_given) and format_named_by(options.output) == "line":
        options.to = "line"
    if options.resume and (picking or options.to):
        raise InputError("--resume goes on with a whole file of ratings, so it cannot pick or sort")
    items: Iterator[Item] = map(Item, count(1), arguments.entries_of(options))
    # Only a table waits for a second puzzle: a program that feeds us may want each answer first.
    first = list(islice(items, 2 if options.format == "table" else 1))
    if len(first) == 1 and options.format == "table" and not (picking or options.to):
        return _rate_alone(job, first[0], options)
    items, rows, outcomes = chain(first, items), rows_for(options.format, first), Counter[str]()
    status = OK
    if path and options.resume and path.is_file():
        with writing_to(path):
            status = skip_finished(path, rows, items, outcomes)
    batch = Batch(job, items, options)
    is_resumed, total = bool(outcomes), partial(_remaining, options, outcomes.total())
    with writing_to(path or "standard output"), progress_bar("Rating", total) as advance:
        results = picking.of(_counted(batch, outcomes, advance))
        if not options.to:
            _write_rows(results, rows, path, is_resumed)
        elif not write_bank(results, options):
            status = BAD_INPUT
    if outcomes.total() > 1:
        out = sys.stdout if options.format == "table" and not (path or options.to) else sys.stderr
        print(f"\n{histogram(outcomes, _shows_unicode(out))}", file=out)
    if picking.filters:
        unwritten = f", so {path} was not written" if path and not picking.count else ""
        complain(f"picked {picking.count:,} of {outcomes.total():,}{unwritten}")
    unsolved = any(not outcome.isdigit() for outcome in outcomes)
    return max(
        status, batch.status, UNWELCOME if unsolved or not (picking.count or is_resumed) else OK
    )


def _rate(settings: dict[str, Any], item: Item) -> Rating:
    rating = deduce.rate(arguments.puzzle_in(item.entry), **settings)
    for warning in rating.warnings[len(item.entry.warnings) :]:
        complain(f"warning: {item.place}: {warning}")
    return rating


def _shows_unicode(out: TextIO) -> bool:
    return (out.encoding or "").lower().startswith("utf")


def _rate_alone(job: Callable[[Item], Rating], item: Item, options: Namespace) -> int:
    batch = Batch(job, [item], options)
    with opened(options.output) as out:
        for rating in batch.results(out, as_json=False):
            print(report(arguments.puzzle_in(item.entry), rating, _shows_unicode(out)), file=out)
            if rating.tier is None:
                batch.unwelcome()
    return batch.status


def _counted(
    results: Iterable[Rated], outcomes: Counter[str], advance: Callable[[], None]
) -> Iterator[Rated]:
    for item, result in results:
        outcomes["error" if isinstance(result, Exception) else _outcome(result)] += 1
        yield item, result
        advance()


def _write_rows(results: Iterable[Rated], rows: Rows, path: Path | None, resumed: bool) -> None:
    """Each line is flushed as it is finished, so that an interrupted run keeps it."""
    lines = [rows.header] if rows.header and not resumed else []
    with ExitStack() as stack:
        out = None if path else sys.stdout
        for item, result in results:
            lines.append(rows.line(item, result))
            # An earlier file is not replaced until there is a rating to put in it.
            if path and not out and (resumed or not isinstance(result, Exception)):
                out = stack.enter_context(path.open("a" if resumed else "w", encoding="utf-8"))
            if out:
                out.write("".join(f"{line}\n" for line in lines))
                out.flush()
                lines = []


def _outcome(rating: Rating) -> str:
    return str(rating.tier or rating.status)


def _remaining(options: Namespace, done: int) -> int | None:
    paths = [Path(name) for name in options.inputs if len(name) < 250]
    if len(paths) < len(options.inputs) or not all(path.is_file() for path in paths):
        return None
    if sum(path.stat().st_size for path in paths) > COUNTED_BYTES:
        return None
    entries = (entry for path in paths for entry in read_puzzles(path, options.genre))
    return sum(1 for _ in entries) + bool(options.example) - done
