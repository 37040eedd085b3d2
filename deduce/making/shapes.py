"""Random sets of squares: grown, or annealed towards the look of a setter's."""

from collections.abc import Callable, Collection, Sequence
from math import log

from deduce.core.geometry import DIRECTIONS, EAST, SOUTH, Lattice, Square, step
from deduce.making.job import Job


def annealed(
    job: Job,
    shape: int,
    flips: Sequence[int],
    energy: Callable[[int], float],
    is_legal: Callable[[int], bool],
    heats: Sequence[float],
) -> int:
    """A legal shape after a sweep of random flips at each heat. A low energy is favoured."""
    random, level = job.random, energy(shape)
    for heat in heats:
        job.spend(1)
        for flip in random.choices(flips, k=len(flips)):
            changed = shape ^ flip
            after = energy(changed)
            if after <= level - heat * log(1 - random.random()) and is_legal(changed):
                shape, level = changed, after
    return shape


def cooling(hot: float, cold: float, sweeps: int) -> list[float]:
    return [hot + (cold - hot) * sweep / (sweeps - 1) for sweep in range(sweeps)]


def flips_near(lattice: Lattice, allowed: int, near: Square | None = None) -> list[int]:
    """Each allowed square as a set of its own; with `near`, only those within two steps."""
    return [
        1 << index
        for index, (r, c) in enumerate(lattice.squares)
        if allowed >> index & 1 and (near is None or max(abs(r - near[0]), abs(c - near[1])) <= 2)
    ]


def is_connected(lattice: Lattice, squares: int) -> bool:
    return squares != 0 and lattice.flood(squares & -squares, squares) == squares


def blocks(lattice: Lattice, squares: int) -> int:
    """The bottom right corner of each 2×2 block that lies within some squares."""
    pairs = squares & lattice.shift(squares, EAST)
    return pairs & lattice.shift(pairs, SOUTH)


def grown(job: Job, start: Square, within: Collection[Square], most: int) -> list[Square]:
    """A random connected patch of up to `most` squares, in reading order."""
    patch = [start]
    while len(patch) < most:
        around = (step(square, direction) for square in patch for direction in DIRECTIONS)
        if not (fringe := [each for each in around if each in within and each not in patch]):
            break
        patch.append(job.random.choice(fringe))
    return sorted(patch)


def with_neighbours(squares: Collection[Square]) -> set[Square]:
    return {*squares, *(step(each, direction) for each in squares for direction in DIRECTIONS)}


def scattered(
    job: Job,
    lattice: Lattice,
    black: int,
    energy: Callable[[int], float],
    near: Square | None = None,
) -> int:
    """Black squares that share no side and leave the rest connected, annealed from some."""

    def is_legal(black: int) -> bool:
        return not black & lattice.around(black) and is_connected(lattice, lattice.full ^ black)

    heats = cooling(1.0, 0.2, 12 if near else 5 * max(job.size))
    return annealed(job, black, flips_near(lattice, lattice.full, near), energy, is_legal, heats)


def halves(job: Job, rectangle: list[Square]) -> list[list[Square]]:
    """A rectangle of two or more squares, cut in two at random. Both are in reading order."""
    first, last = rectangle[0], rectangle[-1]
    (axis,) = job.random.choices((0, 1), (last[0] - first[0], last[1] - first[1]))
    cut = round(job.random.triangular(first[axis] + 1, last[axis]))
    return [[it for it in rectangle if (it[axis] < cut) == before] for before in (True, False)]


def rectangles(job: Job, rectangle: list[Square]) -> list[list[Square]]:
    """A rectangle, cut up at random into ones of a few squares each."""
    if len(rectangle) <= job.random.choice((6, 6, 9, 12)):
        return [rectangle]
    return [part for half in halves(job, rectangle) for part in rectangles(job, half)]
