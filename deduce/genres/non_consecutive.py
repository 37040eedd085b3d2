"""Non-Consecutive Sudoku."""

from deduce.core.constraints.relations import NOT_CONSECUTIVE, relate
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.sudoku import Variant, neighbours


class NonConsecutive(Variant):
    id = "non-consecutive"
    name = "Non-Consecutive Sudoku"
    rules = "Neighbouring cells never hold consecutive digits."

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        relate(NOT_CONSECUTIVE, sheet, neighbours(sheet))
