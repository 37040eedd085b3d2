"""Reading the small pieces of a puzzle file. Each reader raises InputError with the cause."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.geometry import Edge, Size, Square, square_name
from deduce.core.puzzle import Json

MAX_CLUE = 1_000_000
_CELL = re.compile(r"r([0-9]{1,6})c([0-9]{1,6})")


@contextmanager
def field(place: str) -> Iterator[None]:
    """Name a place in any error raised inside."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from None


def suggestion(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word[:60], known, n=1)
    return f"did you mean {close[0]!r}?" if close else f"expected one of {', '.join(known)}"


def read_list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list of {what}, not {quoted(value)}")
    return list(value)


def read_object(value: object, known: Collection[str]) -> Json:
    if not isinstance(value, dict):
        raise InputError(f"expected an object, not {quoted(value)}")
    for name in value:
        if name not in known:
            raise InputError(f"unknown field {quoted(name)}; {suggestion(str(name), known)}")
    return value


def read_number(value: object, least: int = 0, most: int = MAX_CLUE) -> int:
    if isinstance(value, str) and is_numeral(value.strip()):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise InputError(f"expected a whole number, not {quoted(value)}")
    if not least <= value <= most:
        shown = value if abs(value) < 10**12 else "the number"
        raise InputError(f"{shown} is not between {least} and {most:,}")
    return value


def read_digits(text: str, most: int) -> list[int]:
    """`1 3 7` or `1/3/7`; where every digit is one character, `137` too."""
    words = text.replace("/", " ").replace(",", " ").split()
    if most < 10 or (
        len(words) == 1 and words[0].isdigit() and (len(words[0]), words[0]) > (2, str(most))
    ):
        words = [*"".join(words)]
    return [read_number(word, 1, most) for word in words]


def is_numeral(token: str) -> bool:
    return token.isascii() and token.isdigit() and len(token) <= 9


def read_rows(value: object) -> list[list[str]]:
    """A rectangle of tokens."""
    rows = read_list(value, "rows")
    if not rows:
        raise InputError("there are no rows")
    tokens, cells = [], 0
    for number, row in enumerate(rows, 1):
        if isinstance(row, list) and all(isinstance(token, str | int) for token in row):
            row = " ".join(str(token).strip() or "." for token in row)
        if not isinstance(row, str) or not row.strip():
            raise InputError(f"row {number} should be tokens between spaces, not {quoted(row)}")
        tokens.append(narrowed(row).split())
        if (cells := cells + len(tokens[-1])) > MAX_CELLS:
            raise InputError(f"more than the limit of {MAX_CELLS:,} cells")
    if all(len(row) == 1 for row in tokens) and any("." in t and len(t) > 1 for (t,) in tokens):
        return read_rows([" ".join(word) for (word,) in tokens])
    widths = [len(row) for row in tokens]
    usual = max(dict.fromkeys(widths), key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != usual:
            other = widths.index(usual) + 1
            raise InputError(f"row {number} has {width} cells, but row {other} has {usual}")
    return tokens


def narrowed(text: str) -> str:
    """The text with full-width letters and digits, and the like, in their usual forms."""
    if text.isascii():
        return text
    from unicodedata import normalize

    return normalize("NFKC", text)


def read_square(value: object, size: Size) -> Square:
    match = _CELL.fullmatch(narrowed(value).strip().lower()) if isinstance(value, str) else None
    if not match:
        raise InputError(f"{quoted(value)} is not a cell such as r3c4")
    square = int(match[1]) - 1, int(match[2]) - 1
    if not (0 <= square[0] < size[0] and 0 <= square[1] < size[1]):
        raise InputError(f"{match[0]} is outside the {size[0]}x{size[1]} grid")
    return square


def read_edge(value: object, size: Size) -> Edge:
    if not isinstance(value, str) or value.count("-") != 1:
        raise InputError(f"{quoted(value)} is not an edge such as r3c4-r3c5")
    first, second = sorted(read_square(end, size) for end in value.split("-"))
    return neighbouring(first, second)


def neighbouring(first: Square, second: Square) -> Edge:
    if abs(first[0] - second[0]) + abs(first[1] - second[1]) != 1:
        raise InputError(f"{square_name(first)} and {square_name(second)} are not neighbours")
    return first, second


def read_side(value: str, size: Size) -> Edge:
    """The squares on either hand of a side such as r3c4|r3c5. One may be beyond the border."""
    ends = [_CELL.fullmatch(end) for end in value.split("|")]
    squares = sorted((int(end[1]) - 1, int(end[2]) - 1) for end in ends if end)
    if not len(ends) == len(squares) == 2:
        raise InputError(f"{quoted(value)} is not a side such as r3c4|r3c5")
    if not any(0 <= r < size[0] and 0 <= c < size[1] for r, c in squares):
        raise InputError(f"{value} is outside the {size[0]}x{size[1]} grid")
    return neighbouring(*squares)


def words_of(text: str) -> list[str]:
    """The items of a typed list. Commas are spaces, and `r1c1 - r1c2` is one item."""
    return re.sub(r"\s*(!?=|[-:<>|])\s*", r"\1", " ".join(text.split())).replace(",", " ").split()


def tokens_of(rows: Sequence[str]) -> dict[Square, str]:
    return {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row.split())}


def square_of(name: str) -> Square:
    """The square of a name that has been read already."""
    row, _, col = name[1:].partition("c")
    return int(row) - 1, int(col) - 1


def whole_number(text: str, what: str) -> int:
    if not is_numeral(text):
        raise InputError(f"{what} must be a whole number of up to 9 digits, not {quoted(text)}")
    return int(text)
