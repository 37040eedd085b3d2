"""Solve a competition round and score it, or mark a competitor's answer keys."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import deduce
from deduce.batch import in_order
from deduce.cli import arguments
from deduce.cli.output import OK, UNWELCOME, complain, opened
from deduce.cli.tables import Column, table, titles
from deduce.clues.reading import field
from deduce.core.errors import InputError
from deduce.formats import read_text
from deduce.formats.traces import read_document
from deduce.render.summary import inert
from deduce.rounds import Round, Score, marks_of, read_answers, read_round

EXAMPLES = """
deduce round --example sudoku-gp
deduce round round.json --answers mine.txt
"""
ROUNDS = Path(__file__).parent.parent / "data" / "rounds"
PRACTICE = ("sudoku-gp", "puzzle-gp")


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    arguments.add_file(source, "file", nargs="?", metavar="FILE", help="a round file")
    source.add_argument("--example", choices=PRACTICE, help="a bundled practice round")
    arguments.add_file(parser, "--answers", metavar="FILE", help="lines of NUMBER KEY to mark")
    arguments.add_output(parser, "text", "json", "html")
    arguments.add_timeout(parser)
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    contest = _read(options.file or str(ROUNDS / f"{options.example}.json"))
    answers = None
    if options.answers:
        text = read_text(options.answers)
        with field(options.answers):
            answers = read_answers(text, contest.numbers)
        if not answers:
            complain(f"warning: {options.answers}: it holds no answers")
    traces = list(_solved(contest, options))
    marks = list(marks_of(traces, answers))
    total = sum(mark.score for mark in marks)
    with opened(options.output, [name for name in (options.file, options.answers) if name]) as out:
        if options.format == "json":
            rows = [mark._asdict() | {"score": mark.score} for mark in marks]
            print(json.dumps({"title": contest.title, "puzzles": rows, "total": total}), file=out)
        elif options.format == "html":
            out.write(_booklet(contest, traces))
        else:
            sheet = _table(marks, answers is not None)
            print(inert(contest.title), sheet, f"Total: {total:g}", sep="\n\n", file=out)
    return OK if all(trace.status == "solved" for trace in traces) else UNWELCOME


def _read(source: str) -> Round:
    place, data = read_document(source)
    with field(place):
        return read_round(data)


def _solved(contest: Round, options: Namespace) -> Iterator[deduce.Trace]:
    with arguments.executor_of(options) as executor:
        job = partial(deduce.solve, timeout=options.timeout)
        for number, (_, trace) in enumerate(in_order(job, contest.puzzles, executor), 1):
            if isinstance(trace, Exception):
                raise InputError(f"puzzle {number}: {trace}")
            yield trace


def _booklet(contest: Round, traces: Sequence[deduce.Trace]) -> str:
    from deduce.render.worksheet import worksheet

    for number, trace in enumerate(traces, 1):
        if trace.solution is None:
            raise InputError(f"puzzle {number} is {trace.status}, so it has no answer to print")
    solutions = [trace.solution or {} for trace in traces]
    return worksheet(contest.puzzles, solutions, title=contest.title, labels=list(contest.labels()))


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
