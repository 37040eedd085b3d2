"""Make puzzles with one solution, at a chosen tier or needing a chosen technique."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

import deduce
from deduce.batch import JobError
from deduce.cli import arguments
from deduce.cli.output import OK, UNWELCOME, complain, opened
from deduce.cli.progress import progress_bar
from deduce.core.errors import InputError
from deduce.formats.writing import write_puzzle
from deduce.generating import USUAL_SECONDS, fill, order_for
from deduce.making.symmetry import SYMMETRIES
from deduce.rules.lookup import find_technique
from deduce.teaching.lessons import home_of

EXAMPLES = """
deduce generate sudoku --tier 3
deduce generate masyu --size 8x12 --count 6 --seed 1 --format html -o worksheet.html
deduce generate sudoku --technique x-wing --format text
deduce generate kropki+no-touch
deduce generate cave+yin-yang --count 100 --jobs 2 -o pairs.jsonl
"""
MOST_PUZZLES = 10_000_000
MOST_ON_A_WORKSHEET = 1_000


def add_arguments(parser: ArgumentParser) -> None:
    add, number = parser.add_argument, arguments.whole_number
    add("genre", nargs="?", metavar="GENRE", help="a genre, jigsaw, or several joined with +")
    add("--also", action="append", default=[], metavar="VARIANT", help="a further Sudoku rule")
    add("--size", metavar="RxC", help="rows by columns (default: the genre's usual size)")
    add("--tier", type=number(1, 6), metavar="N", help="default: 2, or the technique's tier")
    add("--technique", metavar="T", help="a technique that must be needed")
    add("--count", type=number(1, MOST_PUZZLES), default=1, metavar="N", help="how many puzzles")
    add("--seed", type=int, metavar="S", help="the same seed gives the same puzzles")
    add(
        "--symmetry",
        nargs="?",
        const="rotational",
        metavar="KIND",
        help=f"of the clues' places: {', '.join(SYMMETRIES)}",
    )
    arguments.add_output(parser, "json", "text", "html")
    arguments.add_timeout(parser)
    parser.set_defaults(timeout=USUAL_SECONDS)
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    genre = "+".join([_genre(options), *options.also])
    order = order_for(genre, options.size, options.tier, options.technique, options.symmetry)
    if options.format == "html" and options.count > MOST_ON_A_WORKSHEET:
        raise InputError(f"a worksheet holds at most {MOST_ON_A_WORKSHEET:,} puzzles")
    with (
        progress_bar("Setting", lambda: options.count) as advance,
        opened(options.output) as out,
        arguments.executor_of(options) as executor,
    ):
        made = _Made(fill(order, options.count, options.seed, options.timeout, executor))
        _write(_counted(made, options.count, advance), options.format, out)
    if isinstance(made.stop, KeyboardInterrupt):
        raise made.stop
    if made.stop:
        advice = "; try a longer --timeout, or another --size or --tier"
        advice *= isinstance(made.stop, TimeoutError)
        complain(f"made {made.count} of {options.count}: {made.stop}{advice}")
    return UNWELCOME if made.stop else OK


def _genre(options: Namespace) -> str:
    if options.genre is not None:
        return str(options.genre)
    if options.technique is None:
        raise InputError("name a genre, as in: deduce generate masyu")
    return home_of(find_technique(options.technique))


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


def _write(puzzles: Iterable[deduce.Puzzle], to: str, out: TextIO) -> None:
    if to != "html":
        for index, puzzle in enumerate(puzzles):
            gap = "\n" if index and to == "text" else ""
            print(gap + write_puzzle(puzzle, to), file=out, flush=True)
    elif sheet := list(puzzles):
        from deduce.render.worksheet import worksheet

        out.write(worksheet(sheet, [deduce.solve(puzzle).solution or {} for puzzle in sheet]))
