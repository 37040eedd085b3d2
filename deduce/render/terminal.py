"""Lines of text in colour. Every mark also shows without it."""

from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from deduce.render.glyphs import STYLES, Line


def width_of(out: TextIO) -> int:
    return Console(file=out).width


def styled(line: Line) -> Text:
    text = Text.assemble(*((part, STYLES.get(style, "")) for part, style in line))
    text.rstrip()
    return text


def show(lines: Iterable[Line], out: TextIO) -> None:
    Console(file=out).print(Text("\n").join(map(styled, lines)), soft_wrap=True)
