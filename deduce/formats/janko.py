"""janko.at's text blocks, alone or in a saved page."""

import re
from collections.abc import Mapping

from deduce.clues.reading import whole_number
from deduce.codecs import Janko
from deduce.codecs.grids import (
    OVER_COLUMNS,
    box_numbers,
    check_size,
    grid_of,
    region_field,
    tokens_of,
    unknown_rule,
)
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.declared import codecs
from deduce.formats.draft import is_sudoku, unknown_genre
from deduce.formats.source import Line, LineError, Lines
from deduce.formats.sudoku.cells import from_alphabet
from deduce.genres.catalogue import genre_named

_SECTIONS = ("problem", "areas", "clabels", "rlabels", "solution", "moves")
_HEADER = re.compile(r"([a-z]{3,})\s+(.*)", re.I)


def row_of(line: Line, width: int, spelling: Mapping[str, str]) -> str:
    """One row, as we write it."""
    tokens = line.text.lower().split()
    if len(tokens) != width:
        raise LineError(f"this row has {len(tokens)} entries, and needs {width}", line)
    return " ".join(spelling.get(token, "." if token == "-" else token) for token in tokens)


def clues_of(line: Line, side: str, height: int, width: int) -> list[int | None]:
    tokens = row_of(line, width if side in OVER_COLUMNS else height, {}).split()
    return [None if token == "." else whole_number(token, "a clue") for token in tokens]


def read_page(first: Line, lines: Lines) -> Json:
    page = "\n".join(line.raw for line in (first, *lines))
    start = page.find("application/x-janko")
    if start < 0:
        raise InputError("this page or XML file holds no janko.at or OpenSudoku puzzle")
    start = page.find(">", start) + 1
    block = re.split("</script", page[start:], maxsplit=1, flags=re.I)[0].split("\n")
    number = first.number + page.count("\n", 0, start)
    return read(Lines(Line(at, text) for at, text in enumerate(block, number)))


def read(lines: Lines) -> Json:
    """The puzzle of the block that runs from here to `end`."""
    headers, sections = _split(lines)
    genre, codec = _codec_for(headers)
    height, width = (
        whole_number(headers.get(key, headers.get("size", "")), f"`{key}` or `size`")
        for key in ("rows", "cols")
    )
    check_size(height, width)
    for key, rule in codec.sized.items():
        if whole_number(headers.get(key, str(width)), f"`{key}`") != width:
            raise unknown_rule(rule)
    used = {codec.grid, "solution", "moves", *codec.labels, *["areas"] * codec.areas}
    if other := sorted(set(sections) - used):
        raise unknown_rule(f"the section {quoted(other[0])} in a {genre}")
    data: Json = {"genre": genre, "grid": [" ".join("." * width)] * height}
    if codec.grid in sections or not codec.blank:
        rows = _section(sections, codec.grid, height)
        data["grid"] = [row_of(line, width, codec.spelling) for line in rows]
    if codec.areas and is_sudoku(genre):
        data["grid"] = grid_of(from_alphabet(tokens_of(data["grid"])), width)
    for name, sides in codec.labels.items():
        for side, line in zip(sides, _section(sections, name, len(sides)), strict=True):
            data[side] = clues_of(line, side, height, width)
    for name in (name for name in codec.tables if name in sections):
        data[name] = [row_of(it, width, codec.spelling) for it in _section(sections, name, height)]
    if "areas" in sections and "areas" not in codec.tables:
        data["regions"] = [line.text for line in _section(sections, "areas", height)]
    elif codec.areas:
        data |= _boxes(headers, width)
    for key, field in codec.numbers.items():
        data[field] = whole_number(headers.get(key, ""), f"`{key}`")
    return codec.finish(data) | {key: headers[key] for key in ("title", "author") if key in headers}


def _codec_for(headers: Mapping[str, str]) -> tuple[str, Janko]:
    name, _, variant = map(str.strip, headers.get("puzzle", "").lower().partition(","))
    if not name:
        raise InputError("the janko block has no `puzzle` line to name its genre")
    variant = variant or headers.get("variant", "")
    if "diagonals" in (*headers, *re.findall(r"\w+", headers.get("options", "").lower())):
        variant = variant or "diagonals"
    known = {codec.name: (genre, codec) for genre, codec in codecs(Janko)}
    ours = {genre: (genre, codec) for genre, codec in known.values()}
    if found := known.get(f"{name}, {variant}"):
        return found
    if not (found := known.get(name) or ours.get(genre_named(name) or "")):
        raise unknown_genre(name)
    if variant:
        raise unknown_rule(quoted(variant))
    return found


def _split(lines: Lines) -> tuple[dict[str, str], dict[str, list[Line]]]:
    headers: dict[str, str] = {}
    sections: dict[str, list[Line]] = {}
    section: list[Line] | None = None
    while line := lines.next_filled():
        word = line.text.lower().strip("[]")
        if word == "end":
            return headers, sections
        if word == "begin":
            if headers:
                lines.put_back(line)
                break
        elif word == "setup":  # It only stands above the headers.
            section = None
        elif word in _SECTIONS or (word.isalpha() and (len(word) > 4 or line.text[0] == "[")):
            section = sections.setdefault(word, [])
        elif (found := _HEADER.fullmatch(line.text)) and "solution" not in sections:
            headers[found[1].lower()] = found[2]
        elif section is not None and not line.text.startswith(("# ", "//")):
            section.append(line)
    raise InputError("the janko block is truncated: it has no `end`")


def _section(sections: dict[str, list[Line]], name: str, height: int) -> list[Line]:
    rows = sections.get(name, [])
    if len(rows) != height:
        raise InputError(f"the section `{name}` has {len(rows)} rows, and needs {height}")
    return rows


def _boxes(headers: dict[str, str], size: int) -> Json:
    if "patternx" not in headers and "patterny" not in headers:
        return {}
    height, width = (whole_number(headers.get(key, ""), key) for key in ("patterny", "patternx"))
    if height * width != size or size > 16:
        raise InputError(f"boxes of {height}x{width} do not make a Sudoku of size 4 to 16 here")
    return region_field(box_numbers(height, width), size)
