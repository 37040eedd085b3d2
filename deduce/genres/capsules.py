"""Capsules Sudoku."""

from deduce.clues.labels import Partition
from deduce.core.board import Board, Patch
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import OWN_REGIONS, TILES, Variant
from deduce.making.job import Job, Making


@register
class Capsules(Variant):
    id = "capsules"
    name = "Capsules Sudoku"
    rules = "The digits are 1 to 8. A capsule holds one digit, which counts in its three columns."
    aliases = ("capsule",)
    clues = (TILES, OWN_REGIONS)
    digits = 8
    own_board = True
    making = Making(usual=(8, 12), sides=(), symmetries=("none", "rotational"))

    def draw(self, board: Board, grid: Grid) -> None:
        board.add(*(Patch(tile.squares, "pill") for tile in board.patches("tile")))

    def lay_out(self, job: Job, grid: Grid) -> Grid:
        phase = job.random.randrange(2)
        tiles = {
            (r, c): str(12 * r + (c if (r + c // 3) % 2 == phase else c - c % 3) + 1)
            for r, c in grid.squares
        }
        regions = {(r, c): str(r // 2 * 2 + c // 6 + 1) for r, c in grid.squares}
        return grid.having(TILES, Partition(tiles)).having(OWN_REGIONS, Partition(regions))
