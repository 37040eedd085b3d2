"""The `key: value` lines of a typed puzzle, and the pictures that may stand under them."""

import json
import re
from typing import Any

from deduce.core.errors import InputError, quoted
from deduce.core.geometry import COMPASS, step
from deduce.core.puzzle import Json
from deduce.formats import strict_json
from deduce.formats.draft import (
    LINE_GENRES,
    SHAPES,
    edge_name,
    grid_of,
    groups,
    name_at,
    tokens_of,
    unknown_genre,
    whole_number,
)
from deduce.formats.names import genre_named
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.sudoku.rows import is_frame
from deduce.formats.typed.board import cells_of
from deduce.genres.reading import is_numeral

METADATA = ("id", "title", "author", "source", "points")
PICTURES = ("regions", "tiles", "shaded", "highlight", "progress", "solution")
LISTS = ("white", "black", "marks", "shaded", "highlight", "also")
KEYS = (
    *(*METADATA, *PICTURES, *LISTS),
    *("grid", "rows", "cols", "digits", "diagonals", "negative", "answer", "malus"),
)
_OTHER_KEYS = {"position": "marks", "columns": "cols", "highlights": "highlight", "key": "answer"}

_YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def value_of(key: str, raw: str) -> Any:
    """The value of a field that needs no knowledge of the grid."""
    if key in METADATA and key != "points":
        return _text(key, raw.strip())
    text = plain(raw).strip()
    words = re.sub(r"\s*(!?=|-|:)\s*", r"\1", " ".join(text.split())).replace(",", " ").split()
    if key in ("points", "malus"):
        if not re.fullmatch(r"-?\d{1,9}(?:\.\d+)?", text, re.ASCII):
            raise InputError(f"{key} must be a number, not {quoted(text)}")
        return float(text) if "." in text else int(text)
    if key in ("shaded", "highlight"):
        return [region.split() for region in re.split("[,;]", text) if region.strip()]
    if key == "also":
        return [_genre(name) for name in re.split("[,+]", text) if name.strip()]
    if key == "digits":
        return [digit for word in words for digit in _digits(word)]
    if key == "negative":
        if text.lower() not in _YES_OR_NO:
            raise InputError(f"negative is yes or no, not {quoted(text)}")
        return _YES_OR_NO[text.lower()]
    return _answer(words) if key == "answer" else words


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


def _digits(word: str) -> range:
    low, dash, high = word.replace("..", "-").partition("-")
    digits = range(whole_number(low, "a digit"), whole_number(high if dash else low, "a digit") + 1)
    if not 0 < len(digits) <= 16:
        raise InputError(f"{quoted(word)} is not a range of 1 to 16 numbers")
    return digits


def _answer(words: list[str]) -> Json:
    answer: Json = {}
    part = None
    for word in " ".join(words).lower().replace(":", " ").split():
        if name := re.fullmatch("(row|col|dot)(?:umn)?s?", word):
            part = answer.setdefault(f"{name[1]}s", [])
        elif part is None:
            raise InputError("write the answer marks like `rows 2 8`, `cols 3` or `dots r2c1 r4c2`")
        elif word != "and":
            part.append(int(word) if is_numeral(word) else word)
    return answer


def take_picture(lines: Lines, grid: list[str], key: str) -> list[str]:
    """The tokens of a picture of the same size as the grid."""
    width = len(grid[0].split())
    tokens: list[str] = []
    while len(tokens) < width * len(grid):
        line = lines.next_filled()
        if line and is_frame(line.text) and "." not in line.text:
            continue
        cells = cells_of(line, width) if line else []
        if len(cells) != width:
            message = f"`{key}:` needs {len(grid)} rows of {width} under it, like the grid"
            if line:
                lines.put_back(line)
            raise LineError(message, line) if line else InputError(message)
        tokens += cells
    return tokens


def regions_of(labels: list[str], width: int) -> list[list[str]]:
    """The regions of a picture, in the order of their labels."""
    regions: dict[str, list[str]] = {}
    for at, label in enumerate(labels):
        if label != ".":
            regions.setdefault(label.lower(), []).append(name_at(at, width))
    return [regions[label] for label in sorted(regions, key=lambda label: (len(label), label))]


def tiles_of(labels: list[str], width: int) -> list[str]:
    """In a picture with dots, a dot is a cell, and so is each touching group of one label."""
    if "." in labels:
        pairs = [(at, at - 1) for at in range(len(labels)) if at % width]
        pairs += [(at, at - width) for at in range(width, len(labels))]
        joins = ((a, b) for a, b in pairs if labels[a].lower() == labels[b].lower() != ".")
        labels = [str(tile + 1) for tile in groups(len(labels), joins)]
    return grid_of(labels, width)


def marks_of(entries: list[str], data: Json) -> list[str]:
    """The facts that a picture of the solver's progress states."""
    givens = tokens_of(data["grid"])
    width = len(givens) // len(data["grid"])
    marks: list[str] = []
    for at, (entry, given) in enumerate(zip(entries, givens, strict=True)):
        row, column = divmod(at, width)
        entry = entry.upper()
        if entry in (".", "0", given.upper()):
            continue
        if data["genre"] in LINE_GENRES and set(entry) <= set(COMPASS):
            ends = [step((row, column), COMPASS.index(way)) for way in entry]
            marks += [f"{edge_name((row, column), end)}=on" for end in ends]
        else:
            marks.append(f"{name_at(at, width)}={entry if entry in SHAPES else entry.lower()}")
    return list(dict.fromkeys(marks))


def split_field(line: Line) -> tuple[str, str] | None:
    """The key, in lower case, and the value as typed, if the line is `key: value`."""
    found = re.match(r"([a-z][a-z -]{0,30}):(?!//)", line.text, re.I)
    if not found:
        return None
    key = found[1].strip().lower()
    return _OTHER_KEYS.get(key, key), re.split("[:：]", line.raw, maxsplit=1)[-1]
