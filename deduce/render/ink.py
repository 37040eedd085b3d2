"""The things that are written on a board, or that point at a part of one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from deduce.core.geometry import Square

Kind = Literal[
    "value",  # what a cell holds
    "candidate",
    "type",  # a line cell's shape
    "tip",  # where a path starts or ends
    "option",  # where it still may
    "line",  # a used edge; its label is its heading, if it has one
    "gap",  # an unused edge
    "way",  # the only heading left to an undecided edge; denied, one that it cannot have
    "cell",  # the rest only point
    "edge",
    "point",  # midway between two squares, either of which may lie just off the board
    "house",  # several cells as one; its label is "row" or "column" if it is one
    "clue",  # outside its square, at that end of the "row" or "column"
]
EDGE_KINDS = ("line", "gap", "way", "edge")


class Ink(NamedTuple):
    """One thing written on a board, in terms that every renderer understands."""

    kind: Kind
    sheet: int
    squares: tuple[Square, ...]  # those that a cell covers, or the two that an edge joins
    label: str = ""
    denied: bool = False

    @property
    def is_note(self) -> bool:
        """Whether it is pencilled small, and shown only where a step is about such things."""
        return self.kind == "candidate" or (self.kind == "type" and self.denied)

    def pointer(self) -> Ink:
        """The place alone, without what is said about it."""
        return Ink("edge" if self.kind in EDGE_KINDS else "cell", self.sheet, self.squares)


def gathered(inks: Sequence[Ink], line: str = "") -> list[Ink]:
    """The inks, with the cells of each board as one house if there are several."""
    kept = [ink for ink in inks if ink.kind != "cell"]
    for sheet in sorted({ink.sheet for ink in inks}):
        cells = [*dict.fromkeys(ink for ink in inks if (ink.kind, ink.sheet) == ("cell", sheet))]
        squares = tuple(sorted(square for ink in cells for square in ink.squares))
        kept += [Ink("house", sheet, squares, line)] if cells[1:] else cells
    return kept
