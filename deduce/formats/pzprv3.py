"""pzprv3 files, which puzz.link saves: the clues, then the solver's work."""

import re
from collections.abc import Iterator
from itertools import takewhile

from deduce.clues.reading import is_numeral, whole_number
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import edge_name, square_name
from deduce.core.puzzle import Json
from deduce.formats import puzzlink
from deduce.formats.draft import (
    check_size,
    with_position,
)
from deduce.formats.source import Line, LineError, Lines

Table = list[list[str]]

_CLUES = {
    "masyu": {"1": "w", "2": "b"},
    "yin-yang": {"1": "w", "2": "b"},
    "railway": {"*": "#", "-": "?"},
    "underground": {"#": "x"},
}
_ENTRIES = {
    "cave": {"#": "=b", "+": "=w"},
    "yin-yang": {"1": "=w", "2": "=b"},
    "doppelblock": {"-": "=x", "+": "!=x"},
    "japanese-sums": {"-": "=x", "+": "!=x"},
}
_TRAILER = re.compile(r"(?:info|history)\s*:|TrialData", re.I)
_ROW = re.compile(r"[-\d.#+* \t\[\],udlrcq]+")
LINE_GENRES = ("masyu", "railway", "underground")
_WORK_AMONG_CLUES = ("doppelblock", "japanese-sums")


def read(first: Line, lines: Lines, warnings: list[str]) -> Json:
    """The puzzle that starts at `first`. All of its lines are taken, even if it is refused."""
    if "/" in first.text:
        return read_joined(first.text, warnings)
    own: list[Line] = []
    for line in lines:
        if line.text.lower().startswith(("pzprv3", "```", "~~~", "[/")):
            lines.put_back(line)
            break
        own.append(line)
    return _read_body(own, warnings)


def read_joined(text: str, warnings: list[str]) -> Json:
    """A file whose line breaks have become slashes, as in a link."""
    try:
        return _read_body([Line(0, part) for part in text.split("/")[1:]], warnings)
    except LineError as error:
        raise InputError(str(error)) from None


def _read_body(own: list[Line], warnings: list[str]) -> Json:
    end = next((at for at, line in enumerate(own) if _TRAILER.match(line.text)), len(own))
    lines = Lines(iter([line for line in own[:end] if line.text]))
    genre = puzzlink.genre_of(_next(lines).text.lower())
    height = whole_number(_next(lines).text, "the height")
    width = height if genre == "sudoku" else whole_number(_next(lines).text, "the width")
    check_size(height, width)
    extra = puzzlink.digits_field(_next(lines).text) if genre == "japanese-sums" else {}
    if (flag := lines.peek()) and flag.text.isalpha():
        raise puzzlink.variant_error(genre, flag.text.lower())
    _refuse_variant(own[end:])
    top, left = puzzlink.margin_depths(genre, height, width)
    table = _table(lines, top + height, left + width)
    inside = [row[left:] for row in table[top:]]
    if top:
        columns = zip(*(row[left:] for row in table[:top]), strict=True)
        extra["rows"] = [_clue(genre, row[:left]) for row in table[top:]]
        extra["cols"] = [_clue(genre, list(column)) for column in columns]
    givens = [_given(genre, token) for row in inside for token in row]
    data = puzzlink.puzzle_of(genre, givens, width) | extra
    _check_row_count(genre, lines, height, left + width)
    try:
        return with_position(data, _marks(genre, inside, lines))
    except InputError as error:
        warnings.append(f"the solver's work is damaged, so it is left out: {error}")
        return data


def _check_row_count(genre: str, lines: Lines, height: int, width: int) -> None:
    """Rows of work follow the clues with no break, so a lost or doubled row shifts both."""
    rest = list(lines)
    lines.put_back(*rest)
    rows = list(takewhile(lambda line: _ROW.fullmatch(line.text), rest))
    if genre in LINE_GENRES:  # whose first rows of work are narrower than the clues
        extra = len(list(takewhile(lambda row: len(row.text.split()) == width, rows)))
    else:
        extra = sum(len(row.text.split()) == width for row in rows)
    if genre in (*LINE_GENRES, *_WORK_AMONG_CLUES):
        if extra:
            raise LineError("the file has more rows than its size says", rows[0])
    elif extra not in (0, height):
        raise InputError(
            f"the file has {height + extra} rows, not {height} of clues and {height} of the "
            "solver's work: a row is missing or doubled, so save it again"
        )


def _refuse_variant(trailer: list[Line]) -> None:
    if any(re.search(r'"variant"\s*:\s*(?!null|false)\S', line.text) for line in trailer):
        raise puzzlink.variant_error("", "variant")


def _next(lines: Lines) -> Line:
    line = next(lines, None)
    if not line:
        raise InputError("the pzprv3 file is truncated: rows are missing")
    return line


def _table(lines: Lines, height: int, width: int) -> Table:
    table = []
    for _ in range(height if width else 0):
        line = _next(lines)
        table.append(line.text.lower().split())
        if len(table[-1]) != width:
            raise LineError(f"this row has {len(table[-1])} entries, and needs {width}", line)
    return table


def _clue(genre: str, slots: list[str]) -> object:
    outwards = ["?" if slot == "-2" else slot.removeprefix("c") or "." for slot in reversed(slots)]
    return puzzlink.clue_of(genre, outwards)


def _given(genre: str, token: str) -> str:
    if genre in _WORK_AMONG_CLUES:
        if not re.fullmatch(r"q\d+|(?:\d+|[-+.])?(?:\[.*\])?", token):
            raise InputError(f"{quoted(token)} is not a pzprv3 cell")
        return token[1:] if token.startswith("q") else "."
    return _CLUES.get(genre, {"-": "?"}).get(token, token)


def _marks(genre: str, inside: Table, lines: Lines) -> list[str]:
    height, width = len(inside), len(inside[0])
    if genre in _WORK_AMONG_CLUES:
        return list(_cell_marks(genre, inside))
    following = lines.peek()
    if not (following and _ROW.fullmatch(following.text)):
        return []
    if genre not in LINE_GENRES:
        return list(_cell_marks(genre, _table(lines, height, width)))
    across, down = _table(lines, height, width - 1), _table(lines, height - 1, width)
    return [*_edge_marks(across, 0, 1), *_edge_marks(down, 1, 0)]


def _cell_marks(genre: str, table: Table) -> Iterator[str]:
    for row, tokens in enumerate(table):
        for column, token in enumerate(tokens):
            # Small corner numbers, in brackets, are notes and rule nothing out.
            entry = token.partition("[")[0]
            if mark := _ENTRIES.get(genre, {}).get(entry):
                yield square_name((row, column)) + mark
            elif is_numeral(entry) and int(entry) and genre not in ("cave", "yin-yang"):
                yield f"{square_name((row, column))}={entry}"


def _edge_marks(table: Table, down: int, across: int) -> Iterator[str]:
    for row, tokens in enumerate(table):
        for column, token in enumerate(tokens):
            # A letter after the number is an arrow that the solver drew.
            state = token.rstrip("udlr") or "0"
            if not is_numeral(state.removeprefix("-")):
                raise InputError(f"{quoted(token)} is not a line mark")
            if int(state):
                edge = edge_name((row, column), (row + down, column + across))
                yield f"{edge}={'off' if state == '-1' else 'on'}"
