"""From a puzzle to its model and boards, and from a finished state to its solution and keys."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from deduce.clues.twins import declare_twins, draw_twins
from deduce.core.bits import bits
from deduce.core.board import Board
from deduce.core.cache import until_extended
from deduce.core.constraints.cells import Shape
from deduce.core.constraints.shading import lend_squares
from deduce.core.facts import Fact
from deduce.core.model import Model
from deduce.core.puzzle import Json, Puzzle
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import Grid, Grids
from deduce.genres.frames import TYPE_LABELS, TYPE_WORDS
from deduce.genres.persistence import HIGHLIGHT
from deduce.puzzles.grids import grids_of


class Setup(NamedTuple):
    """A puzzle, ready to reason about."""

    grids: Grids
    model: Model
    givens: list[Fact]

    def start(self) -> State:
        return State.start(self.model, self.givens)

    def marked(self, marks: Iterable[Fact]) -> State:
        state = self.start()
        for fact in marks:
            state.apply(fact)
        return state

    def solution(self, state: State) -> Json:
        """The solution that a fully decided state stands for."""
        sheets = zip(self.grids, self.model.sheets, strict=True)
        written = [grid.genre.solution(sheet, state, grid) for grid, sheet in sheets]
        return {"puzzles": written} if written[1:] else written[0]

    def shown_by(self, solution: Json) -> list[Fact]:
        """The facts that a written solution states."""
        sheets = zip(self._each(solution), self.model.sheets, strict=True)
        return [fact for (grid, own), sheet in sheets for fact in grid.genre.shown_by(sheet, own)]

    def keys(self, solution: Json) -> list[str | None]:
        """The answer key of each grid."""
        return [grid.genre.key(grid, own) for grid, own in self._each(solution)]

    def _each(self, solution: Json) -> list[tuple[Grid, Json]]:
        return list(zip(self.grids, solution.get("puzzles", [solution]), strict=True))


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


def set_up(puzzle: Puzzle | Grids, typed: Collection[str] = ()) -> Setup:
    """`typed` names line cells whose type needs a variable, because a solver's mark mentions it."""
    grids = grids_of(puzzle) if isinstance(puzzle, Puzzle) else puzzle
    model = _model(_Structure(grids), frozenset(typed))
    givens = [
        fact
        for grid, sheet in zip(grids, model.sheets, strict=True)
        for kind in grid.genre.kinds
        for fact in kind.givens(sheet, grid)
    ]
    return Setup(grids, model, givens)


class _Structure:
    """Some grids, which equal any others that have the same model."""

    def __init__(self, grids: Grids) -> None:
        self.grids = grids
        self._key = tuple(
            (*grid.genre.parts, grid.size, grid.prefix, repr([grid[kind] for kind in shaping]))
            for grid in grids
            for shaping in [[*(kind for kind in grid.genre.kinds if kind.shapes_model), HIGHLIGHT]]
        )

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Structure) and self._key == other._key


# What plug-ins add to each model once it is complete, given the ids of its genres.
finishers: list[Callable[[Model, Collection[str]], None]] = []


@until_extended
@lru_cache(maxsize=4)
def _model(structure: _Structure, typed: frozenset[str]) -> Model:
    model, regions = Model(), []
    for grid in structure.grids:
        sheet = Sheet(model, grid.rows, grid.cols, grid.prefix, grid.genre.on_vertices)
        grid.genre.fill_in(sheet, grid)
        regions += [(sheet, region) for region in grid[HIGHLIGHT]]
        if typed and not sheet.cell:
            _add_types(sheet, typed)
    declare_twins(regions, "highlighted")
    lend_squares(model)
    for finish in finishers:
        finish(model, [id for grid in structure.grids for id in grid.genre.ids])
    return model


def _add_types(sheet: Sheet, names: Collection[str]) -> None:
    squares = [square for square in sheet.lattice.squares if sheet.name(square) in names]
    sheet.add_cells("type", TYPE_LABELS, TYPE_WORDS, [[square] for square in squares])
    for square in squares:
        sheet.model.add(Shape(sheet, square))


def boards_of(puzzle: Puzzle) -> list[Board]:
    """The printed form of each grid, in the order of the model's sheets."""
    boards, regions = [], []
    for grid in grids_of(puzzle):
        board = Board(grid.genre.name, *grid.size)
        board.values.update(grid.genre.values)
        for kind in grid.genre.kinds:
            kind.draw(board, grid)
        grid.genre.draw(board, grid)
        regions += [(board, region) for region in grid[HIGHLIGHT]]
        boards.append(board)
    draw_twins(regions)
    return boards
