"""The cells of a Sudoku, however they are spelled, turned into givens and a solver's marks."""

import re
from collections.abc import Sequence

from deduce.clues.reading import is_numeral
from deduce.codecs.grids import grid_of, name_at
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU, with_position

BLANKS = ".0*_-xX·•・"

_DIGITS = re.compile("[1-9]+")


def puzzle_of(cells: Sequence[str], width: int) -> Json:
    """The Sudoku with these cells in reading order. An empty string is a blank."""
    if width > 9:
        cells = from_alphabet(cells)
    cells = [cell[0] if cell in ("__", "..", "--", "**") else cell for cell in cells]
    has_blanks = any(cell in BLANKS for cell in cells)
    givens, marks = [], []
    for at, cell in enumerate(cells):
        name = name_at(at, width)
        given = "."
        if len(cell) < 2 and cell in BLANKS:
            pass
        elif is_numeral(cell) and int(cell) <= width:
            given = str(int(cell) or ".")
        elif cell[0] in "uU+" and is_numeral(cell[1:]):
            marks.append(f"{name}={cell[1:]}")
        elif width <= 9 and not has_blanks and _are_candidates(cell, width):
            marks += [f"{name}!={digit}" for digit in range(1, width + 1) if str(digit) not in cell]
        else:
            raise InputError(f"{name} holds {quoted(cell)}, which is not {_expected(cell, width)}")
        givens.append(given)
    return with_position({"genre": SUDOKU, "grid": grid_of(givens, width)}, marks)


def _are_candidates(cell: str, width: int) -> bool:
    return bool(_DIGITS.fullmatch(cell)) and int(max(cell)) <= width and len(set(cell)) == len(cell)


def _expected(cell: str, width: int) -> str:
    expected = f"a blank or a number from 1 to {width}"
    if width <= 9 and len(cell) > 1 and is_numeral(cell):
        return f"{expected} (a pencil-mark grid gives digits for every cell, and has no blanks)"
    return expected


def from_alphabet(cells: Sequence[str]) -> list[str]:
    """The cells with numbers for letters, if they have any."""
    if not any(len(cell) == 1 and cell.isalpha() and cell not in BLANKS for cell in cells):
        return list(cells)
    used = set(cells := [cell.upper() for cell in cells])
    if not used & set("123456789"):
        alphabet = "ABCDEFGHIJKLMNOP"
    elif "0" in used and any(cell in BLANKS for cell in used - {"0"}):
        alphabet = "0123456789ABCDEF"
    else:
        alphabet = "123456789ABCDEFG"
    values = {symbol: str(value) for value, symbol in enumerate(alphabet, 1)}
    return [values.get(cell, cell) for cell in cells]
