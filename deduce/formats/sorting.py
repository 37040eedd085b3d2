"""The one rule that tells a grid's lines from the text around them.

A line is text only if words show it to be. Any other line is cells, and cells are never passed
over in silence: they end up in a grid, in a refusal or in a warning.
"""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache

from deduce.core.errors import quoted
from deduce.formats.source import Line, Lines
from deduce.formats.typed.heading import heading_of
from deduce.formats.typed.notation import Notation

BARS = "|│┃║¦┆┊╎"
BAR = re.compile(f"[{BARS}]")
COMMENT_MARKS = ("#", "//")

_TOKEN = re.compile(rf'[^\s,;"{BARS}]+')
_KEY = re.compile(r'[^:.]{0,200}?([^\W\d]{2,30})"?\s*[:=]')
# Markup, a time, a game ID or a booklet's range of digits.
_MARKUP = re.compile(
    r"```|~~~[^~]|\[/?[a-z]{4}|</?[a-z]{3}|.*\b\d\d?:\d\d\b|\d+[a-z]\w*:\w|:\w+:|\(\d+[-~]\d+\)\Z"
)
_FRAME = re.compile(rf"[-=+*.:'`~_#!\s{BARS}─-╿]+")
_FRAME_RUN = re.compile(r"--|==|[─━═┄]|-\s*[+:]|[+:]\s*[-=]|___ ?___ ?___ ?___")
CELL_NAME = re.compile(r"r\d{1,9}c\d", re.I)
_LETTERED_ROW = re.compile(r"[-\d._*·xXA-P]{12}|[-\d._*·xXA-P]{16,17}")
# Text without a word, unless it has the shape of the row beside it: a date, a number, a smile.
_WORDLESS = re.compile(r"(?:\d\d?|\d{4})([-./])\d\d\1\d\d(?:\d\d)?|[PQ]\d\d?|\d/\d|:-[()]")
# Cells that no grid could have lost: a short number, a size, an ornament or an .sdk header.
_NO_PART = re.compile(
    r"[^.,]{0,4}|[#( ]*\d{1,4}[.):]?|\d+ x \d+|\.\.\.|([^.\w])(?: ?\1)*|#[A-Z](?!.*\.\.).*"
)
_LABELS = (
    [str(number) for number in range(1, 101)],
    [str(number) for number in range(100)],
    list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    list("ABCDEFGHJKLMNOPQRSTUVWXYZ"),
    *([f"{letter}{number}" for number in range(1, 101)] for letter in "RC"),
)


class Sort(Enum):
    BLANK = auto()
    COMMENT = auto()
    TEXT = auto()
    CELLS = auto()  # or a piece of a frame


def sort_of(line: Line, notation: Notation, beside: Line) -> Sort:
    """`beside` is a neighbour: what starts like a comment is a row if it has that one's shape."""
    text = line.text
    if not text:
        return Sort.CELLS if line.raw.count("\t") > 1 else Sort.BLANK
    has_cells = _has_cells(text, notation) and not heading_of(text)
    is_twin = _shape(text) == _shape(beside.text) and beside is not line
    if not text.startswith(COMMENT_MARKS):
        return Sort.CELLS if has_cells and (is_twin or not _WORDLESS.fullmatch(text)) else Sort.TEXT
    is_twin &= not (beside.text.startswith(COMMENT_MARKS) or re.search("[a-z]{5}", text))
    is_row = notation.holds(text[0]) or (is_twin and not _NO_PART.fullmatch(text))
    return Sort.CELLS if has_cells and is_row else Sort.COMMENT


def is_cells(line: Line, notation: Notation, beside: Line) -> bool:
    return sort_of(line, notation, beside) is Sort.CELLS


@lru_cache(maxsize=8)  # Several readers ask about one line in turn.
def _has_cells(text: str, notation: Notation) -> bool:
    """Over two thirds of its tokens are no words, or some of them stand for empty cells."""
    tokens = _TOKEN.findall(text)
    if not tokens or is_frame(text):
        return True
    if _MARKUP.match(text) or ((key := _KEY.match(text)) and _is_word(key[1], notation)):
        return False
    cells = [token for token in tokens if not _is_word(token, notation)]
    if len(cells) > 2 * (len(tokens) - len(cells)):
        symbols = (char for char in set(text) if char.isdigit() or notation.knows(char))
        return len(cells) > 2 or ",," in text or any(symbols)
    marks = "._·" if CELL_NAME.search(text) else "._·-"
    blanks = [it for it in cells if it in marks or (".." in it and it != "...")]
    if len(blanks) > 2 or any("." in it for it in blanks):
        return True
    if re.search(r"([,;\t])\1", text) and (cells or text[0] in ",;"):
        return True
    joined = "".join(tokens)  # What is left is a row of letters: regions, or a large Sudoku's.
    if notation.is_regions:
        is_lettered = len(tokens) == 1 and len(set(joined)) < len(joined)
    else:
        is_lettered = notation.zero_is_empty and bool(_LETTERED_ROW.fullmatch(joined.upper()))
    return is_lettered and (joined.isupper() or joined.islower())


def _is_word(token: str, notation: Notation) -> bool:
    """It names a cell, or is mostly letters of which the genre has no use for half."""
    if CELL_NAME.search(token):
        return True
    letters = [char for char in token[:200] if char.isalpha()]
    if len(letters) < 2 or 2 * len(letters) < len(token[:200]) + (len(letters) < 3):
        return False
    if notation.knows(token):
        return False
    return 2 * sum(not notation.knows(letter) for letter in letters) >= len(letters)


def _shape(text: str) -> int:
    if (separators := text.count(",") + text.count(";")) > 1:
        return separators + 1
    tokens = _TOKEN.findall(text)
    return len(tokens[0]) if len(tokens) == 1 else len(tokens)


def is_frame(text: str) -> bool:
    return bool(_FRAME.fullmatch(text) and _FRAME_RUN.search(text))


def are_labels(cells: Sequence[str]) -> bool:
    """Whether these count rows or columns, from the first."""
    upper = [cell.upper() for cell in cells]
    return len(cells) > 1 and any(upper == labels[: len(cells)] for labels in _LABELS)


def paragraph(
    lines: Lines,
    notation: Notation,
    first: Line | None = None,
    belongs: Callable[[Line], bool] = lambda _: True,
) -> tuple[list[Line], list[Line]]:
    """The next lines of cells up to a blank line or text, and all that was taken for them.

    `first` is one that has been taken already.
    """
    cells = [first] if first else []
    taken, end = list(cells), len(cells)
    for line in lines:
        taken.append(line)
        line = Line(line.number, line.raw.removesuffix("[/code]"))
        sort = sort_of(line, notation, cells[-1] if cells else line)
        if sort is Sort.CELLS and belongs(line):
            cells.append(line)
            end = len(taken)
        elif sort is Sort.BLANK and not end:
            continue
        elif sort is not Sort.COMMENT or heading_of(line.text):
            break
    lines.put_back(*taken[end:])
    return cells, taken[:end]


def pass_over(line: Line, notation: Notation, lines: Lines) -> None:
    """Leave a line out, with a warning if it could be part of a puzzle."""
    tokens = _TOKEN.findall(text := line.text.removesuffix("[/code]"))
    is_drawing = not tokens or is_frame(text) or (are_labels(tokens) and tokens[0].isalpha())
    is_nothing = is_drawing or _NO_PART.fullmatch(text) or _WORDLESS.fullmatch(text)
    if not is_nothing and _has_cells(text, notation):
        lines.warn(line, f"{quoted(text)} is left out, though it could be part of the puzzle")


def pass_over_comments(
    cells: list[Line], taken: list[Line], notation: Notation, lines: Lines
) -> None:
    kept = {line.number for line in cells}
    for line in taken:
        if line.number not in kept:
            pass_over(line, notation, lines)
