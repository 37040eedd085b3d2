"""What the names in a step point at. A name that is not on the board points at nothing."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import dist

from deduce.core.board import Board, between
from deduce.core.errors import InputError
from deduce.core.geometry import Square
from deduce.core.model import Model
from deduce.render.ink import Ink, gathered

# A cell, an edge or a side. `r2.5c3.5` is the corner that four cells share.
_CELL = r"r(\d{1,5})(\.5)?c(\d{1,5})(\.5)?"
_PLACE = re.compile(rf"([AB]:)?{_CELL}(?:[-|]r(\d{{1,5}})c(\d{{1,5}}))?")
_LINE = re.compile(r"([AB]:)?(row|column) (\d{1,5})")
_NAME = re.compile(
    rf"{_PLACE.pattern}|(?:[AB]:)?\b(?P<house>[Rr]ow|[Cc]olumn|[Bb]ox|[Rr]egion) \d+"
)
_ENDS = {"left": {False}, "top": {False}, "right": {True}, "bottom": {True}}  # is it the far one?


class Places:
    def __init__(self, model: Model, boards: Sequence[Board]) -> None:
        self._model, self._boards = model, boards
        self._sheet_of: dict[str, int] = {sheet.prefix: sheet.index for sheet in model.sheets}
        self._covered: dict[str, list[Ink]] = {}

    def cell(self, sheet: int, square: Square) -> Ink:
        return Ink("cell", sheet, self._boards[sheet].tiles.get(square, (square,)))

    def covered(self, name: str) -> list[Ink]:
        """A cell, an edge, the cells and the clue of a line, or a constraint's cells."""
        if name not in self._covered:
            if line := _LINE.match(name):
                self._covered[name] = self._line(line[1] or "", line[2], int(line[3]) - 1, name)
            else:
                self._covered[name] = self._scope(name) or self._within(name)
        return self._covered[name]

    def whole(self, name: str) -> list[Ink]:
        """The same, with the cells of a line or a constraint as one ink, and without its clue."""
        line = _LINE.match(name)
        return gathered(
            [it for it in self.covered(name) if it.kind != "clue"], line[2] if line else ""
        )

    def clue(self, name: str) -> list[Ink]:
        """The printed clue that a name stands for; failing that, whatever it points at."""
        outside = [ink for ink in self.covered(name) if ink.kind == "clue"]
        return outside or self._within(name) or self.whole(name)

    def culprit(self, name: str) -> list[Ink]:
        """Where a rule breaks: at its clue, if it is one, and otherwise on all that it covers."""
        line = _LINE.match(name)
        is_clue = line.end() < len(name) if line else "(" not in name and _PLACE.search(name)
        return self.clue(name) if is_clue else self.whole(name)

    def spans_in(self, text: str) -> Iterator[tuple[int, int, list[Ink]]]:
        """Where in a text each cell, edge or house is named, and what that points at."""
        for found in _NAME.finditer(text):
            house = found["house"] or ""
            if inks := self.whole(found[0].replace(house, house.lower())):
                yield *found.span(), inks

    def named_in(self, text: str, prefix: str = "") -> Iterator[Ink]:
        """The cells, edges and vertices in a text. In a pair, each needs its grid's prefix."""
        for own, row, low, col, far, to_row, to_col in _PLACE.findall(text):
            if (sheet := self._sheet_of.get(own or prefix)) is None:
                continue
            board, first = self._boards[sheet], (int(row) - 1, int(col) - 1)
            last = (int(to_row) - 1, int(to_col) - 1) if to_row else first
            if low or far:
                ends = first, (first[0] + bool(low), first[1] + bool(far))
                yield from [Ink("point", sheet, ends)] * (between(*ends) in board)
            elif dist(first, last) == 1:
                is_side = self._model.sheets[sheet].on_vertices and between(first, last) in board
                if is_side or (first in board and last in board):
                    yield Ink("edge", sheet, (min(first, last), max(first, last)))
            elif first in board and last in board:
                yield from (self.cell(sheet, square) for square in sorted({first, last}))

    def _within(self, name: str) -> list[Ink]:
        return list(self.named_in(name, name[:2] if name[:2] in self._sheet_of else ""))

    def _line(self, prefix: str, noun: str, number: int, name: str) -> list[Ink]:
        """Its cells and its clues; of those, only one if the name ends with a margin."""
        if (sheet := self._sheet_of.get(prefix)) is None:
            return []
        board, axis = self._boards[sheet], noun == "column"
        squares = [
            (n, number) if axis else (number, n) for n in range(board.rows if axis else board.cols)
        ]
        if squares[0] not in board:
            return []
        ends = {at[not axis] > 0 for at in board.beside(axis, number) if board.outside[at].text}
        ends &= _ENDS.get(name.split()[-1], ends)
        clue = [Ink("clue", sheet, (squares[-is_far],), noun) for is_far in sorted(ends)]
        return [*(self.cell(sheet, square) for square in squares), *clue]

    def _scope(self, name: str) -> list[Ink]:
        """The cells of a constraint, unless it spans the grid."""
        with suppress(KeyError, ValueError, InputError):
            constraint = self._model.constraint(name)
            if square := getattr(constraint, "square", None):
                return self._within(constraint.sheet.name(square))
            variables = (
                self._model.variables[var] for var in constraint.scope * (not constraint.wide)
            )
            cells = (each for each in variables if each.role in ("number", "colour", "type"))
            return [ink for cell in cells for ink in self._within(cell.name)]
        return []
