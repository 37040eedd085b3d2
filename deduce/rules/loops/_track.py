"""The cells and edges that a loop may use, and what the techniques call them."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from math import dist

from deduce.core.bits import bits, has, mask_of
from deduce.core.constraints.base import Part
from deduce.core.constraints.cells import BlackPearl, Degree, LineCell, Pearl, Station, WhitePearl
from deduce.core.constraints.detours import ArrowCount, LineOrShade
from deduce.core.constraints.loops import SingleLoop, StationOrder, edge_list
from deduce.core.constraints.outlines import Sides, Surround
from deduce.core.facts import OFF, ON, WALL, WHITE, Fact, equals, unused, var_of
from deduce.core.geometry import Edges, Square
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit import figures, graph

# The domains that an edge can have.
CROSSED, DRAWN, OPEN = 1, 2, 3
MOST_CITED = 24  # constraints in one step


class Track:
    """Squares are numbered as in the sheet's lattice, so a set of them is an integer."""

    def __init__(self, loop: SingleLoop) -> None:
        self.loop, self.sheet, self.lattice = loop, loop.sheet, loop.sheet.lattice
        model = self.sheet.model
        self.orders = model.on(self.sheet, StationOrder)
        self.cells: dict[int, LineCell] = {
            self.index(cell): cell
            for cell in model.on(self.sheet, LineCell)
            if isinstance(cell, Degree | Station | Pearl)
        }
        self.edges = self.sheet.drawable(State(model))
        # By edge, its two squares; and by two squares either way round, their edge.
        joins = graph.joins(self.lattice, self.edges)
        self.joins = dict(zip(self.edge_list(self.edges), joins, strict=True))
        self.edge = {pair: edge for edge, ends in self.joins.items() for pair in (ends, ends[::-1])}
        self.squares = self.lattice.full & ~self.sheet.blocked
        self.whites, self.blacks = self._squares_of(WhitePearl), self._squares_of(BlackPearl)
        self.straights = self.whites | self._squares_of(Station)
        self.visits_all = loop.required == self.squares
        self.shades = {self.index(cell): cell for cell in model.on(self.sheet, LineOrShade)}
        # Whether two cells side by side can both be off the loop.
        self.leaves_areas = not self.visits_all and not self.shades
        # A number between vertices goes by the one at its top left.
        surrounds = model.on(self.sheet, Surround)
        self.surrounds = {self.lattice.index(each.clue.cell): each for each in surrounds}
        self.numbered = mask_of(self.surrounds)
        self.arrows: dict[int, list[ArrowCount]] = {}  # by the cell that they count
        for arrow in model.on(self.sheet, ArrowCount):
            for cell in () if arrow.implied else arrow.scope:
                self.arrows.setdefault(cell, []).append(arrow)
        self.numbers: dict[int, list[Sides]] = {}  # by side
        for each in surrounds:
            for side in each.clue.scope:
                self.numbers.setdefault(side, []).append(each.clue)

    def _squares_of(self, kind: type[LineCell]) -> int:
        return mask_of(index for index, cell in self.cells.items() if isinstance(cell, kind))

    def index(self, cell: LineCell) -> int:
        return self.lattice.index(cell.square)

    def name(self, square: int) -> str:
        return self._names[square]

    @cached_property
    def _names(self) -> list[str]:
        return figures.squares(self.sheet, self.lattice.full)

    def called(self, square: int) -> str:
        """Where a square is, for a sentence."""
        return self.sheet.called(self.lattice.squares[square])

    def noun(self, square: int) -> str:
        return self.cells[square].noun

    def places(self, squares: int | Iterable[int]) -> list[str]:
        return [
            *map(self._names.__getitem__, bits(squares) if isinstance(squares, int) else squares)
        ]

    def exits(self, square: int) -> tuple[int, ...]:
        return self.cells[square].scope[:4]

    def beyond(self, square: int, edge: int) -> int:
        first, second = self.joins[edge]
        return first + second - square

    def edges_along(self, squares: Iterable[int]) -> list[int]:
        return [*map(self.edge.__getitem__, pairwise(squares))]

    def edge_list(self, edges: Edges) -> list[int]:
        return edge_list(self.sheet, edges)

    def undecided(self, state: State) -> Edges:
        return self.sheet.edges_in(state.can[OFF] & state.can[ON])

    def unsettled(self, state: State) -> int:
        """The squares with an undecided exit."""
        return self.lattice.ends_of(*self.undecided(state))

    def needed(self, state: State) -> int:
        """The squares that the loop is known to visit."""
        return self.loop.visited(state) | self.lattice.ends_of(*self.sheet.drawn(state))

    def loose_ends(self, state: State) -> int:
        return self.lattice.odd_ends(*self.sheet.drawn(state))

    def witness(self, state: State, square: int) -> tuple[str, list[Fact]]:
        """What the loop must reach at a needed square, and the premises that show it."""
        if has(self.loop.required, square):
            return self.noun(square), []
        lines = [edge for edge in self.exits(square) if state.dom[edge] == DRAWN]
        before = state.base or state
        oldest = min(lines, key=before.dom.__getitem__, default=None)
        if not oldest or (before.dom[oldest] == OPEN and has(self.loop.visited(before), square)):
            return f"unshaded {self.name(square)}", [equals(self.sheet.cell_base + square, WHITE)]
        if self.sheet.on_vertices:
            return self.sheet.side_called(oldest).replace("side", "line"), [line(oldest)]
        return f"the line at {self.name(square)}", [line(oldest)]

    def shown_at(self, square: int, premises: Sequence[Fact]) -> str:
        """Where to mark a witness: on a sheet of vertices, it is a line."""
        is_side = self.sheet.on_vertices
        return self.sheet.model.name(var_of(premises[0])) if is_side else self.name(square)

    def left_short(self, lines: Collection[int], near: Square) -> Sides | None:
        """The nearest number that would lack a line if the loop had only these."""
        numbers = (each.clue for each in self.surrounds.values())
        short = [it for it in numbers if sum(side in lines for side in it.scope) < it.count]
        return min(short, key=lambda number: dist(number.cell, near), default=None)


def track_of(part: Part) -> Track:
    return part.sheet.model.derived(_tracks)[part.sheet.index]


def _tracks(model: Model) -> dict[int, Track]:
    return {loop.sheet.index: Track(loop) for loop in model.all(SingleLoop)}


def line(edge: int) -> Fact:
    return equals(edge, ON)


def known(state: State, edges: Iterable[int]) -> list[Fact]:
    """What is known of some edges."""
    settled = (edge for edge in edges if edge != WALL and state.dom[edge] != OPEN)
    return [line(edge) if state.dom[edge] == DRAWN else unused(edge) for edge in settled]
