"""Boards with their words, shared out over pages. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from deduce.render.picture import Piece
from deduce.render.svg_shapes import CELL

PAPERS = {"a4": (210, 297), "a5": (148, 210), "a3": (297, 420), "letter": (215.9, 279.4)}
MARGIN, GAP = 14, 7
# What the words take. `book.css` and `book.typ` set them no larger than this.
BANNER, HEADING, BLANK, LINE, LETTER = 16, 7, 9, 4.1, 1.55
_LARGEST_CELL, _ROOMY_CELL = 15, 7
_LEAST_SHARE = 0.72  # of their size, to which boards shrink before a row goes to the next page
_USUAL_BOARD = 10  # cells to a side, with its margins


class Card(NamedTuple):
    """One board, with a heading above it and notes beneath."""

    heading: str
    tag: str  # at the far end of the heading
    drawing: Piece
    notes: Sequence[str] = ()
    blanks: Sequence[str] = ()  # the labels of lines to write on
    scale: float = 0  # millimetres for one unit of the drawing, once it has a place

    def words_height(self, width: float) -> float:
        def lines(text: str, letter: float) -> int:
            return len(wrap(text, int(width / letter)))

        heading = HEADING + 1.2 * LINE * (lines(f"{self.heading}  {self.tag}", 1.3 * LETTER) - 1)
        notes = sum(1 + LINE * lines(note, LETTER) for note in self.notes)
        return heading + notes + BLANK * len(self.blanks)


class Row(NamedTuple):
    columns: int
    cards: list[Card]
    above: float = 0  # the space between it and the row before


class Leaf(NamedTuple):
    """The part of a page inside its margins, cut into equal slots."""

    width: float
    height: float
    slots: int

    @property
    def columns(self) -> int:
        return 1 if self.slots <= 2 else 2 if self.slots <= 8 else 3

    @property
    def rows(self) -> int:
        return ceil(self.slots / self.columns)

    def column_width(self, columns: int) -> float:
        return (self.width + GAP) / columns - GAP

    def scale(self, size: tuple[float, float], columns: int, rows: int) -> float:
        height = rows * (self.height + GAP) / self.rows - GAP - HEADING
        return min(self.column_width(columns) / size[0], height / size[1], _LARGEST_CELL / CELL)

    def room_for(self, drawing: Piece) -> tuple[int, int]:
        """How many of it fit in a row, and how many rows it takes, with cells to write in."""
        usual = self.scale((_USUAL_BOARD * CELL,) * 2, self.columns, 1)
        least = min(_ROOMY_CELL / CELL, 0.8 * usual)
        choices = [(columns, 1) for columns in range(self.columns, 0, -1)]
        choices += [(1, rows) for rows in range(2, self.rows + 1)]
        scales = {room: self.scale(drawing[1:], *room) for room in choices}
        return next(room for room in choices if scales[room] >= min(least, max(scales.values())))


def leaf_of(paper: str, slots: int) -> Leaf:
    width, height = PAPERS[paper]
    return Leaf(width - 2 * MARGIN, height - 2 * MARGIN, slots)


def paginated(cards: Sequence[Card], leaf: Leaf, banner: bool) -> Iterator[list[Row]]:
    """The cards in their order, each with its scale. The first page may have a `banner`."""
    page: list[Row] = []
    taken = 0
    for card in cards:
        columns, rows = leaf.room_for(card.drawing)
        card = card._replace(scale=leaf.scale(card.drawing[1:], columns, rows))
        is_full = sum(len(row.cards) for row in page) == leaf.slots
        if page and not is_full and len(page[-1].cards) < page[-1].columns <= columns:
            scale = leaf.scale(card.drawing[1:], page[-1].columns, rows)
            page[-1].cards.append(card._replace(scale=scale))
            continue
        is_crowded = _share([*page, Row(columns, [card])], leaf, banner) < _LEAST_SHARE
        if page and (is_full or is_crowded or taken + rows > leaf.rows):
            yield _fitted(page, leaf, banner)
            page, taken, banner = [], 0, False
        page.append(Row(columns, [card]))
        taken += rows
    yield _fitted(page, leaf, banner)


def _height(page: list[Row], leaf: Leaf, share: float) -> float:
    """Of the rows alone, with their boards at a share of their size."""
    return sum(
        max(
            card.words_height(leaf.column_width(row.columns))
            + card.drawing.height * card.scale * share
            for card in row.cards
        )
        for row in page
    )


def _spare(page: list[Row], leaf: Leaf, banner: bool, share: float) -> float:
    return leaf.height - BANNER * banner - GAP * (len(page) - 1) - _height(page, leaf, share)


def _share(page: list[Row], leaf: Leaf, banner: bool) -> float:
    """What is left of the boards' size, once the words beside them have their room."""
    shares = (percent / 100 for percent in range(100, 30, -1))
    return next((it for it in shares if _spare(page, leaf, banner, it) >= 0), 0.3)


def _fitted(page: list[Row], leaf: Leaf, banner: bool) -> list[Row]:
    """Room to spare goes between the rows, unless the page is left short."""
    share = _share(page, leaf, banner)
    spare = max(0, _spare(page, leaf, banner, share)) / len(page)
    gap = GAP + spare * (spare < leaf.height / leaf.rows / 3)
    return [
        Row(
            columns, [it._replace(scale=it.scale * share) for it in cards], round(gap * bool(at), 1)
        )
        for at, (columns, cards, _) in enumerate(page)
    ]
