"""Give the next move from your own marks, or say which of them are wrong."""

import json
from argparse import ArgumentParser, Namespace
from textwrap import fill
from typing import Any, TextIO

import deduce
from deduce.cli import arguments
from deduce.cli.output import OK, UNWELCOME, opened
from deduce.core.puzzle import fields
from deduce.core.results import Hint
from deduce.render.summary import inert
from deduce.render.text import write_board, write_steps

EXAMPLES = """
deduce hint --example sudoku --level 1
deduce hint stuck.txt
deduce hint puzzle.json --mark r1c1=5 --mark 'r2c3!=4'
deduce hint puzzle.json --why 'r4c5!=7'
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    levels = "1: where to look; 2: the technique and cells; 3: the steps (the default)"
    parser.add_argument("--level", type=arguments.whole_number(1, 3), default=3, help=levels)
    parser.add_argument("--why", metavar="FACT", help="the steps that one fact rests on")
    marks = "a mark of yours, beyond those in the file"
    parser.add_argument("--mark", action="append", default=[], metavar="FACT", help=marks)
    arguments.add_output(parser, "text", "json")
    arguments.add_techniques(parser)
    arguments.add_timeout(parser)


def run(options: Namespace) -> int:
    settings: dict[str, Any] = arguments.techniques_of(options)
    puzzle = arguments.only_puzzle(options)
    if options.mark:
        marks = [*fields(puzzle).get("position", ()), *options.mark]
        puzzle = deduce.load(fields(puzzle) | {"position": marks})
    settings |= {"level": options.level, "why": options.why, "timeout": options.timeout}
    hint = deduce.hint(puzzle, **settings)
    with opened(options.output, options.inputs) as out:
        if options.format == "json":
            print(json.dumps(hint.to_json()), file=out)
        else:
            _write(hint, puzzle, out)
    return OK if hint.status in ("hint", "done") else UNWELCOME


def _write(hint: Hint, puzzle: deduce.Puzzle, out: TextIO) -> None:
    marks = fields(puzzle).get("position", ())
    print(fill(inert(hint.text), 80), file=out)
    if hint.steps and (trace := hint.steps[0].trace):
        print(file=out)
        write_steps(trace, range(1, len(hint.steps) + 1), out)
    elif look := hint.look or [mark for mark in hint.mistakes if mark in marks]:
        board = deduce.Trace(puzzle, "stuck", [])
        board.position = marks
        print(file=out)
        write_board(board, out, look=look)
