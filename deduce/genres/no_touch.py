"""No Touch Sudoku."""

from deduce.core.constraints.relations import CORNER, relate
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.sudoku import Variant, touching


class NoTouch(Variant):
    id = "no-touch"
    name = "No Touch Sudoku"
    rules = "Cells that meet at a corner hold different digits."

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        peers, pairs = sheet.model.peers, touching(sheet, (1, -1), (1, 1))
        relate(CORNER, sheet, [(one, other) for one, other in pairs if not peers[one] >> other & 1])
