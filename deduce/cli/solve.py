"""Explain puzzles step by step, with the easiest techniques that solve them."""

import io
import json
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

import deduce
from deduce.cli import arguments
from deduce.cli.output import opened, target_of
from deduce.cli.streaming import Batch
from deduce.core.errors import InputError
from deduce.formats import Entry

if TYPE_CHECKING:
    from deduce.render.story import Detail

EXAMPLES = """
deduce solve --example masyu
deduce solve puzzle.txt --brief
deduce solve puzzle.json -o walkthrough.html
deduce solve puzzle.json --pictures -o walkthrough.md
deduce solve bank.sdm --format json --jobs 2 --timeout 60 -o traces.jsonl
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, "text", "json", "markdown", "html")
    add_detail(parser)
    files = "in Markdown, draw the boards as files in a folder beside FILE, not with characters"
    parser.add_argument("--pictures", choices=("svg", "png"), nargs="?", const="svg", help=files)
    marks = "start from the marks in the puzzle's position, and explain the rest"
    parser.add_argument("--from-position", action="store_true", help=marks)
    arguments.add_marks(parser)
    arguments.add_techniques(parser)
    arguments.add_timeout(parser)
    arguments.add_workers(parser)


def add_detail(parser: ArgumentParser) -> None:
    parser.add_argument("--brief", action="store_true", help="only the steps above tier 1")
    parser.add_argument("--full", action="store_true", help="every step in its own sentence")
    parser.add_argument(
        "--boards",
        choices=("key", "hard", "all", "none"),
        nargs="?",
        default="key",
        const="all",
        help="which steps get a board: turning points (the default), all above tier 1, all or none",
    )


def detail_of(options: Namespace) -> "Detail":
    from deduce.render.story import Detail

    return Detail(options.boards, options.brief, options.full)


def run(options: Namespace) -> int:
    settings = arguments.techniques_of(options) | {"timeout": options.timeout}
    is_begun = options.from_position or bool(options.mark)
    settings |= {"from_position": is_begun, "marks": options.mark}
    if options.pictures:
        return _illustrate(settings, options)
    with opened(options.output, options.inputs) as out:
        # Workers do the writing up as well, unless it needs the terminal or every trace at once.
        whole = options.format == "html" or (options.format == "text" and out.isatty())
        look = Namespace(
            format=options.format, brief=options.brief, boards=options.boards, full=options.full
        )
        job = partial(_solve, settings, None if whole else look, out.encoding or "utf-8")
        batch = Batch(job, arguments.entries_of(options), options, salvage=True)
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

            out.write(page(pages, detail=detail_of(options)))
    return batch.status


def _illustrate(settings: dict[str, Any], options: Namespace) -> int:
    from deduce.cli.publishing import write_markdown
    from deduce.printing.typesetting import check_installed
    from deduce.render.story import walkthrough

    if options.format != "markdown" or not target_of(options.output, options.inputs):
        raise InputError("--pictures goes with Markdown in a file, as in -o walkthrough.md")
    check_installed(options.pictures)
    batch = Batch(partial(_solve, settings, None, ""), arguments.entries_of(options), options)
    traces = [it for _, it in batch.results(io.StringIO(), False) if isinstance(it, deduce.Trace)]
    if any(trace.status != "solved" for trace in traces):
        batch.unwelcome()
    if passages := [it for trace in traces for it in walkthrough(trace, detail_of(options))]:
        write_markdown(passages, options.output, options.inputs, options.pictures)
    return batch.status


def _solve(
    settings: dict[str, Any], look: Namespace | None, encoding: str, entry: Entry
) -> tuple[str, str | deduce.Trace]:
    settings = dict(settings)
    puzzle = arguments.marked(arguments.puzzle_in(entry), settings.pop("marks"))
    trace = deduce.solve(puzzle, **settings)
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
        out.write(markdown(trace, detail_of(look), encoding))
    else:
        from deduce.render.text import write_walkthrough

        write_walkthrough(trace, out, detail_of(look))
