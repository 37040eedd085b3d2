"""Slitherlink."""

from deduce.clues.cells import Cells
from deduce.clues.kind import Clues, Solution
from deduce.codecs import SIDES, Janko, Layer, Loopy, PuzzLink, Saved, small_numbers
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.cells import Degree
from deduce.core.constraints.loops import SingleLoop
from deduce.core.constraints.outlines import Sides
from deduce.core.geometry import DIRECTIONS, Square, step
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.frames import OutlineGenre
from deduce.making.job import Making


class SideCounts(Cells):
    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> int:
        return sum(solution.get(step(place, way), "o") != solution[place] for way in DIRECTIONS)


@register
class Slitherlink(OutlineGenre):
    id = "slitherlink"
    name = "Slitherlink"
    rules = (
        "Draw one loop along the sides of the cells, never touching or crossing itself. A number "
        "says how many sides of its cell the loop uses."
    )
    aliases = ("slither", "loopy", "fences", "loop the loop")
    clues = (SideCounts(numbers=range(5), means=lambda *clue: clue[0].model.add(Sides(*clue))),)
    making = Making(usual=(10, 10), sides=range(4, 21))
    formats = (
        PuzzLink(
            "slither",
            Layer(small_numbers(".")),
            saved=Saved({"-": "."}, SIDES),
            flags={"f": "the loop visits every corner"},
        ),
        Janko("slitherlink"),
        Loopy(),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        sheet.add_edges()
        for corner in sheet.lattice.squares:
            sheet.model.add(Degree(sheet, corner, (0, 2)))
        sheet.model.add(SingleLoop(sheet, ()))
        Cut.declare(sheet)
