"""What may be printed in a cell beside its token: a mark, or its candidates."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from deduce.clues.kind import SHAPES, Clues, Orbit, Placed, Solution
from deduce.clues.reading import field, read_digits, read_list, read_square, words_of
from deduce.clues.writing import aligned, digits_token, listed, rows_of, table_of
from deduce.core.bits import bits
from deduce.core.board import Board, Stamp, Symbol
from deduce.core.errors import InputError
from deduce.core.facts import Fact, differs
from deduce.core.geometry import Size, Square, square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet

V = TypeVar("V")


class InCells(Placed[Square, V]):
    rank = SHAPES
    entered_at = "cell"
    pictured = True

    def squares_at(self, place: Square, clues: Clues) -> Sequence[Square]:
        return [place]

    def places(self, clues: Clues) -> Iterable[Square]:
        return dict.fromkeys(map(clues.cell_at, clues.squares))

    def tidy(self, value: Mapping[Square, V]) -> Mapping[Square, V]:
        return dict(sorted(value.items()))

    def images(self, place: Square, orbit: Orbit, clues: Clues) -> Iterable[Square]:
        return orbit(clues.cell_at(place))


class CellMarks(InCells[str]):
    """At most one mark in a cell. Each mark has a field, whose name is the clue's value."""

    gathers = True

    def __init__(self, marks: Mapping[str, Symbol], **hooks: Any) -> None:
        super().__init__(*marks, **hooks)
        self._marks = marks

    def read(self, data: Json, clues: Clues) -> Mapping[Square, str]:
        marks: dict[Square, str] = {}
        for name in self.fields:
            with field(name):
                for item in read_list(data.get(name, []), "cells"):
                    square = read_square(item, clues.size)
                    if (other := marks.setdefault(square, name)) != name:
                        raise InputError(f"{square_name(square)} is marked {other} as well")
        return self.tidy(marks)

    def write(self, value: Mapping[Square, str], clues: Clues) -> Json:
        return {
            name: [square_name(square) for square, mark in value.items() if mark == name]
            for name in self.fields
        }

    def typed(self, key: str, written: list[str], clues: Clues) -> Iterable[str]:
        return listed(key, written) if written else ()

    def from_text(self, key: str, text: str) -> list[str]:
        return words_of(text)

    def from_picture(self, picture: Mapping[Square, str], size: Size) -> object:
        return [square_name(square) for square, token in picture.items() if token != "."]

    def draw(self, board: Board, clues: Clues) -> None:
        board.add(*(Stamp(square, self._marks[name]) for square, name in clues[self].items()))

    def name(self, place: Square, clues: Clues) -> str:
        return f"{'/'.join(self.fields)} {square_name(place)}"

    def choices(self, place: Square, clues: Clues) -> Sequence[str]:
        return self.fields


class Candidates(InCells[tuple[int, ...]]):
    """The digits that a cell may hold. Its field is rows of tokens such as `137`, or `1/3/12`."""

    shapes_model = False
    asks = "Candidates"

    def read(self, data: Json, clues: Clues) -> Mapping[Square, tuple[int, ...]]:
        found = {}
        with field(self.fields[0]):
            rows = [str(row).split() for row in read_list(data[self.fields[0]], "rows")]
            if [*map(len, rows)] != [clues.cols] * clues.rows:
                raise InputError(f"expected {clues.rows} rows of {clues.cols}, like the grid")
            for r, c in clues.squares:
                with field(square_name((r, c))):
                    if digits := self.entered((r, c), rows[r][c].strip("."), clues):
                        found[r, c] = digits
        return found

    def entered(self, place: Square, text: str, clues: Clues) -> tuple[int, ...] | None:
        return tuple(sorted(set(read_digits(text, clues.digits)))) or None

    def as_entered(self, place: Square, value: tuple[int, ...]) -> str:
        return digits_token(value)

    def spelled(self, value: tuple[int, ...]) -> str:
        return digits_token(value)

    def _tokens(self, value: Mapping[Square, tuple[int, ...]]) -> dict[Square, str]:
        return {square: digits_token(digits) for square, digits in value.items()}

    def write(self, value: Mapping[Square, tuple[int, ...]], clues: Clues) -> Json:
        return {self.fields[0]: rows_of(clues.size, self._tokens(value))}

    def typed(self, key: str, written: list[str], clues: Clues) -> Iterable[str]:
        return [f"{key}:", *aligned(table_of(clues.size, self._tokens(clues[self])))]

    def from_picture(self, picture: Mapping[Square, str], size: Size) -> object:
        return rows_of(size, picture)

    def from_marks(self, data: Json) -> Json:
        """A square grid's file, with what its `position` crosses out made into these clues."""
        side, lost = len(data["grid"]), {mark for mark in data["position"] if "!=" in mark}
        left = {
            square: tuple(
                n for n in range(1, side + 1) if f"{square_name(square)}!={n}" not in lost
            )
            for square in Clues((side, side)).squares
        }
        if empty := [square for square, digits in left.items() if not digits]:
            raise InputError(f"{square_name(empty[0])} has no candidate")
        shown = {square: digits for square, digits in left.items() if len(digits) < side}
        rest = {"position": [mark for mark in data["position"] if mark not in lost]}
        return data | rest | self.write(shown, Clues((side, side)))

    def givens(self, sheet: Sheet, clues: Clues) -> Iterable[Fact]:
        return [
            differs(sheet.cell[square], digit)
            for square, digits in clues[self].items()
            for digit in bits(sheet.digits)
            if digit not in digits
        ]

    def draw(self, board: Board, clues: Clues) -> None:
        for square, digits in clues[self].items():
            board.add(Stamp(square, Symbol("candidates", " ".join(map(str, digits)))))

    def name(self, place: Square, clues: Clues) -> str:
        return f"{self.fields[0]} {square_name(place)}"

    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> tuple[int, ...]:
        from random import Random

        random = Random(f"{place} {' '.join(solution.values())}")
        decoys = random.sample(
            range(1, clues.digits + 1), random.randint(2, 3) - (clues.digits < 8)
        )
        return tuple(sorted({int(solution[place]), *decoys}))
