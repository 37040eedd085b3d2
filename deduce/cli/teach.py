"""Give the lesson on a technique or a genre's whole course, or make one from your own puzzle."""

import json
import re
import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

import deduce
from deduce.cli import arguments
from deduce.cli.output import OK, complain, opened
from deduce.cli.publishing import write_course, write_markdown
from deduce.core.errors import MAX_TRACE_BYTES, InputError, quoted
from deduce.formats import read_documents, read_text
from deduce.formats.traces import read_trace
from deduce.genres.catalogue import genre_named
from deduce.render import lesson as telling
from deduce.render.story import Paragraph, Passage
from deduce.render.text import write_passages
from deduce.rules.lookup import find_technique, technique_named
from deduce.teaching.exhibits import Script, script_from, script_of
from deduce.teaching.lessons import Lesson, course, lesson_on

EXAMPLES = """
deduce teach x-wing
deduce teach "naked pair" --format html -o lesson.html
deduce teach --genre cave --format html -o cave-course
deduce teach pointing --from puzzle.txt --format html -o lesson.html
deduce teach --from trace.json --steps 3,7-9 --practice 12 --format markdown -o lesson.md
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("technique", nargs="*", metavar="TECHNIQUE", help="its id, or any name")
    add("--genre", help="teach this genre's course; as HTML, -o names a folder")
    add("--answer", action="store_true", help="show every move of each practice position")
    own = "make the lesson from this puzzle or trace"
    arguments.add_file(parser, "--from", dest="source", metavar="INPUT", help=own)
    add("--steps", type=_numbers, default=[], metavar="3,7-9", help="with --from: show these")
    add("--practice", type=_numbers, default=[], metavar="12", help="and set these to be found")
    add("--title", help="the title of a lesson made with --from")
    arguments.add_output(parser, "text", "json", "markdown", "html")


def _numbers(text: str) -> list[int]:
    runs = [
        re.fullmatch(r"\s*([0-9]{1,5})\s*(?:[-–]\s*([0-9]{1,5})\s*)?", it) for it in text.split(",")
    ]
    spans = [range(int(run[1]), int(run[2] or run[1]) + 1) if run else () for run in runs[:100]]
    if not all(spans) or runs[100:]:
        raise ArgumentTypeError(f"expected steps such as 3,7-9, not {quoted(text)}")
    return sorted({number for span in spans for number in span})


def run(options: Namespace) -> int:
    name = " ".join(options.technique)
    if options.source is not None:
        _write([_own_script(name, options)], options)
        return OK
    if options.steps or options.practice or options.title:
        raise InputError("--steps, --practice and --title are for a lesson made with --from")
    genre = arguments.family_of(options.genre)
    if (named := genre_named(name)) and not technique_named(name):  # `deduce teach masyu`
        name, genre = "", named
    if not name and not genre:
        raise InputError("name a technique, or give --genre for a course")
    lessons = [lesson_on(find_technique(name), genre)] if name else course(genre)
    if options.format == "json":
        _write_traces(lessons, options.output)
    elif options.format == "html" and not name:
        write_course(genre, lessons, options.output, options.answer)
    else:
        _write(map(script_of, lessons), options)
    return OK


def _own_script(name: str, options: Namespace) -> Script:
    if options.format == "json":
        raise InputError("a lesson made with --from is text, markdown or html")
    technique = find_technique(name) if name else None
    trace = _trace_in(options.source, options.genre, bool(technique and technique.unique))
    script = script_from(trace, technique, options.steps, options.practice)
    return script._replace(title=options.title or script.title)


def _trace_in(source: str, genre: str | None, assume_unique: bool) -> deduce.Trace:
    """A saved trace as it is, so that its steps keep their numbers; or else a puzzle's solve."""
    source = read_text(source, MAX_TRACE_BYTES) if source == "-" else source  # read only once
    place, data = next(read_documents(source), ("", None))
    if not (isinstance(data, dict) and "steps" in data):
        puzzle = arguments.only_puzzle(Namespace(example=None, inputs=[source], genre=genre))
        is_begun = bool(puzzle.to_json().get("position"))
        return deduce.solve(puzzle, assume_unique=assume_unique, from_position=is_begun)
    try:
        trace = read_trace(data)
        if reason := deduce.check(trace).reason:
            raise InputError(f"this trace does not hold: {reason}")
    except InputError as error:
        raise error.at(place) from None
    return trace


def _write_traces(lessons: Sequence[Lesson], output: str | None) -> None:
    with opened(output) as out:
        for lesson in lessons:
            if lesson.trace:
                print(json.dumps(lesson.trace.to_json()), file=out)
            else:
                complain(f"warning: no puzzle was found that needs {lesson.technique.id}")


def _write(scripts: Iterable[Script], options: Namespace) -> None:
    inputs = [options.source] if options.source else []
    if options.format == "markdown":
        passages = (it for script in scripts for it in _passages(script, options.answer))
        write_markdown(passages, options.output, inputs)
        return
    with opened(options.output, inputs) as out:
        for number, script in enumerate(scripts):
            if options.format == "html":
                out.write(telling.lesson_page(*script, with_answers=options.answer))
                continue
            out.write("\n\n" * bool(number))
            if not options.answer and out.isatty() and sys.stdin.isatty():
                _converse(script, out)
                continue
            write_passages(_passages(script, options.answer), out)
            if not options.answer and any(exhibit.judge for exhibit in script.exhibits):
                print(f"\nTo see the moves: {_for_answers(script, options)}", file=out)


def _for_answers(script: Script, options: Namespace) -> str:
    if options.source is not None:
        return "add --answer"
    name = " ".join(options.technique)
    genre: str = options.genre or ("" if technique_named(name) else name)
    words = [
        "deduce",
        "teach",
        script.exhibits[0].step.technique,
        *(["--genre", genre] * bool(genre)),
    ]
    words += [word for file in options.plugin or () for word in ("--plugin", file)]
    return shlex.join([*words, "--answer"])


def _passages(script: Script, with_answers: bool) -> Iterator[Passage]:
    yield Paragraph("title", script.title)
    for text in script.introduction:
        yield from (Paragraph("text", ""), Paragraph("text", text))
    for exhibit in script.exhibits:
        yield from (*telling.opening(exhibit), *telling.question(exhibit))
        yield from telling.answer(exhibit) if with_answers and exhibit.judge else ()


def _converse(script: Script, out: TextIO) -> None:
    """At each practice position, judge what is typed until it is right or is given up."""
    write_passages(_passages(script._replace(exhibits=()), False), out)
    for exhibit in script.exhibits:
        print(file=out)
        write_passages([*telling.opening(exhibit), *telling.question(exhibit)], out)
        verdict = None
        while exhibit.judge and not (verdict and verdict.kind == "right"):
            print("\nYour pick, or Enter to see the move: ", end="", file=out, flush=True)
            if not (pick := sys.stdin.readline().strip()):
                verdict = None
                break
            verdict = exhibit.judge.verdict(pick)
            write_passages([Paragraph("text", verdict.text)], out)
        if exhibit.judge:
            print(file=out)
            write_passages(telling.answer(exhibit, verdict.step if verdict else None), out)
