"""Self-contained pages: a replay of some traces, and the index of a course."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import dropwhile, filterfalse
from typing import NamedTuple

from deduce.core.puzzle import Json
from deduce.core.trace import TIER_NAMES, Idea, Trace
from deduce.render import quiz, summary
from deduce.render.film import Film
from deduce.render.handout import handout
from deduce.render.moments import Moment, Replay
from deduce.render.references import referenced
from deduce.render.story import (
    USUAL,
    Detail,
    Illustration,
    Paragraph,
    Passage,
    walkthrough,
)
from deduce.render.svg import Artist, asset

# Nothing is fetched, and a page that somehow asked for more would be refused it.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
BOARD_STYLES, PAGE_STYLES = ("palettes.css", "board.css"), ("common.css", "page.css")
_BUTTONS = (
    ("start", "Start", "Start (Home)"),
    ("back", "Back", "Back (left arrow)"),
    ("next", "Next", "Next (right arrow)"),
    ("hard", "Hard", "Next hard step (H)"),
    ("end", "End", "End (End)"),
    ("into", "↓ Into the what-if", "Into the what-if (down arrow)"),
    ("out", "↑ Out", "Out of the what-if (up arrow)"),
)


class PageLink(NamedTuple):
    """A link to another page. An index shows its note, and lists it under its group."""

    text: str
    href: str
    note: str = ""
    group: str = ""


def page(traces: Sequence[Trace], *, detail: Detail = USUAL) -> str:
    """A page that replays each trace. A trace with a `lesson` opens at that step.

    Under each replay is its walkthrough in the `detail` asked for, which is what is printed.
    """
    sections = (_solve(it, f"p{n}-" * (n > 1), detail) for n, it in enumerate(traces, 1))
    name = summary.title_of(traces[0].puzzle) if len(traces) == 1 else "Walkthroughs"
    return playing(name, "".join(sections))


def playing(title: str, body: str) -> str:
    """A page whose sections can be stepped through."""
    scripts = "".join(map(asset, ("board.js", "film.js", "quiz.js", "page.js")))
    return document(title, f"{body}<script>{scripts}</script>", *PAGE_STYLES)


def sheet_of(title: str, passages: Iterable[Passage]) -> str:
    """A page with nothing to step through, such as a hint. Its pictures are of one puzzle."""
    told = list(passages)
    scenes = [passage.scene for passage in told if isinstance(passage, Illustration)]
    written = handout(told, Artist(scenes[0].diagram) if scenes else None)
    return document(title, f'{tag("h1", title)}<div class="handout">{written}</div>', *PAGE_STYLES)


def index_page(title: str, entries: Sequence[PageLink], *, introduction: Sequence[str] = ()) -> str:
    """A list of links, in the order given, under the headings of their groups."""
    groups: dict[str, list[str]] = {}
    for entry in entries:
        groups.setdefault(entry.group, []).append(f"<li>{_link(entry)}{tag('p', entry.note)}</li>")
    lists = (
        f'{tag("h2", n)}<ul class="index">{"".join(items)}</ul>' for n, items in groups.items()
    )
    body = [tag("h1", title), *(tag("p", text) for text in introduction), *lists]
    return document(title, "".join(body), *PAGE_STYLES)


def document(title: str, body: str, *stylesheets: str) -> str:
    """A whole page, in ASCII, so that it survives any console or file encoding."""
    text = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'{tag("title", title)}<link rel="icon" href="data:,">'
        f"<style>{''.join(map(asset, (*BOARD_STYLES, *stylesheets)))}</style></head>\n"
        f"<body><main>{body}</main></body></html>\n"
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def tag(name: str, text: str, style: str = "") -> str:
    """An element that holds only text; nothing if there is none."""
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{escape(summary.inert(text))}</{name}>" if text else ""


def _link(link: PageLink) -> str:
    return f'<a href="{escape(link.href)}">{escape(summary.inert(link.text))}</a>'


def links_of(links: Sequence[PageLink]) -> str:
    return f'<nav class="links">{"".join(map(_link, links))}</nav>' if links else ""


def _solve(trace: Trace, prefix: str, detail: Detail) -> str:
    replay = Replay(trace)
    ideas = summary.ideas_of(trace, replay.diagram)
    told = dropwhile(lambda it: not _is_field(it), walkthrough(trace, detail))
    credit = tag("p", summary.credit_of(trace.puzzle), "credit")
    return section_of(
        replay,
        prefix,
        filterfalse(_is_field, told),
        {"quiz": quiz.of_trace(trace, replay.diagram)},
        title=tag("h1", summary.title_of(trace.puzzle)) + credit,
        overview=_overview(trace, ideas),
        outline="".join(idea_link(idea, prefix) for idea in ideas),
        timeline="".join(timeline_of(replay.moments, prefix)),
        tiers="".join(_tiers(trace)),
    )


def section_of(
    replay: Replay, prefix: str, printed: Iterable[Passage], data: Json, **parts: str
) -> str:
    """A player, with `data` for its script and further `parts` of section.html."""
    artist = Artist(replay.diagram)
    data = Film(replay, artist).to_json() | {"opening": replay.opening} | data
    buttons = (
        f'<button type="button" data-move="{move}" title="{hint}">{label}</button>'
        for move, label, hint in _BUTTONS
    )
    parts |= {
        "handout": handout(printed, artist),
        "boards": artist.figures(),
        "buttons": "".join(buttons),
        "steps": "\n".join(item_of(replay.trace, moment, prefix) for moment in replay.moments),
        "data": json.dumps(data, separators=(",", ":")).replace("</", "<\\/"),
    }
    return asset("section.html").format_map(defaultdict(str, parts))


def _is_field(passage: Passage) -> bool:
    return isinstance(passage, Paragraph) and passage.kind == "field"


def idea_link(idea: Idea, prefix: str) -> str:
    link = _link(PageLink(summary.idea_sentence(idea), f"#{prefix}step-{idea.steps[0]}"))
    return f"<li>{link} {tag('small', summary.numbers_of(idea.steps))}</li>"


def _overview(trace: Trace, ideas: Sequence[Idea]) -> str:
    """All but the rules would give steps away."""
    rules = tag("dt", "Rules") + "".join(tag("dd", it) for it in summary.rules_of(trace.puzzle))
    lines = summary.overview(trace)
    said = (f"{summary.idea_sentence(it)} ({summary.numbers_of(it.steps)})." for it in ideas)
    outline = tag("dt", "Outline" * bool(ideas), "ideas") + "".join(
        tag("dd", it, "ideas") for it in said
    )
    told = (tag("dt", label, "telling") + tag("dd", text, "telling") for label, text in lines)
    return rules + "".join(told) + outline


def timeline_of(moments: Iterable[Moment], prefix: str) -> Iterator[str]:
    for moment in moments:
        if moment.step and not moment.depth:
            yield (
                f'<a class="tier{moment.step.tier}" href="#{prefix}{moment.name}" tabindex="-1" '
                f'title="{escape(summary.inert(moment.heading))}"></a>'
            )


def _tiers(trace: Trace) -> Iterator[str]:
    for tier in sorted({step.tier for step in trace.steps} & TIER_NAMES.keys()):
        yield f'<span><i class="tier{tier}"></i>{tier} {TIER_NAMES[tier]}</span>'


def item_of(trace: Trace, moment: Moment, prefix: str) -> str:
    is_basic = moment.step is not None and moment.step.tier == 1
    style = f"depth{min(moment.depth, 3)}" + " basic" * is_basic
    heading = tag("span", moment.heading)
    if step := moment.step:
        where = tag("small", moment.heading.partition(":")[0])
        tier = tag("small", summary.tier_name(step.tier), f"chip tier{step.tier}")
        heading = f"{where} {tag('span', summary.technique_name(trace, step.technique))} {tier}"
    link = f'<a href="#{prefix}{moment.name}">{heading}</a>'
    text = moment.text and f"<p>{referenced(moment.text, moment.scene)}</p>"
    return f'<li class="{style}">{link}{text}</li>'
