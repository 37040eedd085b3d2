"""Clues that are each a list of cells: areas, and lines."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import Any

from deduce.clues.kind import SHAPES, Clues, Placed, Solution
from deduce.clues.labels import Partition
from deduce.clues.reading import field, read_list, read_square
from deduce.clues.writing import aligned, table_of
from deduce.core.board import Board, Primitive
from deduce.core.errors import InputError
from deduce.core.geometry import Size, Square, square_name
from deduce.core.puzzle import Json

Squares = tuple[Square, ...]


class Shapes(Placed[Squares, Any]):
    """One field lists them. `looks(squares, value)` is what is drawn for each.

    A clue's value is True, unless a subclass reads more than cells in `read_item` and `write_item`.
    """

    rank = SHAPES
    gathers = True
    most_per_square: int  # on average; more than that is refused

    def __init__(
        self,
        name: str,
        noun: str,
        looks: Callable[[Squares, Any], Iterable[Primitive]] | None = None,
        **hooks: Any,
    ) -> None:
        super().__init__(name, **hooks)
        self.noun, self._looks = noun, looks
        if " " in noun:  # It says more than the field's name.
            self.title = f"{noun.capitalize()}s"

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Any]:
        squares = tuple(read_square(cell, clues.size) for cell in read_list(item, "cells"))
        if not squares:
            raise InputError("it has no cells")
        return squares, True

    def write_item(self, squares: Squares, value: Any) -> object:
        return [square_name(square) for square in squares]

    def read(self, data: Json, clues: Clues) -> Mapping[Squares, Any]:
        found: dict[Squares, Any] = {}
        cells = 0
        with field(self.fields[0]):
            for number, item in enumerate(read_list(data[self.fields[0]], f"{self.noun}s"), 1):
                with field(f"{self.noun} {number}"):
                    squares, value = self.read_item(item, clues)
                    if found.setdefault(squares, value) != value:
                        raise InputError("its cells have another clue already")
                if (cells := cells + len(squares)) > self.most_per_square * clues.rows * clues.cols:
                    times = (
                        "twice" if self.most_per_square == 2 else f"{self.most_per_square} times"
                    )
                    raise InputError(
                        f"the {self.noun}s list more than {times} as many cells as the grid has"
                    )
        return found

    def write(self, value: Mapping[Squares, Any], clues: Clues) -> Json:
        return {self.fields[0]: [self.write_item(*item) for item in value.items()]}

    def typed(self, key: str, written: list[Any], clues: Clues) -> Iterable[str]:
        if not written or not all(isinstance(item, list) for item in written):
            return super().typed(key, written, clues)
        return [f"{key}: {' '.join(cells)}" for cells in written]

    def from_text(self, key: str, text: str) -> object:
        if text.startswith("["):
            return super().from_text(key, text)
        return [cells.split() for cells in re.split("[,;]", text) if cells.strip()]

    def draw(self, board: Board, clues: Clues) -> None:
        if self._looks:
            for item in clues[self].items():
                board.add(*self._looks(*item))

    def name(self, place: Squares, clues: Clues) -> str:
        return f"{self.noun} {'-'.join(map(square_name, place))}"

    def squares_at(self, place: Squares, clues: Clues) -> Sequence[Square]:
        return place

    def choices(self, place: Squares, clues: Clues) -> Sequence[Any]:
        return [True]


class Areas(Shapes):
    """Sets of cells, which need not touch."""

    entered_at = "area"
    pictured = True
    most_per_square = 2

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Any]:
        squares, value = super().read_item(item, clues)
        if len(set(squares)) < len(squares):
            raise InputError("it lists a cell twice")
        return squares, value

    def typed(self, key: str, written: list[Any], clues: Clues) -> Iterable[str]:
        """A picture, if one can say it all."""
        areas = clues[self]
        letters = zip(ascii_lowercase, areas, strict=False)
        labels = {square: letter for letter, area in letters for square in area}
        is_plain = all(value is True and list(at) == sorted(at) for at, value in areas.items())
        if len(labels) < sum(map(len, areas)) or not is_plain:
            return super().typed(key, written, clues)
        return [f"{key}:", *aligned(table_of(clues.size, labels))]

    def from_picture(self, picture: Mapping[Square, str], size: Size) -> object:
        """The areas, in the order of their labels."""
        areas = Partition({square: label.lower() for square, label in picture.items()}).groups
        labels = sorted(areas.keys() - {"."}, key=lambda label: (len(label), label))
        return [[square_name(square) for square in areas[label]] for label in labels]


class Lines(Shapes):
    """Cells in order, each touching the one before by an edge or a corner.

    `reads` is asked about each line as it grows, and allows it by answering True.
    """

    entered_at = "line"
    most_per_square = 8
    SHORTEST, LONGEST = 3, 6  # of those that are read off a solution

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Any]:
        squares, value = super().read_item(item, clues)
        if len(squares) < 2:
            raise InputError("it has only one cell")
        for one, other in pairwise(squares):
            if other not in _around(one):
                raise InputError(f"there is a gap from {square_name(one)} to {square_name(other)}")
        return squares, value

    def true_of(self, clues: Clues, solution: Solution) -> Mapping[Squares, Any] | None:
        """Random lines that share no cell. The solution alone decides them."""
        if not self.reads and type(self).clue_at is Placed.clue_at:
            return None
        from random import Random

        random = Random(" ".join(solution.values()))
        found, free = {}, set(clues.squares).difference(*clues[self])
        for start in random.sample(clues.squares, len(clues.squares)):
            line: Squares = (start,)
            while start in free and len(line) < self.LONGEST:
                heads, tails = ({*_around(line[at])} & free - {*line} for at in (0, -1))
                ways = [(*line, tail) for tail in sorted(tails)]
                # Some lines, such as a palindrome, can only grow at both ends at once.
                ways += [(head, *way) for way in ways for head in sorted(heads - {way[-1]})]
                if not (longer := [way for way in ways if self.clue_at(way, clues, solution)]):
                    break
                line = random.choice([way for way in longer if len(way) == len(longer[0])])
            if len(line) >= self.SHORTEST:
                found[line] = self.clue_at(line, clues, solution)
                free -= set(line)
        return found


def _around(square: Square) -> list[Square]:
    r, c = square
    return [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
