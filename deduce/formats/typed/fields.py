"""The `key: value` lines of a typed puzzle, and the pictures that may stand under them."""

import json
import re
from difflib import get_close_matches
from typing import Any

from deduce.clues.reading import is_numeral, tokens_of, words_of
from deduce.codecs.grids import unknown_rule
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import COMPASS, Size, Square, edge_name, square_name, step
from deduce.formats import strict_json
from deduce.formats.draft import unknown_genre
from deduce.formats.sorting import CELL_NAME, is_frame
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.typed.notation import every_field, notation_of
from deduce.formats.typed.rows import cells_of
from deduce.genres.catalogue import find, genre_named
from deduce.genres.frames import TYPE_LABELS, LineGenre

METADATA = ("id", "title", "author", "source", "points")
# The keys that belong to no kind of clue.
KEYS = (*METADATA, "grid", "also", "marks", "progress", "solution", "malus")
_OUTSIDE_RULE = re.compile(r"cage|killer|thermo|arrow|sandwich|knight|whisper|renban|variant")
_OTHER_KEYS = {
    "position": "marks",
    "columns": "cols",
    "highlights": "highlight",
    "key": "answer",
    "row clues": "rows",
    "column clues": "cols",
    "answer key": "answer",
}


def value_of(key: str, raw: str) -> Any:
    """The value of a field that is no clue."""
    if key in METADATA and key != "points":
        return _text(key, raw.strip())
    text = plain(raw).strip()
    if key in ("points", "malus"):
        if not re.fullmatch(r"-?\d{1,9}(?:\.\d+)?", text, re.ASCII):
            raise InputError(f"{key} must be a number, not {quoted(text)}")
        return float(text) if "." in text else int(text)
    if key == "also":
        return [_genre(name) for name in re.split("[,+]", text) if name.strip()]
    return words_of(text)


def _text(key: str, text: str) -> object:
    if key == "id" and is_numeral(text) and str(int(text)) == text:
        return int(text)
    if text.startswith('"'):
        try:
            return strict_json.loads(text)
        except json.JSONDecodeError:
            return text
    return text


def _genre(name: str) -> str:
    genre = genre_named(name)
    if not genre:
        raise unknown_genre(name.strip())
    return genre


def take_picture(lines: Lines, size: Size | None, key: str) -> dict[Square, str]:
    """The tokens of a picture of the grid's size. Where that is not known yet, it is square."""
    rows: list[list[str]] = []
    while not size or len(rows) < size[0]:
        line = lines.next_filled()
        if line and is_frame(line.text) and "." not in line.text and "#" not in line.text:
            continue
        cells = cells_of(line, size[1] if size else None) if line else []
        if line and size and len(cells) != size[1]:
            cells = cells_of(Line(0, line.raw.replace("!", "|")), size[1])
        size = size or (max(len(cells), 2),) * 2
        if len(cells) != size[1]:
            message = f"`{key}:` needs {size[0]} rows of {size[1]} under it, like the grid"
            if line:
                lines.put_back(line)
            raise LineError(message, line) if line else InputError(message)
        rows.append(cells)
    return {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row)}


def marks_of(picture: dict[Square, str], grid: list[str], genre: str) -> list[str]:
    """The facts that a picture of the solver's progress states."""
    givens, has_lines = tokens_of(grid), isinstance(find(genre), LineGenre)
    marks: list[str] = []
    notation = notation_of([genre])
    for square, entry in picture.items():
        is_clue = notation.spelled(entry) == givens.get(square)
        entry = (notation.spelled(entry) if is_clue or not has_lines else entry).upper()
        if entry in (".", "0", givens.get(square, "").upper()):
            continue
        if has_lines and set(entry) <= set(COMPASS):
            marks += [f"{edge_name(square, step(square, COMPASS.index(way)))}=on" for way in entry]
        else:
            marks.append(
                f"{square_name(square)}={entry if entry in TYPE_LABELS else entry.lower()}"
            )
    return list(dict.fromkeys(marks))


def split_field(line: Line) -> tuple[str, str] | None:
    """The key, in lower case, and the value as typed, if the line is `key: value`."""
    found = re.match(r"([a-z][a-z _-]{0,30}):(?!//)", line.text, re.I)
    if not found:
        return None
    key = found[1].strip().lower()
    return _OTHER_KEYS.get(key, key), re.split("[:：]", line.raw, maxsplit=1)[-1]


def check_unknown(key: str, raw: str, is_typed: bool) -> None:
    """An unknown `key: value` is a remark, unless ignoring it might lose a rule."""
    known = [*KEYS, *every_field()]
    if _OUTSIDE_RULE.search(key) or (is_typed and CELL_NAME.search(raw)):
        close = get_close_matches(key, known, 1)
        if not close:
            raise unknown_rule(quoted(key))
    elif not is_typed or not (close := get_close_matches(key, known, 1, 0.8)):
        return
    raise InputError(f"{quoted(key)} is not a field; did you mean `{close[0]}`?")
