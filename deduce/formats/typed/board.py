"""A typed grid: where it ends, and the signs between its cells."""

import re
from collections.abc import Callable
from typing import Any

from deduce.clues.edges import OnEdges
from deduce.core.errors import quoted
from deduce.core.geometry import Edge, Size
from deduce.core.puzzle import Json
from deduce.formats.draft import check_cells
from deduce.formats.sorting import BAR, is_cells, paragraph, pass_over_comments
from deduce.formats.source import Line, LineError, Lines
from deduce.formats.typed import margins
from deduce.formats.typed.heading import heading_of
from deduce.formats.typed.labels import without_labels
from deduce.formats.typed.notation import Notation
from deduce.formats.typed.rows import cells_of, grid_of, is_rule, placed, spans_of, words_of

_RUN = re.compile(r"([-_*])\1{2,}")


def take(first: Line, lines: Lines, size: Size | None, notation: Notation) -> Json | None:
    """The fields that the board from `first` on holds: `grid`, and clues beside or in it."""
    rows = _tidied(_take_lines(first, lines, size, notation), notation)
    is_only_a_rule = _rule_test(rows)
    rules = [line for line in rows if is_only_a_rule(line)]
    if len(rules) == len(rows):
        return None
    rows = without_labels([it for it in rows if not is_only_a_rule(it)], notation, size, lines)
    if notation.outside and (found := margins.read(rows, rules, size, notation, lines)):
        return found
    if notation.between:
        return _with_signs(rows, notation, notation.between, lines)
    table = [cells_of(line) for line in rows]
    grid = grid_of(rows, table, notation)
    sheet = [words_of(line) for line in rows]
    rim = sheet[0], sheet[-1], [row[0] for row in sheet], [row[-1] for row in sheet]
    if not (size or notation.is_square or all(map(any, rim))):
        lines.warn(
            rows[0], "an empty row or column at the sheet's edge is read as part of the grid"
        )
    if notation.is_regions and any(set(row) - set(". ") for row in grid):
        return {"grid": [" ".join("." * len(table[0]))] * len(table), "regions": grid}
    return {"grid": grid}


def _take_lines(first: Line, lines: Lines, size: Size | None, notation: Notation) -> list[Line]:
    parts: list[list[Line]] = []
    while (part := paragraph(lines, notation, None if parts else first))[0]:
        parts.append(part[0])
        pass_over_comments(*part, notation, lines)
    rows = [line for part in parts for line in part]
    check_cells((len(rows) + 1) // 2)  # every other line may be a frame's
    if not (all(map(is_rule, rows)) or _is_square(rows) or (size and len(rows) >= size[0])):
        _refuse_text_inside(lines, notation)
    if len(parts) == 1 or size or min(map(len, parts)) < 3 or _is_square(rows):
        return rows
    if _is_square(parts[0]):
        lines.put_back(*(line for part in parts[1:] for line in (Line(0, ""), *part)))
        return parts[0]
    raise LineError(
        "a blank line splits this grid, so it may be one puzzle or two; take it out, "
        "or put the genre's name above each puzzle",
        parts[1][0],
    )


def _refuse_text_inside(lines: Lines, notation: Notation) -> None:
    text = lines.adjoining().text
    if not text or ":" in text or text.startswith(("```", "[", "<", "{")) or heading_of(text):
        return
    line, below = next(lines), lines.adjoining()
    if is_cells(below, notation, line):
        paragraph(lines, notation)
        raise LineError(f"{quoted(text)} stands between two rows of the grid", line)
    lines.put_back(line)


def _is_square(rows: list[Line]) -> bool:
    return len(rows) == len(cells_of(rows[-1]))


def _tidied(rows: list[Line], notation: Notation) -> list[Line]:
    """Without remarks. A `!` is a bar only if the whole board is drawn with it."""
    remark = re.compile(rf"\s(?://|<-+{'|#' * (not notation.knows('#'))})\s*[^\W\d]{{2}}.*")
    raws = [remark.sub("", line.raw) for line in rows]
    if sum("!" in raw for raw in raws) > 1 and not any(map(BAR.search, raws)):
        raws = [raw.replace("!", "|") for raw in raws]
    tidy = (Line(line.number, raw) for line, raw in zip(rows, raws, strict=True))
    return [line for line in tidy if words_of(line)]


def _rule_test(rows: list[Line]) -> Callable[[Line], bool]:
    """A run of one sign is a row in a grid without spaces whose other rows use that sign."""
    others = {it.text for it in rows if not (_RUN.fullmatch(it.text) or is_rule(it))}
    used, widths = set("".join(others)), set(map(len, others))
    used |= set() if "." in used else set("-_")

    def is_only_a_rule(line: Line) -> bool:
        if not _RUN.fullmatch(text := line.text):
            return is_rule(line)
        fits = not widths.isdisjoint(range(len(text) - 1, len(text) + 2))
        return " " in used or not (text[0] in used and fits)

    return is_only_a_rule


def _with_signs(typed: list[Line], notation: Notation, kind: OnEdges[Any], lines: Lines) -> Json:
    signs: list[tuple[Edge, str]] = []
    rows: list[Line] = []
    table: list[list[str]] = []
    has_signs = any(notation.sign(char) for line in typed for char in set(line.text))
    for line in typed:
        words, r = words_of(line), len(rows)
        if has_signs and notation.is_between_rows(words):
            if not rows or (signs and signs[-1][0][1][0] == r):
                raise LineError("a line of marks between rows must have a row above it", line)
            columns = [word for word in spans_of(rows[-1]) if not notation.sign(word[0])]
            marks = placed(line, spans_of(line), columns, "mark", lines)
            signs += [(((r - 1, c), (r, c)), notation.sign(it)) for c, it in marks if it != "-"]
            continue
        cells: list[str] = []
        for word in list(words[0]) if len(words) == 1 else words:
            if sign := notation.sign(word):
                signs.append((((r, len(cells) - 1), (r, len(cells))), sign))
            else:
                cells.append(word)
        rows.append(line)
        table.append(cells)
    found: Json = {"grid": grid_of(rows, table, notation)} | {key: [] for key in kind.fields}
    for edge, sign in sorted(signs):
        key, item = kind.from_sign(sign, *edge)
        found[key].append(item)
    return found
