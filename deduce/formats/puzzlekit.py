"""puzzlekit's text: a line with the size, then janko-style rows. It names no genre."""

from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats.draft import check_size
from deduce.formats.janko import cells_of, clues_of
from deduce.formats.source import Line, Lines


def read(first: Line, lines: Lines, genre: str | None) -> Json:
    height, width, *more = map(int, first.text.split())
    rows: list[Line] = []
    while line := lines.next_filled():
        if not _is_row(line, width):
            lines.put_back(line)
            break
        rows.append(line)
    if not genre:
        raise InputError("this text does not name its genre; name it with --genre")
    check_size(height, width)
    data: Json = {"genre": genre}
    if genre == "doppelblock":
        if more not in ([], [width - 2]) or len(rows) < 2:
            raise InputError("a Doppelblock is `N N N-2`, the column clues, then the row clues")
        data |= {"rows": clues_of(rows[1], height), "cols": clues_of(rows[0], width)}
        rows = rows[2:] or [Line(first.number, ". " * width)] * height
    elif more:
        raise InputError(f"the size of a {genre} is two numbers: its rows and its columns")
    if len(rows) != height:
        raise InputError(f"the grid has {len(rows)} rows, and its first line says {height}")
    return data | {"grid": [" ".join(cells_of(line, width, genre)) for line in rows]}


def _is_row(line: Line, width: int) -> bool:
    tokens = line.text.split()
    return len(tokens) >= min(width, 4) and 2 * sum(len(token) < 3 for token in tokens) > len(
        tokens
    )
