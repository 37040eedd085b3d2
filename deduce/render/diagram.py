"""A puzzle's boards, and the ink with which each fact is written on them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import dist
from typing import Literal, NamedTuple

from deduce.clues.reading import square_of, tokens_of
from deduce.core.bits import bits, is_single
from deduce.core.board import Symbol, between
from deduce.core.errors import InputError
from deduce.core.facts import (
    OFF,
    WALL,
    YES,
    Fact,
    Variable,
    allowed_by,
    differs,
    equals,
    is_positive,
    unused,
    used,
    value_of,
    var_of,
)
from deduce.core.geometry import COMPASS, Square, beside, opposite, step
from deduce.core.puzzle import Json, Puzzle
from deduce.core.sheet import Sheet
from deduce.core.state import Snapshot, State
from deduce.genres.base import Grid
from deduce.puzzles.marks import read_position
from deduce.puzzles.modelling import boards_of

Kind = Literal[
    "value",  # what a cell holds
    "candidate",
    "type",  # a line cell's shape
    "tip",  # where a path starts or ends
    "line",  # a used edge; its label is its heading, if it has one
    "gap",  # an unused edge
    "way",  # the only heading left to an undecided edge; denied, one that it cannot have
    "cell",  # the rest only point
    "edge",
    "point",  # midway between two squares, either of which may lie just off the board
    "house",  # several cells as one; its label is "row" or "column" if it is one
    "clue",  # outside the "row" or "column" of its square
]
EDGE_KINDS = ("line", "gap", "way", "edge")
_PLACE = re.compile(r"([AB]:)?(r\d{1,5}c\d{1,5})(?:[-|](r\d{1,5}c\d{1,5}))?")
_POINT = re.compile(r"([AB]:)?r(\d{1,5})(\.5)?c(\d{1,5})(\.5)?")
_LINE = re.compile(r"(row|column) (\d{1,5})")
_NAME = re.compile(r"\b([AB]:)?(r\d+c\d+([-|]r\d+c\d+)?|([Rr]ow|[Cc]olumn|[Bb]ox|[Rr]egion) \d+)\b")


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


class Diagram:
    """The boards of a puzzle, with the model that says where each fact lies."""

    def __init__(self, puzzle: Puzzle, position: Sequence[str] = ()) -> None:
        self.boards = boards_of(puzzle)
        self._setup, self.marked = read_position(puzzle, position)
        self.model = self._setup.model
        self.sheets: list[Sheet] = self.model.sheets
        self._sheet_of = {sheet.prefix: sheet.index for sheet in self.sheets}
        self._facts: dict[str, Fact] = {}
        self._unspelled: dict[tuple[Square, ...], list[int]] = {}  # variables, by first square
        self._touching: dict[tuple[int, Square], list[int]] = {}
        self._variables = list(map(self._on_the_board, self.model.variables))
        for var, variable in enumerate(self._variables):
            self._unspelled.setdefault(variable.squares[:1], []).append(var)
            for square in variable.squares:
                self._touching.setdefault((variable.sheet, square), []).append(var)
        self._last: Snapshot | None = None
        self._inks: dict[int, list[Ink]] = {}
        self._places: dict[str, list[Ink]] = {}

    def _on_the_board(self, variable: Variable) -> Variable:
        """Like an edge, a side is shown between two cells, and not between its vertices."""
        is_side = variable.role == "edge" and self.sheets[variable.sheet].on_vertices
        return variable._replace(squares=beside(*variable.squares)) if is_side else variable

    def printed(self) -> State:
        """The position that the givens make."""
        return self._setup.start()

    def start(self) -> State:
        """The position before the first step, with any marks that the solver had made."""
        state = self.printed()
        for fact in self.marked:
            if var_of(fact) != WALL:
                state.apply(fact)
        if self.marked:
            state.glance()
        return state

    def facts(self, texts: Iterable[str]) -> list[Fact]:
        """Those of the texts that are facts of this puzzle. Judging the others is for `check`."""
        return [fact for text in texts if (fact := self._fact(text)) is not None]

    def _fact(self, text: str) -> Fact | None:
        """A large board has too many facts to spell them all, so this spells those of one cell."""
        if text not in self._facts and (place := _PLACE.search(text)):
            for var in self._unspelled.pop((square_of(place[2]),), ()):
                for make, value in product((differs, equals), bits(self.model.domains[var])):
                    self._facts[self.model.spell(make(var, value))] = make(var, value)
        return self._facts.get(text)

    def is_number(self, fact: Fact) -> bool:
        return self.model.variables[var_of(fact)].role == "number"

    def labels(self, sheet: int) -> list[str]:
        """What a cell of a sheet may hold, in the order in which candidates are written."""
        cell = next(iter(self.sheets[sheet].cell.values()), WALL)
        labels = self.model.variables[cell].labels
        return [label for label in (*labels[1:], labels[0]) if label]

    def word(self, ink: Ink) -> str:
        """What a sentence calls the value that an ink writes in a cell."""
        _, _, labels, words, _, _ = self.model.variables[
            self.sheets[ink.sheet].cell[ink.squares[0]]
        ]
        return words[labels.index(ink.label)]

    def symbol(self, ink: Ink) -> Symbol:
        return self.boards[ink.sheet].values.get(ink.label, Symbol("text", ink.label))

    def caption(self, sheet: int) -> str:
        board, prefix = self.boards[sheet], self.sheets[sheet].prefix
        return ". ".join(filter(None, (prefix and f"{prefix} {board.name}", board.note)))

    def cell(self, sheet: int, square: Square) -> Ink:
        var = self.sheets[sheet].cell.get(square)
        return Ink("cell", sheet, (square,) if var is None else self.model.variables[var].squares)

    def ink(self, fact: Fact, as_candidate: bool = False) -> Ink | None:
        """How a fact is written."""
        var = var_of(fact)
        _, role, labels, _, sheet, squares = self._variables[var]
        label, denied = labels[value_of(fact)], not is_positive(fact)
        if role == "edge" and denied and value_of(fact) != OFF and len(labels) > 2:
            return Ink("way", sheet, squares, label, denied)
        if role == "edge":
            return self._edge_ink(var, self.model.domains[var] & allowed_by(fact))
        if role in ("start", "end"):
            return Ink("tip", sheet, squares, role, denied == (value_of(fact) == YES))
        if role == "wall" or not squares:
            return None
        if squares[0] in self.boards[sheet].faces or role not in ("number", "colour", "type"):
            return Ink("cell", sheet, squares)
        if role == "type":
            return Ink("type", sheet, squares, label, denied)
        is_candidate = role == "number" and (denied or as_candidate)
        return Ink("candidate" if is_candidate else "value", sheet, squares, label, denied)

    def _edge_ink(self, var: int, values: int) -> Ink | None:
        _, _, labels, _, sheet, squares = self._variables[var]
        ways = values & ~(1 << OFF)
        if not ways:
            return Ink("gap", sheet, squares)
        heading = labels[ways.bit_length() - 1] if len(labels) > 2 and is_single(ways) else ""
        if ways == values:
            return Ink("line", sheet, squares, heading)
        return Ink("way", sheet, squares, heading) if heading else None

    def inks_of(self, var: int, position: Snapshot) -> list[Ink]:
        """What a position shows of one variable, beyond what is printed."""
        planes, placed = position
        values = sum((plane >> var & 1) << value for value, plane in enumerate(planes))
        role = self.model.variables[var].role
        if role == "edge":
            inks = [self._edge_ink(var, values)]
        elif placed >> var & 1 and values:
            inks = [self.ink(equals(var, values.bit_length() - 1))]
        elif role == "number":
            inks = [self.ink(equals(var, value), as_candidate=True) for value in bits(values)]
        elif role == "type":
            lost = self.model.domains[var] & ~values
            inks = [self.ink(equals(var, value) ^ 1) for value in bits(lost)]
        else:
            inks = []
        return [
            ink for ink in inks if ink and ink.kind != "cell" and (ink.kind, ink.denied) != _NO_TIP
        ]

    def inks_in(self, cell: Ink, position: Snapshot) -> list[Ink]:
        var = self.sheets[cell.sheet].cell.get(cell.squares[0])
        return [] if var is None else self.inks_of(var, position)

    def inks(self, position: Snapshot, among: Iterable[int] | None = None) -> list[Ink]:
        """All that a position shows. Only what changed since the last call is worked out again."""
        for var in bits(self.changes(self._last, position)):
            self._inks[var] = self.inks_of(var, position)
        self._last = position
        known = self._inks.values() if among is None else map(self._inks.get, among)
        return [*chain.from_iterable(filter(None, known))]

    def variables_in(self, sheet: int, rows: range, cols: range) -> list[int]:
        """Those that touch a part of a board."""
        around = (self._touching.get((sheet, square), ()) for square in product(rows, cols))
        return sorted({*chain.from_iterable(around)})

    def changes(self, last: Snapshot | None, position: Snapshot) -> int:
        """The variables whose inks may differ from a last position's, or from an empty board's."""
        model = self.model
        if last:
            return differences(last, position)
        return differences((model.planes, 0), position) | model.numbers

    def places(self, name: str) -> list[Ink]:
        """What a name points at: a cell, an edge, a row or column, or a constraint's cells."""
        if name not in self._places:
            prefix = name[:2] if name[:2] in self._sheet_of else ""
            if (line := _LINE.match(name, len(prefix))) and prefix in self._sheet_of:
                self._places[name] = self._line(self._sheet_of[prefix], line[1], int(line[2]) - 1)
            else:
                self._places[name] = self._scope(name) or list(self.named_in(name, prefix))
        return self._places[name]

    def place(self, name: str) -> list[Ink]:
        """The same, with the cells of a line or a constraint as one ink, and without its clue.

        `r2.5c3.5` is the corner that four cells share, and `r0.5c3` a side on the top border.
        """
        if (found := _POINT.fullmatch(name)) and (found[3] or found[5]):
            index = self._sheet_of.get(found[1] or "")
            first = int(found[2]) - 1, int(found[4]) - 1
            ends = first, (first[0] + bool(found[3]), first[1] + bool(found[5]))
            is_there = index is not None and between(*ends) in self.boards[index]
            return [Ink("point", index or 0, ends)] * is_there
        inks = [ink for ink in self.places(name) if ink.kind != "clue"]
        line = _LINE.match(name.rpartition(":")[2])
        return gathered(inks, line[1] if line else "")

    def clue(self, name: str) -> list[Ink]:
        """The printed clue that a name stands for; failing that, whatever it points at."""
        outside = [ink for ink in self.places(name) if ink.kind == "clue"]
        prefix = name[:2] if name[:2] in self._sheet_of else ""
        return outside or list(self.named_in(name, prefix)) or self.place(name)

    def names_in(self, text: str) -> Iterator[tuple[int, int, list[Ink]]]:
        """Where in a text each cell, edge or house is named, and what that points at."""
        for found in _NAME.finditer(text):
            name = found[0][:2] + found[0][2:].lower() if found[1] else found[0].lower()
            if inks := self.place(name):
                yield *found.span(), inks

    def named_in(self, text: str, prefix: str = "") -> Iterator[Ink]:
        """The cells and edges that a text names. In a pair, each needs its grid's prefix."""
        for own, *names in _PLACE.findall(text):
            index = self._sheet_of.get(own or prefix)
            squares = sorted(map(square_of, filter(None, names)))
            if index is None or any(each not in self.sheets[index].lattice for each in squares):
                continue
            if len(squares) == 2 and dist(*squares) == 1:
                yield Ink("edge", index, tuple(squares))
            else:
                yield from (self.cell(index, square) for square in squares)

    def _line(self, index: int, noun: str, number: int) -> list[Ink]:
        board, axis = self.boards[index], noun == "column"
        squares = [each for each in self.sheets[index].lattice.squares if each[axis] == number]
        inks = [self.cell(index, square) for square in squares]
        if squares and any(board.outside[at].text for at in board.beside(axis, number)):
            inks.append(Ink("clue", index, (squares[0],), noun))
        return inks

    def _scope(self, name: str) -> list[Ink]:
        """The cells of a constraint, unless it spans the grid."""
        try:
            constraint = self.model.constraint(name)
        except (KeyError, ValueError):
            return []
        if square := getattr(constraint, "square", None):
            sheet = constraint.sheet
            return (
                self.place(sheet.name(square))
                if sheet.on_vertices
                else [self.cell(sheet.index, square)]
            )
        variables = (
            () if constraint.wide else map(self.model.variables.__getitem__, constraint.scope)
        )
        cells = (each for each in variables if each.role in ("number", "colour", "type"))
        return [Ink("cell", each.sheet, each.squares) for each in cells]

    def solved(self, solution: Json) -> Snapshot:
        """The position that a solution stands for. Raises InputError if it has another shape."""
        state, grids = State(self.model), solution.get("puzzles", [solution])
        if not isinstance(grids, list) or len(grids) != len(self.sheets):
            raise InputError("solution: it does not have one grid for each of the puzzle's")
        for sheet, own, grid in zip(self.sheets, self._setup.grids, grids, strict=True):
            tokens = _tokens(own, grid)
            values = (f"{sheet.name(square)}={token}" for square, token in tokens.items())
            facts: Iterable[Fact] = (
                self._line_facts(sheet, grid, tokens) if sheet.exits else self.facts(values)
            )
            for fact in own.genre.shown_by(sheet, grid) if sheet.on_vertices else facts:
                state.suppose(fact)
        return state.snapshot()

    def _line_facts(self, sheet: Sheet, grid: Json, tokens: dict[Square, str]) -> Iterator[Fact]:
        for square, edges in sheet.exits.items():
            for letter, edge in zip(COMPASS, edges, strict=True):
                if edge != WALL:
                    yield used(edge) if letter in tokens.get(square, "") else unused(edge)
        tips = self.facts(f"{sheet.prefix}{tip}()={grid.get(tip)}" for tip in sheet.tips)
        yield from tips
        if tips:
            yield from self._headings(
                sheet, tokens, self.model.variables[var_of(tips[0])].squares[0]
            )

    def _headings(self, sheet: Sheet, tokens: dict[Square, str], square: Square) -> Iterator[Fact]:
        """The direction of each edge of a path, which goes straight on wherever it can."""
        seen, heading = {WALL}, 0
        while True:
            ways = [
                way
                for way in (heading, heading ^ 1, heading ^ 3, opposite(heading))
                if COMPASS[way] in tokens.get(square, "") and sheet.edge(square, way) not in seen
            ]
            if not ways:
                return
            heading = ways[0]
            seen.add(edge := sheet.edge(square, heading))
            yield equals(edge, self.model.variables[edge].labels.index(COMPASS[heading]))
            square = step(square, heading)


def gathered(inks: Sequence[Ink], line: str = "") -> list[Ink]:
    """The inks, with the cells of each board as one house if there are several."""
    kept = [ink for ink in inks if ink.kind != "cell"]
    for sheet in sorted({ink.sheet for ink in inks}):
        cells = [*dict.fromkeys(ink for ink in inks if (ink.kind, ink.sheet) == ("cell", sheet))]
        squares = tuple(sorted(square for ink in cells for square in ink.squares))
        kept += [Ink("house", sheet, squares, line)] if cells[1:] else cells
    return kept


_NO_TIP = ("tip", True)  # nearly every cell is one, so a position does not show them


def _tokens(own: Grid, grid: object) -> dict[Square, str]:
    rows = grid.get("grid") if isinstance(grid, dict) else None
    is_text = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    tokens = tokens_of(rows) if rows and is_text else {}
    if list(tokens) != own.squares:
        raise InputError(f"solution: expected a grid of {own.rows} rows of {own.cols} cells")
    return tokens


def differences(one: Snapshot, other: Snapshot) -> int:
    """The variables about which two positions differ."""
    changed = one[1] ^ other[1]
    for first, second in zip(one[0], other[0], strict=True):
        changed |= first ^ second
    return changed
