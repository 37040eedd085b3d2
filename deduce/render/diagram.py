"""A puzzle's boards, and the ink with which each fact is written on them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, product

from deduce.clues.reading import square_of
from deduce.core.bits import bits, is_single
from deduce.core.board import Symbol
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
    value_of,
    var_of,
)
from deduce.core.geometry import Square, beside
from deduce.core.puzzle import Puzzle
from deduce.core.sheet import Sheet
from deduce.core.state import Snapshot, State
from deduce.puzzles.marks import read_position
from deduce.puzzles.modelling import boards_of
from deduce.render.ink import Ink
from deduce.render.places import Places

_CELL = re.compile(r"r\d{1,5}c\d{1,5}")


class Diagram:
    """The boards of a puzzle, with the model that says where each fact lies."""

    def __init__(self, puzzle: Puzzle, position: Sequence[str] = ()) -> None:
        self.puzzle, self.boards = puzzle, boards_of(puzzle)
        self.setup, self.marked = read_position(puzzle, position)
        self.model = self.setup.model
        self.sheets: list[Sheet] = self.model.sheets
        self.places = Places(self.model, self.boards)
        self._facts: dict[str, Fact] = {}
        self._unspelled: dict[tuple[Square, ...], list[int]] = {}  # variables, by first square
        self._touching: dict[tuple[int, Square], list[int]] = {}
        self.variables = list(map(self._on_the_board, self.model.variables))
        for var, variable in enumerate(self.variables):
            self._unspelled.setdefault(variable.squares[:1], []).append(var)
            for square in variable.squares:
                self._touching.setdefault((variable.sheet, square), []).append(var)
        self._last: Snapshot | None = None
        self._inks: dict[int, list[Ink]] = {}

    def _on_the_board(self, variable: Variable) -> Variable:
        """Like an edge, a side is shown between two cells, and not between its vertices."""
        is_side = variable.role == "edge" and self.sheets[variable.sheet].on_vertices
        return variable._replace(squares=beside(*variable.squares)) if is_side else variable

    def printed(self) -> State:
        """The position that the givens make."""
        return self.setup.start()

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
        if text not in self._facts and (cell := _CELL.search(text)):
            for var in self._unspelled.pop((square_of(cell[0]),), ()):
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

    def ink(self, fact: Fact, as_candidate: bool = False) -> Ink | None:
        """How a fact is written."""
        var = var_of(fact)
        _, role, labels, _, sheet, squares = self.variables[var]
        label, denied = labels[value_of(fact)], not is_positive(fact)
        if role == "edge" and denied and value_of(fact) != OFF and len(labels) > 2:
            return Ink("way", sheet, squares, label, denied)
        if role == "edge":
            return self._edge_ink(var, self.model.domains[var] & allowed_by(fact))
        if role in ("start", "end"):
            return Ink("tip", sheet, squares, role, denied == (value_of(fact) == YES))
        if role == "wall" or not squares:
            return None
        if self._is_printed(var) or role not in ("number", "colour", "type"):
            return Ink("cell", sheet, squares)
        if role == "type":
            return Ink("type", sheet, squares, label, denied)
        is_candidate = role == "number" and (denied or as_candidate)
        return Ink("candidate" if is_candidate else "value", sheet, squares, label, denied)

    def _is_printed(self, var: int) -> bool:
        """A clue leaves no room for ink, unless its own cell may be shaded."""
        _, role, _, _, sheet, squares = self.variables[var]
        is_open = role == "colour" and not self._given >> var & 1
        return squares[0] in self.boards[sheet].faces and not is_open

    @cached_property
    def _given(self) -> int:
        return self.printed().placed

    def _edge_ink(self, var: int, values: int) -> Ink | None:
        _, _, labels, _, sheet, squares = self.variables[var]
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


_NO_TIP = ("tip", True)  # nearly every cell is one, so a position does not show them


def differences(one: Snapshot, other: Snapshot) -> int:
    """The variables about which two positions differ."""
    changed = one[1] ^ other[1]
    for first, second in zip(one[0], other[0], strict=True):
        changed |= first ^ second
    return changed
