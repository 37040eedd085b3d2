"""No Touch Sudoku."""

from deduce.codecs import FPuzzles, Key
from deduce.core.constraints.relations import CORNER, relate
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant, touching


@register
class NoTouch(Variant):
    id = "no-touch"
    name = "No Touch Sudoku"
    rules = "Cells that meet at a corner hold different digits."
    aliases = ("anti-king", "untouch")
    sides = range(6, 17)
    formats = (FPuzzles(Key("antiking")),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        peers, pairs = sheet.model.peers, touching(sheet, (1, -1), (1, 1))
        relate(CORNER, sheet, [(one, other) for one, other in pairs if not peers[one] >> other & 1])
