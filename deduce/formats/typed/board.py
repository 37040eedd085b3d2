"""A typed grid, with outside clues in its margins or Kropki's dots between its cells."""

import re
from collections.abc import Iterator
from itertools import groupby

from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU_FAMILY, edge_name
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.sudoku.rows import BAR, fields_of, is_frame
from deduce.formats.typed.clues import CLUED_GENRES, clue_of
from deduce.formats.typed.heading import heading_of

DOTS = {"o": "white", "○": "white", "*": "black", "●": "black"}

_TOKEN = re.compile(r"\d+|[-.·_?#+*xbwo○●■]|[nesw]{1,4}|[lit+]\d+|\d+[lit+]", re.I)
_RUN_TOGETHER = re.compile(r"[-.·_?#+*xbwo○●■\d]{2,}", re.I)
_WORD = re.compile(r"\S+")
_SPELLINGS = {"-": ".", "·": ".", "_": ".", "": ".", "○": "w", "●": "b", "■": "#"}


def _words(line: Line) -> list[str]:
    fields = fields_of(line.raw)
    if fields is not None and not BAR.search(line.text):
        return fields
    return BAR.sub(" ", line.text).split()


def _is_rule(line: Line) -> bool:
    text = line.text
    return is_frame(text) and not re.search(r"[.#]|(?:^|\s)[-+] [-+](?:\s|$)", text)


def is_row(line: Line) -> bool:
    """Whether the line was meant as part of a board, even with a wrong token or two."""
    if ":" in line.text:
        return False
    words = _words(line)
    if len(words) == 1 and _RUN_TOGETHER.fullmatch(words[0]):
        return bool(words[0].strip("#*")) or len(words[0]) > 3
    good = sum(not word or bool(_TOKEN.fullmatch(word) or _is_unspaced(word)) for word in words)
    if words[:1] == ["#"] and any(len(word) > 2 for word in words):
        return False
    return 3 * good > 2 * len(words) or (len(words) == 3 and good == 2 and "." in words)


def _is_unspaced(word: str) -> bool:
    return ".." in word and bool(_RUN_TOGETHER.fullmatch(word))


def take(first: Line, lines: Lines, size: tuple[int, int] | None) -> list[Line]:
    """The lines of the board that starts at `first`."""
    parts = [[first]]
    for line in lines:
        if is_row(line) or _is_rule(line) or _is_mistyped(line, parts[-1], lines):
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


def read(rows: list[Line], rules: tuple[str, ...]) -> Json:
    """The fields that a board's lines hold: `grid`, and perhaps clues or dots."""
    clued = next((rule for rule in rules if rule in CLUED_GENRES), None)
    if clued and any(BAR.search(line.text) for line in rows):
        return _read_with_margins(rows, clued)
    if "kropki" in rules:
        return _read_with_dots([line for line in rows if not _is_rule(line)])
    # A run of dashes as long as a row without spaces is a row of empty cells.
    width = len(cells_of(next((line for line in rows if not _is_rule(line)), rows[0])))
    unspaced = not any(" " in line.text for line in rows)
    rows = [line for line in rows if not _is_rule(line) or (unspaced and line.text == "-" * width)]
    table = [cells_of(line) for line in rows]
    return {"grid": _grid(rows, _without_zeros(table) if rules[0] in SUDOKU_FAMILY else table)}


def _without_zeros(table: list[list[str]]) -> list[list[str]]:
    return [["." if cell == "0" else cell for cell in cells] for cells in table]


def _grid(rows: list[Line], table: list[list[str]]) -> list[str]:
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
    return [" ".join(cells) for cells in table]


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


def _read_with_margins(lines: list[Line], genre: str) -> Json:
    top, rows = _split_top(lines, genre)
    margins, table = [], []
    for line in rows:
        margin, *inside = BAR.split(line.text, maxsplit=1)
        if not inside:
            raise LineError("this row needs a `|` between its clue and its cells", line)
        margins.append(clue_of(genre, margin.split(), line))
        table.append(cells_of(Line(line.number, inside[0])))
    if genre == "odd-sums":
        table = _without_zeros(table)
    grid = _grid(rows, table)
    bar = BAR.search(plain(rows[0].raw).expandtabs())
    columns = _spans(rows[0], bar.end() if bar else 0)
    if len(columns) == 1:
        columns = list(re.compile(".").finditer(columns[0].string, *columns[0].span()))
    stacks: list[list[str]] = [[] for _ in table[0]]
    for line in top:
        for at, token in _place(line, columns[: len(stacks)], "clue"):
            stacks[at].append(token)
    cols = [clue_of(genre, stack, (top or rows)[0]) for stack in stacks]
    return {"grid": grid, "rows": margins, "cols": cols}


def _split_top(lines: list[Line], genre: str) -> tuple[list[Line], list[Line]]:
    """The lines of column clues, and the rows. The clues have no bar, or a rule under them."""
    parts = [list(part) for is_rule, part in groupby(lines, _is_rule) if not is_rule]
    body = [line for part in parts for line in part]
    if not body or not BAR.search(body[-1].text):
        raise LineError("this row needs a `|` between its clue and its cells", lines[-1])
    count = next(at for at, line in enumerate(body) if BAR.search(line.text))
    if genre in ("doppelblock", "odd-sums"):
        width = len(cells_of(Line(0, BAR.split(body[-1].text, maxsplit=1)[1])))
        above = body[: max(0, len(body) - width)]
        if all(not BAR.split(line.text)[0] for line in above[count:]):
            count = max(count, len(above))
    elif len(parts) == 2:
        count = max(count, len(parts[0]))
    return body[:count], body[count:]


def _read_with_dots(lines: list[Line]) -> Json:
    dots: dict[str, list[tuple[tuple[int, int], tuple[int, int]]]] = {"white": [], "black": []}
    rows: list[Line] = []
    table: list[list[str]] = []
    for line in lines:
        words = [word.lower() for word in _words(line)]
        if set(words) <= {*DOTS, "-"} and (set(words) != {"-"} or _has_dots(lines)):
            if not rows:
                raise LineError("a line of dots must have a row of cells above it", line)
            columns = [word for word in _spans(rows[-1]) if word[0].lower() not in DOTS]
            for column, dot in _place(line, columns, "dot"):
                if dot != "-":
                    dots[DOTS[dot.lower()]].append(((len(rows) - 1, column), (len(rows), column)))
            continue
        cells: list[str] = []
        for word in list(words[0]) if len(words) == 1 else words:
            if word in DOTS:
                dots[DOTS[word]].append(((len(rows), len(cells) - 1), (len(rows), len(cells))))
            else:
                cells.append(_SPELLINGS.get(word, word))
        rows.append(line)
        table.append(cells)
    edges = {colour: [edge_name(*edge) for edge in sorted(found)] for colour, found in dots.items()}
    return {"grid": _grid(rows, _without_zeros(table))} | edges


def _has_dots(lines: list[Line]) -> bool:
    return any(dot in line.text.lower() for line in lines for dot in DOTS)
