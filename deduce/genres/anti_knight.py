"""Anti-Knight Sudoku."""

from deduce.codecs import FPuzzles, Key
from deduce.core.constraints.relations import KNIGHT, relate
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant, touching


@register
class AntiKnight(Variant):
    id = "anti-knight"
    name = "Anti-Knight Sudoku"
    rules = "Cells that are a chess knight's move apart hold different digits."
    formats = (FPuzzles(Key("antiknight")),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        peers, pairs = sheet.model.peers, touching(sheet, (1, -2), (1, 2), (2, -1), (2, 1))
        relate(KNIGHT, sheet, [(one, other) for one, other in pairs if not peers[one] >> other & 1])
