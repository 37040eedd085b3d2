"""A Sudoku on one line, among ids, ratings and comments, or as a HoDoKu library entry."""

import re
from collections.abc import Sequence
from math import isqrt

from deduce.codecs.grids import box_numbers, name_at, tokens_of, usual_box
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU_SIZES, with_position
from deduce.formats.source import Line, Lines
from deduce.formats.sudoku.cells import BLANKS, puzzle_of

LENGTHS = tuple(size * size for size in SUDOKU_SIZES)

_FIELD = re.compile(r"""[^\s,;#|:="'`()\[\]]+""")
_DELETE_CELLS = str.maketrans("", "", BLANKS + "123456789")
_DELETE_LETTERS = str.maketrans("", "", "ABCDEFGHIJKLMNOPabcdefghijklmnop")
HODOKU = re.compile(r":[\w-]+:[^:]*:([^:]{40,})(?::([^:]*).*)?")
_SLASHED_ROWS = re.compile(r"(?:[\d.]{9}/){8}")
_ID = re.compile(r"[\w.-]{1,64}")
_LONGEST_ID = 24


def read(line: Line, lines: Lines) -> Json | None:
    """The line's puzzle, or None if no field looks like one. Any further puzzle is put back."""
    if found := HODOKU.fullmatch(text := line.text):
        return _hodoku(found[1], found[2] or "")
    text = _SLASHED_ROWS.sub(lambda rows: rows[0].replace("/", ""), text.partition(" #")[0])
    fields = _FIELD.findall(text)
    candidates = [field for field in fields if _looks_like_cells(field)]
    if not candidates:
        return None
    cells = _the_puzzle(candidates)
    data = of_cells(cells)
    others = [it for it in candidates if it != cells and not _solves(it, cells)]
    further = [it for it in others if len(it) == len(cells) and set(it) & set(BLANKS)]
    lines.put_back(*(Line(line.number, other) for other in further))
    for other in others:
        if other not in further and ("." in other or len(other) == len(cells)):
            lines.warn(line, f"{quoted(other)} is left out, as it is no solution of the puzzle")
    if (
        fields[1:2] == [cells]
        and (fields[0] not in candidates or len(fields[0]) < _LONGEST_ID)
        and _ID.fullmatch(fields[0])
        and not text.startswith(f"{fields[0]}:")
    ):
        return {"id": fields[0]} | data
    return data


def of_cells(cells: Sequence[str]) -> Json:
    if size := next((size for size in (6, 8, 9) if size**3 == len(cells)), 0):
        return _of_candidates(cells, size)
    if len(cells) not in LENGTHS:
        raise InputError(
            f"this line has {len(cells)} cells, but the length of a Sudoku line is 81 "
            "(or 16, 36, 64, 144 or 256)"
        )
    return puzzle_of(cells, isqrt(len(cells)))


def _of_candidates(line: Sequence[str], size: int) -> Json:
    """A group of characters for each cell, in which a candidate stands at its own place."""
    marks = []
    for at, token in enumerate(line):
        name, digit = name_at(at // size, size), at % size + 1
        if token in BLANKS:
            marks.append(f"{name}!={digit}")
        elif token != str(digit):
            raise InputError(
                f"a line of {size**3} characters has {size} for each cell, "
                f"but {name} has {quoted(token)} in the place of its {digit}"
            )
    return with_position(puzzle_of("." * size**2, size), marks)


def doubts_among_full_lines(data: Json) -> tuple[str, ...]:
    """Warnings on a line beside one of 81 cells. A smaller Sudoku there may be a 9x9 cut short.

    Raises InputError if its givens clash, as they nearly always do when rows are cut anew.
    """
    size = len(data["grid"])
    if size >= 9:
        return ()
    doubt = f"this line has {size * size} cells and the one next to it 81"
    boxes, cells = box_numbers(*usual_box(size)), tokens_of(data["grid"])
    seen = [
        (kind, house, digit)
        for at, digit in enumerate(cells)
        for kind, house in enumerate((*divmod(at, size), boxes[at]))
        if digit != "."
    ]
    if len(set(seen)) < len(seen):
        raise InputError(
            f"{doubt}, so it seems cut short; if it is a {size}x{size} Sudoku, "
            "put a blank line on both sides of it"
        )
    return (f"{doubt}: it is read as a {size}x{size} Sudoku, but may be cut short",)


def _looks_like_cells(field: str) -> bool:
    """Whether this was meant as a Sudoku line, even with a few wrong characters in it."""
    is_blank_grid = field[0] in ".0" and len(field) in LENGTHS
    if len(field) < 16 or (len(set(field)) == 1 and not is_blank_grid):
        return False
    others = field.translate(_DELETE_CELLS)
    if len(field) < _LONGEST_ID:
        return not others and not set(field) & set("56789")
    if len(field) > 100:
        others = others.translate(_DELETE_LETTERS)
    # A UUID has the length of a 6x6 line, and a hash that of an 8x8 one.
    if re.fullmatch("[a-f]{2,}", others) and "." not in field and len(field) <= 64:
        return False
    return 5 * len(others) < len(field) or (
        len(field) == 81 and 2 * sum(map(str.isdigit, field)) > 32
    )


def _the_puzzle(candidates: list[str]) -> str:
    """The first field, unless it is a long id or the solution of a later one."""
    first = next((field for field in candidates if len(field) >= _LONGEST_ID), candidates[0])
    return next((it for it in candidates if it != first and _solves(first, it)), first)


def _solves(solution: str, puzzle: str) -> bool:
    pairs = zip(solution, puzzle, strict=False)
    fits = all(one not in BLANKS and (two == one or two in BLANKS) for one, two in pairs)
    return fits and len(solution) == len(puzzle)


def is_damaged_at_start(text: str) -> bool:
    """Whether a `#` has taken the place of a line's first cell, and so makes it no comment."""
    return bool(re.match(r"#[\d.]{80}(?![\d.])", text))


def _hodoku(cells: str, deleted: str) -> Json:
    data = of_cells(re.findall(r"\+?.", cells))
    marks = data.get("position", [])
    for entry in deleted.split():
        if not re.fullmatch("[1-9]{3}", entry):
            raise InputError(f"{quoted(entry)} is not a deleted candidate: digit, row, column")
        marks.append(f"r{entry[1]}c{entry[2]}!={entry[0]}")
    return with_position(data, marks)
