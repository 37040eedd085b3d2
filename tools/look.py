"""See how steps are drawn: a contact sheet of their boards, each under its text.

python -m tools.look x-wing skyscraper -o sheet.png     the step of each lesson
python -m tools.look trace.json --step 12 14 -o sheet.png
python -m tools.look bank.jsonl --technique pointing    as the terminal shows them
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import resvg_py

from deduce.core.trace import Step, Trace
from deduce.formats.traces import read_trace
from deduce.render import summary
from deduce.render.argument import step_scene
from deduce.render.diagram import Diagram
from deduce.render.picture import Piece, explanation, flow, image, words
from deduce.render.scene import state_after
from deduce.render.svg import Artist
from deduce.render.text import write_steps
from deduce.rules.lookup import find_technique
from deduce.teaching.lessons import lesson_on

SHEET_WIDTH = 1460


def traces_in(source: str, genre: str | None) -> Iterator[Trace]:
    """Those of a file, one to a line, or the lesson of a technique."""
    if not Path(source).exists():
        example = lesson_on(find_technique(source), genre).example
        yield from [example.excerpt()] if example else ()
        return
    with Path(source).open(encoding="utf-8") as lines:
        for data in map(json.loads, lines):
            if "steps" in (trace := data.get("trace") or data):
                yield read_trace(trace)


def chosen(trace: Trace, options: Namespace) -> list[int]:
    if options.step:
        return [number for number in options.step if number <= len(trace.steps)]
    if trace.lesson and not options.technique:
        return [trace.lesson["step"]]

    def is_wanted(step: Step) -> bool:
        return (
            step.technique in options.technique if options.technique else step.tier >= options.tier
        )

    numbers = [number for number, step in enumerate(trace.steps, 1) if is_wanted(step)]
    return numbers[: options.each]


def card(trace: Trace, number: int) -> Piece:
    diagram, step = Diagram(trace.puzzle, trace.position), trace.steps[number - 1]
    scene = step_scene(diagram, state_after(diagram, trace.steps[: number - 1]), step)
    drawing = explanation(Artist(diagram), scene)
    width = max(drawing.width, 400)
    heading = f"{trace.puzzle.id or ''} {number}. {summary.step_heading(trace, step)}"
    moves = (
        f"{count}. {inner.text}"
        for branch in step.branches[:2]
        for count, inner in enumerate(branch.steps[:12], 1)
    )
    texts = [words(text, width) for text in (step.text, *moves)]
    return flow([words(heading, width, "title"), texts[0], drawing, *texts[1:]], 0)


def main() -> None:
    parser = ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sources", nargs="+", help="files of traces, - or techniques")
    parser.add_argument("--genre", help="the genre whose lessons are meant")
    parser.add_argument("--step", type=int, nargs="+", help="the steps' numbers")
    parser.add_argument("--technique", nargs="+", help="only steps of these")
    parser.add_argument("--tier", type=int, default=2, help="otherwise, of this tier or above")
    parser.add_argument("--each", type=int, help="the most steps from one trace")
    parser.add_argument("--skip", type=int, default=0, help="leave out the first few steps")
    parser.add_argument("-n", type=int, default=6, help="the most steps in all (6)")
    parser.add_argument("--palette", choices=("light", "dark", "mono"), default="light")
    parser.add_argument("-o", "--output", type=Path, help="a .png or an .svg; without it, text")
    options = parser.parse_args()
    sources = ["/dev/stdin" if source == "-" else source for source in options.sources]
    traces = (trace for source in sources for trace in traces_in(source, options.genre))
    found = ((trace, number) for trace in traces for number in chosen(trace, options))
    steps = list(islice(found, options.skip, options.skip + options.n))
    if not steps:
        sys.exit("There is no such step.")
    if not options.output:
        for trace, number in steps:
            write_steps(trace, [number], sys.stdout)
        return
    svg = image(flow((card(*step) for step in steps), SHEET_WIDTH, 24), options.palette)
    is_svg = options.output.suffix == ".svg"
    options.output.write_bytes(svg.encode() if is_svg else resvg_py.svg_to_bytes(svg, zoom=1.4))


if __name__ == "__main__":
    main()
