"""Little Killer Sudoku."""

from deduce.clues.totals import SummedDiagonals
from deduce.codecs import FPuzzles
from deduce.codecs.totals import DiagonalKey
from deduce.core.constraints.balances import declare_overhangs
from deduce.core.constraints.totals import Total
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

DIAGONALS = SummedDiagonals("little_killers", "diagonal")


@register
class LittleKiller(Variant):
    id = "little-killer"
    name = "Little Killer Sudoku"
    rules = "A clue outside the grid is the sum of the diagonal that it points along."
    clues = (DIAGONALS,)
    formats = (FPuzzles(DiagonalKey("littlekillersum", "little_killers")),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        for squares, total in grid[DIAGONALS].items():
            ends = " to ".join(map(sheet.name, dict.fromkeys((squares[0], squares[-1]))))
            name, weights = DIAGONALS.name(squares, grid), dict.fromkeys(sheet.cells_in(squares), 1)
            sheet.model.add(Total(name, sheet, weights, total, f"the diagonal from {ends}"))
        declare_overhangs(sheet)
