"""Parquet Sudoku."""

from deduce.clues.labels import Partition
from deduce.codecs import Namesake
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import OWN_REGIONS, TILES, Variant
from deduce.making.job import Job, Making

_PINWHEEL = ("abcc", "adde", "fddg", "hhig")


@register
class Parquet(Variant):
    id = "parquet"
    name = "Parquet Sudoku"
    rules = "The digits are 1 to 9. A large cell counts in every row and column that it meets."
    clues = (TILES, OWN_REGIONS)
    digits = 9
    own_board = True
    making = Making(usual=(12, 12), sides=(), symmetries=("none", "rotational", "quarter-turn"))
    formats = (Namesake("parquet", "it is a shading puzzle"),)

    def lay_out(self, job: Job, grid: Grid) -> Grid:
        """Each box is a pinwheel that turns against its neighbours, which is easiest to fill."""
        phase = job.random.randrange(2)
        tiles, regions = Partition(), Partition()
        for r, c in grid.squares:
            turn = (-1) ** (r // 4 + c // 4 + phase)
            regions[r, c] = str(r // 4 * 3 + c // 4 + 1)
            tiles[r, c] = regions[r, c] + _PINWHEEL[r % 4][::turn][c % 4]
        return grid.having(TILES, tiles).having(OWN_REGIONS, regions)
