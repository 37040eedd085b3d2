"""Takes off what lies around a Sudoku grid: row and column labels, and unused sheet cells."""

from collections.abc import Sequence

from deduce.core.errors import InputError
from deduce.formats.draft import SUDOKU_SIZES

Table = list[list[str]]

_LABELS = (
    [str(number) for number in range(1, 18)],
    [str(number) for number in range(17)],
    list("ABCDEFGHIJKLMNOPQ"),
    list("ABCDEFGHJKLMNOPQR"),
    [f"R{number}" for number in range(1, 18)],
)


def _are_labels(cells: Sequence[str]) -> bool:
    upper = [cell.upper() for cell in cells]
    return len(cells) in SUDOKU_SIZES and any(upper == labels[: len(cells)] for labels in _LABELS)


def has_header(cells: Sequence[str]) -> bool:
    """Whether this row may be the column labels, perhaps after an empty corner."""
    return _are_labels(cells[1:] if not cells[0] else cells)


def without_labels(table: Table) -> Table:
    if has_header(table[0]) and len(table) - 1 == sum(map(bool, table[0])):
        table = table[1:]
    if len(table[0]) == len(table) + 1 and _are_labels([row[0] for row in table]):
        return [row[1:] for row in table]
    return table


def without_empty_lines(table: Table) -> Table:
    """A spreadsheet's table, less the empty rows and columns that cannot be part of the grid."""
    size = max((size for size in SUDOKU_SIZES if size <= len(table[0])), default=len(table[0]))
    if len(table) < size:
        return table
    columns = [list(column) for column in zip(*_trimmed(table, size, "rows"), strict=True)]
    return [list(row) for row in zip(*_trimmed(columns, size, "columns"), strict=True)]


def _trimmed(table: Table, size: int, what: str) -> Table:
    filled = [at for at, line in enumerate(table) if any(line)]
    if len(table) == size or len(filled) > size:
        return table
    if len(filled) == size:
        return [table[at] for at in filled]
    if filled:
        starts = range(max(0, filled[-1] + 1 - size), min(filled[0], len(table) - size) + 1)
        if len(starts) == 1:
            return table[starts[0] : starts[0] + size]
    raise InputError(
        f"the sheet has {len(table)} {what} for a grid of {size}, and it is not clear which of "
        f"the empty {what} belong to it; delete the others, or write 0 in the blank cells"
    )
