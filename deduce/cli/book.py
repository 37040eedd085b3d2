"""Set puzzles of any genres as a graded booklet, with their rules and solutions."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from itertools import islice

from deduce.cli import arguments
from deduce.cli.output import UNWELCOME, check_writable, complain, write_bytes
from deduce.cli.progress import progress_bar
from deduce.cli.streaming import Batch
from deduce.core.errors import InputError
from deduce.formats import Entry
from deduce.printing.binding import bound
from deduce.printing.book import FORMATS, MOST_PUZZLES, MOST_TO_A_PAGE, ORDERS, Design, Label
from deduce.printing.entries import Solved, solved
from deduce.printing.pages import PAPERS

EXAMPLES = """
deduce book --example masyu -o one.pdf
deduce book bank.sdm mine.txt --title "Winter puzzles" --order difficulty --nudges -o winter.pdf
deduce book bank.sdm --per-page 6 --paper letter -o bank.html
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, *FORMATS)
    add = parser.add_argument
    add("--order", choices=ORDERS, default="given", help="by genre, each genre grows harder")
    add_design(parser)
    arguments.add_timeout(parser)
    arguments.add_workers(parser)


def add_design(parser: ArgumentParser) -> None:
    add, usual = parser.add_argument_group("on paper").add_argument, Design()
    add("--title", default=usual.title, help="printed on the first page")
    add("--paper", choices=PAPERS, default=usual.paper, type=str.lower, help="default: a4")
    most = f"at most so many puzzles to a page (default: {usual.per_page})"
    number = arguments.whole_number(1, MOST_TO_A_PAGE)
    add("--per-page", type=number, default=usual.per_page, metavar="N", help=most)
    add("--nudges", action="store_true", help="at the back, where to look when stuck")
    add("--outlines", action="store_true", help="at the back, the key ideas of each solve")
    add("--mono", action="store_true", help="in black and white")


def write_book(entries: Sequence[Solved], options: Namespace, labels: Sequence[Label] = ()) -> None:
    design = Design(**{name: it for name, it in vars(options).items() if name in Design._fields})
    write_bytes(bound(entries, design.checked(), options.format, labels), options)


def run(options: Namespace) -> int:
    check_writable(options)
    entries = list(islice(arguments.entries_of(options), MOST_PUZZLES + 1))
    if len(entries) > MOST_PUZZLES:
        raise InputError(f"{entries[-1].place}: a book holds at most {MOST_PUZZLES:,} puzzles")
    batch, kept = Batch(partial(_solved, options.timeout), entries, options), []
    with progress_bar("Solving", lambda: len(entries)) as advance:
        for _, result in batch:
            if isinstance(result, Solved):
                kept.append(result)
            elif isinstance(result, str):
                complain(result)
                batch.unwelcome()
            advance()
    if kept:
        write_book(kept, options)
    if kept and len(kept) < len(entries):
        complain(f"the book has {len(kept):,} of the {len(entries):,} puzzles")
    return batch.status or UNWELCOME * (not kept)


def _solved(timeout: float | None, entry: Entry) -> Solved | str:
    """A sound input with no one solution is unwelcome, but it is no error."""
    puzzle = arguments.puzzle_in(entry)
    try:
        return solved(puzzle, timeout)
    except InputError as error:
        return f"{entry.place}: {error}"
