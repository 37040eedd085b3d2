"""Extra Regions Sudoku, which includes Windoku and disjoint groups."""

from string import ascii_lowercase

from deduce.clues.shapes import Areas, Squares
from deduce.codecs import FPuzzles, RegionKey, SudokuWiki
from deduce.codecs.grids import box_numbers, same_places
from deduce.core.board import Board, Patch
from deduce.core.constraints.contents import Restricted
from deduce.core.constraints.houses import add_house, name_by_place
from deduce.core.errors import InputError
from deduce.core.geometry import square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import BOXES, Variant
from deduce.making.job import Job
from deduce.making.shapes import grown, with_neighbours

WINDOWS = [
    tuple((top + r, left + c) for r in range(3) for c in range(3))
    for top in (1, 5)
    for left in (1, 5)
]


def _no_repeats(sheet: Sheet, squares: Squares, _: bool) -> None:
    cells = sheet.cells_in(sorted(squares))
    if not (name := name_by_place(sheet.model, "extra region", cells)):
        return
    if len(cells) > sheet.digits.bit_count():
        says = f"{name} has {len(cells)} cells, which is too many to all differ"
        sheet.model.add(Restricted(name, sheet, cells, 0, says))
    elif cells[1:]:
        add_house(sheet, name, cells, "extra region")


def _windows(puzzle: Json) -> Json:
    if len(puzzle["grid"]) != 9:
        raise InputError("a Windoku is 9×9; list the regions of any other after `extra:`")
    return {"extra": [[*map(square_name, window)] for window in WINDOWS]}


def _disjoint_groups(puzzle: Json) -> Json:
    if (size := len(puzzle["grid"])) not in BOXES or "regions" in puzzle:
        raise InputError("disjoint groups need the usual boxes; list the regions after `extra:`")
    return {"extra": same_places(box_numbers(*BOXES[size]), size)}


EXTRA = Areas("extra", "extra region", means=_no_repeats)


@register
class ExtraRegions(Variant):
    id = "extra-regions"
    name = "Extra Regions Sudoku"
    rules = "No digit repeats in a shaded region."
    aliases = ("extra-region",)
    presets = dict.fromkeys(("windoku", "hyper"), _windows) | dict.fromkeys(
        ("disjoint", "disjoint-group", "disjoint-groups", "offset"), _disjoint_groups
    )
    clues = (EXTRA,)
    formats = (
        FPuzzles(RegionKey("extraregion", "extra", "cells")),
        SudokuWiki("windoku", {"extra": [[*map(square_name, window)] for window in WINDOWS]}),
        SudokuWiki("coloursudoku", {"extra": same_places(box_numbers(3, 3), 9)}),
    )

    def draw(self, board: Board, grid: Grid) -> None:
        """Regions that meet, or lie in pieces, are told apart by letters."""
        regions = [tuple(sorted(region)) for region in grid[EXTRA]]
        shaded = [square for region in regions for square in region]
        is_plain = len(set(shaded)) == len(shaded) and all(
            len(_piece(region[0], {*shaded})) == len(region) == len(_piece(region[0], {*region}))
            for region in regions
        )
        for at, region in enumerate(regions):
            board.add(Patch(region, "tint", "" if is_plain else ascii_lowercase[at % 26]))
        if not is_plain:
            board.remark("Shaded cells with the same letter are one region")

    def lay_out(self, job: Job, grid: Grid) -> Grid | None:
        if grid.size == (9, 9) and job.random.random() < 0.5:
            return grid.having(EXTRA, dict.fromkeys(WINDOWS, True))
        rows, cols = grid.size
        half = [(r, c) for r, c in grid.squares if (r, c) < (rows - 1 - r, cols - 1 - c)]
        one = grown(job, job.random.choice(half), half, rows)
        other = sorted((rows - 1 - r, cols - 1 - c) for r, c in one)
        if not with_neighbours(one).isdisjoint(other):
            return None
        return grid.having(EXTRA, {tuple(one): True, tuple(other): True})


def _piece(start: tuple[int, int], squares: set[tuple[int, int]]) -> set[tuple[int, int]]:
    piece = {start}
    while (wider := with_neighbours(piece) & squares) != piece:
        piece = wider
    return piece
