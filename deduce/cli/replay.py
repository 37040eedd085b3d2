"""Step through saved traces in the terminal, or write them as text, Markdown or a page."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from deduce.cli import arguments
from deduce.cli.output import BAD_INPUT, OK, complain, opened
from deduce.cli.solve import add_detail, detail_of, write_trace
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.core.trace import Trace
from deduce.formats import read_documents
from deduce.formats.traces import read_trace
from deduce.render.diagram import Diagram
from deduce.render.html import page
from deduce.render.solution import solved
from deduce.render.story import USUAL

EXAMPLES = """
deduce solve --example cave --format json -o trace.json
deduce replay trace.json
deduce replay trace.json --format html -o walkthrough.html
"""


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_traces(parser)
    arguments.add_output(parser, "text", "markdown", "html")
    add_detail(parser)


def run(options: Namespace) -> int:
    faults: list[InputError] = []
    traces = _traces(options.inputs, faults)
    if _wants_screen(options):
        from deduce.render.screen import Viewer

        for trace in traces:
            Viewer(trace).run()
    else:
        with opened(options.output, options.inputs) as out:
            if options.format != "html":
                for number, trace in enumerate(traces):
                    out.write("\n" * bool(number))
                    write_trace(trace, options, out)
            elif sound := list(traces):
                out.write(page(sound, detail=detail_of(options)))
    return BAD_INPUT if faults else OK


def _wants_screen(options: Namespace) -> bool:
    printed = options.is_format_given or options.output or detail_of(options) != USUAL
    return not printed and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _traces(sources: Sequence[str], faults: list[InputError]) -> Iterator[Trace]:
    """The traces that can be read. Each of the others is reported and added to `faults`."""
    for source in sources:
        for place, data in read_documents(source):
            trace = data if isinstance(data, InputError) else _drawable(place, data)
            if isinstance(trace, InputError):
                complain(trace)
                faults.append(trace)
            else:
                yield trace


def _drawable(place: str, data: Json) -> Trace | InputError:
    """A solution that does not fit the board is refused here, before anything has been written."""
    try:
        trace = read_trace(data)
        diagram = Diagram(trace.puzzle, trace.position)
        for solution in (trace.solution, *trace.solutions):
            if solution is not None:
                solved(diagram, solution)
    except InputError as error:
        return error.at(place)
    return trace
