"""puzzlekit's text: a line with the size, then janko-style rows. It names no genre."""

from deduce.codecs import Janko, Puzzlekit
from deduce.codecs.grids import OVER_COLUMNS, check_size
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats.declared import codecs_of
from deduce.formats.janko import clues_of, row_of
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
    alike = [Puzzlekit(janko.spelling) for janko in codecs_of(genre, Janko)]
    codec, *_ = *codecs_of(genre, Puzzlekit), *alike, Puzzlekit()
    clues = {}
    if codec.labels:
        if more not in ([], [width - codec.blocks]) or len(rows) < len(codec.labels):
            lines_of = ("column" if side in OVER_COLUMNS else "row" for side in codec.labels)
            order = "".join(f", then the {each} clues" for each in lines_of)
            raise InputError(f"a {genre} is `{height} {width} {width - codec.blocks}`{order}")
        for side in codec.labels:
            clues[side] = clues_of(rows.pop(0), side, height, width)
        rows = rows or [Line(first.number, ". " * width)] * height
    elif codec.regions and len(more) != 1:
        raise InputError(f"a {genre} starts with its rows, its columns and its {codec.regions}")
    elif more and not codec.regions:
        raise InputError(f"the size of a {genre} is two numbers: its rows and its columns")
    if len(rows) != height:
        raise InputError(f"the grid has {len(rows)} rows, and its first line says {height}")
    grid = [row_of(line, width, codec.spelling) for line in rows]
    if codec.regions:
        return {
            "genre": genre,
            "grid": [". " * width] * height,
            codec.regions: more[0],
            "regions": grid,
        }
    return {"genre": genre, "grid": grid} | clues


def _is_row(line: Line, width: int) -> bool:
    tokens = line.text.split()
    return len(tokens) >= min(width, 4) and 2 * sum(len(token) < 3 for token in tokens) > len(
        tokens
    )
