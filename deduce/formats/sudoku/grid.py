"""A Sudoku drawn over several lines: `.sdk`, `.ss`, forum grids, CSV and pencil marks."""

import re
from collections import Counter

from deduce.codecs.grids import chunks, usual_box
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU, SUDOKU_SIZES
from deduce.formats.sorting import is_cells, is_frame, paragraph, pass_over_comments
from deduce.formats.source import Line, LineError, Lines
from deduce.formats.sudoku import line as one_line
from deduce.formats.sudoku import margins
from deduce.formats.sudoku.cells import BLANKS, puzzle_of
from deduce.formats.sudoku.rows import Row, bars_of, is_cell, row_of
from deduce.formats.typed.notation import notation_of

# Every size divides this, so a bank of grids with nothing between them is cut between two.
_MOST_ROWS = 144
_WIDEST = 40
_PLAIN = notation_of([SUDOKU])
_OTHER_GENRES_TOKENS = set("wW#+?○●")
_SMALL_LINE = re.compile(f"[1-4{re.escape(BLANKS)}]{{16}}")


def read_one_line(line: Line, lines: Lines) -> Json | None:
    """The puzzle on this line, if the line is a whole one and not a row."""
    if is_frame(line.text):
        return None
    # A HoDoKu entry's lists of candidates may happen to have as many fields as a grid has cells.
    row = None if one_line.HODOKU.fullmatch(line.text) else _row(line)
    if row and len(row.cells) == 16 and sum(map(is_cell, row.cells)) > 11:
        return one_line.of_cells(row.cells) if _starts_small_lines(row, lines) else None
    if row and len(row.cells) in one_line.LENGTHS and row.is_clean and len(row.cells[0]) < 3:
        return one_line.of_cells(row.cells) if any(row.cells) else None
    if data := one_line.read(line, lines):
        return data
    if row and len(row.cells) > _WIDEST and row.is_clean and any(row.cells):
        return one_line.of_cells(row.cells)
    return None


def _row(line: Line, beside: Line | None = None) -> Row | None:
    return row_of(line) if is_cells(line, _PLAIN, beside or line) else None


def _starts_small_lines(first: Row, lines: Lines) -> bool:
    """Whether a line of 16 cells is a 4x4 puzzle, and not the first row of a 16x16 one."""
    taken, rows = [], [first]
    while len(rows) < 16 and (line := next(lines, None)):
        taken.append(line)
        row = _row(line)
        if row and len(row.cells) == 16:
            rows.append(row)
        elif line.text and not is_frame(line.text):
            break
    lines.put_back(*taken)
    large = sum(not _SMALL_LINE.fullmatch("".join(c or "." for c in row.cells)) for row in rows)
    return large < 2 or (len(rows) < 16 and 2 * large <= len(rows))


def take(first: Line, lines: Lines) -> Json | None:
    """The grid that starts at `first`, or None if that is only a title or a ruler."""
    row = _row(first, lines.adjoining())
    if not row or not 4 <= len(row.cells) <= _WIDEST:
        return None
    rows, taken = _paragraph(lines, row)
    if not _solid(rows):
        return None
    if not (_stands_above(_solid(rows)) and not row.doubtful):
        while more := _continuation(rows, lines):
            rows, taken = rows + more[0], taken + more[1]
        solid = _solid(rows)
        if not any(any(row.cells) for row in solid):
            return None
        if len(solid) > 1 or (solid[0].is_clean and solid[0].cells.count(".") > 1):
            pass_over_comments([row.line for row in rows], taken, _PLAIN, lines)
            return _read_or_advise(rows, lines)
    lines.put_back(*taken[1:])
    return None


def _continuation(rows: list[Row], lines: Lines) -> tuple[list[Row], list[Line]] | None:
    """The paragraph after a blank line, if it fits into what the grid still lacks."""
    width = _width(rows)
    room = width + margins.has_header(rows[0].cells) - len(_solid(rows))
    if room <= 0 or len(rows) > _MOST_ROWS:
        return None
    more, taken = _paragraph(lines)
    solid = _solid(more)
    if taken and len(solid) <= room and (not solid or abs(_width(more) - width) <= 1):
        return more, taken
    lines.put_back(*taken)
    return None


def _read_or_advise(rows: list[Row], lines: Lines) -> Json:
    try:
        return _read(rows, lines)
    except InputError:
        cells = [cell for row in rows for cell in row.cells]
        if len(others := [cell for cell in cells if cell in _OTHER_GENRES_TOKENS]) < 2:
            raise
        raise InputError(f"this is no Sudoku: it holds {quoted(others[0])}") from None


def _paragraph(lines: Lines, first: Row | None = None) -> tuple[list[Row], list[Line]]:
    """The rows up to the next blank line or other text, and all of the lines taken for them."""
    rows = [first] if first else []
    solid = _solid(rows)

    def belongs(line: Line) -> bool:
        row = row_of(line)
        if row and not _belongs(row, solid):
            return False
        rows.extend([row] if row else [])
        solid.extend([row] if row and not row.doubtful else [])
        return True

    return rows, paragraph(lines, _PLAIN, first.line if first else None, belongs)[1]


def _belongs(row: Row, above: list[Row]) -> bool:
    """Whether a row goes with those above it, unlike a rating or a number under a whole grid."""
    if row.doubtful:
        return True
    if not 4 <= len(row.cells) <= _WIDEST or max(map(len, row.cells)) > 16:
        return False
    if len(above) == _MOST_ROWS or (above and not row.line.text and not above[-1].delimited):
        return False
    width = len(above[-1].cells) if above else 0
    if len(above) > width and row.cells == above[0].cells and margins.has_header(row.cells):
        return False
    if not above or row.delimited or abs(len(row.cells) - width) < 2:
        return True
    return [len(other.cells) for other in above[-width:]] != [width] * width


def _solid(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not row.doubtful]


def _width(rows: list[Row]) -> int:
    counts = Counter(len(row.cells) for row in _solid(rows) or rows)
    return max(counts, key=lambda width: (counts[width], width))


def _stands_above(solid: list[Row]) -> bool:
    """Whether the rows under an odd first one are a whole grid, with no spare row counted in."""
    first, *rest = solid
    width = _width(rest) if rest else 0
    if not rest or (len(first.cells) == width and first.is_clean) or not any(first.cells):
        return False
    filled = max((at for at, row in enumerate(rest, 1) if any(row.cells)), default=0)
    has_words = first.delimited and any(cell[2:].isalpha() for cell in first.cells)
    return filled >= width and (len(rest) % width == 0 or has_words)


def _read(rows: list[Row], lines: Lines) -> Json:
    width = _width(rows)
    rows = _settle_dashes(rows, width)
    spacers = rows[width :: width + 1]
    if len(rows) % (width + 1) == width and not any(any(row.cells) for row in spacers):
        rows = [row for row in rows if row not in spacers]
    if len(rows) > width >= 4 and len(rows) % width == 0:
        for later in reversed(chunks(rows[width:], width)):
            lines.put_back(*(row.line for row in later), Line(0, ""))
        rows = rows[:width]
    table = margins.without_labels(_table(rows, width, lines))
    if all(row.delimited for row in rows) and not all(map(all, table)):
        table = margins.without_empty_lines(table)
    width = len(table[0])
    if len(table) != width:
        fault = "rows are missing" if len(table) < width else "it has too many"
        raise InputError(f"this Sudoku has {len(table)} rows of {width} cells: {fault}")
    _check_bars(rows, width, lines)
    return puzzle_of([cell for row in table for cell in row], width)


def _check_bars(rows: list[Row], width: int, lines: Lines) -> None:
    """Bars anywhere but at the usual boxes' sides may draw other regions."""
    for row in rows if width in SUDOKU_SIZES else ():
        usual = [[*range(step, width, step)] for step in (width, usual_box(width)[1], 1)]
        shifts = {0, len(row.cells) - width}  # A label may stand first.
        drawn = ([at - by for at in bars_of(row) or () if 0 < at - by < width] for by in shifts)
        if not any(bars in usual for bars in drawn):
            advice = "if they draw other regions, give those under `regions:`"
            lines.warn(row.line, f"the bars are not at the sides of the usual boxes; {advice}")
            return


def _settle_dashes(rows: list[Row], width: int) -> list[Row]:
    """Lines of dashes are rows of blanks if that completes the grid, and otherwise frames."""
    solid = _solid(rows)
    dashed = any({"-", "--"} & {*row.cells} for row in solid)
    fitting = [row for row in rows if not row.doubtful or len(row.cells) == width]
    spaced = [row for row in fitting if not row.doubtful or "--" not in row.line.text]
    for choice in (solid, spaced, fitting if dashed else solid):
        if len(choice) % width == 0:
            return choice
    return spaced


def _table(rows: list[Row], width: int, lines: Lines) -> list[list[str]]:
    table = [row.cells for row in rows]
    if len(table[0]) + 1 == width == len(table) and margins.has_header(table[0]):
        table[0] = ["", *table[0]]
    if _lost_trailing_blanks(rows):
        width = max(map(len, table))
        return [row + [""] * (width - len(row)) for row in table]
    for number, (row, cells) in enumerate(zip(rows, table, strict=True), 1):
        if len(cells) < width or any(cells[width:]):
            fault = f"row {number} has {len(cells)} cells, and the other rows have {width}"
            odd = [cell for cell in cells if not is_cell(cell)] + re.findall("!", row.line.text)
            fault += f"; {quoted(odd[0])} is no cell" if len(odd) == 1 else ""
            raise LineError(fault, row.line)
    if len(longer := [row.line for row in rows if len(row.cells) > width]) == 1:
        lines.warn(longer[0], "this row has more fields than the others, so one may be too many")
    return [cells[:width] for cells in table]


def _lost_trailing_blanks(rows: list[Row]) -> bool:
    """Some programs, and editors that trim lines, drop the empty fields at the end of a row."""
    longest = max(len(row.cells) for row in rows)
    return (
        all(row.delimited and row.cells[-1] for row in rows)
        and any("" in row.cells for row in rows)
        and sum(len(row.cells) < longest for row in rows) > 1
    )
