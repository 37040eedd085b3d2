"""A walkthrough's passages as HTML, to read through or to print."""

from collections.abc import Iterable
from html import escape

from deduce.render.story import Illustration, Passage
from deduce.render.summary import inert
from deduce.render.svg import Artist


def handout(passages: Iterable[Passage], artist: Artist | None) -> str:
    """In sections, so that a printer can keep a step with its board."""
    sections: list[str] = [""]
    for passage in passages:
        if isinstance(passage, Illustration):
            drawing = artist.explained(passage.scene, passage.whole) if artist else ""
            sections[-1] += f'<div class="picture">{drawing}</div>'
            sections.append("")
            continue
        kind, text, label, depth = passage
        if kind != "text" and not depth:
            sections.append("")
        name = "h3" if kind in ("heading", "step") else "p"
        number = f"<span>{escape(label)}</span>" * bool(label)
        style = f'class="{kind}" style="--depth:{depth - (kind == "text" and depth > 0)}"'
        sections[-1] += f"<{name} {style}>{number}{escape(inert(text))}</{name}>"
    return "".join(f"<section>{section}</section>" for section in sections if section)
