"""Draw a puzzle, its solution or one step of its solve, as SVG, PNG or PDF."""

from argparse import ArgumentParser, Namespace

import deduce
from deduce.cli import arguments
from deduce.cli.output import OK, UNWELCOME, check_writable, complain, write_bytes
from deduce.cli.progress import Watch
from deduce.printing.drawing import FORMATS, USUAL_DPI
from deduce.render.summary import OUTCOMES

EXAMPLES = """
deduce draw --example masyu -o masyu.svg
deduce draw puzzle.txt --solution --mono -o solution.pdf
deduce draw --example sudoku --step 3 -o step.png
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, *FORMATS)
    add, number = parser.add_argument, arguments.whole_number
    either = parser.add_mutually_exclusive_group().add_argument
    either("--solution", action="store_true", help="the solved grid")
    either("--step", type=number(1, 10**6), metavar="N", help="as the walkthrough numbers it")
    add("--no-text", action="store_true", help="a step without its sentences")
    add("--numbered", action="store_true", help="number the rows and columns, as a step's are")
    add("--mono", action="store_true", help="in black and white")
    add("--dpi", type=number(30, 1200), default=USUAL_DPI, help=f"of a PNG (default: {USUAL_DPI})")
    arguments.add_techniques(parser)
    arguments.add_timeout(parser)


def run(options: Namespace) -> int:
    check_writable(options)
    subject: deduce.Puzzle | deduce.Trace = (puzzle := arguments.only_puzzle(options))
    if options.solution or options.step:
        with Watch(False):
            settings = arguments.techniques_of(options)
            subject = deduce.solve(puzzle, timeout=options.timeout, **settings)
        if subject.status != "solved" and not 0 < (options.step or 0) <= len(subject.steps):
            complain(f"{OUTCOMES[subject.status]} There is no such picture to draw.")
            return UNWELCOME
    names = "format", "solution", "step", "numbered", "mono", "dpi"
    look = {name: getattr(options, name) for name in names}
    write_bytes(deduce.draw(subject, text=not options.no_text, **look), options)
    return OK
