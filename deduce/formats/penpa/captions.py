"""Settings, which a setter gives in a caption beside the grid or in the rules."""

import re
from collections.abc import Iterator
from typing import Any

from deduce.clues.cells import MOST_DIGITS, Givens
from deduce.clues.kind import Kind
from deduce.clues.settings import Flag, NumberList, Setting
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats.aside import Aside
from deduce.formats.penpa.drawing import Drawing
from deduce.formats.penpa.marks import DrawnMark
from deduce.genres.base import Grid

_SPAN = r"(\d{1,4}) ?(?:[-–—~〜]|to|\.\.\.?) ?(\d{1,4})"
_LIST = re.compile(rf"[({{\[]? ?(?:{_SPAN}|(\d{{1,4}}(?:, ?\d{{1,4}})+)) ?[)}}\]]?")
_COUNTS = ("one", "two", "three", "four", "five")
_SOME = re.compile(r"\bnot (?:all|every|necessarily)\b|\bno negative\b", re.I)
_ALL = re.compile(r"\b(?:all|every)\b[^.]{0,40}\b(?:given|marked|shown)\b", re.I)


def _is_count(kind: Kind[Any]) -> bool:
    """Whether it is a number of things, which its field is named after."""
    return isinstance(kind, Setting) and type(kind.default) is int


def captions_of(grid: Grid) -> Iterator[str]:
    for kind in grid.kinds:
        if isinstance(kind, NumberList):
            yield f"{{{', '.join(map(str, grid[kind]))}}}"
        elif _is_count(kind):
            yield f"({grid[kind]} {kind.fields[0].removesuffix('s' * (grid[kind] == 1))})"


def read_setting(kind: Kind[Any], drawing: Drawing, aside: Aside) -> Json:
    """Raises InputError if the link leaves open what cannot be assumed."""
    name = kind.fields[0]
    if isinstance(kind, Flag):
        if _SOME.search(aside.rules) or _ALL.search(aside.rules):
            return {name: not _SOME.search(aside.rules)}
        assumed = f"`{name}: {'yes' if kind.default else 'no'}` is assumed"
        aside.warnings.append(f"the link does not say whether every mark is given, so {assumed}")
    elif isinstance(kind, NumberList):
        spans = {*re.findall(rf"\b{_SPAN}\b", aside.rules)}
        lists = [_numbers("-".join(span)) for span in spans]
        return {name: _only(_lists(drawing) or lists, name, "(1-6)")}
    elif _is_count(kind):
        noun = re.escape(name.removesuffix("s"))
        words = re.findall(rf"\b(\d|{'|'.join(_COUNTS)}) {noun}s?\b", aside.rules.lower())
        said = [int(it) if it.isdigit() else _COUNTS.index(it) + 1 for it in words]
        return {name: _only([*_counts(noun, drawing)] or said, name, f"(2 {name})")}
    return {}


def _only(values: list[Any], name: str, example: str) -> Any:
    if not values or not values[0] or values.count(values[0]) < len(values):
        raise InputError(
            f"the link does not state its {name}; in Penpa+, add a caption such as {example}"
        )
    return values[0]


def _outside(drawing: Drawing) -> list[DrawnMark]:
    return [mark for mark in drawing.of("caption", "text") if mark.at[0] not in drawing]


def _numbers(text: str) -> list[int]:
    if not (found := _LIST.fullmatch(text)):
        return []
    low, high, listed = found.groups()
    numbers = map(int, listed.split(",")) if listed else range(int(low), int(high) + 1)
    return [*numbers][: MOST_DIGITS + 1]


def _lists(drawing: Drawing) -> list[list[int]]:
    marks = [mark for mark in _outside(drawing) if _numbers(mark.text)]
    drawing.take(marks)
    return [_numbers(mark.text) for mark in marks]


def _counts(noun: str, drawing: Drawing) -> Iterator[int]:
    """A caption such as `(2 stars)`, or a number with a picture of the thing after it."""
    for mark in _outside(drawing):
        (r, c), text = mark.at[0], mark.text.lower()
        pictures = drawing.at((r, c + 1), noun) + drawing.at((r, c), noun)
        found = re.fullmatch(rf"\(?(\d{{1,2}}) ?[x×]? ?({noun}s?|[★☆⭐*])?\)?", text)
        if found and (found[2] or pictures):
            drawing.take([mark, *pictures])
            yield int(found[1])


def take_reminder(drawing: Drawing, grid: Grid) -> None:
    """A caption may list the numbers that the genre uses anyway."""
    if isinstance(cells := grid.genre.cells, Givens):
        numbers = [*cells.numbers(grid)[: MOST_DIGITS + 1]]
        drawing.take(it for it in _outside(drawing) if numbers and _numbers(it.text) == numbers)
