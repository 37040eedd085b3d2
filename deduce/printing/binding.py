"""A book's sections as one HTML page, or as a PDF. Both set the pages that they are given."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from deduce.batch import in_order
from deduce.core.errors import InputError
from deduce.core.puzzle import Json, Puzzle
from deduce.printing.book import FORMATS, MOST_PUZZLES, Design, Label, Section, sections
from deduce.printing.entries import Solved, solved
from deduce.printing.pages import GAP, MARGIN, PAPERS, Card, Row
from deduce.printing.typesetting import check_format, typeset
from deduce.render.html import document, tag
from deduce.render.picture import image, styles

if TYPE_CHECKING:
    from concurrent.futures import Executor


def book_of(
    puzzles: Iterable[Puzzle | InputError],
    design: Design,
    format: str,
    timeout: float | None,
    executor: "Executor | None",
) -> bytes:
    """Raises InputError at the first puzzle that cannot go in."""
    check_format(format, FORMATS)
    design, entries = design.checked(), list[Solved]()
    listed = list(islice(puzzles, MOST_PUZZLES + 1))
    if not 0 < len(listed) <= MOST_PUZZLES:
        raise InputError(f"a book holds 1 to {MOST_PUZZLES:,} puzzles")
    if error := next((it for it in listed if isinstance(it, InputError)), None):
        raise error
    sound = [it for it in listed if isinstance(it, Puzzle)]
    for _, entry in in_order(partial(solved, timeout=timeout), sound, executor):
        if isinstance(entry, Exception):
            raise InputError(f"puzzle {len(entries) + 1}: {entry}")
        entries.append(entry)
    return bound(entries, design, format)


def bound(
    entries: Sequence[Solved], design: Design, format: str, labels: Sequence[Label] = ()
) -> bytes:
    parts = sections(entries, design, labels)
    if format == "html":
        return _html(parts, design).encode()
    data = {"title": design.title, "paper": PAPERS[design.paper], "margin": MARGIN, "gap": GAP}
    return typeset("book", data | {"sections": [_data(it, design) for it in parts]}, "pdf")


def _size(card: Card) -> tuple[float, float]:
    return round(card.drawing.width * card.scale, 2), round(card.drawing.height * card.scale, 2)


def _data(section: Section, design: Design) -> Json:
    def card(it: Card) -> Json:
        return it._asdict() | {"drawing": image(it.drawing, design.palette), "size": _size(it)}

    pages = [
        [row._asdict() | {"cards": [*map(card, row.cards)]} for row in page]
        for page in section.pages
    ]
    return section._asdict() | {"pages": pages}


def _html(parts: Sequence[Section], design: Design) -> str:
    width, height = PAPERS[design.paper]
    body = (
        f"<style>@page {{ size: {width}mm {height}mm; margin: {MARGIN}mm; }}"
        f"main {{ --width: {width - 2 * MARGIN:g}mm; --gap: {GAP}mm; }}"
        f"{styles(design.palette)}</style>"
    )
    for title, pages, note, paragraphs in parts:
        texts = ("<p>" + tag("b", name) + " " + tag("span", it) + "</p>" for name, it in paragraphs)
        sheets = ["".join(map(_row, page)) for page in pages] or [
            f'{tag("p", note)}<div class="prose">{"".join(texts)}</div>'
        ]
        sheets[0] = tag("h1", title) + sheets[0]
        body += "".join(f"<section>{sheet}</section>" for sheet in sheets)
    return document(design.title or "Puzzles", body, "book.css")


def _row(row: Row) -> str:
    cards = "".join(
        f"<article><header>{tag('h2', card.heading)}{tag('span', card.tag)}</header>"
        f'<div class="drawing" style="width:{_size(card)[0]}mm">{image(card.drawing, None)}</div>'
        f"{''.join(tag('p', note) for note in card.notes)}"
        f"{''.join(tag('p', label, 'blank') for label in card.blanks)}</article>"
        for card in row.cards
    )
    return (
        f'<div class="row" style="--columns:{row.columns};margin-top:{row.above}mm">{cards}</div>'
    )
