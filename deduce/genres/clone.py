"""Clone Sudoku."""

from deduce.clues.twins import Twins
from deduce.codecs import FPuzzles, TwinKey
from deduce.core.geometry import Square
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant
from deduce.making.job import Job
from deduce.making.shapes import grown, with_neighbours

SHADED = Twins("shaded")


@register
class Clone(Variant):
    id = "clone"
    name = "Clone Sudoku"
    rules = "Shaded regions with the same shape and orientation hold the same digits, cell by cell."
    aliases = ("clones",)
    clues = (SHADED,)
    formats = (FPuzzles(TwinKey("clone", "shaded")),)

    def lay_out(self, job: Job, grid: Grid) -> Grid | None:
        regions = {tuple(region): True for region in _clones(job, grid)}
        return grid.having(SHADED, regions) if regions else None


def _clones(job: Job, grid: Grid) -> list[list[Square]]:
    """One or two pairs of regions, apart from each other, in which no cell sees its twin."""
    sheet, random, side = Sheet(Model(), *grid.size), job.random, grid.rows
    grid.genre.fill_in(sheet, grid)
    model, cell = sheet.model, sheet.cell
    free, shaded = set(cell), list[list[Square]]()
    sizes = random.choice([[side + 2], [side - 2, side - 4]]) if side > 6 else [side - 1]
    for size in sizes:
        for _ in range(50):
            down, right = random.randrange(1, side - 1), random.randrange(2 - side, side - 1)
            twins = {
                (r, c): twin
                for r, c in sorted(free)
                if (twin := (r + down, c + right)) in free
                and not model.peers[cell[r, c]] >> cell[twin] & 1
            }
            patch = grown(job, random.choice(list(twins)), twins, size) if twins else []
            copy = [twins[square] for square in patch]
            if len(patch) == size and with_neighbours(patch).isdisjoint(copy):
                shaded += [patch, copy]
                free -= with_neighbours(patch + copy)
                break
    return shaded
