"""Kurodoko."""

from deduce.clues.views import VIEWS, declare_views
from deduce.codecs import SHADING, Janko, Layer, PuzzLink, Saved
from deduce.core.constraints.shading import Colouring
from deduce.core.geometry import Lattice
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import ScatteredGenre
from deduce.making.job import Job, Making
from deduce.making.shapes import scattered


@register
class Kurodoko(ScatteredGenre):
    id = "kurodoko"
    name = "Kurodoko"
    rules = (
        "Shade some cells so that no two share a side, and the unshaded cells are connected. A "
        "number is unshaded, and counts the unshaded cells that it sees along its row and column, "
        "itself included."
    )
    aliases = ("kuromasu", "where is black cells")
    clues = (VIEWS,)
    making = Making(usual=(9, 9), sides=range(4, 21))
    formats = (
        PuzzLink("kurodoko", Layer(), unknown=True, saved=Saved(work=[SHADING])),
        Janko("kuromasu"),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        super().declare(sheet, grid)
        declare_views(sheet, grid)
        sheet.model.add(Colouring(sheet))

    def sketch(self, job: Job, blank: Grid) -> Sketch:
        lattice = Lattice(*job.size)
        black = scattered(job, lattice, 0, lambda black: -0.6 * black.bit_count())
        return self.sketch_of(blank, lattice.full ^ black)
