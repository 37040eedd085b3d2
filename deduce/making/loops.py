"""Random loops.

A loop is kept as the set of faces inside it, each face named by its top left square. Flipping one
face changes four edges and leaves no loose end.
"""

from collections.abc import Callable

from deduce.core.bits import lowest
from deduce.core.geometry import EAST, NORTH, WEST, Edges, Lattice, Square, opposite
from deduce.making.job import Job
from deduce.making.lines import exits_of
from deduce.making.shapes import annealed, cooling, flips_near
from deduce.making.symmetry import orbit


def outline(lattice: Lattice, faces: int) -> Edges:
    return faces ^ faces << lattice.cols, faces ^ faces << 1


def crossings(lattice: Lattice, edges: Edges) -> int:
    north, east, south, west = exits_of(lattice, edges)
    return north & east & south & west


def straights(lattice: Lattice, edges: Edges) -> tuple[int, int]:
    """The squares that a line passes straight across, and straight down."""
    north, east, south, west = exits_of(lattice, edges)
    return east & west & ~north, north & south & ~east


def tour(lattice: Lattice, edges: Edges) -> list[int]:
    """The squares along the loop through the first used square, straight on at each crossing."""
    exits, strides = exits_of(lattice, edges), (-lattice.cols, 1, lattice.cols, -1)
    tour, way = [lowest(edges[0])], EAST
    while (index := tour[-1] + strides[way]) != tour[0]:
        tour.append(index)
        if not exits[way] >> index & 1:
            way = (way + 1) % 4
            way = way if exits[way] >> index & 1 else opposite(way)
    return tour


def symmetric_part(job: Job) -> Callable[[int], int]:
    """A function that keeps those of some squares whose images are all among them."""
    if job.symmetry == "none":
        return lambda squares: squares
    lattice = Lattice(*job.size)
    orbits = {lattice.set_of(orbit(square, job.symmetry, job.size)) for square in lattice.squares}
    return lambda squares: sum([each for each in orbits if squares & each == each])


def any_face(job: Job) -> int:
    rows, cols = job.size
    return 1 << job.random.randrange(rows - 1) * cols + job.random.randrange(cols - 1)


def reshaped(
    job: Job,
    faces: int,
    near: Square | None,
    energy: Callable[[Edges], float],
    is_legal: Callable[[Lattice, Edges], bool],
    sweeps: int,
) -> int:
    """A loop annealed near a square, or all over with `sweeps` for each row or column."""
    lattice = Lattice(*job.size)
    return annealed(
        job,
        faces,
        flips_near(lattice, lattice.shift(lattice.shift(lattice.full, NORTH), WEST), near),
        lambda faces: energy(outline(lattice, faces)),
        lambda faces: faces != 0 and is_legal(lattice, outline(lattice, faces)),
        cooling(1.2, 0.25, 20 if near else sweeps * max(job.size)),
    )


def is_simple(lattice: Lattice, edges: Edges) -> bool:
    """Whether an outline is one loop that never meets itself."""
    used = lattice.ends_of(*edges)
    return not crossings(lattice, edges) and lattice.flood_along(used & -used, *edges) == used
