"""Outside clues, typed around a grid as they are printed."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from deduce.clues.outside import Outside, OutsideCounts
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Size
from deduce.core.puzzle import Json
from deduce.formats.sorting import BAR
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.typed.notation import FILLERS, Notation
from deduce.formats.typed.rows import Located, cells_of, grid_of, placed, spans_of, words_of

Words = list[list[str]]  # those of each row's clue, or of each column's

TYPES = str.maketrans("┼┬─┌", "+TIL")
_NEEDS_A_BAR = "this row needs a `|` between its clue and its cells"


def fields_of(kind: Outside[Any], words: Mapping[str, Words]) -> Json:
    """The kind's fields, from the words in each margin."""
    return {key: list(map(kind.clue_typed, words[side])) for key, side in kind.margins.items()}


def read(
    typed: list[Line], rules: list[Line], size: Size | None, notation: Notation, lines: Lines
) -> Json | None:
    """None if this is a grid with nothing around it. `rules` are the frame's lines."""
    kind: Any = notation.outside
    has_far_sides = "right" in kind.margins.values()
    types = kind.signs if isinstance(kind, OutsideCounts) else ""
    typed, legend, across = _without_legend(typed, types) if types else (typed, [], [])
    if not any(BAR.search(line.text) for line in typed) and not (
        typed := _with_bars(typed, size, notation, kind, len(legend))
    ):
        return None
    top, rows, bottom = _split(typed, rules, notation.is_square, has_far_sides, len(legend))
    words: dict[str, Words] = {"left": [], "right": []}
    table = []
    for line in rows:
        text = plain(line.raw).expandtabs()
        if not BAR.search(text):
            raise LineError(_NEEDS_A_BAR, line)
        first, *others = (bar.start() for bar in BAR.finditer(text))
        last = others[-1] if others and has_far_sides else len(text)
        left = [word for word in spans_of(line) if word.start() < first]
        words["left"].append(_counted(line, left, across, lines))
        words["right"].append(text[last + 1 :].split())
        table.append(cells_of(Line(line.number, text[first + 1 : last])))
    columns = _columns(rows[0], len(table[0]))
    if top and not any(table):  # The clues give the size, so the cells need not be typed.
        columns = max(map(spans_of, top), key=len)
        table = [["."] * (size[1] if size else len(columns))] * len(rows)
    grid = grid_of(rows, table, notation)
    for side, margin in (("top", top), ("bottom", bottom)):
        words[side] = [[] for _ in table[0]]
        for number, line in enumerate(margin):
            label = legend[number][0] if len(legend) > number else ""
            for at, word in placed(line, spans_of(line), columns[: len(table[0])], "clue", lines):
                words[side][at] += [label + word] * (word not in FILLERS)
    for side in kind.margins.values():
        places = rows if side in ("left", "right") else (top or rows)[:1] * len(table[0])
        for line, clue in zip(places, words[side], strict=True):
            try:
                kind.clue_typed(clue)
            except InputError as error:
                raise LineError(str(error), line) from None
    return {"grid": grid} | fields_of(kind, words)


def _columns(row: Line, width: int) -> list[Located]:
    bar = BAR.search(plain(row.raw).expandtabs())
    columns = spans_of(row, bar.end() if bar else 0)
    if columns and len(columns[0][0]) == width > 1:
        return list(re.compile(".").finditer(columns[0].string, *columns[0].span()))
    return columns


def _without_legend(
    typed: list[Line], types: str
) -> tuple[list[Line], list[Located], list[Located]]:
    """In a table of counts, each top line starts with its type. Returns those, and the rows'.

    The rows keep the same order, unless a line of the corner gives theirs.
    """
    label = re.compile(rf"[{re.escape(types)}](?![^\s:|])")
    corner = re.compile(rf"(?:[\s.-]*+{label.pattern})++[\s.]*?(?:[:|]|(?=[^|]*\Z))")
    down: list[Located] = []
    across: list[Located] = []
    bare = []
    for line in typed:
        text = plain(line.raw).expandtabs().translate(TYPES).upper()
        if found := corner.match(text):
            labels = list(label.finditer(text, 0, found.end()))
            across = labels if labels[1:] else across
            line = Line(line.number, " " * found.end() + text[found.end() :])
            down += labels[-1:] if line.text or not labels[1:] else []
        bare += [line] if line.text or not (found and labels[1:]) else []
    is_table = len({it[0] for it in down}) == len(down) > 1
    return (bare, down, across or down) if is_table else (typed, [], [])


def _counted(
    line: Line, words: Sequence[Located], legend: Sequence[Located], lines: Lines
) -> list[str]:
    """A row's clue. Under a legend, a bare count takes the type of its place."""
    if not legend or not any(word[0].isdigit() for word in words):
        return [part for word in words for part in word[0].split(",") if part]
    if len(words) != len(legend) and len({it.start() for it in legend}) < len(legend):
        order = " ".join(it[0] for it in legend)
        raise LineError(f"this row needs a count or a `.` for each of {order}", line)
    counts = placed(line, words, legend, "count", lines)
    return [legend[at][0] + word for at, word in counts if word not in FILLERS]


def _split(
    typed: list[Line], rules: list[Line], is_square: bool, has_bottom: bool, least: int
) -> tuple[list[Line], list[Line], list[Line]]:
    """Column clues above, rows, and clues below. Column clues have no bar, or a rule under them."""
    barred = [at for at, line in enumerate(typed) if BAR.search(line.text)]
    if not barred or (barred[-1] < len(typed) - 1 and not has_bottom):
        raise LineError(_NEEDS_A_BAR, typed[-1])
    start, stop = barred[0], barred[-1] + 1
    inner = [it for it in rules if typed[0].number < it.number < typed[stop - 1].number]
    if is_square and not has_bottom:
        width = len(cells_of(Line(0, BAR.split(typed[-1].text, maxsplit=1)[1])))
        above = typed[: max(0, len(typed) - width)] if width else []
        is_set_off = not start or any(it.number < typed[len(above)].number for it in inner)
        if is_set_off and all(not BAR.split(line.text)[0] for line in above[start:]):
            start = max(start, len(above))
    elif len(inner) == 1 and not is_square:
        start = max(start, sum(line.number < inner[0].number for line in typed))
    start = min(max(start, least), stop - 1)
    return typed[:start], typed[start:stop], typed[stop:]


def _with_bars(
    typed: list[Line], size: Size | None, notation: Notation, kind: Outside[Any], least: int
) -> list[Line]:
    """The board with a bar before its cells, where counting tells them from the clues."""
    table = [[word or "." for word in words_of(line)] for line in typed]
    counts, far = {len(words) for words in table}, int("right" in kind.margins.values())
    if len(table) < 3 or (len(counts) == 1 and (not size or len(table) <= size[0])):
        return []
    width = size[1] if size else len(table[0])
    height = size[0] if size else width if notation.is_square else 0
    is_body = (len(words) > width or set(words) <= set(FILLERS) for words in table)
    start = len(table) - height - far if height else [*is_body, True].index(True, least)
    body = table[start : len(table) - far]
    if start < 1 or not body or min(map(len, body)) < width or max(map(len, body)) == width:
        return []
    cut = [len(words) - width - far for words in body]
    is_even = len(set(cut)) == 1 and (len(counts) == 1 or not kind.spaced)
    is_empty = all(set(words[at:]) <= set(FILLERS) for words, at in zip(body, cut, strict=True))
    is_aligned = len({len(line.raw.rstrip()) for line in typed[start:]}) == 1 and not far
    if not (is_even or is_empty or (is_aligned and height)):
        raise LineError(_NEEDS_A_BAR, typed[start])
    barred = []
    for number, (line, words) in enumerate(zip(typed, table, strict=True)):
        at = len(words) - width - far
        if 0 <= number - start < len(body):
            if is_aligned and len(spans := spans_of(line)) == len(words):
                text, x = " " + spans[0].string, spans[at].start()
                barred.append(Line(line.number, f"{text[:x]}|{text[x + 1 :]}"))
                continue
            words = [*words[:at], "|", *words[at : at + width], *["|"] * far, *words[at + width :]]
        elif len(words) > width:
            if corner := [it for it in words[:at] + words[at + width :] if it not in FILLERS]:
                raise LineError(f"{quoted(corner[0])} stands over no column", line)
            words = words[at : at + width]
        elif len(words) < width:
            if not is_aligned:
                raise LineError("this line needs a clue or a `.` for each column", line)
            words = [" " + plain(line.raw).expandtabs()]
        barred.append(Line(line.number, " ".join(words)))
    return barred
