"""Non-Consecutive Sudoku."""

from deduce.codecs import FPuzzles, Key
from deduce.core.constraints.relations import NOT_CONSECUTIVE, relate
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant, neighbours


@register
class NonConsecutive(Variant):
    id = "non-consecutive"
    name = "Non-Consecutive Sudoku"
    rules = "Neighbouring cells never hold consecutive digits."
    sides = range(6, 17)
    formats = (FPuzzles(Key("nonconsecutive")),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        relate(NOT_CONSECUTIVE._replace(name=self.id), sheet, neighbours(sheet))
