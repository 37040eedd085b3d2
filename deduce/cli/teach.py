"""Give the lesson on a technique, or a genre's whole course from its easiest technique up."""

import json
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import TextIO

from deduce.cli import arguments
from deduce.cli.output import OK, complain, opened, writing_to
from deduce.core.errors import InputError
from deduce.genres import persistence
from deduce.genres.catalogue import genre_named, offered
from deduce.puzzles.examples import example
from deduce.puzzles.grids import name_of
from deduce.render.html import PageLink, index_page, page
from deduce.render.summary import rules_of, tier_name
from deduce.render.text import write_board, write_steps
from deduce.rules.lookup import find_technique, technique_named
from deduce.teaching.lessons import Lesson, course_for, lesson_on, moment_in

EXAMPLES = """
deduce teach x-wing
deduce teach "naked pair" --format html -o lesson.html
deduce teach --genre masyu
deduce teach --genre cave --format html -o cave-course
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("technique", nargs="*", metavar="TECHNIQUE", help="its id, or any name")
    parser.add_argument("--genre", help="teach this genre's course; as HTML, -o names a folder")
    parser.add_argument("--answer", action="store_true", help="show the practice position's move")
    arguments.add_output(parser, "text", "json", "html")


def run(options: Namespace) -> int:
    genre, name = arguments.family_of(options.genre), " ".join(options.technique)
    if (named := genre_named(name)) and not technique_named(name):  # `deduce teach masyu`
        name, genre = "", named
    if name:
        lessons = [lesson_on(find_technique(name), genre)]
    elif genre:
        lessons = [lesson_on(technique, genre) for technique in course_for(genre)]
    else:
        raise InputError("name a technique, or give --genre for a course")
    if options.format == "html" and not name:
        _write_site(genre, lessons, options.output)
        return OK
    again = ["--genre", genre] * bool(genre)
    again += [word for file in options.plugin or () for word in ("--plugin", file)]
    with opened(options.output) as out:
        for number, lesson in enumerate(lessons):
            if options.format == "json":
                if lesson.trace:
                    print(json.dumps(lesson.trace.to_json()), file=out)
                else:
                    complain(f"warning: no puzzle was found that needs {lesson.technique.id}")
            elif options.format == "html":
                out.write(_page(lesson))
            else:
                out.write("\n\n" * bool(number))
                _write(lesson, out, options.answer, again)
    return OK


def _write(lesson: Lesson, out: TextIO, answer: bool, again: Sequence[str]) -> None:
    """`again` has the options that give this same lesson."""

    def say(*paragraphs: str) -> None:
        print(*(fill(text, 80) for text in paragraphs), sep="\n\n", end="\n\n", file=out)

    technique = lesson.technique
    practice = lesson.practice[0].excerpt() if lesson.practice else None
    title = f"{technique.name} ({tier_name(technique.tier)})"
    print(title, "=" * len(title), sep="\n", end="\n\n", file=out)
    say(*lesson.introduction)
    if not lesson.trace:
        return
    genre = name_of(lesson.trace.puzzle)
    say(f"An example, from {genre}. {' '.join(rules_of(lesson.trace.puzzle))}")
    write_steps(lesson.trace, [moment_in(lesson.trace)], out)
    print(file=out)
    if not practice:
        return
    rules = rules_of(practice.puzzle)
    task = f"Practice: find it in this {name_of(practice.puzzle)} position."
    say(" ".join([task, *([] if rules == rules_of(lesson.trace.puzzle) else rules)]))
    write_board(practice, out, after=moment_in(practice) - 1)
    print(file=out)
    if not answer and out.isatty() and sys.stdin.isatty():
        print("Press Enter to see the move. ", end="", file=out, flush=True)
        answer = bool(sys.stdin.readline())
        print(file=out)
    if answer:
        write_steps(practice, [moment_in(practice)], out)
    else:
        command = shlex.join(["deduce", "teach", technique.id, *again, "--answer"])
        print(f"To see the move: {command}", file=out)


def _page(lesson: Lesson, links: Sequence[PageLink] = ()) -> str:
    if not lesson.trace:
        return index_page(lesson.technique.name, links, introduction=lesson.introduction)
    return page(
        [lesson.trace],
        title=lesson.technique.name,
        introduction=lesson.introduction,
        practice=lesson.practice[0].excerpt() if lesson.practice else None,
        links=links,
    )


def _write_site(genre: str, lessons: Sequence[Lesson], output: str | None) -> None:
    if output in (None, "-"):
        raise InputError("a course in HTML is several pages: name a folder for them with -o")
    entries = [
        PageLink(each.name, f"{each.id}.html", each.summary, tier_name(each.tier).capitalize())
        for each in (lesson.technique for lesson in lessons)
    ]
    pages = {}
    for index, lesson in enumerate(lessons):
        links = [PageLink(f"← {link.text}", link.href) for link in entries[:index][-1:]]
        links.append(PageLink("All lessons", "index.html"))
        links += [PageLink(f"{link.text} →", link.href) for link in entries[index + 1 : index + 2]]
        pages[entries[index].href] = _page(lesson, links)
    name, rules = persistence.NAME, [persistence.RULES]
    if genre in offered():
        name, rules = name_of(example(genre)), rules_of(example(genre))
    pages["index.html"] = index_page(f"{name}: a course", entries, introduction=rules)
    folder = Path(str(output))
    with writing_to(folder):
        for file, text in pages.items():
            if not _may_replace(folder / file, text):
                cause = "deduce did not write this file, and the course would replace it"
                raise InputError(f"{folder / file}: {cause}; move it, or name another folder")
        folder.mkdir(parents=True, exist_ok=True)
    for file, text in pages.items():
        with opened(str(folder / file)) as out:
            out.write(text)


def _may_replace(path: Path, page: str) -> bool:
    """Every page of ours has the same head, up to its title."""
    if not path.is_file():
        return not path.exists()
    head = page.partition("<title>")[0]
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(head)) == head
