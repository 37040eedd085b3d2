"""Nurikabe."""

from collections.abc import Container, Mapping, Sequence
from random import Random

from deduce.clues.cells import FROM_ONE, UNKNOWN, Tokens, Unshaded
from deduce.clues.kind import Clues, Solution
from deduce.codecs import SHADING, Janko, Layer, Overlaid, PuzzLink
from deduce.core.bits import lowest, singles, union
from deduce.core.board import Symbol
from deduce.core.constraints.islands import IslandReach, Islands
from deduce.core.geometry import Lattice, Square
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import WallGenre
from deduce.making.job import Job, Making
from deduce.making.shapes import annealed, cooling, flips_near, is_connected


class Sizes(Unshaded):
    """Each island needs its clue, so a number that goes leaves a `?`, and a setter keeps all."""

    def keeping(self, clues: Clues, names: Container[str]) -> Tokens:
        kept = super().keeping(clues, names)
        return {square: kept.get(square, UNKNOWN) for square in clues[self]}

    def parts(self, clues: Clues, random: Random) -> Mapping[Square, Sequence[str]]:
        return dict.fromkeys(self.named(clues).values(), ())

    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> int | None:
        if place not in clues[self]:
            return None
        lattice = Lattice(*clues.size)
        white = lattice.set_of([square for square in solution if solution[square] == "w"])
        return lattice.flood(lattice.set_of([place]), white).bit_count()


SIZES = Sizes({UNKNOWN: Symbol("text", UNKNOWN)}, FROM_ONE, board=[UNKNOWN])
# Of islands, by tier. No clue can be taken away, so their size is what sets the difficulty.
USUAL_SIZES = {1: 1, 2: 3.5}


@register
class Nurikabe(WallGenre):
    id = "nurikabe"
    name = "Nurikabe"
    rules = (
        "Shade some cells to make one connected wall that fills no 2×2 block. Each island of "
        "unshaded cells holds exactly one clue, which is its number of cells."
    )
    aliases = ("islands in the stream",)
    clues = (SIZES,)
    making = Making(
        usual=(8, 8),
        sides=range(4, 15),
        redraws=4,
        mending_tier=3,
        thins=False,
        symmetries=("none",),
        never_symmetric="each island has exactly one clue",
    )
    formats = (
        PuzzLink("nurikabe", Layer(), unknown=True, saved=Overlaid(SHADING)),
        Janko("nurikabe"),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        super().declare(sheet, grid)
        sizes = {at: None if size == UNKNOWN else size for at, size in grid[SIZES].items()}
        sheet.model.add(IslandReach(sheet.model.add(Islands(sheet, sizes))))

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        lattice = Lattice(*job.size)
        return self._redrawn(job, blank, lattice.full ^ 1 << job.random.randrange(lattice.cols))

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        return self._redrawn(job, sketch.board, sketch.shape, near)

    def _redrawn(
        self, job: Job, grid: Grid, white: int, near: Square | None = None
    ) -> Sketch | None:
        """Clues stay put unless they are `near`. Moving those is often change enough."""
        lattice = Lattice(*job.size)
        full, usual = lattice.full, USUAL_SIZES.get(job.tier, 4)

        def islands(white: int) -> list[int]:
            return lattice.floods(white, lattice.edges_within(white))

        def energy(white: int) -> float:
            amiss = sum(abs(island.bit_count() - usual) for island in islands(white))
            return 5 * lattice.blocks(full ^ white).bit_count() + amiss / 2 + white.bit_count() / 3

        def is_legal(white: int) -> bool:
            return is_connected(lattice, full ^ white)

        flips = flips_near(lattice, full, near)
        heats = cooling(1.0, 0.2, 2 if near else 4 * max(job.size))
        if not near or job.random.random() < 0.5:
            white = annealed(job, white, flips, energy, is_legal, heats)
        if lattice.blocks(full ^ white):
            return None
        kept = lattice.set_of([*grid[SIZES]]) & ~union(flips)
        places = (job.random.choice(singles(it & kept or it)) for it in islands(white))
        clues = SIZES.tidy({lattice.squares[lowest(place)]: UNKNOWN for place in places})
        return self.sketch_of(grid.having(SIZES, clues), white)
