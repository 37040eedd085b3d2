"""OpenSudoku's XML, read as it arrives so that a collection may be of any size."""

import re
from collections.abc import Iterator
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from deduce.codecs.grids import chunks, grid_of, name_at
from deduce.core.errors import MAX_NESTING, InputError
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU, Draft, with_position
from deduce.formats.source import Line, LineError, Lines, plain

_CHUNK = 16_384
# Quotes and brackets are left alone: in a name, their plain forms would break the markup.
_SAFE_TO_PLAIN = str.maketrans("\xa0０１２３４５６７８９", " 0123456789")
_FIELDS_BY_VERSION = {"1": 3, "2": 3, "3": 3, "4": 4, "5": 5}


class _Games:
    """A parser target that keeps each game's data and builds no tree."""

    def __init__(self, first: Line) -> None:
        self.parser = DefusedXMLParser(target=self)
        self.found: list[Draft] = []
        self.count = self._depth = 0
        self._offset = first.number - 1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise InputError(f"the XML is nested too deeply: the limit is {MAX_NESTING} levels")
        if tag.rpartition("}")[2].lower() == "game":
            self.count += 1
            line = self._offset + self.parser.parser.CurrentLineNumber
            named = {name.lower(): value for name, value in attributes.items()}
            try:
                data: object = _game(named.get("cells_data") or named.get("data", ""))
            except InputError as error:
                data = error
            self.found.append(Draft(line, data, part=f"game {self.count}"))

    def end(self, tag: str) -> None:
        self._depth -= 1

    def feed(self, text: str | None) -> Iterator[Draft]:
        """The games that this text completes. None ends the document."""
        fault = None
        try:
            self.parser.close() if text is None else self.parser.feed(text)
        except DefusedXmlException:
            fault = InputError("the XML declares entities, and those are never expanded")
        except ParseError as error:
            line = Line(self._offset + error.position[0], "")
            fault = LineError(f"the XML is damaged or truncated: {ErrorString(error.code)}", line)
        yield from self.found
        self.found.clear()
        if fault:
            raise fault


def read(first: Line, lines: Lines) -> Iterator[Draft]:
    games = _Games(first)
    pieces = _pieces(first, lines)
    try:
        for piece in pieces:
            yield from games.feed(piece)
        yield from games.feed(None)
    except InputError:
        # What is left of a damaged document must not be taken for other formats.
        for _ in pieces:
            pass
        raise
    if not games.count:
        raise InputError("the OpenSudoku file holds no game")


def _pieces(first: Line, lines: Lines) -> Iterator[str]:
    lines.put_back(Line(first.number, first.raw.lstrip()))
    piece = ""
    for line in lines:
        piece += line.raw.translate(_SAFE_TO_PLAIN) + "\n"
        if "</opensudoku" in line.raw.lower():
            break
        if len(piece) > _CHUNK:
            yield from (piece[start : start + _CHUNK] for start in range(0, len(piece), _CHUNK))
            piece = ""
    yield from (piece[start : start + _CHUNK] for start in range(0, len(piece), _CHUNK))


def _game(data: str) -> Json:
    data = plain(data).strip()
    found = re.match(r"version:\s*(\d+)\s", data)
    if not found:
        digits = "".join(data.split())
        if not re.fullmatch(r"[0-9.]{81}", digits):
            raise InputError(f"a game's data is 81 digits, and this has {len(digits)} characters")
        return {"genre": SUDOKU, "grid": grid_of(digits.replace("0", "."), 9)}
    fields = [field.strip() for field in data[found.end() :].split("|") if field.strip()]
    size = _FIELDS_BY_VERSION.get(found[1])
    if not size:
        raise InputError(f"version {found[1][:9]} of OpenSudoku's game data is not known")
    if len(fields) != 81 * size:
        raise InputError(
            f"the game has {len(fields)} fields, and needs {size} for each of 81 cells"
        )
    givens, marks = [], []
    for at, (value, *_, editable) in enumerate(chunks(fields, size)):
        if not re.fullmatch("[0-9] [01]", f"{value} {editable}"):
            raise InputError(f"the record of {name_at(at, 9)} is damaged")
        givens.append(value if editable == "0" != value else ".")
        if editable != "0" != value:
            marks.append(f"{name_at(at, 9)}={value}")
    return with_position({"genre": SUDOKU, "grid": grid_of(givens, 9)}, marks)
