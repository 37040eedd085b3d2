"""One line of a typed board, split into tokens."""

import re
from collections.abc import Iterator, Sequence

from deduce.core.errors import InputError, quoted
from deduce.formats.draft import check_cells
from deduce.formats.sorting import BAR, is_frame
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.sudoku.rows import fields_of
from deduce.formats.typed.notation import FILLERS, Notation

Located = re.Match[str]

_LIST = re.compile(r'(?<![^\s;"])[\d?](?:,[\d?])+(?![^\s;"])')
_WORD = re.compile(r"\S+")


def words_of(line: Line) -> list[str]:
    raw = line.raw
    if not _LIST.fullmatch(line.text):  # Beside other separators, such commas are within a cell.
        raw = _LIST.sub(lambda found: found[0].replace(",", "&"), raw)
    fields = fields_of(raw, BAR)
    if fields is not None and (not BAR.search(line.text) or len(fields) > 2 < line.text.count("|")):
        return [field.replace("&", ",") for field in fields]
    return BAR.sub(" ", line.text).split()


def cells_of(line: Line, width: int | None = None) -> list[str]:
    """The tokens of a row. Tokens of one character need no spaces between them."""
    words = words_of(line)
    joined = "".join(words)
    is_grouped = len(words) > 1 and min(map(len, words)) > 1 and any("." in it for it in words)
    if len(words) != width and (len(words) == 1 or len(joined) == width or is_grouped):
        words = list(joined)
    return ["." if word in FILLERS else word for word in words]


def is_rule(line: Line) -> bool:
    text = line.text
    if re.fullmatch(r"([=~_])\1{2,}", text):
        return True
    return is_frame(text) and not re.search(
        r"[#]|\.\s*\.|\s\.|\.\s|(?:^|\s)[-+] [-+](?:\s|$)", text
    )


def grid_of(rows: Sequence[Line], table: list[list[str]], notation: Notation) -> list[str]:
    if not table:
        raise InputError("the grid has no rows")
    check_cells(sum(map(len, table)))
    widths = [len(cells) for cells in table]
    width = max(set(widths), key=lambda width: (widths.count(width), width))
    for number, (line, cells) in enumerate(zip(rows, table, strict=True), 1):
        if len(cells) != width:
            odd = [it for it in cells if not (it.isdigit() or notation.knows(it))]
            cause = f"; {quoted(odd[0])} is no cell" if odd else ""
            raise LineError(
                f"row {number} has {len(cells)} cells, and the other rows have {width}{cause}", line
            )
    return [" ".join(map(notation.spelled, cells)) for cells in table]


def spans_of(line: Line, start: int = 0) -> list[Located]:
    return list(_WORD.finditer(BAR.sub(" ", plain(line.raw).expandtabs()), start))


def placed(
    line: Line, words: Sequence[Located], columns: Sequence[Located], what: str, lines: Lines
) -> Iterator[tuple[int, str]]:
    """Each of a line's words with its column: by count if none is left out, else by alignment."""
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
    if any(word[0] in FILLERS for word in words):
        counts = f"{len(words)} {what}s and fillers for {len(columns)} columns"
        lines.warn(line, f"it has {counts}, so each is given to the column that it lines up with")
