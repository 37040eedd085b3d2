"""Anti-Diagonal Sudoku."""

from deduce.clues.settings import Selection
from deduce.core.board import Board, Polyline
from deduce.core.constraints.houses import House
from deduce.core.constraints.relations import FewDigits, FullShare
from deduce.core.errors import InputError
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

DIAGONALS = Selection("diagonals", "main", "anti")


@register
class AntiDiagonal(Variant):
    id = "anti-diagonal"
    name = "Anti-Diagonal Sudoku"
    rules = "Each marked diagonal holds exactly three different digits."
    clues = (DIAGONALS,)
    sides = range(4, 13)

    def check(self, grid: Grid) -> None:
        if grid.rows != grid.cols:
            raise InputError(f"grid: a {grid.rows}x{grid.cols} grid has no long diagonals")

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model, last = sheet.model, sheet.rows - 1
        for name in grid[DIAGONALS]:
            squares = [(r, r if name == "main" else last - r) for r in range(sheet.rows)]
            diagonal = model.add(FewDigits(f"{name} diagonal", sheet, sheet.cells_in(squares), 3))
            for house in model.all(House):
                if (house.mask & diagonal.mask).bit_count() == diagonal.count:
                    model.add(FullShare(diagonal, house))

    def draw(self, board: Board, grid: Grid) -> None:
        near, far = -0.5, board.rows - 0.5
        ends = {"main": ((near, near), (far, far)), "anti": ((near, far), (far, near))}
        board.add(*(Polyline(ends[name], "dashed") for name in grid[DIAGONALS]))
