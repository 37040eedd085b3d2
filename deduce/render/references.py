"""A step's text as HTML, in which each name and phrase says what it stands for on the board."""

import re
from collections.abc import Iterator
from html import escape

from deduce.core.board import between
from deduce.render.ink import EDGE_KINDS, Ink
from deduce.render.scene import HUED, Scene
from deduce.render.summary import inert
from deduce.render.svg import styles_of
from deduce.render.svg_board import outline
from deduce.render.svg_shapes import CELL, HALF, through


def referenced(text: str, scene: Scene) -> str:
    """A name may lie inside a phrase. Of two that merely overlap, the first is kept."""
    text, parts, at = inert(text), [], 0
    ends = [len(text)]  # of the elements that are open, the innermost last

    def advance(to: int) -> None:
        nonlocal at
        while ends[1:] and ends[-1] <= to:
            parts.append(f"{escape(text[at : ends[-1]])}</span>")
            at = ends.pop()
        parts.append(escape(text[at:to]))
        at = to

    for start, end, attributes in sorted(_spans(text, scene), key=lambda it: (it[0], -it[1])):
        advance(start)
        if end <= ends[-1]:
            parts.append(f"<span {attributes}>")
            ends.append(end)
    advance(len(text))
    return "".join(parts)


def _spans(text: str, scene: Scene) -> Iterator[tuple[int, int, str]]:
    styles = {
        each.phrase: styles_of(each)
        for each in sorted(scene.figure, key=lambda it: it.role in HUED)
    }
    styles |= {panel.phrase: "as-case" for panel in scene.panels}
    for phrase, style in styles.items():
        words = re.escape(phrase := inert(phrase))
        if phrase and (
            found := re.search(rf"(?<!\w){words}(?!\w)", text) or re.search(words, text)
        ):
            yield *found.span(), f'class="{style}" data-phrase="{escape(phrase)}"'
    for start, end, inks in scene.diagram.places.spans_in(text):
        yield start, end, f'data-spot="{inks[0].sheet} {"".join(map(_around, inks))}"'


def _around(ink: Ink) -> str:
    """The moves of a path around a place."""
    if ink.kind not in (*EDGE_KINDS, "point"):
        return outline(ink.squares)
    y, x = (at * CELL + HALF for at in between(*ink.squares))
    return through((x - HALF, y), (x, y - HALF), (x + HALF, y), (x, y + HALF)) + "z"
