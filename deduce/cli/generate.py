"""Make puzzles with one solution, at a chosen tier or needing a chosen technique."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import deduce
from deduce.batch import JobError
from deduce.cli import arguments
from deduce.cli.book import add_design, write_book
from deduce.cli.output import OK, UNWELCOME, check_writable, complain, opened
from deduce.cli.progress import progress_bar
from deduce.clues.reading import field
from deduce.core.errors import InputError
from deduce.formats import read_text
from deduce.formats.writing import write_puzzle
from deduce.generating import USUAL_SECONDS, Order, fill, order_for, read_pattern
from deduce.making.symmetry import SYMMETRIES
from deduce.printing.book import FORMATS
from deduce.printing.book import MOST_PUZZLES as MOST_IN_A_BOOK
from deduce.printing.entries import solved
from deduce.rating.grades import GRADES
from deduce.rules.lookup import find_technique
from deduce.teaching.lessons import home_of

EXAMPLES = """
deduce generate sudoku --tier 3
deduce generate masyu --size 8x12 --count 6 --seed 1 -o worksheet.html
deduce generate sudoku --technique x-wing --format text
deduce generate kropki+no-touch
deduce generate sudoku --clues 22-24 --symmetry none
deduce generate sudoku cave masyu --tier 2-3 --count 2 -o mixed.pdf
deduce generate cave+yin-yang --count 100 --jobs 2 -o pairs.jsonl
"""
MOST_PUZZLES = 10_000_000


def add_arguments(parser: ArgumentParser) -> None:
    add, number = parser.add_argument, arguments.whole_number
    add("genres", nargs="*", metavar="GENRE", help="a genre, jigsaw, or a mix joined with +")
    add("--also", action="append", default=[], metavar="VARIANT", help="a further Sudoku rule")
    add("--size", metavar="RxC", help="rows by columns (default: the genre's usual size)")
    add("--tier", metavar="A-B", help="one tier or a range (default: 2, or the technique's)")
    add("--score", metavar="A-B", help="the score, as rate gives it")
    add("--grade", metavar="A-B", help=f"one grade or a range: {', '.join(GRADES)}")
    add("--clues", metavar="A-B", help="how many clues")
    places = "rows with a dot for each cell that has no clue, and another sign for each that has"
    arguments.add_file(parser, "--pattern", metavar="FILE", help=places)
    add("--technique", metavar="T", help="a technique that must be needed")
    add(
        "--count",
        type=number(1, MOST_PUZZLES),
        default=1,
        metavar="N",
        help="how many of each genre",
    )
    add("--seed", type=int, metavar="S", help="the same seed gives the same puzzles")
    add(
        "--symmetry",
        nargs="?",
        const="rotational",
        metavar="KIND",
        help=f"of the clues' places: {', '.join(SYMMETRIES)}",
    )
    arguments.add_output(parser, "json", "text", "line", "html", "pdf")
    add_design(parser)
    arguments.add_timeout(parser)
    parser.set_defaults(timeout=USUAL_SECONDS)
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    orders, total = _orders(options), options.count * len(options.genres or [""])
    options.inputs = [options.pattern] if options.pattern else []
    check_writable(options)
    if options.format in FORMATS and total > MOST_IN_A_BOOK:
        raise InputError(f"a worksheet holds at most {MOST_IN_A_BOOK:,} puzzles")
    with (
        progress_bar("Setting", lambda: total) as advance,
        arguments.executor_of(options) as executor,
    ):
        settings = options.count, options.seed, options.timeout, executor
        made = _Made(chain.from_iterable(fill(order, *settings) for order in orders))
        _write(_counted(made, total, advance), options)
    if isinstance(made.stop, KeyboardInterrupt):
        raise made.stop
    if made.stop:
        advice = "; try a longer --timeout, or another --size or --tier"
        advice *= isinstance(made.stop, TimeoutError)
        complain(f"made {made.count} of {total}: {made.stop}{advice}")
    return UNWELCOME if made.stop else OK


def _orders(options: Namespace) -> list[Order]:
    if not options.genres and options.technique is None:
        raise InputError("name a genre, as in: deduce generate masyu")
    wishes = {name: getattr(options, name) for name in ("clues", "score", "grade")}
    if options.pattern:
        text = read_text(options.pattern)
        with field(options.pattern):
            wishes["pattern"] = read_pattern(text)
    usual = options.size, options.tier, options.technique, options.symmetry
    genres = options.genres or [home_of(find_technique(options.technique))]
    orders = [order_for("+".join([it, *options.also]), *usual, **wishes) for it in genres]
    if len(set(orders)) < len(orders):
        raise InputError("a genre is named twice; use --count for more of it")
    return orders


class _Made:
    """The puzzles of an order. One that is cut short just ends, so that those made are kept."""

    def __init__(self, puzzles: Iterator[deduce.Puzzle]) -> None:
        self._puzzles = puzzles
        self.count = 0
        self.stop: BaseException | None = None

    def __iter__(self) -> Iterator[deduce.Puzzle]:
        try:
            for puzzle in self._puzzles:
                self.count += 1
                yield puzzle
        except (TimeoutError, JobError, KeyboardInterrupt) as stop:
            self.stop = stop


def _counted(made: _Made, total: int, advance: Callable[[], None]) -> Iterator[deduce.Puzzle]:
    """Moves the bar on a terminal; in a log, writes a line for each tenth of a larger order."""
    for puzzle in made:
        yield puzzle
        advance()
        is_tenth = made.count * 10 // total > (made.count - 1) * 10 // total
        if total > 1 and is_tenth and not sys.stderr.isatty():
            print(f"made {made.count} of {total}", file=sys.stderr)


def _write(puzzles: Iterable[deduce.Puzzle], options: Namespace) -> None:
    if options.format not in FORMATS:
        with opened(options.output) as out:
            for index, puzzle in enumerate(puzzles):
                gap = "\n" if index and options.format == "text" else ""
                print(gap + write_puzzle(puzzle, options.format), file=out, flush=True)
    elif sheet := list(puzzles):
        write_book([*map(solved, sheet)], options)
