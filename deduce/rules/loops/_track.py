"""The cells and edges that a loop may use, and walks along its lines."""

from collections.abc import Collection, Iterable, Iterator

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.constraints.areas import rectangles
from deduce.core.constraints.base import Part
from deduce.core.constraints.cells import BlackPearl, Degree, LineCell, Pearl, Station, WhitePearl
from deduce.core.constraints.loops import Edges, SingleLoop, edge_list
from deduce.core.facts import OFF, ON, WALL, Fact, equals, unused
from deduce.core.geometry import opposite
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.words import listing

# The domains that an edge can have.
CROSSED, DRAWN, OPEN = 1, 2, 3
AXES = ("vertically", "horizontally")  # by the parity of a direction
MOST_CITED = 24  # constraints in one step
_MOST_BLOCKS = 6


class Track:
    """Squares are numbered as in the sheet's lattice, so a set of them is an integer."""

    def __init__(self, loop: SingleLoop) -> None:
        self.loop, self.sheet, self.lattice = loop, loop.sheet, loop.sheet.lattice
        self.cells: dict[int, LineCell] = {
            self.lattice.index(cell.square): cell
            for cell in self.sheet.model.parts
            if isinstance(cell, Degree | Station | Pearl) and cell.sheet is self.sheet
        }
        self.joins: dict[int, tuple[int, int]] = {}  # by edge: its two squares
        for index, cell in self.cells.items():
            self.joins[cell.scope[1]] = index, index + 1
            self.joins[cell.scope[2]] = index, index + self.lattice.cols
        self.joins.pop(WALL, None)
        self.crossings = frozenset(bits(loop.crossings))
        self.squares = self.lattice.full & ~self.sheet.blocked
        self.whites, self.blacks = self._squares_of(WhitePearl), self._squares_of(BlackPearl)
        self.white_parts = mask_of(
            at for at, it in enumerate(self.sheet.model.parts) if isinstance(it, WhitePearl)
        )
        self.straights = self.whites | self._squares_of(Station)
        self.visits_all = loop.required == self.squares
        self.edges = self.sheet.drawable(State(self.sheet.model))

    def index(self, cell: LineCell) -> int:
        return self.lattice.index(cell.square)

    def name(self, square: int) -> str:
        return self.sheet.name(self.lattice.squares[square])

    def noun(self, square: int) -> str:
        """`the white pearl at r1c2`, or just `r1c2`."""
        cell = self.cells[square]
        if isinstance(cell, Station):
            return f"station {cell.number} at {self.name(square)}"
        if isinstance(cell, Pearl):
            return f"the {cell.name.split()[0]} pearl at {self.name(square)}"
        return self.name(square)

    def _squares_of(self, kind: type[LineCell]) -> int:
        return sum(1 << index for index, cell in self.cells.items() if isinstance(cell, kind))

    def beyond(self, square: int, edge: int) -> int:
        first, second = self.joins[edge]
        return first + second - square

    def edge_list(self, edges: Edges) -> list[int]:
        return edge_list(self.sheet, edges)

    def undecided(self, state: State) -> Edges:
        plane, full = state.can[OFF] & state.can[ON], self.lattice.full
        return plane >> self.sheet.east_base & full, plane >> self.sheet.south_base & full

    def needed(self, state: State) -> int:
        """The squares that the loop is known to visit."""
        return self.loop.required | self.lattice.ends_of(*self.sheet.drawn(state))

    def rooms(self, needed: int, drawable: Edges) -> tuple[int, int] | None:
        """Two parts with needed squares and no way between them, the smaller first."""
        near = self.lattice.flood_along(needed & -needed, *drawable)
        if not (rest := needed & ~near):
            return None
        far = self.lattice.flood_along(rest & -rest, *drawable)
        return (near, far) if near.bit_count() <= far.bit_count() else (far, near)

    def parted(self, state: State, small: int, large: int) -> tuple[str, str, list[Fact]]:
        """Something in each of two rooms, and the premises that keep them apart."""
        (first, inner), (second, outer) = self.witnesses(state, small, large)
        wall = known(state, self.edge_list(self.border(self.filled(small, large))))
        return first, second, wall + inner + outer

    def loose_ends(self, state: State) -> int:
        """The squares with an odd number of lines."""
        east, south = self.sheet.drawn(state)
        return east ^ east << 1 ^ south ^ south << self.lattice.cols

    def border(self, area: int) -> Edges:
        east, south = self.edges
        return east & (area ^ area >> 1), south & (area ^ area >> self.lattice.cols)

    def filled(self, area: int, outside: int) -> int:
        """An area, with every part of the board that it cuts off from the squares `outside`."""
        rest = self.within(self.squares & ~area, self.edges)
        return self.squares & ~self.lattice.flood_along(outside, *rest)

    def extent(self, area: int) -> str:
        """An area in words, as a few rectangles if it can be."""
        blocks = rectangles(self.lattice, area)
        if len(blocks) > _MOST_BLOCKS:
            first, last = self.name(lowest(area)), self.name(area.bit_length() - 1)
            return f"the {area.bit_count()} enclosed cells from {first} to {last}"
        return listing(" to ".join(map(self.name, dict.fromkeys(block))) for block in blocks)

    def within(self, area: int, edges: Edges) -> Edges:
        return edges[0] & area & area >> 1, edges[1] & area & area >> self.lattice.cols

    def trail(
        self, state: State, square: int, edge: int, extra: Collection[int] = ()
    ) -> Iterator[tuple[int, int]]:
        """The edges of the line that leaves a square, each with the square that it leads to.

        The `extra` edges count as drawn. It stops at an end, at a branch, or back at the start.
        """
        dom, cells, joins, start = state.dom, self.cells, self.joins, edge
        while True:
            square = sum(joins[edge]) - square
            yield edge, square
            exits = cells[square].scope[:4]
            if square in self.crossings:
                exits = (exits[opposite(exits.index(edge))],)
            onward = [e for e in exits if e != edge and (dom[e] == DRAWN or e in extra)]
            if len(onward) != 1 or onward[0] == start:
                return
            edge = onward[0]

    def witness(self, state: State, area: int) -> tuple[str, list[Fact]] | None:
        """Something in an area that the loop must reach, and the premises that show it."""
        if required := area & self.loop.required:
            return self.noun(lowest(required)), []
        for source in (state.base or state, state):
            if touched := area & self.lattice.ends_of(*self.sheet.drawn(source)):
                square = lowest(touched)
                edge = next(e for e in self.cells[square].scope[:4] if source.dom[e] == DRAWN)
                return f"the line at {self.name(square)}", [line(edge)]
        return None

    def witnesses(self, state: State, *areas: int) -> list[tuple[str, list[Fact]]]:
        return [found for area in areas if (found := self.witness(state, area))]


def track_of(part: Part) -> Track:
    return part.sheet.model.derived(_tracks)[part.sheet.index]


def _tracks(model: Model) -> dict[int, Track]:
    return {loop.sheet.index: Track(loop) for loop in model.all(SingleLoop)}


def line(edge: int) -> Fact:
    return equals(edge, ON)


def known(state: State, edges: Iterable[int]) -> list[Fact]:
    """What is known of some edges."""
    dom = state.dom
    return [line(e) if dom[e] == DRAWN else unused(e) for e in edges if e and dom[e] != OPEN]
