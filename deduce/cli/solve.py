"""Explain puzzles step by step, with the easiest techniques that solve them."""

import io
import json
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any, TextIO

import deduce
from deduce.cli import arguments
from deduce.cli.output import opened
from deduce.cli.streaming import Batch
from deduce.formats import Entry

EXAMPLES = """
deduce solve --example masyu
deduce solve puzzle.txt --brief
deduce solve puzzle.json --format html -o walkthrough.html
deduce solve bank.sdm --format json --jobs 2 --timeout 60 -o traces.jsonl
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, "text", "json", "markdown", "html")
    add_detail(parser)
    arguments.add_techniques(parser)
    arguments.add_timeout(parser)
    arguments.add_workers(parser)


def add_detail(parser: ArgumentParser) -> None:
    parser.add_argument("--brief", action="store_true", help="only the steps above tier 1")
    parser.add_argument(
        "--boards",
        choices=("hard", "all", "none"),
        nargs="?",
        default="hard",
        const="all",
        help="which steps get a board: the harder ones (the default), all or none",
    )


def run(options: Namespace) -> int:
    settings = arguments.techniques_of(options) | {"timeout": options.timeout}
    with opened(options.output, options.inputs) as out:
        # Workers do the writing up as well, unless it needs the terminal or every trace at once.
        whole = options.format == "html" or (options.format == "text" and out.isatty())
        look = Namespace(format=options.format, brief=options.brief, boards=options.boards)
        job = partial(_solve, settings, None if whole else look, out.encoding or "utf-8")
        batch = Batch(job, arguments.entries_of(options), options)
        pages = []
        for number, (status, result) in enumerate(batch.results(out, options.format == "json")):
            if status != "solved":
                batch.unwelcome()
            if number and options.format in ("text", "markdown"):
                out.write("\n")
            if isinstance(result, str):
                out.write(result)
            elif options.format == "html":
                pages.append(result)
            else:
                write_trace(result, look, out)
        if pages:
            from deduce.render.html import page

            out.write(page(pages))
    return batch.status


def _solve(
    settings: dict[str, Any], look: Namespace | None, encoding: str, entry: Entry
) -> tuple[str, str | deduce.Trace]:
    trace = deduce.solve(arguments.puzzle_in(entry), **settings)
    if look is None:
        return trace.status, trace
    out = io.TextIOWrapper(io.BytesIO(), encoding, "replace", newline="")
    write_trace(trace, look, out)
    out.seek(0)
    return trace.status, out.read()


def write_trace(trace: deduce.Trace, look: Namespace, out: TextIO) -> None:
    """`look` has the `format`, which is not HTML, and the options of `add_detail`."""
    if look.format == "json":
        out.write(json.dumps(trace.to_json()) + "\n")
    elif look.format == "markdown":
        from deduce.render.markdown import markdown

        encoding = out.encoding or "utf-8"
        out.write(markdown(trace, boards=look.boards, brief=look.brief, encoding=encoding))
    else:
        from deduce.render.text import write_walkthrough

        write_walkthrough(trace, out, boards=look.boards, brief=look.brief)
