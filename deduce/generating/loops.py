"""Random solutions of Masyu and Railway.

A loop is kept as the set of faces inside it, each face named by its top left square. Flipping one
face changes four edges and leaves no loose end.
"""

from collections.abc import Callable

from deduce.core.bits import bits, lowest
from deduce.core.constraints.loops import Edges
from deduce.core.geometry import EAST, NORTH, WEST, Lattice, Square, opposite
from deduce.core.puzzle import Json
from deduce.generating.lines import edges_in, exits_of, tokens_for
from deduce.generating.maker import Job, Maker, Sketch, Tokens, blank, with_tokens
from deduce.generating.shapes import annealed, blocks, cooling, flips_near
from deduce.generating.symmetry import orbit
from deduce.genres.reading import clues_of, size_of


def _outline(lattice: Lattice, faces: int) -> Edges:
    return faces ^ faces << lattice.cols, faces ^ faces << 1


def _crossings(lattice: Lattice, edges: Edges) -> int:
    north, east, south, west = exits_of(lattice, edges)
    return north & east & south & west


def _straights(lattice: Lattice, edges: Edges) -> tuple[int, int]:
    """The squares that a line passes straight across, and straight down."""
    north, east, south, west = exits_of(lattice, edges)
    return east & west & ~north, north & south & ~east


def _pearls(lattice: Lattice, edges: Edges) -> tuple[int, int]:
    """The squares that could hold a white pearl, and a black one."""
    north, east, south, west = exits_of(lattice, edges)
    (across, down), cols = _straights(lattice, edges), lattice.cols
    turns = (east ^ west) & (north ^ south)
    white = across & (turns << 1 | turns >> 1) | down & (turns << cols | turns >> cols)
    long_arm = east & across >> 1 | west & across << 1
    return white, turns & long_arm & (south & down >> cols | north & down << cols)


def _tour(lattice: Lattice, edges: Edges) -> list[int]:
    """The squares along the loop through the first used square, straight on at each crossing."""
    exits, strides = exits_of(lattice, edges), (-lattice.cols, 1, lattice.cols, -1)
    tour, way = [lowest(edges[0])], EAST
    while (index := tour[-1] + strides[way]) != tour[0]:
        tour.append(index)
        if not exits[way] >> index & 1:
            way = (way + 1) % 4
            way = way if exits[way] >> index & 1 else opposite(way)
    return tour


def _symmetric_part(job: Job) -> Callable[[int], int]:
    """A function that keeps those of some squares whose images are all among them."""
    if job.symmetry == "none":
        return lambda squares: squares
    lattice = Lattice(*job.size)
    orbits = {lattice.set_of(orbit(square, job.symmetry, job.size)) for square in lattice.squares}
    return lambda squares: sum([each for each in orbits if squares & each == each])


class _LoopMaker(Maker):
    sweeps: int  # for each square of the longer side

    def draw(self, job: Job) -> Sketch | None:
        rows, cols = job.size
        face = job.random.randrange(rows - 1) * cols + job.random.randrange(cols - 1)
        return self._shaped(job, 1 << face, None)

    def redraw(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        return self._shaped(job, sketch.shape, near)

    def _shaped(self, job: Job, faces: int, near: Square | None) -> Sketch | None:
        lattice = Lattice(*job.size)
        every = lattice.shift(lattice.shift(lattice.full, NORTH), WEST)
        energy = self.energy(job, lattice)
        faces = annealed(
            job,
            faces,
            flips_near(lattice, every, near),
            lambda faces: energy(_outline(lattice, faces)),
            lambda faces: faces != 0 and self.is_legal(lattice, _outline(lattice, faces)),
            cooling(1.2, 0.25, 20 if near else self.sweeps * max(job.size)),
        )
        edges = _outline(lattice, faces)
        board = self.board(job, lattice, edges)
        return Sketch(board, tokens_for(lattice, edges), faces) if board else None

    def energy(self, job: Job, lattice: Lattice) -> Callable[[Edges], float]:
        raise NotImplementedError

    def is_legal(self, lattice: Lattice, edges: Edges) -> bool:
        raise NotImplementedError

    def board(self, job: Job, lattice: Lattice, edges: Edges) -> Json | None:
        raise NotImplementedError


class MasyuMaker(_LoopMaker):
    usual = (10, 10)
    sides = range(4, 26)
    sweeps = 8

    def energy(self, job: Job, lattice: Lattice) -> Callable[[Edges], float]:
        symmetric, liking = _symmetric_part(job), job.random.uniform(0.3, 1.3)

        def energy(edges: Edges) -> float:
            white, black = _pearls(lattice, edges)
            pearls, used = symmetric(white | black), lattice.ends_of(*edges)
            gaps = blocks(lattice, lattice.full ^ used).bit_count()
            worth = 0.5 * pearls.bit_count() + liking * (pearls & black).bit_count()
            return gaps - worth - 0.2 * used.bit_count()

        return energy

    def is_legal(self, lattice: Lattice, edges: Edges) -> bool:
        used = lattice.ends_of(*edges)
        return not _crossings(lattice, edges) and lattice.flood_along(used & -used, *edges) == used

    def board(self, job: Job, lattice: Lattice, edges: Edges) -> Json:
        return blank("masyu", job.size)

    def clued(self, board: Json, solution: Tokens) -> Json:
        lattice = Lattice(*size_of(board))
        pearls = zip("wb", _pearls(lattice, edges_in(lattice, solution)), strict=True)
        tokens = {lattice.squares[i]: colour for colour, squares in pearls for i in bits(squares)}
        return with_tokens(board, tokens)


class RailwayMaker(_LoopMaker):
    usual = (8, 8)
    sides = range(4, 15)
    sweeps = 14
    samples = 2

    def energy(self, job: Job, lattice: Lattice) -> Callable[[Edges], float]:
        symmetric = _symmetric_part(job)
        # A winding loop is the best one to solve, but symmetric stations need many straights.
        liking = -0.1 if job.symmetry == "none" else 0.25
        wanted = round(len(lattice.squares) * job.random.uniform(0.05, 0.09))

        def energy(edges: Edges) -> float:
            stations = symmetric(sum(_straights(lattice, edges))).bit_count()
            amiss = abs(_crossings(lattice, edges).bit_count() - wanted)
            return amiss - 1.1 * lattice.ends_of(*edges).bit_count() - liking * stations

        return energy

    def is_legal(self, lattice: Lattice, edges: Edges) -> bool:
        return len(_tour(lattice, edges)) == edges[0].bit_count() + edges[1].bit_count()

    def board(self, job: Job, lattice: Lattice, edges: Edges) -> Json | None:
        unused = bits(lattice.full ^ lattice.ends_of(*edges))
        tokens = {lattice.squares[index]: "#" for index in unused}
        tokens |= {lattice.squares[index]: "+" for index in bits(_crossings(lattice, edges))}
        tidy = len(unused) <= 1 + len(lattice.squares) // 16
        return blank("railway", job.size, tokens) if tidy else None

    def clued(self, board: Json, solution: Tokens) -> Json:
        lattice = Lattice(*size_of(board))
        tour = (lattice.squares[index] for index in _tour(lattice, edges_in(lattice, solution)))
        stations = [square for square in tour if solution[square] in ("NS", "EW")]
        # Stations that the board has already keep their order.
        known = {square: int(n) for square, n in clues_of(board).items() if n.isdigit()}
        for _ in range(2 if known else 0):
            first = stations.index(min(known, key=known.__getitem__))
            stations = stations[first:] + stations[:first]
            if (met := [known[each] for each in stations if each in known]) != sorted(met):
                stations.reverse()
        return with_tokens(board, {square: str(n) for n, square in enumerate(stations, 1)})
