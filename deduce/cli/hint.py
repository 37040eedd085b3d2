"""Give the next move from your own marks, or say which of them are wrong."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any, TextIO

import deduce
from deduce.cli import arguments
from deduce.cli.output import OK, UNWELCOME, opened
from deduce.cli.progress import Watch
from deduce.render import advice
from deduce.render.story import Passage
from deduce.render.text import write_passages

EXAMPLES = """
deduce hint --example sudoku --level 1
deduce hint stuck.txt
deduce hint puzzle.json --mark r1c1=5 --mark 'r2c3!=4'
deduce hint puzzle.json --why 'r4c5!=7'
deduce hint puzzle.json --why r4c5 --format html -o why.html
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    levels = "1: where to look; 2: the technique and cells; 3: the steps (the default)"
    parser.add_argument("--level", type=arguments.whole_number(1, 3), default=3, help=levels)
    parser.add_argument("--why", metavar="FACT", help="the shortest reason for a fact, or a cell")
    arguments.add_marks(parser)
    arguments.add_output(parser, "text", "json", "markdown", "html")
    arguments.add_techniques(parser)
    arguments.add_timeout(parser)


def run(options: Namespace) -> int:
    settings: dict[str, Any] = arguments.techniques_of(options)
    puzzle = arguments.marked(arguments.only_puzzle(options), options.mark)
    settings |= {"level": options.level, "why": options.why, "timeout": options.timeout}
    with Watch():
        hint = deduce.hint(puzzle, **settings)
    with opened(options.output, options.inputs) as out:
        if options.format == "json":
            print(json.dumps(hint.to_json()), file=out)
        else:
            write_advice(advice.of_hint(hint, puzzle), "Hint", options.format, out)
    return OK if hint.status in ("hint", "done") else UNWELCOME


def write_advice(passages: Iterable[Passage], title: str, form: str, out: TextIO) -> None:
    if form == "html":
        from deduce.render.html import sheet_of

        out.write(sheet_of(title, passages))
    elif form == "markdown":
        from deduce.render.markdown import set_as_markdown

        out.write(set_as_markdown(passages, out.encoding or "utf-8"))
    else:
        write_passages(passages, out)
