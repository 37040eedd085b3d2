"""Solve a competition round and score it, or mark a competitor's answer keys."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import deduce
from deduce.batch import in_order
from deduce.cli import arguments
from deduce.cli.book import add_design, write_book
from deduce.cli.output import OK, UNWELCOME, check_writable, complain, opened
from deduce.cli.tables import Column, table, titles
from deduce.clues.reading import field
from deduce.core.errors import InputError
from deduce.formats import read_text
from deduce.formats.traces import read_document
from deduce.printing.book import FORMATS, Label
from deduce.printing.entries import solved
from deduce.render.summary import inert
from deduce.rounds import Round, Score, marks_of, read_answers, read_round

EXAMPLES = """
deduce round --example sudoku-gp
deduce round round.json --answers mine.txt
deduce round --example puzzle-gp -o round.pdf
"""
T = TypeVar("T")
ROUNDS = Path(__file__).parent.parent / "data" / "rounds"
PRACTICE = ("sudoku-gp", "puzzle-gp")


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    arguments.add_file(source, "file", nargs="?", metavar="FILE", help="a round file")
    source.add_argument("--example", choices=PRACTICE, help="a bundled practice round")
    arguments.add_file(parser, "--answers", metavar="FILE", help="lines of NUMBER KEY to mark")
    arguments.add_output(parser, "text", "json", "html", "pdf")
    add_design(parser)
    arguments.add_timeout(parser)
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    contest = _read(options.file or str(ROUNDS / f"{options.example}.json"))
    options.inputs = [name for name in (options.file, options.answers) if name]
    if options.format in FORMATS:
        check_writable(options)
        options.title = options.title or contest.title
        write_book(
            [*_each(solved, contest, options)], options, [*map(Label._make, contest.labels())]
        )
        return OK
    answers = None
    if options.answers:
        text = read_text(options.answers)
        with field(options.answers):
            answers = read_answers(text, contest.numbers)
        if not answers:
            complain(f"warning: {options.answers}: it holds no answers")
    traces = list(_each(deduce.solve, contest, options))
    marks = list(marks_of(traces, answers))
    total = sum(mark.score for mark in marks)
    with opened(options.output, options.inputs) as out:
        if options.format == "json":
            rows = [mark._asdict() | {"score": mark.score} for mark in marks]
            print(json.dumps({"title": contest.title, "puzzles": rows, "total": total}), file=out)
        else:
            sheet = _table(marks, answers is not None)
            print(inert(contest.title), sheet, f"Total: {total:g}", sep="\n\n", file=out)
    return OK if all(trace.status == "solved" for trace in traces) else UNWELCOME


def _read(source: str) -> Round:
    place, data = read_document(source)
    with field(place):
        return read_round(data)


def _each(job: Callable[..., T], contest: Round, options: Namespace) -> Iterator[T]:
    with arguments.executor_of(options) as executor:
        results = in_order(partial(job, timeout=options.timeout), contest.puzzles, executor)
        for number, (_, result) in enumerate(results, 1):
            if isinstance(result, Exception):
                raise InputError(f"puzzle {number}: {result}")
            yield result


def _table(marks: Sequence[Score], marking: bool) -> str:
    columns = [Column("No.", "right"), Column("Genre"), Column("Points", "right")]
    columns += [Column("Tier", "right"), *[Column("Result", least=7)] * marking, Column("Key")]
    rows: list[Sequence[object]] = [titles(columns)]
    for mark in marks:
        missed = "-" if not mark.answer else "wrong" if mark.key else "unmarked"
        result = "correct" if mark.correct else missed
        puzzle = mark.number, mark.genre, f"{mark.points:g}", mark.tier or "-"
        rows.append([*puzzle, *[result] * marking, mark.key or f"({mark.status})"])
        if result == "wrong":
            rows.append(["", "", "", "", "given", mark.answer])
        if mark.malus:
            rows.append(["", f"malus, {mark.number - 1} and {mark.number}", f"{-mark.malus:g}"])
    return table(columns, rows)
