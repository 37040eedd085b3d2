"""Recognises the first line of another program's file, and calls that format's reader."""

import re
from collections.abc import Iterator

from deduce.codecs import Janko
from deduce.codecs.grids import unknown_rule
from deduce.core.puzzle import Json
from deduce.formats.aside import Aside
from deduce.formats.declared import codecs, codecs_of
from deduce.formats.draft import Draft
from deduce.formats.source import Line, Lines

_OPENING = re.compile(
    r"(?P<pzprv3>pzprv3(?:\.\d)?(?:/.*)?)|(?P<flag>v:\w*)|(?P<tatham>SAVEFILE\s*:.*)|(?P<janko>\[?begin\]?)"
    r"|(?P<sdk>\[(?:puzzle|state)\])"
    r"|(?P<markup><(?:\?xml|!doctype|!--|opensudoku|html|head|body|script|svg)\b.*|<!--.*)",
    re.I,
)
_SIZE = re.compile(r"\d{1,9}\s+\d{1,9}(?:\s+\d{1,9})?", re.ASCII)
_PROLOGUE_LINES = 50


def format_of(line: Line, lines: Lines) -> str | None:
    found = _OPENING.fullmatch(line.text)
    if found and found.lastgroup == "flag":
        return "flag" if lines.adjoining().text.startswith("pzprv3") else None
    if not found or found.lastgroup != "markup":
        return found.lastgroup if found else None
    head = [line]
    while "<opensudoku" not in head[-1].raw.lower() and len(head) < _PROLOGUE_LINES:
        if not (following := next(lines, None)):
            break
        head.append(following)
    lines.put_back(*head[1:])
    if "<opensudoku" in head[-1].raw.lower():
        return "opensudoku"
    is_page = not line.text.startswith("<!--") or any("<html" in one.raw.lower() for one in head)
    return "page" if is_page else None


def is_puzzlekit(line: Line, lines: Lines, genre: str | None) -> bool:
    """Whether this line states a size, and the next is a row: as it should be, or cut off."""
    if not _SIZE.fullmatch(line.text) or line.text.split() == ["1", "2", "3"]:
        return False
    following, numbers = lines.peek(), line.text.split()
    count = len(following.text.split()) if following else 0
    if not following or "|" in following.text:
        return False
    plain = [each for each in codecs_of(genre, Janko) if not (each.labels or each.areas)]
    if count == len(numbers):  # This could be a narrow grid's first row, if it may hold numbers.
        return any("1" in each.spelling for each in plain) and count == int(numbers[1])
    return count == int(numbers[1]) or bool(plain)


def is_janko_header(text: str) -> bool:
    """Whether this is the line that names the genre in a janko block with no `begin`."""
    if not text.startswith("puzzle "):
        return False
    name = text.removeprefix("puzzle ").partition(",")[0]
    return any(name == codec.name for _, codec in codecs(Janko))


def read(name: str, first: Line, lines: Lines, genre: str | None) -> Iterator[Draft]:
    if name == "opensudoku":
        from deduce.formats import opensudoku

        yield from opensudoku.read(first, lines)
        return
    aside = Aside()
    data = _read_one(name, first, lines, genre, aside)
    yield Draft(first.number, data, aside)


def _read_one(name: str, first: Line, lines: Lines, genre: str | None, aside: Aside) -> Json:
    from deduce.formats import janko, puzzlekit, pzprv3, tatham
    from deduce.formats.sudoku import sdk

    match name:
        case "pzprv3":
            return pzprv3.read(first, lines, aside)
        case "flag":
            pzprv3.read(next(lines), lines, aside)
            raise unknown_rule("the variant flag, whose rules are not stated")
        case "tatham":
            return tatham.read_saved(lines)
        case "janko":
            return janko.read(lines)
        case "page":
            return janko.read_page(first, lines)
        case "puzzlekit":
            return puzzlekit.read(first, lines, genre)
        case _:
            return sdk.read(first, lines)
