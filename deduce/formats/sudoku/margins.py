"""Takes off what lies around a Sudoku grid: row and column labels, and unused sheet cells."""

from collections.abc import Sequence
from itertools import chain

from deduce.codecs.grids import box_numbers, usual_box
from deduce.core.errors import InputError
from deduce.formats.draft import SUDOKU_SIZES
from deduce.formats.sorting import are_labels
from deduce.formats.sudoku.cells import BLANKS

Table = list[list[str]]


def _are_labels(cells: Sequence[str]) -> bool:
    return len(cells) in SUDOKU_SIZES and are_labels([cell.rstrip(":)") for cell in cells])


def has_header(cells: Sequence[str]) -> bool:
    """Whether this row may be the column labels, perhaps after an empty corner."""
    return _are_labels(cells[1:] if not cells[0] else cells)


def without_labels(table: Table) -> Table:
    if has_header(table[0]) and len(table) - 1 == sum(map(bool, table[0])):
        table = table[1:]
    for side, inside in ((0, slice(1, None)), (-1, slice(-1))):
        if len(table[0]) == len(table) + 1 and _are_labels([row[side] for row in table]):
            return [row[inside] for row in table]
    return table


def without_empty_lines(table: Table) -> Table:
    """A spreadsheet's table, less the empty rows and columns that cannot be part of the grid."""
    width = len(table[0])
    size = max((size for size in SUDOKU_SIZES if size <= width), default=width)
    if len(table) < size or size not in SUDOKU_SIZES:
        return table
    choices = [
        [[table[row][column] for column in columns] for row in rows]
        for rows in _choices(table, size)
        for columns in _choices(list(zip(*table, strict=True)), size)
    ]
    if len(choices) > 1:
        choices = [choice for choice in choices if _fits_boxes(choice)]
    if len(choices) != 1:
        raise InputError(
            f"the sheet has {len(table)} rows of {width} cells, and it is not clear which "
            f"{size}x{size} of them are the grid; delete the others, or write 0 in its blank cells"
        )
    return choices[0]


def _choices(lines: Sequence[Sequence[str]], size: int) -> list[Sequence[int]]:
    """Each way to keep `size` of the rows, or of the columns, and to lose nothing."""
    filled = [at for at, line in enumerate(lines) if any(line)]
    if len(filled) == size:
        return [filled]
    windows = (range(start, start + size) for start in range(len(lines) - size + 1))
    return [window for window in windows if all(at in window for at in filled)]


def _fits_boxes(table: Table) -> bool:
    cells = zip(box_numbers(*usual_box(len(table))), chain(*table), strict=True)
    placed = [(box, cell) for box, cell in cells if cell not in BLANKS]
    return len(set(placed)) == len(placed)
