"""Walkthroughs and boards as text, for a terminal or a file."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import TextIO

from deduce.core.trace import Trace
from deduce.render import glyphs, story
from deduce.render.glyphs import Line
from deduce.render.story import Boards, Detail, Illustration, Paragraph, Passage
from deduce.render.summary import inert
from deduce.render.text_scene import scene_lines

WIDTH = 80
_FIELD_WIDTH = 12
_STEP_INDENT = 7
_LABEL_STYLES = {"✗": "fault", "▸": "assumed"}


def write_walkthrough(trace: Trace, out: TextIO, detail: Detail = story.USUAL) -> None:
    """The summary, the steps and how they ended."""
    write_passages(story.walkthrough(trace, detail), out)


def write_steps(
    trace: Trace, numbers: Sequence[int], out: TextIO, *, boards: Boards = "all"
) -> None:
    """Some top-level steps, numbered from 1, each with its board."""
    write_passages(story.chosen_steps(trace, numbers, boards), out)


def write_passages(passages: Iterable[Passage], out: TextIO) -> None:
    encoding = getattr(out, "encoding", None) or "utf-8"
    if out.isatty():
        from deduce.render import terminal  # rich is slow to import, and a file has no use for it

        lines = set_passages(passages, terminal.width_of(out))
        terminal.show((encodable(line, encoding) for line in lines), out)
    else:
        lines = (encodable(line, encoding) for line in set_passages(passages, WIDTH))
        out.writelines(glyphs.plain(line) + "\n" for line in lines)


def encodable(line: Line, encoding: str) -> Line:
    """The line in characters that a console can show."""
    if encoding.lower().startswith("utf"):
        return line
    return [
        (text.translate(glyphs.ASCII).encode(encoding, "replace").decode(encoding), style)
        for text, style in line
    ]


def set_passages(passages: Iterable[Passage], width: int) -> Iterator[Line]:
    """Lay passages out, with a blank line wherever a new thought starts."""
    previous, is_nested = "", False
    for passage in passages:
        kind = "picture" if isinstance(passage, Illustration) else passage.kind
        fresh = kind in ("picture", "heading", "step") or previous == "picture"
        was_nested, is_nested = is_nested, isinstance(passage, Paragraph) and passage.depth > 0
        if previous and (
            fresh or was_nested > is_nested or (kind == "field") != (previous == "field")
        ):
            yield []
        if isinstance(passage, Illustration):
            yield from picture_lines(passage, width)
        else:
            yield from _paragraph(passage, min(width, WIDTH + 20))
        previous = kind


def picture_lines(picture: Illustration, width: int, indent: int = 2) -> Iterator[Line]:
    for line in scene_lines(picture.scene, width - indent, picture.whole, not picture.caption):
        yield [(" " * indent, ""), *line]
    for text in wrap(picture.caption, width - indent, break_on_hyphens=False):
        yield [(" " * indent + text, "frame")]


def _paragraph(paragraph: Paragraph, width: int) -> Iterator[Line]:
    kind, text, label, depth = paragraph
    if kind == "field":
        lead = label.ljust(_FIELD_WIDTH)
    elif depth:
        lead = " " * (_STEP_INDENT + 2 * depth - 2) + (label and f"{label} ")
    else:
        lead = label and f"{label} ".rjust(_STEP_INDENT)
    style = "heading" if kind in ("title", "heading", "step") else ""
    lead_style = "heading" if kind in ("field", "step") else _LABEL_STYLES.get(label, "frame")
    text, room = inert(text), max(10, width - len(lead))
    for part in [text] if len(text) <= room else wrap(text, room, break_on_hyphens=False):
        yield [(lead, lead_style), (part, style)]
        lead = " " * len(lead)
    if kind == "title":
        yield [("═" * min(len(text), width), "frame")]
