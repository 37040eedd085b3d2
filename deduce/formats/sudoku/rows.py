"""One line of a drawn Sudoku grid, split into cells."""

import re
from typing import NamedTuple

from deduce.formats.sorting import BARS, is_frame
from deduce.formats.source import Line, plain
from deduce.formats.sudoku.cells import BLANKS
from deduce.formats.sudoku.line import LENGTHS

BAR = re.compile(f"[!{BARS}]")
_BRACKETS = str.maketrans(dict.fromkeys("[](){}<>", " "))
_DASHES = re.compile(rf"[-\s!{BARS}]+")
_CELL = re.compile(rf"[uU+]?\d+|[A-Pa-p]|([{re.escape(BLANKS)}])\1?|", re.ASCII)
_TRAILING_COMMENT = re.compile(r"\s(?:#(?!\d+(?:\s+\S*\d|\s*\|))|//|<-).*")
_ROW_LABEL = re.compile(r"\A(?:r|row ?)\d+[\s:]*+", re.I)
_SIGNS_AS_BARS = re.compile(
    r"(?:([*:+]) )?((?:\S+ ){3})([*:+]) ((?:\S+ ){3})\3((?: \S+){3})(?: \1)?"
)
_FLOAT = re.compile(r"\d\d?(?:\.0+|(?:\.\d)?[eE]\+0[01])", re.ASCII)


class Row(NamedTuple):
    line: Line
    cells: list[str]
    delimited: bool = False
    """An empty field is a blank cell, as in a spreadsheet."""
    doubtful: bool = False
    """It is all dashes, and so is either a frame line or a row of blanks."""

    @property
    def is_clean(self) -> bool:
        return all(map(is_cell, self.cells))


def is_cell(token: str) -> bool:
    return bool(_CELL.fullmatch(token))


def fields_of(raw: str, bar: re.Pattern[str] = BAR) -> list[str] | None:
    """The fields of a line from a spreadsheet or a Markdown table, or None if it is neither."""
    text = plain(raw)
    delimiter = next((mark for mark in ";,\t" if text.count(mark) > 1), None)
    if delimiter and len(bar.findall(text)) <= ("!" in text):
        if text.lstrip().startswith("["):
            text = text.strip(" \t[],")
        fields = [_field_value(field) for field in text.split(delimiter)]
        if delimiter == "\t" and "" not in fields and any(" " in it or it[3:] for it in fields):
            return None
        # Where blanks are written out, tabs are only white space.
        spelled = delimiter == "\t" and any(field in (".", "-") or " " in field for field in fields)
        return " ".join(fields).split() if spelled else fields
    parts = bar.split(text.strip())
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
    """A line of cells as a row, or None if it is only a piece of a frame."""
    text = _TRAILING_COMMENT.sub("", line.text)
    if _DASHES.fullmatch(text) and "-" in text and "\t\t" not in line.raw:
        return Row(line, _split(text), doubtful=True)
    fields = fields_of(_TRAILING_COMMENT.sub("", line.raw))
    if fields is not None and not is_frame(text):
        return Row(line, fields, delimited=True)
    cells = _split(text)
    return Row(line, cells) if cells and not is_frame(text) else None


def _split(text: str) -> list[str]:
    text = " ".join(BAR.sub(" ", _ROW_LABEL.sub("", text)).strip("\"',; ").split())
    if found := _SIGNS_AS_BARS.fullmatch(text):
        text = found[2] + found[4] + found[5]
    tokens = text.split()
    if sum(bool(re.search("[1-9]", token)) for token in tokens) > 5 and not set(text) & set(".0"):
        return list(map(_unmarked, tokens))
    tokens = text.translate(_BRACKETS).split()
    joined = "".join(tokens)
    if len(tokens) > 8:
        run_together = len(joined) in LENGTHS[1:] and bool(set(joined) & set(".0"))
        run_together &= len(tokens) not in LENGTHS
    elif len(tokens) > 4:
        run_together = any(len(token) > 1 and "." in token for token in tokens)
    else:
        run_together = not (len(tokens) == 4 and _are_small_pencil_marks(tokens))
    return list(joined) if run_together else tokens


def _unmarked(token: str) -> str:
    """In a forum's pencil marks, letters, brackets and signs only point at candidates."""
    return token if _CELL.fullmatch(token) else re.sub(r"\D", "", token) or token


def _are_small_pencil_marks(tokens: list[str]) -> bool:
    return all(re.fullmatch("[uU]?1?2?3?4?", token) for token in tokens)


def bars_of(row: Row) -> tuple[int, ...] | None:
    """How many cells lie before each of a row's inner bars, if that is plain."""
    parts = [part for part in BAR.split(row.line.text) if part.strip()]
    for counts in ([len(it.split()) for it in parts], [len("".join(it.split())) for it in parts]):
        if sum(counts) == len(row.cells):
            return tuple(sum(counts[:at]) for at in range(1, len(counts)))
    return None
