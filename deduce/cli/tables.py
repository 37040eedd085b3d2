"""Tables as plain text, laid out by rich."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from deduce.render.summary import inert

if TYPE_CHECKING:
    from rich.console import Console

UNLIMITED = 10**9


class Column(NamedTuple):
    title: str = ""
    justify: Literal["left", "right"] = "left"
    least: int = 0
    """Its least width, which keeps rows in line when they are laid out one at a time."""


def table(
    columns: Sequence[Column], rows: Iterable[Iterable[object]], width: int = UNLIMITED
) -> str:
    """The rows, with nothing cut off. Given a `width`, the last column wraps to fit it."""
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2, 0, 0))
    for number, column in enumerate(columns, 1):
        fixed = number < len(columns)
        grid.add_column(
            justify=column.justify, min_width=column.least, no_wrap=fixed, overflow="fold"
        )
    for row in rows:
        grid.add_row(*(Text(inert(cell)) for cell in row))
    lines = _console(width).render_lines(grid, pad=False)
    return "\n".join("".join(piece.text for piece in line).rstrip() for line in lines)


def titles(columns: Sequence[Column]) -> list[str]:
    return [column.title for column in columns]


@cache
def _console(width: int) -> Console:
    from rich.console import Console

    return Console(width=width, height=1, legacy_windows=False, force_jupyter=False)
