"""No Touch Sudoku."""

from deduce.core.constraints.relations import Relation
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.sudoku import Variant, touching


class NoTouch(Variant):
    id = "no-touch"
    name = "No Touch Sudoku"
    rules = "Cells that meet at a corner hold different digits."

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        for first, second in touching(sheet, (1, -1), (1, 1)):
            if not sheet.model.peers[first] >> second & 1:
                sheet.model.add(Relation("corner", sheet, first, second))
