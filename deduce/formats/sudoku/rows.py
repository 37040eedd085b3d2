"""One line of a drawn Sudoku grid, split into cells."""

import re
from typing import NamedTuple

from deduce.formats.source import Line, plain
from deduce.formats.sudoku.cells import BLANKS

BARS = "|!│┃║¦┆┊╎"

BAR = re.compile(f"[{BARS}]")
_TO_SPACE = str.maketrans(dict.fromkeys(BARS + "[](){}<>", " "))
_FRAME = re.compile(rf"[-=+*.:'`~_#\s{BARS}─-╿]+")
_FRAME_RUN = re.compile(r"--|==|[─━═]|-\s*[+:]|[+:]\s*[-=]|___ ?___ ?___ ?___")
_DASHES = re.compile(rf"[-\s{BARS}]+")
_CELL = re.compile(rf"[uU+]?\d+|[A-Pa-p{re.escape(BLANKS)}]|", re.ASCII)
_TRAILING_COMMENT = re.compile(r"\s(?:#|//|<-).*")
_ROW_LABEL = re.compile(r"\A(?:r|row ?)\d+[\s:]*+", re.I)
_FLOAT = re.compile(r"\d\d?(?:\.0+|(?:\.\d)?[eE]\+0[01])", re.ASCII)
_DATE = re.compile(r"\d{1,4}([-./])\d\d?\1\d{2,4}")
_LONGEST_LINE = 2000


class Row(NamedTuple):
    line: Line
    cells: list[str]
    delimited: bool = False
    """An empty field is a blank cell, as in a spreadsheet."""
    doubtful: bool = False
    """It is all dashes, and so is either a frame line or a row of blanks."""

    @property
    def is_clean(self) -> bool:
        return all(_CELL.fullmatch(cell) for cell in self.cells)


def is_frame(text: str) -> bool:
    return bool(_FRAME.fullmatch(text) and _FRAME_RUN.search(text))


def fields_of(raw: str) -> list[str] | None:
    """The fields of a line from a spreadsheet or a Markdown table, or None if it is neither."""
    text = plain(raw)
    delimiter = next((mark for mark in ";,\t" if text.count(mark) > 1), None)
    if delimiter and not BAR.search(text):
        if text.lstrip().startswith("["):
            text = text.strip(" \t[],")
        fields = [_field_value(field) for field in text.split(delimiter)]
        if delimiter == "\t" and any(" " in field or len(field) > 3 for field in fields):
            return None
        # Where blanks are written out, tabs are only white space.
        spelled = delimiter == "\t" and any(field in (".", "-") for field in fields)
        return [field for field in fields if field] if spelled else fields
    parts = BAR.split(text.strip())
    if " " in text:
        parts = [part for at, part in enumerate(parts) if part or at in (0, len(parts) - 1)]
    fields = [part.strip() for part in parts]
    if len(fields) < 4 or any(
        len(field) > 2 or len(field.strip(BLANKS)) == 1 < len(field) for field in fields
    ):
        return None
    fields = fields[1:-1] if not parts[0] and not parts[-1] else fields
    return fields if "" in fields else None


def _field_value(field: str) -> str:
    field = field.strip().strip("\"'").strip()
    # A column with gaps in it is often exported as floating-point numbers.
    if _FLOAT.fullmatch(field) and float(field).is_integer():
        return str(int(float(field)))
    return field


def row_of(line: Line) -> Row | None:
    """The line as a row, or None if it does not look like one. A few wrong cells may be in it."""
    text = _TRAILING_COMMENT.sub("", line.text) if len(line.raw) <= _LONGEST_LINE else "#"
    if text.startswith(("#", "//")) or _DATE.fullmatch(text):
        return None
    if _DASHES.fullmatch(text) and "-" in text and "\t\t" not in line.raw:
        return Row(line, _split(text), doubtful=True)
    if is_frame(text) or (":" in text and not _ROW_LABEL.match(text)):
        return None
    fields = fields_of(_TRAILING_COMMENT.sub("", line.raw))
    row = Row(line, _split(text)) if fields is None else Row(line, fields, delimited=True)
    return row if len(row.cells) >= 4 and _mostly_cells(row) else None


def _split(text: str) -> list[str]:
    tokens = _ROW_LABEL.sub("", text).translate(_TO_SPACE).strip("\"',; ").split()
    lengths = {len(token) for token in tokens}
    if len(tokens) > 4:
        run_together = any(len(token) > 1 and "." in token for token in tokens) or (
            lengths == {81 // len(tokens)} and len(tokens) in (9, 27) and "0" in text
        )
    else:
        run_together = not (len(tokens) == 4 and _are_small_pencil_marks(tokens))
    return list("".join(tokens)) if run_together else tokens


def _are_small_pencil_marks(tokens: list[str]) -> bool:
    return all(re.fullmatch("[uU]?1?2?3?4?", token) for token in tokens)


def _mostly_cells(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    letters = "".join(cell for cell in filled if cell.isalpha() and cell not in BLANKS)
    # Only a large grid is written with letters, and then in one case, unlike a title.
    alphabet = len(row.cells) >= 10 and (letters.isupper() or letters.islower())
    if alphabet and len(letters) > len(filled) // 4 and len(row.line.text.split()) < len(filled):
        words = row.line.text.translate(_TO_SPACE).split()
        alphabet = row.delimited or len({len(word) for word in words}) == 1
    good = sum(
        bool(_CELL.fullmatch(cell)) and (alphabet or not cell.isalpha() or cell in BLANKS)
        for cell in filled
    )
    if row.delimited and any(len(cell) > 9 for cell in filled):
        return False
    return 4 * good >= 3 * len(filled) or (row.delimited and len(filled) - good == 1 <= good)
