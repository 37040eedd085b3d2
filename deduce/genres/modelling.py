"""From a puzzle to its model and boards, and from a finished state to its solution and keys."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.board import Board
from deduce.core.constraints.cells import Shape
from deduce.core.constraints.shading import lend_squares
from deduce.core.facts import Fact
from deduce.core.model import Model
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import TYPE_LABELS, TYPE_WORDS
from deduce.genres.catalogue import genre_of, halves
from deduce.genres.reading import size_of, square_of
from deduce.genres.twins import declare_twins, draw_twins


class Setup(NamedTuple):
    """A puzzle, ready to reason about."""

    puzzle: Json
    model: Model
    givens: list[Fact]

    def start(self) -> State:
        return State.start(self.model, self.givens)

    def solution(self, state: State) -> Json:
        """The solution that a fully decided state stands for."""
        grids = [
            genre_of(half).solution(sheet, state)
            for (_, half), sheet in zip(halves(self.puzzle), self.model.sheets, strict=True)
        ]
        return grids[0] if len(grids) == 1 else {"puzzles": grids}

    def keys(self, solution: Json) -> list[str | None]:
        """The answer key of each grid."""
        grids = zip(halves(self.puzzle), solution.get("puzzles", [solution]), strict=True)
        return [genre_of(half).key(half, grid) for (_, half), grid in grids]


def differences(first: State, second: State) -> list[str]:
    """The cells, edges and ends in which two solutions differ."""
    model, changed = first.model, 0
    for one, other in zip(first.can, second.can, strict=True):
        changed |= one ^ other
    names: dict[str, None] = {}
    for var in bits(changed):
        variable = model.variables[var]
        if variable.role in ("start", "end"):
            names[f"{model.sheets[variable.sheet].prefix}{variable.role}()"] = None
        elif variable.role != "type" and (
            variable.role != "edge" or (first.dom[var] ^ second.dom[var]) & 1
        ):
            names[variable.name] = None
    return list(names)


def set_up(puzzle: Json, typed: Collection[str] = ()) -> Setup:
    """`typed` names line cells whose type needs a variable, because a solver's mark mentions it."""
    model = _model(json.dumps([_structure(half) for _, half in halves(puzzle)]), frozenset(typed))
    givens = [
        fact
        for (_, half), sheet in zip(halves(puzzle), model.sheets, strict=True)
        for fact in genre_of(half).givens(sheet, half)
    ]
    return Setup(puzzle, model, givens)


def _structure(half: Json) -> Json:
    """The part of a puzzle that its model depends on."""
    genre = genre_of(half)
    structure = {name: half[name] for name in ("genre", "highlight", *genre.fields) if name in half}
    rows, cols = size_of(half)
    structure["grid"] = half["grid"] if genre.grid_shapes_model else [" ".join("." * cols)] * rows
    return structure


@lru_cache(maxsize=4)
def _model(structure: str, typed: frozenset[str]) -> Model:
    grids = json.loads(structure)
    model, regions = Model(), []
    for prefix, half in halves(grids[0] if len(grids) == 1 else _pair(grids)):
        sheet = Sheet(model, *size_of(half), prefix)
        genre_of(half).declare(sheet, half)
        regions += [(sheet, region) for region in half.get("highlight", ())]
        if typed and not sheet.cell:
            _add_types(sheet, typed)
    declare_twins(regions)
    lend_squares(model)
    return model


def _pair(grids: list[Json]) -> Json:
    return {"genre": "persistence", "puzzles": grids}


def _add_types(sheet: Sheet, names: Collection[str]) -> None:
    squares = [square for square in sheet.lattice.squares if sheet.name(square) in names]
    sheet.add_cells("type", TYPE_LABELS, TYPE_WORDS, [[square] for square in squares])
    for square in squares:
        sheet.model.add(Shape(sheet, square))


def boards_of(puzzle: Json) -> list[Board]:
    """The printed form of each grid, in the order of the model's sheets."""
    boards, regions = [], []
    for _, half in halves(puzzle):
        genre, answer = genre_of(half), half.get("answer", {})
        board = Board(genre.name, *size_of(half))
        genre.draw(board, half)
        rows, cols = ([number - 1 for number in answer.get(name, ())] for name in ("rows", "cols"))
        board.add_key(rows, cols, map(square_of, answer.get("dots", ())))
        regions += [(board, region) for region in half.get("highlight", ())]
        boards.append(board)
    draw_twins(regions)
    return boards
