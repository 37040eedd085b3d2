"""One grid of a model: where its variables lie on the board. A pair has two."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from deduce.core.bits import bits
from deduce.core.facts import OFF, WALL, Role, Variable
from deduce.core.geometry import (
    EAST,
    NORTH,
    SIDES,
    SOUTH,
    WEST,
    Lattice,
    Square,
    beside,
    side_name,
    square_name,
    step,
    vertex_name,
)
from deduce.core.model import Model
from deduce.core.state import State

Exits = tuple[int, int, int, int]  # a square's edges, north first and clockwise


class Sheet:
    """With `on_vertices`, its squares are the board's vertices and its edges the cells' sides.

    A line along sides is then, to every constraint and technique, a line between squares.
    """

    def __init__(
        self, model: Model, rows: int, cols: int, prefix: str = "", on_vertices: bool = False
    ) -> None:
        rows, cols = rows + on_vertices, cols + on_vertices
        self.on_vertices = on_vertices
        self.noun = "corner" if on_vertices else "cell"  # what a sentence calls a square
        self._name = vertex_name if on_vertices else square_name
        self.model = model
        self.index = len(model.sheets)
        model.sheets.append(self)
        self.prefix = prefix  # "A:" or "B:" in a pair
        self.rows, self.cols = rows, cols
        self.lattice = Lattice(rows, cols)
        self.cell: dict[Square, int] = {}  # the square's number, colour or type
        self.exits: dict[Square, Exits] = {}
        self.tips: dict[str, dict[Square, int]] = {}  # "start" and "end": is it in this square?
        self.blocked = 0  # squares that no line enters
        # In a network, finishing the lines does not show that no further line can be added.
        self.gaps_need_proof = False
        self.cell_base = self.east_base = self.south_base = 0
        self._names = [self._name(square) for square in self.lattice.squares]

    def name(self, square: Square) -> str:
        return self.prefix + self._name(square)

    def called(self, square: Square) -> str:
        """What a sentence calls a square. A vertex is a corner of a cell."""
        if not self.on_vertices:
            return self.name(square)
        low, far = square[0] == self.rows - 1, square[1] == self.cols - 1
        cell = self.prefix + square_name((square[0] - low, square[1] - far))
        return f"the {'bottom' if low else 'top'} {'right' if far else 'left'} corner of {cell}"

    def owners(self, side: int) -> list[tuple[Square, int]]:
        """On a sheet of vertices: the one or two cells that have a side, and which side it is."""
        before, after = beside(*self.model.variables[side].squares)
        ways = (NORTH, SOUTH) if before[1] == after[1] else (WEST, EAST)
        pairs = zip((after, before), ways, strict=True)
        return [
            (at, way)
            for at, way in pairs
            if min(at) >= 0 and (at[0] + 1, at[1] + 1) in self.lattice
        ]

    def side_called(self, side: int) -> str:
        cell, way = self.owners(side)[0]
        return f"the {SIDES[way]} side of {self.prefix}{square_name(cell)}"

    def square_named(self, name: str) -> Square:
        """Raises ValueError if this sheet has no such square."""
        return self.lattice.squares[self._names.index(name.removeprefix(self.prefix))]

    def set_named(self, names: Iterable[str]) -> int:
        """The set of some squares, as a constraint's name lists them."""
        return self.lattice.set_of([*map(self.square_named, names)])

    def names_in(self, squares: int | Iterable[int]) -> list[str]:
        """The names of a set or a sequence of squares."""
        indexes = bits(squares) if isinstance(squares, int) else squares
        return [self.name(self.lattice.squares[index]) for index in indexes]

    def lines(self) -> Iterator[tuple[str, list[Square]]]:
        """Each row and then each column, with its name."""
        for r in range(self.rows):
            yield f"{self.prefix}row {r + 1}", [(r, c) for c in range(self.cols)]
        for c in range(self.cols):
            yield f"{self.prefix}column {c + 1}", [(r, c) for r in range(self.rows)]

    def cells_in(self, squares: Sequence[Square]) -> list[int]:
        """The cells that cover some squares, in order and once each."""
        return list(dict.fromkeys(self.cell[square] for square in squares))

    def cells_along(self, line: Sequence[Square]) -> list[int]:
        """The cells that a line passes, again each time that it comes back to one."""
        return [cell for cell, _ in groupby(self.cell[square] for square in line)]

    @property
    def digits(self) -> int:
        """The values that a cell can take."""
        return self.model.domains[self.cell_base]

    def add_cells(
        self,
        role: Role,
        labels: tuple[str, ...],
        words: tuple[str, ...] | None = None,
        tiles: Sequence[Sequence[Square]] | None = None,
    ) -> None:
        """A variable for each square in reading order, or for each of the tiles given."""
        self.cell_base = len(self.model.variables)
        for tile in [(square,) for square in self.lattice.squares] if tiles is None else tiles:
            name = self.name(tile[0])
            variable = Variable(name, role, labels, words or labels, self.index, tuple(tile))
            self.cell.update(dict.fromkeys(tile, self.model.add_variable(variable)))

    def add_edges(self, blocked: Collection[Square] = (), directed: bool = False) -> None:
        """A variable for each edge between two squares that are not blocked."""
        self.blocked = self.lattice.set_of(list(blocked))
        free = set(self.lattice.squares).difference(blocked)
        self.east_base = len(self.model.variables)
        east = self._add_edges(free, EAST, ("off", "E", "W") if directed else ("off", "on"))
        self.south_base = len(self.model.variables)
        south = self._add_edges(free, SOUTH, ("off", "S", "N") if directed else ("off", "on"))
        for r, c in self.lattice.squares:
            sides = south.get((r - 1, c)), east.get((r, c)), south.get((r, c)), east.get((r, c - 1))
            north_edge, east_edge, south_edge, west_edge = (side or WALL for side in sides)
            self.exits[r, c] = north_edge, east_edge, south_edge, west_edge

    def _add_edges(
        self, free: Collection[Square], direction: int, labels: tuple[str, ...]
    ) -> Mapping[Square, int]:
        # A missing edge keeps its slot, so that a set of edges is one shift away from a plane.
        model, edges = self.model, {}
        for name, square in zip(self._names, self.lattice.squares, strict=True):
            other = step(square, direction)
            if square in free and other in free:
                if self.on_vertices:
                    name = self.prefix + side_name(*beside(square, other))
                else:
                    name = f"{self.prefix}{name}-{self._names[self.lattice.index(other)]}"
                variable = Variable(name, "edge", labels, labels, self.index, (square, other))
                edges[square] = model.add_variable(variable)
            else:
                model.add_variable(model.variables[WALL])
        return edges

    def add_tips(self, squares: Sequence[Square]) -> None:
        """For each square, whether a path starts in it and whether it ends in it."""
        roles: tuple[Role, Role] = ("start", "end")
        labels = ("no", "yes")
        for role in roles:
            self.tips[role] = {
                square: self.model.add_variable(
                    Variable(self.name(square), role, labels, labels, self.index, (square,))
                )
                for square in squares
            }

    def edge(self, square: Square, direction: int) -> int:
        """The edge that leaves a square; WALL if there is none, or no such square."""
        return self.exits[square][direction] if square in self.exits else WALL

    def sides(self, cell: Square) -> Exits:
        """On a sheet of vertices, the sides of one of the board's cells: north first, clockwise."""
        first, last = self.exits[cell], self.exits[cell[0] + 1, cell[1] + 1]
        return first[EAST], last[NORTH], last[WEST], first[SOUTH]

    def edge_between(self, one: int, other: int) -> int:
        """The edge that joins two neighbours, given by their indexes."""
        way = SOUTH if abs(one - other) == self.cols else EAST
        return self.exits[self.lattice.squares[min(one, other)]][way]

    def edges(self) -> list[int]:
        return [edge for exits in self.exits.values() for edge in exits[1:3] if edge != WALL]

    def may_be(self, state: State, value: int) -> int:
        """The squares whose cell can still take a value. Needs one cell to each square."""
        return state.can[value] >> self.cell_base & self.lattice.full

    def drawn(self, state: State) -> tuple[int, int]:
        """The edges known to be on: the squares with such an edge to the east, and to the south."""
        return self.edges_in(~state.can[OFF])

    def drawable(self, state: State) -> tuple[int, int]:
        """The edges that are not known to be off, in the same form."""
        return self.edges_in(state.can[1] | state.can[2])

    def edges_in(self, variables: int) -> tuple[int, int]:
        """The edges among a set of variables, in the same form."""
        full = self.lattice.full
        return variables >> self.east_base & full, variables >> self.south_base & full
