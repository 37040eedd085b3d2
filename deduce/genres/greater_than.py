"""Greater Than Sudoku."""

from deduce.clues.edges import Inequalities
from deduce.clues.kind import Clues
from deduce.codecs import FPuzzles, SignKey
from deduce.core.constraints.orders import GREATER, chains_among, declare_ascents
from deduce.core.constraints.relations import relate
from deduce.core.sheet import Sheet
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


class Signs(Inequalities):
    def declare(self, sheet: Sheet, clues: Clues) -> None:
        pairs = [(sheet.cell[more], sheet.cell[less]) for less, more in clues[self].values()]
        signs = relate(GREATER, sheet, pairs)
        declare_ascents(sheet, chains_among(signs, sheet.digits.bit_count()))


@register
class GreaterThan(Variant):
    id = "greater-than"
    name = "Greater Than Sudoku"
    rules = "A sign between two cells points at the smaller digit."
    aliases = ("inequality", "comparison", "fortress")
    clues = (Signs("greater", ">"),)
    shuns_givens = True
    formats = (FPuzzles(SignKey("greater")),)
