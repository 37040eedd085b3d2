"""List every move on offer from your own marks, easiest first."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

import deduce
from deduce.cli import arguments
from deduce.cli.hint import write_advice
from deduce.cli.output import OK, UNWELCOME, opened
from deduce.cli.progress import Watch
from deduce.render import advice

EXAMPLES = """
deduce moves --example sudoku --max-tier 1
deduce moves stuck.txt --at r4c5
deduce moves stuck.txt --technique x-wing --boards all
deduce moves stuck.txt --order opens --format html -o moves.html
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_marks(parser)
    add = parser.add_argument
    add("--technique", help="only the moves of this technique")
    add("--at", metavar="PLACE", help="only those that change a cell, an edge, or 'row 3'")
    first = "which come first: the easiest (the default), or those that open the most"
    add("--order", choices=("easiest", "opens"), default="easiest", help=first)
    drawn = "which moves get a board: none (but on a page), those above tier 1, or all"
    add("--boards", choices=("none", "hard", "all"), nargs="?", const="all", help=drawn)
    arguments.add_output(parser, "text", "json", "markdown", "html")
    arguments.add_techniques(parser)
    arguments.add_timeout(parser)


def run(options: Namespace) -> int:
    settings: dict[str, Any] = arguments.techniques_of(options)
    settings |= {name: getattr(options, name) for name in ("technique", "at", "order", "timeout")}
    puzzle = arguments.marked(arguments.only_puzzle(options), options.mark)
    with Watch():
        moves = deduce.moves(puzzle, **settings)
    with opened(options.output, options.inputs) as out:
        if options.format == "json":
            print(json.dumps(moves.to_json()), file=out)
        else:
            boards: Any = options.boards or ("hard" if options.format == "html" else "none")
            write_advice(advice.of_moves(moves, puzzle, boards), "Moves", options.format, out)
    return OK if moves.status in ("moves", "done") else UNWELCOME
