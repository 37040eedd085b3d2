"""Options that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

import deduce
from deduce.cli.output import complain
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Puzzle, fields
from deduce.formats import Entry, read_puzzles

if TYPE_CHECKING:
    from argparse import _ActionsContainer
    from concurrent.futures import Executor

MOST_JOBS = 61  # the most that Windows allows


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (
            text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most
        ):
            raise ArgumentTypeError(f"expected {least} to {most:,}, not {quoted(text)}")
        return int(text)

    return read


def seconds(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number of seconds above 0, not {quoted(text)}")


def add_inputs(parser: ArgumentParser) -> None:
    takes = "a file, - for standard input, a puzzle link or a Sudoku line"
    add_file(parser, "inputs", nargs="*", metavar="INPUT", help=takes)
    parser.add_argument("--example", metavar="GENRE", help="use a genre's bundled example")
    parser.add_argument("--genre", help="the genre, where the input cannot say")


def add_traces(parser: ArgumentParser) -> None:
    takes = "a file with one trace, or one to a line; - for standard input"
    add_file(parser, "inputs", nargs="+", metavar="TRACE", help=takes)


def add_file(parser: _ActionsContainer, *flags: str, **settings: str) -> None:
    """An argument that the shell should complete with file names."""
    action = parser.add_argument(*flags, **settings)  # type: ignore[arg-type]
    action.complete = {"bash": "_shtab_compgen_files", "zsh": "_files", "tcsh": "f"}  # type: ignore[attr-defined]


def add_output(parser: ArgumentParser, *formats: str, flags: Sequence[str] = ()) -> None:
    """`choose_format` then gives `format` its default."""
    if formats:
        usual = f"default: what the ending of FILE says, or else {formats[0]}"
        parser.add_argument(
            *flags or ["--format"], dest="format", choices=formats, type=str.lower, help=usual
        )
        parser.set_defaults(formats=formats)
    add_file(parser, "-o", "--output", metavar="FILE", help="write here, not to standard output")


def add_timeout(parser: ArgumentParser) -> None:
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help="limit for each puzzle")


def add_workers(parser: ArgumentParser) -> None:
    jobs = whole_number(1, MOST_JOBS)
    parser.add_argument("--jobs", type=jobs, default=1, metavar="N", help="worker processes")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def add_techniques(parser: ArgumentParser) -> None:
    """Read them back with `techniques_of`."""
    top, add = whole_number(1, 6), parser.add_argument
    add("--max-tier", type=top, default=6, metavar="N", help="use nothing harder (1 to 6)")
    add("--disable", action="append", default=[], metavar="TECHNIQUE", help="do without this one")
    add("--assume-unique", action="store_true", help="allow uniqueness techniques")


def techniques_of(options: Namespace) -> dict[str, Any]:
    """Keyword arguments for `deduce.solve`, tested now so that a typo is reported once."""
    from deduce.solving import options_for

    names = [name for names in options.disable for name in names.split(",")]
    chosen = options_for(options.max_tier, names, options.assume_unique)
    return {"max_tier": chosen.max_tier, "disable": names, "assume_unique": chosen.assume_unique}


def family_of(name: str | None) -> str:
    """The genre or the kind of pair that goes by a name, where no puzzle is read."""
    from deduce.genres import persistence
    from deduce.genres.catalogue import genre_id, genre_named, offered

    if not name:
        return ""
    return genre_named(name) or genre_id(name, (*offered(), persistence.ID))


def executor_of(options: Namespace) -> AbstractContextManager[Executor | None]:
    if options.scheduler is None and options.jobs == 1:
        return nullcontext()
    from deduce.cli.workers import LocalPool, cluster

    return cluster(options.scheduler) if options.scheduler else LocalPool(options.jobs)


def entries_of(options: Namespace) -> Iterator[Entry]:
    """The puzzles that `add_inputs` asked for. Warnings are printed on the way."""
    if options.example is None and not options.inputs:
        raise InputError("name a puzzle (a file, a link or -), or try --example masyu")
    if options.example is not None:
        from deduce.puzzles.examples import example

        yield Entry(f"example {options.example}", example(options.example), None, ())
    for source in options.inputs:
        for entry in read_puzzles(source, options.genre):
            for warning in entry.warnings:
                complain(f"warning: {entry.place}: {warning}")
            yield entry


def puzzle_in(entry: Entry) -> Puzzle:
    if entry.puzzle is None:
        raise entry.error or InputError(entry.place)
    return entry.puzzle


def add_marks(parser: ArgumentParser) -> None:
    marks = "a mark of yours, beyond those in the file: r1c1=5, r8c1-r8c3"
    parser.add_argument("--mark", action="append", default=[], metavar="FACT", help=marks)


def marked(puzzle: Puzzle, marks: Sequence[str]) -> Puzzle:
    if not marks:
        return puzzle
    data = fields(puzzle)
    return deduce.load(data | {"position": [*data.get("position", ()), *marks]})


def only_puzzle(options: Namespace) -> Puzzle:
    entries = entries_of(options)
    puzzle = puzzle_in(next(entries))
    if (second := next(entries, None)) is not None:
        puzzle_in(second)
        raise InputError(f"{second.place}: a second puzzle, but this command takes one")
    return puzzle
