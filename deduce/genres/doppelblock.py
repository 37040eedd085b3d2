"""Doppelblock."""

from collections.abc import Container, Sequence
from typing import Any

from deduce.clues.cells import Givens
from deduce.clues.outside import OutsideNumbers
from deduce.codecs import AMONG_GIVENS, Janko, Layer, Margins, Puzzlekit, PuzzLink
from deduce.core.board import Symbol
from deduce.core.constraints.base import Count
from deduce.core.constraints.quotas import BlockGrid, BlockLine
from deduce.core.constraints.sums import BetweenSum
from deduce.core.errors import InputError
from deduce.core.facts import EMPTY
from deduce.core.geometry import Size
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre, Grid
from deduce.genres.catalogue import register
from deduce.genres.frames import declare_lines
from deduce.making.job import Making

SIZES = range(3, 13)
BLOCK = {"x": Symbol("block")}


def _between_blocks(line: list[Any]) -> int:
    first = line.index("x") + 1
    return int(sum(line[first : line.index("x", first)]))


SUMS = OutsideNumbers(reads=_between_blocks)


@register
class Doppelblock(Genre):
    id = "doppelblock"
    name = "Doppelblock"
    rules = (
        "Each row and column has two blocks, and its other cells hold 1, 2, 3 and so on, once "
        "each. A clue is the sum of the numbers between its line's two blocks."
    )
    aliases = ("double block",)
    clues = (Givens(BLOCK, lambda clues: range(1, clues.rows - 1)), SUMS)
    values = BLOCK
    square = True
    key_words = "the last digit of each number, and X for a block"
    making = Making(usual=(6, 6), sides=range(4, 10), shuns_givens=True)
    formats = (
        PuzzLink("doppelblock", Margins(), Layer(optional=True), saved=AMONG_GIVENS),
        Janko("doubleblock", labels={"rlabels": ["rows"], "clabels": ["cols"]}, blank=True),
        Puzzlekit(labels=["cols", "rows"], blocks=2),
    )

    def check_size(self, size: Size, fields: Container[str]) -> None:
        rows, cols = size
        if rows != cols or rows not in SIZES:
            sizes = f"{SIZES[0]} to {SIZES[-1]} rows"
            raise InputError(f"a Doppelblock is a square of {sizes}, not {rows}x{cols}")

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        labels = tuple(map(str, range(1, sheet.rows - 1)))
        sheet.add_cells("number", ("x", *labels), ("a block", *labels))
        houses = declare_lines(sheet, required=(1 << sheet.rows - 1) - 2)
        lines = []
        for house, total in zip(houses, SUMS.in_order(grid), strict=True):
            line, cells = house.name, house.scope
            blocks = sheet.model.add(Count(f"{line} blocks", sheet, cells, EMPTY, 2, line))
            clue = None if total is None else sheet.model.add(BetweenSum(line, sheet, cells, total))
            lines.append(BlockLine(line, cells, blocks, clue))
        rows, cols = lines[: sheet.rows], lines[sheet.rows :]
        sheet.model.add(BlockGrid(sheet, "r", rows, cols))
        sheet.model.add(BlockGrid(sheet, "c", cols, rows))

    def key_of_line(self, tokens: Sequence[str]) -> str:
        return "".join(token[-1].upper() for token in tokens)
