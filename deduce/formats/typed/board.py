"""A typed grid, with outside clues in its margins or signs between its cells."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from deduce.clues.edges import OnEdges
from deduce.clues.outside import Outside
from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.geometry import Edge, Size
from deduce.core.puzzle import Json
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.sudoku.rows import BAR, fields_of, is_frame
from deduce.formats.typed.heading import heading_of
from deduce.formats.typed.notation import Notation

_TOKEN = re.compile(r"\d+|[-.·_?#+*xbwo○●■]|[nesw]{1,4}|[lit+]\d+|\d+[lit+]", re.I)
_RUN_TOGETHER = re.compile(r"[-.·_?#+*xbwo○●■\d]{2,}", re.I)
_LIST = re.compile(r'(?<![^\s;"])[\d?](?:,[\d?])+(?![^\s;"])')
_WORD = re.compile(r"\S+")
_SPELLINGS = {"-": ".", "·": ".", "_": ".", "": ".", "○": "w", "●": "b", "■": "#"}


def _words(line: Line) -> list[str]:
    raw = line.raw
    if not _LIST.fullmatch(line.text):  # Beside other separators, such commas are within a cell.
        raw = _LIST.sub(lambda found: found[0].replace(",", "&"), raw)
    fields = fields_of(raw)
    if fields is not None and not BAR.search(line.text):
        return [field.replace("&", ",") for field in fields]
    return BAR.sub(" ", line.text).split()


def _is_rule(line: Line) -> bool:
    text = line.text
    return is_frame(text) and not re.search(r"[.#]|(?:^|\s)[-+] [-+](?:\s|$)", text)


def is_row(line: Line, notation: Notation | None = None) -> bool:
    """Whether the line was meant as part of a board, even with a wrong token or two."""
    if ":" in line.text:
        return False
    words = _words(line)
    if len(words) == 1 and _RUN_TOGETHER.fullmatch(words[0]):
        return bool(words[0].strip("#*")) or len(words[0]) > 3

    def knows(word: str) -> bool:
        return bool(notation and not word.isdigit() and notation.knows(word))

    good = sum(not w or bool(_TOKEN.fullmatch(w) or _is_unspaced(w) or knows(w)) for w in words)
    if words[:1] == ["#"] and any(len(word) > 2 and not knows(word) for word in words):
        return False
    return 3 * good > 2 * len(words) or (len(words) == 3 and good == 2 and "." in words)


def _is_unspaced(word: str) -> bool:
    return ".." in word and bool(_RUN_TOGETHER.fullmatch(word))


def take(first: Line, lines: Lines, size: Size | None, notation: Notation) -> list[Line]:
    """The lines of the board that starts at `first`."""
    parts = [[first]]
    for line in lines:
        if is_row(line, notation) or _is_rule(line) or _is_mistyped(line, parts[-1], lines):
            parts[-1].append(line)
        elif not line.text:
            parts.append([])
        elif not line.text.startswith(("# ", "//")) or not parts[-1]:
            lines.put_back(line)
            break
    parts = [part for part in parts if part]
    rows = [line for part in parts for line in part]
    if len(parts) == 1 or size or min(map(len, parts)) < 3 or _is_square(rows):
        return rows
    if _is_square(parts[0]):
        lines.put_back(*(line for part in parts[1:] for line in (Line(0, ""), *part)))
        return parts[0]
    raise LineError(
        "a blank line splits this grid, so it may be one puzzle or two; take it out, "
        "or put the genre's name above each puzzle",
        parts[1][0],
    )


def _is_mistyped(line: Line, above: list[Line], lines: Lines) -> bool:
    """Whether a line that is no good row must be one all the same, rather than end the grid."""
    text, words = line.text, _words(line)
    if (
        not (above and text)
        or ":" in text
        or text.startswith(("# ", "//", "```"))
        or heading_of(text)
    ):
        return False
    if len(words) == len(_words(above[-1])) and (
        ".." in text or "." in words or max(map(len, words), default=0) == 1
    ):
        return True
    return is_row(lines.adjoining()) and not _is_square(above)


def _is_square(rows: list[Line]) -> bool:
    return len(rows) == len(cells_of(rows[-1]))


def cells_of(line: Line, width: int | None = None) -> list[str]:
    """The tokens of a row. Tokens of one character need no spaces between them."""
    words = _words(line)
    joined = "".join(words)
    if len(words) != width and (len(words) == 1 or len(joined) == width):
        words = list(joined)
    return [_SPELLINGS.get(word, word) for word in words]


def read(rows: list[Line], notation: Notation) -> Json:
    """The fields that a board's lines hold: `grid`, and perhaps clues beside or in it."""
    if notation.margins and any(BAR.search(line.text) for line in rows):
        return _read_with_margins(rows, notation, notation.margins)
    if notation.between:
        return _read_with_signs(
            [row for row in rows if not _is_rule(row)], notation, notation.between
        )
    # A run of dashes as long as a row without spaces is a row of empty cells.
    width = len(cells_of(next((line for line in rows if not _is_rule(line)), rows[0])))
    unspaced = not any(" " in line.text for line in rows)
    rows = [line for line in rows if not _is_rule(line) or (unspaced and line.text == "-" * width)]
    return {"grid": _grid(rows, [cells_of(line) for line in rows], notation)}


def _grid(rows: list[Line], table: list[list[str]], notation: Notation) -> list[str]:
    if not table:
        raise InputError("the grid has no rows")
    if sum(map(len, table)) > MAX_CELLS:
        raise InputError(f"the grid is too large: the limit is {MAX_CELLS} cells")
    widths = [len(cells) for cells in table]
    width = max(set(widths), key=lambda width: (widths.count(width), width))
    for number, (line, count) in enumerate(zip(rows, widths, strict=True), 1):
        if count != width:
            raise LineError(
                f"row {number} has {count} cells, and the other rows have {width}", line
            )
    empty = {"0": "."} if notation.zero_is_empty else {}
    return [" ".join(empty.get(cell, cell) for cell in cells) for cells in table]


def _spans(line: Line, start: int = 0) -> list[re.Match[str]]:
    return list(_WORD.finditer(BAR.sub(" ", plain(line.raw).expandtabs()), start))


def _place(line: Line, columns: list[re.Match[str]], what: str) -> Iterator[tuple[int, str]]:
    """Each token of the line with its column: by count if none is left out, else by alignment."""
    words = _spans(line)
    if len(words) == len(columns):
        yield from ((at, word[0]) for at, word in enumerate(words))
        return
    used = set()
    for word in words:
        under = [
            at
            for at, column in enumerate(columns)
            if column.start() < word.end() and word.start() < column.end()
        ]
        if len(under) != 1 or under[0] in used:
            raise LineError(
                f"it is not clear which column the {what} {quoted(word[0])} belongs to; line it up "
                "with its column, or write a filler for each column that has none",
                line,
            )
        used.add(under[0])
        yield under[0], word[0]


def _clue(kind: Outside[Any], words: list[str], line: Line) -> object:
    try:
        return kind.clue_typed(words)
    except InputError as error:
        raise LineError(str(error), line) from None


def _read_with_margins(lines: list[Line], notation: Notation, kind: Outside[Any]) -> Json:
    top, rows = _split_top(lines, notation.is_square)
    margins, table = [], []
    for line in rows:
        margin, *inside = BAR.split(line.text, maxsplit=1)
        if not inside:
            raise LineError("this row needs a `|` between its clue and its cells", line)
        margins.append(_clue(kind, margin.split(), line))
        table.append(cells_of(Line(line.number, inside[0])))
    grid = _grid(rows, table, notation)
    bar = BAR.search(plain(rows[0].raw).expandtabs())
    columns = _spans(rows[0], bar.end() if bar else 0)
    if len(columns) == 1:
        columns = list(re.compile(".").finditer(columns[0].string, *columns[0].span()))
    stacks: list[list[str]] = [[] for _ in table[0]]
    for line in top:
        for at, token in _place(line, columns[: len(stacks)], "clue"):
            stacks[at].append(token)
    cols = [_clue(kind, stack, (top or rows)[0]) for stack in stacks]
    return {"grid": grid, "rows": margins, "cols": cols}


def _split_top(lines: list[Line], is_square: bool) -> tuple[list[Line], list[Line]]:
    """The lines of column clues, and the rows. The clues have no bar, or a rule under them."""
    parts = [list(part) for is_rule, part in groupby(lines, _is_rule) if not is_rule]
    body = [line for part in parts for line in part]
    if not body or not BAR.search(body[-1].text):
        raise LineError("this row needs a `|` between its clue and its cells", lines[-1])
    count = next(at for at, line in enumerate(body) if BAR.search(line.text))
    if is_square:
        width = len(cells_of(Line(0, BAR.split(body[-1].text, maxsplit=1)[1])))
        above = body[: max(0, len(body) - width)]
        if all(not BAR.split(line.text)[0] for line in above[count:]):
            count = max(count, len(above))
    elif len(parts) == 2:
        count = max(count, len(parts[0]))
    return body[:count], body[count:]


def _read_with_signs(lines: list[Line], notation: Notation, kind: OnEdges[Any]) -> Json:
    signs: list[tuple[Edge, str]] = []
    rows: list[Line] = []
    table: list[list[str]] = []
    has_signs = any(sign in line.text.lower() for line in lines for sign in kind.signs)
    for line in lines:
        words, r = [word.lower() for word in _words(line)], len(rows)
        if set(words) <= {*kind.signs, "-"} and (set(words) != {"-"} or has_signs):
            if not rows:
                raise LineError("a line of marks between rows must have a row above it", line)
            columns = [word for word in _spans(rows[-1]) if word[0].lower() not in kind.signs]
            placed = _place(line, columns, "mark")
            signs += [(((r - 1, c), (r, c)), sign.lower()) for c, sign in placed if sign != "-"]
            continue
        cells: list[str] = []
        for word in list(words[0]) if len(words) == 1 else words:
            if word in kind.signs:
                signs.append((((r, len(cells) - 1), (r, len(cells))), word))
            else:
                cells.append(_SPELLINGS.get(word, word))
        rows.append(line)
        table.append(cells)
    found: Json = {"grid": _grid(rows, table, notation)} | {key: [] for key in kind.fields}
    for edge, sign in sorted(signs):
        key, item = kind.from_sign(sign, *edge)
        found[key].append(item)
    return found
