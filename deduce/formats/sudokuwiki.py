"""Addresses of the solvers at sudokuwiki.org. The page says which rule applies."""

from urllib.parse import parse_qs

from deduce.codecs import SudokuWiki
from deduce.codecs.grids import region_field, unknown_rule
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.declared import codecs
from deduce.formats.sudoku import line


def read(page: str, query: str) -> Json | None:
    """None if the address has no board."""
    parts = {key: values[0] for key, values in parse_qs(query.replace("&amp;", "&")).items()}
    if not (board := parts.get("bd", "").rstrip(")>]\"'")):
        return None
    pages = {codec.page: (genre, codec) for genre, codec in codecs(SudokuWiki)}
    if parts.keys() & {"jigmap", "shape"}:
        return _givens(board) | _jigsaw(parts.get("jigmap", ""))
    if page.lower() not in pages:
        raise unknown_rule(f"the rule of SudokuWiki's page {quoted(page)}")
    genre, codec = pages[page.lower()]
    return (codec.read(board) if codec.read else _givens(board)) | {**codec.fields, "genre": genre}


def _givens(board: str) -> Json:
    if len(board) != 81:
        raise InputError(
            f"this SudokuWiki address has {len(board)} characters after bd=, and not 81 cells; "
            "export the givens alone, without the solver's progress"
        )
    return line.of_cells(board)


def _jigsaw(shapes: str) -> Json:
    if len(shapes) != 81:
        raise InputError(
            "this SudokuWiki address does not hold the jigsaw's regions; type them under the grid"
        )
    return region_field([*map(ord, shapes)], 9)
