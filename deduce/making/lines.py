"""Sets of edges, and the tokens that a solution writes for them."""

from deduce.clues.kind import Solution
from deduce.core.geometry import COMPASS, Edges, Lattice, Square


def exits_of(lattice: Lattice, edges: Edges) -> tuple[int, int, int, int]:
    """For each direction, the squares that a line leaves that way."""
    east, south = edges
    return south << lattice.cols, east, south, east << 1


def tokens_for(lattice: Lattice, edges: Edges) -> dict[Square, str]:
    exits = list(zip(COMPASS, exits_of(lattice, edges), strict=True))
    return {
        square: "".join(way for way, squares in exits if squares >> index & 1) or "x"
        for index, square in enumerate(lattice.squares)
    }


def edges_in(lattice: Lattice, solution: Solution) -> Edges:
    east, south = ([square for square in solution if way in solution[square]] for way in "ES")
    return lattice.set_of(east), lattice.set_of(south)
