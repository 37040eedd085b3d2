"""Squares, directions, and sets of squares as integers."""

Square = tuple[int, int]  # row and column, from 0
Edge = tuple[Square, Square]  # two neighbours
Size = tuple[int, int]  # rows and columns
Edges = tuple[int, int]  # the squares whose east edge is in a set, and likewise south

NORTH, EAST, SOUTH, WEST = DIRECTIONS = range(4)
COMPASS = "NESW"
SIDES = ("top", "right", "bottom", "left")  # of a cell, by direction
CORNERS = ("top right", "bottom right", "bottom left", "top left")  # each after that side
_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def opposite(direction: int) -> int:
    return direction ^ 2


def step(square: Square, direction: int, distance: int = 1) -> Square:
    down, right = _STEPS[direction]
    return square[0] + down * distance, square[1] + right * distance


def row_letters(row: int) -> str:
    """A, B, ... Z, AA, AB, as spreadsheets name their columns."""
    return (row_letters(row // 26 - 1) if row >= 26 else "") + chr(ord("A") + row % 26)


def square_name(square: Square) -> str:
    return f"r{square[0] + 1}c{square[1] + 1}"


def edge_name(one: Square, other: Square) -> str:
    return "-".join(map(square_name, sorted((one, other))))


def vertex_name(vertex: Square) -> str:
    """A vertex is numbered like the square below it to the right, and named by where it lies."""
    return f"r{vertex[0]}.5c{vertex[1]}.5"


def beside(one: Square, other: Square) -> Edge:
    """The squares on either hand of the side from one vertex east or south to another."""
    return step(one, NORTH if one[0] == other[0] else WEST), one


def side_name(one: Square, other: Square) -> str:
    """The side between two squares, of which one may lie just beyond the border."""
    return "|".join(map(square_name, sorted((one, other))))


class Lattice:
    """A rectangle whose square (r, c) is bit `r * cols + c` of a set of squares."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.squares = [(r, c) for r in range(rows) for c in range(cols)]
        self.full = (1 << rows * cols) - 1
        top = (1 << cols) - 1
        left = self.full // top
        self._not_left = self.full & ~left
        self._not_right = self.full & ~(left << cols - 1)
        self.border = top | top << cols * (rows - 1) | left | left << cols - 1

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.rows and 0 <= square[1] < self.cols

    def index(self, square: Square) -> int:
        return square[0] * self.cols + square[1]

    def set_of(self, squares: "list[Square]") -> int:
        return sum(1 << self.index(square) for square in set(squares))

    def shift(self, squares: int, direction: int) -> int:
        """Every square moved one step; those that leave the board are dropped."""
        if direction == NORTH:
            return squares >> self.cols
        if direction == SOUTH:
            return squares << self.cols & self.full
        if direction == EAST:
            return squares << 1 & self._not_left
        return squares >> 1 & self._not_right

    def around(self, squares: int) -> int:
        """The squares that share an edge with one of these."""
        cols = self.cols
        sideways = squares << 1 & self._not_left | squares >> 1 & self._not_right
        return sideways | squares >> cols | squares << cols & self.full

    def around_twice(self, squares: int) -> int:
        """The squares that share an edge with two or more of these."""
        once = twice = 0
        for direction in DIRECTIONS:
            beside = self.shift(squares, direction)
            once, twice = once | beside, twice | once & beside
        return twice

    def blocks(self, squares: int) -> int:
        """The top left square of each 2×2 block that lies within some squares."""
        pairs = squares & squares >> 1 & self._not_right
        return pairs & pairs >> self.cols

    def nearest(self, among: int, to: int) -> int:
        """One square of a set that is as close as any to another set. Neither may be empty."""
        while not to & among:
            to |= self.around(to)
        to &= among
        return to & -to

    def flood(self, seeds: int, within: int) -> int:
        """The squares that the seeds reach by steps between neighbours in `within`."""
        return self.flood_along(seeds & within, *self.edges_within(within))

    def floods(self, seeds: int, edges: Edges) -> list[int]:
        """The separate parts that the seeds reach along a set of edges."""
        parts = []
        while seeds:
            parts.append(self.flood_along(seeds & -seeds, *edges))
            seeds &= ~parts[-1]
        return parts

    def edges_within(self, squares: int, among: Edges | None = None) -> Edges:
        """The edges between neighbours in a set."""
        east, south = among or (self._not_right, self.full)
        return east & squares & squares >> 1, south & squares & squares >> self.cols

    def flood_along(self, seeds: int, east: int, south: int) -> int:
        """The squares that the seeds reach along a set of edges."""
        cols, before = self.cols, 0
        while seeds != before:
            before = seeds
            # The carry of an addition runs along a whole row of edges at once.
            seeds |= ((seeds & east) + east) ^ east
            seeds |= seeds >> 1 & east
            seeds |= (seeds & south) << cols | seeds >> cols & south
        return seeds

    def ends_of(self, east: int, south: int) -> int:
        """The squares that a set of edges touches."""
        return east | east << 1 | south | south << self.cols

    def odd_ends(self, east: int, south: int) -> int:
        """The squares that an odd number of a set of edges touch."""
        return east ^ east << 1 ^ south ^ south << self.cols

    def with_exits(self, east: int, south: int) -> tuple[int, int, int, int]:
        """By direction: the squares that one of a set of edges leaves that way."""
        return south << self.cols, east, south, east << 1

    def across(self, squares: int, edges: Edges) -> int:
        """The squares that one of a set of edges leads to from these."""
        (east, south), cols = edges, self.cols
        sideways = squares >> 1 & east | (squares & east) << 1
        return sideways | squares >> cols & south | (squares & south) << cols
