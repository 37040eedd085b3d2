"""pzprv3 files, which puzz.link saves: the clues, then the solver's work."""

import re
from collections.abc import Iterator
from itertools import takewhile

from deduce.clues.reading import whole_number
from deduce.codecs import Entries, Margins, PuzzLink, Rooms, Saved
from deduce.codecs.grids import Pieces, unknown_rule
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats.aside import Aside
from deduce.formats.draft import with_position
from deduce.formats.puzzlink import codec_for
from deduce.formats.source import Line, LineError, Lines

Table = list[list[str]]

_TRAILER = re.compile(r"(?:info|history)\s*:|TrialData", re.I)
_ROW = re.compile(r"[-\d.#+* \t\[\],udlrcq]+")


def read(first: Line, lines: Lines, aside: Aside) -> Json:
    """The puzzle that starts at `first`. All of its lines are taken, even if it is refused."""
    if "/" in first.text:
        return read_joined(first.text, aside)
    own: list[Line] = []
    for line in lines:
        if line.text.lower().startswith(("pzprv3", "```", "~~~", "[/")):
            lines.put_back(line)
            break
        own.append(line)
    return _read_body(own, aside)


def read_joined(text: str, aside: Aside) -> Json:
    """A file whose line breaks have become slashes, as in a link."""
    try:
        return _read_body([Line(0, part) for part in text.split("/")[1:]], aside)
    except LineError as error:
        raise InputError(str(error)) from None


def _read_body(own: list[Line], aside: Aside) -> Json:
    end = next((at for at, line in enumerate(own) if _TRAILER.match(line.text)), len(own))
    lines = Lines(iter([line for line in own[:end] if line.text]))
    genre, link = codec_for(_next(lines).text.lower())
    if not (saved := link.saved):
        raise InputError(f"a pzprv3 file of {genre} is not read; paste its link instead")
    height = whole_number(_next(lines).text, "the height")
    pieces = link.blank(
        height, height if link.sizes else whole_number(_next(lines).text, "the width")
    )
    if link.header:
        pieces.fields |= link.header.read(_next(lines).text)
    if (flag := lines.peek()) and flag.text.isalpha():
        link.check_flag(next(lines).text.lower())
    if any(re.search(r'"variant"\s*:\s*(?!null|false)\S', line.text) for line in own[end:]):
        raise unknown_rule("the variant flag, whose rules are not stated")
    if any(isinstance(section, Rooms) for section in link.sections):
        whole_number(_next(lines).text, "the number of rooms")
        pieces.fields["regions"] = [" ".join(row) for row in _table(lines, height, pieces.width)]
    inside, full_width = _read_clues(link, lines, pieces)
    pieces.cells = saved.cells(inside)
    data = {"genre": genre} | link.finished(pieces)
    if not any(each.across for each in saved.work):
        lines = _without_edge_notes(list(lines), height, pieces.width, aside)
    following = lines.peek()
    if saved.work and saved.work[0].optional and following:
        saved = Saved(work=saved.work[len(following.text.split()) != full_width :])
    _check_row_count(saved, lines, height, full_width)
    try:
        return with_position(data, list(_work(saved, inside, lines)))
    except InputError as error:
        aside.warnings.append(f"the solver's work is damaged, so it is left out: {error}")
        return data


def _read_clues(link: PuzzLink, lines: Lines, pieces: Pieces) -> tuple[Table, int]:
    """Put the margins' clues in the pieces. Returns the table within, and the width with them."""
    margins = next((each for each in link.sections if isinstance(each, Margins)), None)
    top, left = (margins.depth(pieces.height), margins.depth(pieces.width)) if margins else (0, 0)
    sides = margins.sides if margins else ()
    rows, cols = slice(top, top + pieces.height), slice(left, left + pieces.width)
    width = cols.stop + left * ("right" in sides)
    table = _table(lines, rows.stop + top * ("bottom" in sides), width)
    if margins:
        columns = [list(column) for column in zip(*table, strict=True)][cols]
        slots = {
            "left": [row[:left] for row in table[rows]],
            "top": [column[:top] for column in columns],
            "right": [row[cols.stop :][::-1] for row in table[rows]],
            "bottom": [column[rows.stop :][::-1] for column in columns],
        }
        slots |= {"rows": slots["left"], "cols": slots["top"]}
        margins.fill(pieces, {side: [*map(_outwards, slots[side])] for side in sides})
    return [row[cols] for row in table[rows]], width


def _outwards(slots: list[str]) -> list[str]:
    return ["?" if slot == "-2" else slot.removeprefix("c") or "." for slot in reversed(slots)]


def _without_edge_notes(rest: list[Line], height: int, width: int, aside: Aside) -> Lines:
    """Where a genre has no lines, two last tables hold the solver's crosses and borders."""
    rows = list(takewhile(lambda line: _ROW.fullmatch(line.text), rest))
    for rim in (-1, 1):
        shape = [width + rim] * height + [width] * (height + rim)
        notes = [line.text.split() for line in rows[-len(shape) :]]
        if list(map(len, notes)) == shape:
            if any(token not in ("0", "-1") for row in notes for token in row):
                aside.warnings.append("the lines that the solver drew are left out")
            return Lines(iter(rows[: -len(shape)]))
    return Lines(iter(rest))


def _check_row_count(saved: Saved, lines: Lines, height: int, width: int) -> None:
    """Rows of work follow the clues with no break, so a lost or doubled row shifts both."""
    rest = list(lines)
    lines.put_back(*rest)
    rows = list(takewhile(lambda line: _ROW.fullmatch(line.text), rest))
    as_wide = [len(row.text.split()) == width for row in rows]
    if saved.work and not saved.work[0].across:
        if sum(as_wide) not in (
            0,
            sum(height - each.down for each in saved.work if not each.across),
        ):
            raise InputError(
                f"the file has {height + sum(as_wide)} rows, not {height} of clues and {height} of "
                "the solver's work: a row is missing or doubled, so save it again"
            )
    elif any(as_wide[:1] if saved.work else as_wide):
        raise LineError("the file has more rows than its size says", rows[0])


def _next(lines: Lines) -> Line:
    line = next(lines, None)
    if not line:
        raise InputError("the pzprv3 file is truncated: rows are missing")
    return line


def _table(lines: Lines, height: int, width: int) -> Table:
    table = []
    for _ in range(height if width else 0):
        line = _next(lines)
        table.append(line.text.lower().split())
        if len(table[-1]) != width:
            raise LineError(f"this row has {len(table[-1])} entries, and needs {width}", line)
    return table


def _work(saved: Saved, inside: Table, lines: Lines) -> Iterator[str]:
    if saved.among:
        yield from _marks(saved.among, inside)
    if (following := lines.peek()) and _ROW.fullmatch(following.text):
        for each in saved.work:
            table = _table(lines, len(inside) - each.down, len(inside[0]) - each.across)
            yield from _marks(each, table)


def _marks(entries: Entries, table: Table) -> Iterator[str]:
    for row, tokens in enumerate(table):
        for column, token in enumerate(tokens):
            if mark := entries.mark((row, column), token):
                yield mark
