"""Laying out the small pieces of a puzzle file, and of typed text."""

from collections.abc import Mapping, Sequence

from deduce.core.geometry import Size, Square

Table = list[list[str]]
_PER_LINE = 8


def table_of(size: Size, tokens: Mapping[Square, object]) -> Table:
    return [[str(tokens.get((r, c), ".")) for c in range(size[1])] for r in range(size[0])]


def rows_of(size: Size, tokens: Mapping[Square, object]) -> list[str]:
    """A grid as a puzzle file writes it."""
    return [" ".join(row) for row in table_of(size, tokens)]


def aligned(table: Table) -> list[str]:
    size = max((len(token) for row in table for token in row), default=1)
    return [" ".join(token.rjust(size) for token in row) for row in table]


def listed(key: str, items: Sequence[str]) -> list[str]:
    """Typed lines of a few items each, and one line even if there are none."""
    starts = range(0, len(items) or 1, _PER_LINE)
    return [f"{key}: {' '.join(items[start : start + _PER_LINE])}" for start in starts]


def digits_token(digits: Sequence[int]) -> str:
    """`137`; but `1/3/12` and `1/2`, since a large grid has a digit 12."""
    joined = "".join(map(str, digits))
    return (
        "/".join(map(str, digits)) if len(joined) > len(digits) or 10 < int(joined) < 17 else joined
    )
