"""An .xlsx workbook, as the CSV text that a spreadsheet would save of each sheet."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any, NamedTuple

from deduce.core.errors import MAX_CELLS, MAX_TRACE_BYTES, InputError

MOST_CELLS = 1_000_000
_EXACT = 10**15  # a spreadsheet keeps no more digits of a number
Rows = list[Any]  # of the library's cells


class Worksheet(NamedTuple):
    text: str
    unread: str  # formatting that could be part of a puzzle, such as "the cell colours"


def sheets_of(content: bytes) -> list[Worksheet]:
    """Those that are shown and hold something."""
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if not any(member.filename.startswith("xl/") for member in members):
            raise InputError("this archive is no .xlsx workbook; unpack it, or save it as CSV")
        _check_size(sum(member.file_size for member in members))
        with warnings.catch_warnings(action="ignore"):
            sheets = [*_cells(content, results=False)]
            has_formulas = any(it.data_type == "f" for rows in sheets for row in rows for it in row)
            shown = [*_cells(content, results=True)] if has_formulas else sheets
        tables = [
            [[*map(_text, *both)] for both in zip(*rows, strict=False)]
            for rows in zip(sheets, shown, strict=True)
        ]
        # Many cells may share one stored text.
        _check_size(sum(len(text) for rows in tables for row in rows for text in row))
        return [*map(Worksheet, map(_as_csv, tables), map(_unread, sheets))]
    except InputError:
        raise
    except ImportError:
        raise InputError("reading .xlsx needs openpyxl: pip install 'deduce[xlsx]'") from None
    except Exception:  # The library lets its parsers' errors through, of a dozen classes.
        _check_size(len(content))
        raise InputError("the workbook is damaged; open it, and save the sheet as CSV") from None


def _check_size(size: int) -> None:
    if size > MAX_TRACE_BYTES:
        limit = f"{MAX_TRACE_BYTES / 1_000_000:g} MB"
        raise InputError(f"too large: a workbook's limit is {limit}, also once unpacked")


def _cells(content: bytes, results: bool) -> Iterator[Rows]:
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    room = MOST_CELLS
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=results).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows, width = [], 1
            for row in sheet.iter_rows():
                rows.append(row)
                if len(rows) * (width := max(width, len(row))) > room:
                    raise InputError(f"too large: a workbook's limit is {MOST_CELLS:,} cells")
            room -= len(rows) * width
            if any(it.value is not None or it.data_type == "str" for row in rows for it in row):
                yield rows


def _as_csv(rows: list[list[str]]) -> str:
    """In a sheet of one column, a line of a bank or of typed text is its cell as it stands."""
    width, out = max(map(len, rows)), io.StringIO()
    if width == 1:
        return "".join(f"{''.join(row)}\n" for row in rows)
    csv.writer(out).writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue()


def _unread(rows: Rows) -> str:
    """Colours that mark more than the givens or whole rows, and borders that stop part way."""
    if sum(map(len, rows)) > MAX_CELLS:
        return ""
    fills = [{(it.value is None, _colour(it)) for it in row} for row in rows]
    every = set().union(*fills)
    is_striped = all(len({colour for _, colour in row}) < 2 for row in fills)
    unread = ["colours"] * (len(every) > len(dict(every)) and not is_striped)
    below = dropwhile(lambda row: not _uprights(row), rows)
    lined = (row for row in below if _uprights(row) or sum(it.value is not None for it in row) > 1)
    unread += ["borders"] * (len({*map(_uprights, lined)}) > 1)
    return f"the cell {' and '.join(unread)}" if unread else ""


def _uprights(row: Any) -> frozenset[object]:
    """The borders between a row's cells. Either of two neighbours may hold the one they share."""
    bordered = ((at, cell.border) for at, cell in enumerate(row) if cell.border)
    sides = (side for at, it in bordered for side in ((at, it.left), (at + 1, it.right)))
    return frozenset((at, side.style) for at, side in sides if side and side.style)


def _colour(cell: Any) -> object:
    fill = cell.fill
    return (fill.fgColor.value, fill.fgColor.tint) if getattr(fill, "patternType", None) else None


def _text(written: Any, shown: Any) -> str:
    value = shown.value
    if written.data_type == "f" and value is None and shown.data_type == "n":
        cause = "is a formula with no saved result; open the workbook, and save it again"
    elif isinstance(value, int | float) and abs(value) >= _EXACT:
        cause = (
            "is stored as a number, which has lost digits; format it as text, and enter it again"
        )
    elif shown.data_type == "e":
        return f"error {str(value).lstrip('#')}"  # or it would start a comment
    elif shown.is_date and value is not None:
        return str(value).partition(" ")[0]
    else:
        return "" if value is None else f"{value:.15g}" if type(value) is float else str(value)
    raise InputError(f"cell {written.coordinate} of {written.parent.title!r} {cause}")
