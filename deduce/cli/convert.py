"""Write puzzles as JSON, as text to edit, as Sudoku lines, or as links."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

import deduce
from deduce.cli import arguments
from deduce.cli.output import complain, opened
from deduce.cli.streaming import Batch
from deduce.core.errors import InputError
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats import Entry, write_puzzle

EXAMPLES = """
deduce convert --example kropki --to text
deduce convert puzzle.txt --to url
deduce convert puzzle.txt --to penpa
deduce convert bank.sdm --to json -o bank.jsonl
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, "json", "text", "url", "penpa", "line", flags=("--to", "--format"))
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
    for lack in _lacks(puzzle, written) if to in ("url", "penpa") else ():
        complain(f"warning: {entry.place}: the link {lack}")
    return written


def _lacks(puzzle: Puzzle, link: str) -> Iterator[str]:
    if marks := fields(puzzle).get("position"):
        kept = fields(deduce.load(link)).get("position", ())
        if len(kept) < len(set(marks)):
            yield f"leaves out {'some of ' * bool(kept)}the solver's own marks"
    if "/penpa-edit/" in link and "&a=" not in link:
        yield "checks no answer, since the puzzle was not found to have exactly one"


def _solution(puzzle: Puzzle) -> Json | None:
    from deduce.solving import only_solution

    return only_solution(puzzle)
