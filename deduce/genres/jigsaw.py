"""Jigsaw Sudoku: a style of Sudoku, whose regions are irregular."""

from itertools import combinations

from deduce.clues.kind import Solution
from deduce.clues.labels import Partition
from deduce.core.geometry import Lattice, Square
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import BOXES, OWN_REGIONS, Variant
from deduce.making.job import Job, Making
from deduce.making.shapes import is_connected

TRIES_PER_TRADE = 100


@register
class Jigsaw(Variant):
    id = "jigsaw"
    name = "Jigsaw Sudoku"
    aliases = ("irregular",)
    clues = (OWN_REGIONS,)
    is_style = own_board = True
    making = Making(usual=(9, 9), sides=range(4, 13))

    def lay_out(self, job: Job, grid: Grid) -> Grid:
        side = grid.rows
        high, wide = BOXES.get(side, (1, side))
        labels = {(r, c): str(r // high * high + c // wide + 1) for r, c in grid.squares}
        # A solution is quickly found for irregular regions only if the board is small.
        regions = _traded(job, labels, list(combinations(labels, 2)), 4 * side * (side <= 9))
        return grid.having(OWN_REGIONS, regions)

    def finish(self, job: Job, grid: Grid, solution: Solution) -> Grid:
        """Two regions that trade cells with the same digit still hold each digit once."""
        alike = [(a, b) for a, b in combinations(solution, 2) if solution[a] == solution[b]]
        regions = _traded(job, dict(grid[OWN_REGIONS]), alike, 10 * grid.rows)
        return grid.having(OWN_REGIONS, regions)


def _traded(
    job: Job, labels: dict[Square, str], offers: list[tuple[Square, Square]], most: int
) -> Partition:
    """The regions after some random trades of two squares, each of which leaves them connected."""
    lattice = Lattice(*job.size)
    regions = {
        label: lattice.set_of([square for square in labels if labels[square] == label])
        for label in dict.fromkeys(labels.values())
    }
    for a, b in job.random.choices(offers, k=TRIES_PER_TRADE * most):
        both = lattice.set_of([a, b])
        traded = {labels[square]: regions[labels[square]] ^ both for square in (a, b)}
        if most and all(is_connected(lattice, region) for region in traded.values()):
            regions |= traded
            labels[a], labels[b] = labels[b], labels[a]
            most -= 1
    return Partition(labels)
