"""Thermo Sudoku."""

from itertools import pairwise

from deduce.clues.shapes import Lines
from deduce.codecs import FPuzzles, ListKey
from deduce.core.board import Polyline
from deduce.core.constraints.orders import WARMER, declare_ascents
from deduce.core.constraints.relations import relate
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

THERMOS = Lines(
    "thermos",
    "thermometer",
    looks=lambda line, _: [Polyline(line, start="bulb")],
    reads=lambda digits: all(a < b for a, b in pairwise(digits)) or None,
)


@register
class Thermo(Variant):
    id = "thermo"
    name = "Thermo Sudoku"
    rules = "Digits rise along a thermometer, from its bulb."
    aliases = ("thermometer", "thermometers", "thermos")
    clues = (THERMOS,)
    features = (
        {
            "genre": id,
            "grid": [". . . ."] * 4,
            "thermos": [["r1c1", "r1c2"], ["r1c1", "r2c1"]],
        },
    )
    shuns_givens = True
    formats = (FPuzzles(ListKey("thermometer", "thermos", "lines")),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        lines = map(sheet.cells_along, grid[THERMOS])
        declare_ascents(sheet, [relate(WARMER, sheet, pairwise(cells)) for cells in lines])
