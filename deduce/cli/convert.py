"""Write puzzles as JSON, as text to edit, as Sudoku lines, or as links."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from deduce.cli import arguments
from deduce.cli.output import complain, opened
from deduce.cli.streaming import Batch
from deduce.core.errors import InputError
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats import Entry, write_puzzle

EXAMPLES = """
deduce convert --example kropki --to text
deduce convert puzzle.txt --to url
deduce convert bank.sdm --to json -o bank.jsonl
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, "json", "text", "url", "line", flags=("--to", "--format"))
    parser.set_defaults(jobs=1, scheduler=None)


def run(options: Namespace) -> int:
    # JSON and text lose nothing, and may rightly equal what is piped in.
    piped = options.format in ("json", "text") and sys.stdin and not sys.stdin.seekable()
    inputs = [name for name in options.inputs if name != "-" or not piped]
    with opened(options.output, inputs) as out:
        batch = Batch(partial(_convert, options.format), arguments.entries_of(options), options)
        for number, written in enumerate(batch.results(out, options.format == "json")):
            print(f"\n{written}" if number and options.format == "text" else written, file=out)
    return batch.status


def _convert(to: str, entry: Entry) -> str:
    puzzle = arguments.puzzle_in(entry)
    try:
        written = write_puzzle(puzzle, to, _solution)
    except InputError as error:
        raise error.at(entry.place) from None
    if to == "url" and fields(puzzle).get("position"):
        complain(f"warning: {entry.place}: the link leaves out the solver's own marks")
    return written


def _solution(puzzle: Puzzle) -> Json | None:
    from deduce.solving import only_solution

    return only_solution(puzzle)
