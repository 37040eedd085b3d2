"""A walkthrough to post on a forum or a blog. Boards are text, so that it needs no image files."""

import re
from collections.abc import Callable, Iterable, Iterator

from deduce.core.trace import Trace
from deduce.render import glyphs, story
from deduce.render.story import Detail, Illustration, Paragraph, Passage
from deduce.render.summary import inert
from deduce.render.text import WIDTH, encodable, picture_lines

# What Markdown or its common extensions would act on, anywhere or at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
Address = Callable[[Illustration], str]


def markdown(trace: Trace, detail: Detail = story.USUAL, encoding: str = "utf-8") -> str:
    """The walkthrough, in characters that `encoding` has."""
    return set_as_markdown(story.walkthrough(trace, detail), encoding)


def set_as_markdown(
    passages: Iterable[Passage], encoding: str = "utf-8", address: Address | None = None
) -> str:
    """With `address`, each picture is an image that lies there."""
    return "\n".join(_lines(passages, encoding, address)).strip() + "\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), inert(text).strip())


def _lines(passages: Iterable[Passage], encoding: str, address: Address | None) -> Iterator[str]:
    in_list = False
    for passage in (it for it in passages if isinstance(it, Illustration) or it.text):
        is_item = isinstance(passage, Paragraph) and passage.kind == "item" and passage.depth > 0
        if not (is_item and in_list):
            yield ""
        in_list = is_item
        if isinstance(passage, Illustration) and address:
            yield f"![The board]({address(passage)})"
        elif isinstance(passage, Illustration):
            lines = (encodable(line, encoding) for line in picture_lines(passage, WIDTH, 0))
            yield from ("```text", *map(glyphs.plain, lines), "```")
        else:
            yield _paragraph(passage).encode(encoding, "xmlcharrefreplace").decode(encoding)


def _paragraph(paragraph: Paragraph) -> str:
    kind, text, label, depth = paragraph
    text = _escaped(text)
    if kind == "item" and depth:
        return f"{'  ' * (depth - 1)}- {f'({label} ' * label[:1].isdigit()}{text}"
    if kind in ("item", "routine"):
        return f"**{label}** {text}"
    if kind == "field" and label:
        return f"**{label}:** {text}"
    if kind in ("heading", "step"):
        return " ".join(filter(None, ["###", label, text]))
    return "# " * (kind == "title") + text
