"""Cave."""

from deduce.clues.views import VIEWS, declare_views
from deduce.codecs import SHADING, Janko, Layer, PuzzLink, Saved
from deduce.core.board import Symbol
from deduce.core.constraints.shading import Colouring, Connected
from deduce.core.facts import BLACK, WHITE
from deduce.core.geometry import Lattice, Square
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import ShadingGenre
from deduce.making.job import Job, Making
from deduce.making.shapes import (
    annealed,
    blocks,
    cooling,
    flips_near,
    is_connected,
)


@register
class Cave(ShadingGenre):
    id = "cave"
    name = "Cave"
    rules = (
        "Shade some cells. The unshaded cells form one connected cave, and every shaded cell is "
        "joined to the border through shaded cells. A number is in the cave, and counts the cave "
        "cells that it sees along its row and column, itself included."
    )
    aliases = ("bag", "corral")
    clues = (VIEWS,)
    values = {"b": Symbol("block"), "w": Symbol("dot")}
    key_words = "O for a cave cell and X for a shaded one"
    making = Making(usual=(10, 10), sides=range(4, 21), samples=2)
    formats = (
        PuzzLink("cave bag corral", Layer(), unknown=True, saved=Saved(work=[SHADING])),
        Janko("corral"),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model = sheet.model
        sheet.add_cells("colour", ("b", "w"), ("shaded", "cave"))
        declare_views(sheet, grid)
        model.add(Colouring(sheet, bans_checkers=True))
        model.add(Connected("one cave", sheet, WHITE, needed=True))
        model.add(Connected("shading reaches the border", sheet, BLACK, outside=True))

    def sketch(self, job: Job, blank: Grid) -> Sketch:
        return self.sketch_of(blank, _carved(job, Lattice(*job.size).full, None))

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch:
        return self.sketch_of(sketch.board, _carved(job, sketch.shape, near))


def _carved(job: Job, cave: int, near: Square | None) -> int:
    lattice = Lattice(*job.size)
    full, area = lattice.full, len(lattice.squares) * job.random.uniform(0.58, 0.68)

    def energy(cave: int) -> float:
        rock, halls = blocks(lattice, full ^ cave), blocks(lattice, cave)
        amiss = abs(cave.bit_count() - area)
        return 1.2 * rock.bit_count() + 0.1 * halls.bit_count() + 0.4 * amiss

    def is_legal(cave: int) -> bool:
        rock = full ^ cave
        return is_connected(lattice, cave) and lattice.flood(lattice.border, rock) == rock

    heats = cooling(1.0, 0.4, 10 if near else 4 * max(job.size))
    flips = flips_near(lattice, full, near)
    return annealed(job, cave, flips, energy, is_legal, heats)
