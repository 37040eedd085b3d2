"""Marks between two neighbouring cells."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from deduce.clues.kind import EDGES, Clues, Placed, Solution
from deduce.clues.reading import field, neighbouring, read_edge, read_list, read_square, words_of
from deduce.clues.writing import listed
from deduce.core.board import Board, Stamp, Symbol, between, less_than
from deduce.core.constraints.relations import Pairing, relate
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import EAST, SOUTH, Edge, Square, edge_name, square_name, step
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet

V = TypeVar("V")
_LESS = Pairing("less", int.__lt__, "{0} is less than {1}", "the sign")
_GREATER = Pairing("greater", int.__gt__, "{0} is greater than {1}", "the sign")


class OnEdges(Placed[Edge, V]):
    """Typed text draws these between the cells of the grid, or lists them."""

    rank = EDGES
    entered_at = "edge"
    gathers = True
    signs: Collection[str]  # all that may be typed between two cells, in lower case

    def sign(self, place: Edge, value: V) -> str:
        raise NotImplementedError

    def from_sign(self, sign: str, first: Square, second: Square) -> tuple[str, object]:
        """The field and its item for a sign between two squares, which are in reading order."""
        raise NotImplementedError

    def entered(self, place: Edge, text: str, clues: Clues) -> V | None:
        if text.lower() not in self.signs:
            raise InputError(f"the signs are {' '.join(self.signs)}")
        name, item = self.from_sign(text.lower(), *place)
        return self.read({name: [item]}, clues)[place]

    def as_entered(self, place: Edge, value: V) -> str:
        return self.sign(place, value)

    def check(self, clues: Clues) -> None:
        for first, second in clues[self]:
            if clues.cell_at(first) == clues.cell_at(second):
                name = edge_name(first, second)
                raise InputError(f"{' or '.join(self.fields)}: the mark at {name} is inside a cell")

    def name(self, place: Edge, clues: Clues) -> str:
        return edge_name(*place)

    def squares_at(self, place: Edge, clues: Clues) -> Sequence[Square]:
        return place

    def places(self, clues: Clues) -> Iterable[Edge]:
        """One edge for every two cells that touch."""
        edges = ((square, step(square, way)) for square in clues.squares for way in (EAST, SOUTH))
        inside = (edge for edge in edges if edge[1][0] < clues.rows and edge[1][1] < clues.cols)
        by_cells = {frozenset(map(clues.cell_at, edge)): edge for edge in inside}
        return [edge for cells, edge in by_cells.items() if len(cells) == 2]


class EdgeMark(NamedTuple):
    noun: str  # such as "a white dot"
    symbol: Symbol
    signs: str  # each may be typed for it, and the first is written


class EdgeMarks(OnEdges[str]):
    """At most one mark on an edge. Each mark has a field, whose name is the clue's value."""

    def __init__(self, marks: Mapping[str, EdgeMark], **hooks: Any) -> None:
        super().__init__(*marks, **hooks)
        self._marks = marks
        self._by_sign = {sign: name for name, mark in marks.items() for sign in mark.signs}
        self.signs = self._by_sign.keys()

    def read(self, data: Json, clues: Clues) -> Mapping[Edge, str]:
        marks: dict[Edge, str] = {}
        for name in self.fields:
            with field(name):
                for item in read_list(data.get(name, []), "edges"):
                    edge = read_edge(item, clues.size)
                    if (other := marks.setdefault(edge, name)) != name:
                        raise InputError(
                            f"{edge_name(*edge)} has {self._marks[other].noun} as well"
                        )
        return marks

    def write(self, value: Mapping[Edge, str], clues: Clues) -> Json:
        return {
            name: [edge_name(*edge) for edge, mark in value.items() if mark == name]
            for name in self.fields
        }

    def typed(self, key: str, written: list[str], clues: Clues) -> Iterable[str]:
        return listed(key, written)

    def from_text(self, key: str, text: str) -> list[str]:
        return words_of(text)

    def sign(self, place: Edge, value: str) -> str:
        return self._marks[value].signs[0]

    def from_sign(self, sign: str, first: Square, second: Square) -> tuple[str, object]:
        return self._by_sign[sign], edge_name(first, second)

    def draw(self, board: Board, clues: Clues) -> None:
        for edge, name in clues[self].items():
            board.add(Stamp(between(*edge), self._marks[name].symbol))

    def choices(self, place: Edge, clues: Clues) -> Sequence[str]:
        return self.fields

    def tidy(self, value: Mapping[Edge, str]) -> Mapping[Edge, str]:
        return dict(sorted(value.items(), key=lambda item: self.fields.index(item[1])))


class Inequalities(OnEdges[Edge]):
    """Signs between neighbours. A clue's value is the smaller cell's square and the greater's.

    The field lists pairs of cells, and `order` is the sign that stands between those of a pair.
    """

    signs = ("<", ">", "^", "v")

    title = "Signs"

    def __init__(self, name: str, order: Literal["<", ">"] = "<", **hooks: Any) -> None:
        super().__init__(name, **hooks)
        self._order = order

    def _listed(self, pair: Edge) -> Edge:
        """From the smaller square first to the field's order, and back."""
        return pair if self._order == "<" else (pair[1], pair[0])

    def read(self, data: Json, clues: Clues) -> Mapping[Edge, Edge]:
        found: dict[Edge, Edge] = {}
        with field(self.fields[0]):
            for item in read_list(data[self.fields[0]], "pairs of cells"):
                if not isinstance(item, list | tuple) or len(item) != 2:
                    raise InputError(f"{quoted(item)} is not a pair such as ['r3c4', 'r3c5']")
                pair = self._listed(neighbouring(*(read_square(cell, clues.size) for cell in item)))
                if found.setdefault((min(pair), max(pair)), pair) != pair:
                    raise InputError(f"{edge_name(*pair)} is marked both ways")
        return found

    def write(self, value: Mapping[Edge, Edge], clues: Clues) -> Json:
        return {self.fields[0]: [self.spelled(pair) for pair in value.values()]}

    def spelled(self, value: Edge) -> list[str]:
        return [square_name(square) for square in self._listed(value)]

    def typed(self, key: str, written: list[list[str]], clues: Clues) -> Iterable[str]:
        return listed(key, [self._order.join(pair) for pair in written])

    def from_text(self, key: str, text: str) -> list[list[str]]:
        pairs = []
        for word in words_of(text):
            if not (found := re.fullmatch(r"(\w+)([<>])(\w+)", word)):
                raise InputError(f"{quoted(word)} is not like r3c4{self._order}r3c5")
            pairs.append([found[1], found[3]][:: 1 if found[2] == self._order else -1])
        return pairs

    def sign(self, place: Edge, value: Edge) -> str:
        return ("<>" if place[0][0] == place[1][0] else "^v")[value != place]

    def from_sign(self, sign: str, first: Square, second: Square) -> tuple[str, object]:
        """A sign points at the smaller cell. Between rows, `<` is read as if turned to face up."""
        return self.fields[0], self.spelled((first, second) if sign in "<^" else (second, first))

    def declare(self, sheet: Sheet, clues: Clues) -> None:
        pairs = (self._listed(pair) for pair in clues[self].values())
        pairing = _LESS if self._order == "<" else _GREATER
        relate(pairing, sheet, [(sheet.cell[one], sheet.cell[other]) for one, other in pairs])

    def draw(self, board: Board, clues: Clues) -> None:
        board.add(*(less_than(*pair) for pair in clues[self].values()))

    def choices(self, place: Edge, clues: Clues) -> Sequence[Edge]:
        return [place, (place[1], place[0])]

    def true_of(self, clues: Clues, solution: Solution) -> Mapping[Edge, Edge]:
        found = {}
        for edge in self.places(clues):
            first, second = clues.contents(solution, edge)
            if isinstance(first, int) and isinstance(second, int) and first != second:
                found[edge] = edge if first < second else (edge[1], edge[0])
        return found
