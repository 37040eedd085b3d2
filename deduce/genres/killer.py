"""Killer Sudoku."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from deduce.clues.kind import Clues
from deduce.clues.shapes import Squares
from deduce.clues.totals import Cages
from deduce.codecs import FPuzzles, Janko, SoloFlag, SudokuWiki
from deduce.codecs.cages import from_janko, from_sudokuwiki
from deduce.codecs.totals import CageKey
from deduce.core.bits import mask_of
from deduce.core.constraints.balances import declare_overhangs
from deduce.core.constraints.houses import House
from deduce.core.constraints.totals import Cage, house_of
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

if TYPE_CHECKING:
    from random import Random


class KillerCages(Cages):
    def parts(self, clues: Clues, random: "Random") -> Mapping[Squares, Sequence[str]]:
        """With no other rule to share the work, every cage stays, as in a newspaper."""
        is_alone = isinstance(clues, Grid) and len(clues.genre.ids) == 1
        return dict.fromkeys(clues[self], ()) if is_alone else {}


CAGES = KillerCages("cages", "cage")


@register
class Killer(Variant):
    id = "killer"
    name = "Killer Sudoku"
    rules = "A cage repeats no digit, and adds up to the sum in its corner, if it has one."
    aliases = ("sumdoku", "samunamupure")
    clues = (CAGES,)
    formats = (
        FPuzzles(CageKey("killercage", "cages")),
        Janko(
            "sudoku, killer",
            areas=True,
            blank=True,
            tables=("areas", "solution"),
            finish=from_janko,
        ),
        SoloFlag("k"),
        SudokuWiki("killersudoku", read=from_sudokuwiki),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        houses = sheet.model.all(House)
        for squares, total in grid[CAGES].items():
            cells, label = sheet.cells_in(squares), f"at {sheet.name(squares[0])}"
            own = mask_of(cells)
            if all(own & ~house.mask for house in houses):
                house_of(sheet, cells, "cage", label)
            if total is not True:
                name = CAGES.name(squares, grid)
                sheet.model.add(Cage(name, sheet, cells, total, f"the cage {label}"))
        declare_overhangs(sheet)
