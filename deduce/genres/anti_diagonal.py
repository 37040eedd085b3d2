"""Anti-Diagonal Sudoku."""

from deduce.clues.settings import Diagonals
from deduce.core.constraints.diagonals import FewDigits, FullShare
from deduce.core.constraints.houses import House
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

DIAGONALS = Diagonals("dashed")


@register
class AntiDiagonal(Variant):
    id = "anti-diagonal"
    name = "Anti-Diagonal Sudoku"
    rules = "Each marked diagonal holds exactly three different digits."
    clues = (DIAGONALS,)
    sides = range(4, 13)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model = sheet.model
        for name, squares in DIAGONALS.marked(grid):
            diagonal = model.add(FewDigits(f"{name} diagonal", sheet, sheet.cells_in(squares), 3))
            for house in model.all(House):
                if (house.mask & diagonal.mask).bit_count() == diagonal.count:
                    model.add(FullShare(diagonal, house))
