"""Row letters and column numbers around a typed grid."""

import re

from deduce.core.geometry import Size
from deduce.formats.sorting import BAR, BARS, are_labels
from deduce.formats.source import Line, Lines, plain
from deduce.formats.typed.notation import Notation

_LABEL = r"(?P<label>[rR]?\d{1,3}|[A-Za-z])"
_AT_START = re.compile(rf"[\s{BARS}]*+(?P<all>{_LABEL}[.:)]?)(?:(?P<comma>[,;\t])|(?=[\s{BARS}]))")
_AT_END = re.compile(rf".*[\s{BARS}](?P<all>{_LABEL})(?P<comma>)\s*\Z")


def without_labels(
    rows: list[Line], notation: Notation, size: Size | None, lines: Lines
) -> list[Line]:
    """Numbers may be clues, so they are labels only if the rest of the board says so."""
    ends = [at for at in dict.fromkeys((0, len(rows) - 1)) if are_labels(_words(rows[at]))]
    body = [line for at, line in enumerate(rows) if at not in ends]
    for pattern in (_AT_START, _AT_END):
        found = _row_labels(body, pattern, notation) or _row_labels(rows, pattern, notation)
        if not found:
            continue
        headers = [at for at in ends if rows[at] not in found]
        bare = [_erased(line, found.get(line)) for line in rows]
        widths = {len(_words(line)) for line in rows}
        is_ragged = bool(headers) and (len(widths) > 1 or bool(notation.outside))
        is_too_wide = size is not None and size[1] + 1 in widths and size[1] not in widths
        if not _may_be_clues([it["label"] for it in found.values()], notation) or is_ragged:
            return without_labels(_without(bare, headers), notation, size, lines)
        if is_too_wide and not notation.outside:
            return _without(bare, headers)
        if len(found) > 3 and not (notation.outside or size):
            lines.warn(
                next(iter(found)), "the rows are numbered, and the numbers are read as clues"
            )
    is_too_tall = size is not None and len(rows) > size[0] and notation.is_plain
    labels = [at for at in ends if is_too_tall or not _may_be_clues(_words(rows[at]), notation)]
    for at in ends if notation.is_plain and not (labels or size or notation.outside) else ():
        if len(_words(rows[at])) > 3:
            lines.warn(rows[at], "this line counts the columns, and is read as a row of clues")
    return _without(rows, labels) or rows


def _words(line: Line) -> list[str]:
    words = re.sub('[,;"]', " ", BAR.sub(" ", line.text)).split()
    return list(words[0]) if len(words) == 1 else words


def _without(rows: list[Line], places: list[int]) -> list[Line]:
    return [line for at, line in enumerate(rows) if at not in places]


def _may_be_clues(labels: list[str], notation: Notation) -> bool:
    return notation.holds_numbers and all(label.isdigit() for label in labels)


def _row_labels(
    rows: list[Line], pattern: re.Pattern[str], notation: Notation
) -> dict[Line, re.Match[str]]:
    """Lines of outside clues, and of marks between rows, are the only ones that have none."""
    own = [line for line in rows if not notation.is_between_rows(_words(line))]
    matches = [(line, pattern.match(plain(line.raw))) for line in own]
    for start in range(min(len(own), 12) if notation.outside else 1):
        found = {line: match for line, match in matches[start:] if match}
        barred = [line for line in own if BAR.search(line.text)]
        is_whole = len(found) == len(own) - start and not set(barred[1:]) - found.keys()
        if is_whole and are_labels([match["label"] for match in found.values()]):
            return found
    return {}


def _erased(line: Line, label: re.Match[str] | None) -> Line:
    """Spaces take a label's place, so that what stands above the row stays in line with it."""
    if not label:
        return line
    start, stop = label.start("all"), label.end("comma" if label["comma"] else "all")
    text = label.string
    return Line(line.number, text[:start] + " " * (stop - start) + text[stop:])
