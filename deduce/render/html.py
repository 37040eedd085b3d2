"""Self-contained pages: a replay of some traces, and the index of a course."""

import json
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import dropwhile, filterfalse
from typing import NamedTuple

from deduce.core.trace import TIER_NAMES, Idea, Trace
from deduce.puzzles.grids import name_of
from deduce.render import summary
from deduce.render.film import Film
from deduce.render.handout import handout
from deduce.render.moments import Moment, Replay
from deduce.render.references import referenced
from deduce.render.scene import position_scene
from deduce.render.story import (
    USUAL,
    Detail,
    Paragraph,
    Passage,
    Picture,
    chosen_steps,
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


def page(
    traces: Sequence[Trace],
    *,
    title: str = "",
    introduction: Sequence[str] = (),
    practice: Trace | None = None,
    links: Sequence[PageLink] = (),
    detail: Detail = USUAL,
) -> str:
    """A page that replays each trace. A trace with a `lesson` opens at that step.

    Under each replay is its walkthrough in the `detail` asked for, which is what is printed.

    A lesson adds a `title`, paragraphs of `introduction`, `links` to its neighbours, and a
    `practice` trace, which opens at its own lesson's step and asks the reader to find it.
    """
    head = [_links(links), tag("h1", title), *(tag("p", text) for text in introduction)]
    sections = [
        _section(trace, f"p{number}-" * (number > 1), "h2" if title else "h1", detail)
        for number, trace in enumerate(traces, 1)
    ]
    if practice is not None:
        sections.append(_section(practice, "practice-", "h2", detail, is_practice=True))
    name = summary.title_of(traces[0].puzzle) if len(traces) == 1 else "Walkthroughs"
    body = f"<header>{''.join(head)}</header>{''.join(sections)}"
    script = f"<script>{asset('board.js')}{asset('film.js')}{asset('page.js')}</script>"
    return document(title or name, body + script, *PAGE_STYLES)


def sheet_of(title: str, passages: Iterable[Passage]) -> str:
    """A page with nothing to step through, such as a hint. Its pictures are of one puzzle."""
    told = list(passages)
    scenes = [passage.scene for passage in told if isinstance(passage, Picture)]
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


def _links(links: Sequence[PageLink]) -> str:
    return f'<nav class="links">{"".join(map(_link, links))}</nav>' if links else ""


def _section(
    trace: Trace, prefix: str, level: str, detail: Detail, is_practice: bool = False
) -> str:
    replay = Replay(trace)
    artist = Artist(replay.diagram)
    data = Film(replay, artist).to_json() | {"opening": replay.opening, "asking": is_practice}
    ideas = () if is_practice else summary.ideas_of(trace, replay.diagram)
    title = summary.title_of(trace.puzzle)
    if is_practice or (trace.lesson and level != "h1"):
        title = f"{'Practice' if is_practice else 'Example'}: {name_of(trace.puzzle)}"
    buttons = (
        f'<button type="button" data-move="{move}" title="{hint}">{label}</button>'
        for move, label, hint in _BUTTONS
    )
    return asset("section.html").format(
        kind="practice" * is_practice,
        title=tag(level, title) + tag("p", summary.credit_of(trace.puzzle), "credit"),
        overview=_overview(trace, ideas, rules_only=is_practice),
        outline="".join(idea_link(idea, prefix) for idea in ideas),
        handout=handout(_printed(replay, detail, is_practice), artist),
        timeline="".join(timeline_of(replay.moments, prefix)),
        tiers="".join(_tiers(trace)),
        boards=artist.figures(),
        buttons="".join(buttons),
        steps="\n".join(item_of(trace, moment, prefix) for moment in replay.moments),
        data=json.dumps(data, separators=(",", ":")).replace("</", "<\\/"),
    )


def _printed(replay: Replay, detail: Detail, is_practice: bool) -> Iterable[Passage]:
    """What follows the overview on paper: a lesson has one step, and practice a position."""
    trace, name = replay.trace, replay.moments[replay.opening].name
    if not replay.opening:
        told = dropwhile(lambda it: not _is_field(it), walkthrough(trace, detail))
        return filterfalse(_is_field, told)
    number = int(name.removeprefix("step-"))
    if is_practice:
        return [Picture(position_scene(replay.diagram, trace, number - 1), whole=True)]
    return chosen_steps(trace, [number], "all")


def _is_field(passage: Passage) -> bool:
    return isinstance(passage, Paragraph) and passage.kind == "field"


def idea_link(idea: Idea, prefix: str) -> str:
    link = _link(PageLink(summary.idea_sentence(idea), f"#{prefix}step-{idea.steps[0]}"))
    return f"<li>{link} {tag('small', summary.numbers_of(idea.steps))}</li>"


def _overview(trace: Trace, ideas: Sequence[Idea], rules_only: bool) -> str:
    rules = summary.rules_of(trace.puzzle)
    lines = [("" if number else "Rules", text) for number, text in enumerate(rules)]
    lines += [] if rules_only else summary.overview(trace)
    said = (f"{summary.idea_sentence(it)} ({summary.numbers_of(it.steps)})." for it in ideas)
    outline = tag("dt", "Outline" * bool(ideas), "ideas") + "".join(
        tag("dd", it, "ideas") for it in said
    )
    return "".join(tag("dt", label) + tag("dd", text) for label, text in lines) + outline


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
