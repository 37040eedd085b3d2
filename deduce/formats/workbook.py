"""An .xlsx workbook, as the CSV text that a spreadsheet would save of each sheet."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from deduce.core.errors import MAX_TRACE_BYTES, InputError

MOST_CELLS = 2_000_000
_EXACT = 10**15  # a spreadsheet keeps no more digits of a number
_TOO_LARGE = f"too large: a workbook's limit is {MAX_TRACE_BYTES / 1_000_000:g} MB, also unpacked"


def text_of(content: bytes) -> str:
    """The sheets that are shown, with a blank line after each."""
    if len(content) > MAX_TRACE_BYTES:
        raise InputError(_TOO_LARGE)
    out = io.StringIO()
    for rows in _sheets(content):
        width = max(map(len, rows), default=0)
        if width * len(rows) > MOST_CELLS:
            raise _too_many()
        for row in rows:
            fields = row + [""] * (width - len(row))
            # A line of a bank, or of typed text, is its one cell as it stands.
            print(*fields, file=out) if width == 1 else csv.writer(out).writerow(fields)
            if out.tell() > MAX_TRACE_BYTES:
                raise InputError(_TOO_LARGE)
        print(file=out)
    return out.getvalue()


def _too_many() -> InputError:
    return InputError(f"too large: a workbook's limit is {MOST_CELLS:,} cells")


def _sheets(content: bytes) -> list[list[list[str]]]:
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if not any(member.filename.startswith("xl/") for member in members):
            raise InputError("this archive is no .xlsx workbook; unpack it, or save it as CSV")
        if sum(member.file_size for member in members) > MAX_TRACE_BYTES:
            raise InputError(_TOO_LARGE)
        with warnings.catch_warnings(action="ignore"):
            sheets = [*_cells(content, results=False)]
            has_formulas = any(it.data_type == "f" for rows in sheets for row in rows for it in row)
            shown = [*_cells(content, results=True)] if has_formulas else sheets
        return [
            [[*map(_text, *both)] for both in zip(*rows, strict=True)]
            for rows in zip(sheets, shown, strict=True)
        ]
    except InputError:
        raise
    except ImportError:
        raise InputError("reading .xlsx needs openpyxl: pip install 'deduce[xlsx]'") from None
    except Exception:  # The library lets its parsers' errors through, of a dozen classes.
        raise InputError("the workbook is damaged; open it, and save the sheet as CSV") from None


def _cells(content: bytes, results: bool) -> Iterator[list[Any]]:
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    count = 0
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=results).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows = []
            for row in sheet.iter_rows():
                if (count := count + len(row) + 1) > MOST_CELLS:
                    raise _too_many()
                rows.append(row)
            if any(cell.value is not None for row in rows for cell in row):
                yield rows


def _text(written: Any, shown: Any) -> str:
    value = shown.value
    if written.data_type == "f" and value is None and shown.data_type == "n":
        cause = "is a formula with no saved result; open the workbook, and save it again"
    elif isinstance(value, int | float) and abs(value) >= _EXACT:
        cause = (
            "is stored as a number, which has lost digits; format it as text, and enter it again"
        )
    elif shown.is_date and value is not None:
        cause = "is stored as a date; format it as text, and enter it again"
    else:
        return "" if value is None else f"{value:.15g}" if type(value) is float else str(value)
    raise InputError(f"cell {written.coordinate} of {written.parent.title!r} {cause}")
