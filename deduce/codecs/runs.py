"""The black cells of a crossword of digits, with their sums, as other programs write them."""

from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase

from deduce.clues.reading import is_numeral, whole_number
from deduce.clues.runs import BLACK, CrossSums, sums_of
from deduce.codecs.codes import BASE_36, EMPTY, Body, Code, no_code, skips
from deduce.codecs.grids import Pieces, grid_of, name_at, tokens_of
from deduce.codecs.pzprv3 import Entries, Saved
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square
from deduce.core.puzzle import Json

_TOTALS = {word: total for total, word in enumerate(BASE_36[:20] + ascii_uppercase)} | {"-": 0}


def _black(down: int, across: int) -> str:
    return str(CrossSums(down or None, across or None)) if down or across else BLACK


def _inner_words() -> dict[str, str]:
    pairs = product(_TOTALS, repeat=2)
    return {".": BLACK} | skips("k") | {a + b: _black(_TOTALS[a], _TOTALS[b]) for a, b in pairs}


class RunHeads:
    """The cells within the first row and column, then those sums of that rim that have a run."""

    _INNER = Code(_inner_words)
    _TOP = Code(lambda: {word: _black(total, 0) for word, total in _TOTALS.items()})
    _LEFT = Code(lambda: {word: _black(0, total) for word, total in _TOTALS.items()})

    def _stretches(self, pieces: Pieces) -> Iterator[tuple[Code, list[int]]]:
        """The rim's places are worked out late, once the cells within are known."""
        cells, width = pieces.cells, pieces.width
        yield self._INNER, [at for at in range(width, len(cells)) if at % width]
        yield self._TOP, [at for at in range(1, width) if cells[at + width] == EMPTY]
        yield self._LEFT, [at for at in range(width, len(cells), width) if cells[at + 1] == EMPTY]

    def read(self, body: Body, pieces: Pieces) -> None:
        pieces.cells = [BLACK] * len(pieces.cells)
        for code, places in self._stretches(pieces):
            for at, token in zip(places, code.read(body, len(places)), strict=True):
                pieces.cells[at] = token

    def write(self, pieces: Pieces) -> str:
        cells, width = pieces.cells, pieces.width
        if EMPTY in (*cells[:width], *cells[::width]):
            raise no_code("a white cell in the first row or column")
        words = [
            code.write([cells[at] for at in places]) for code, places in self._stretches(pieces)
        ]
        pieces.cells = [EMPTY] * len(cells)
        return "".join(words)


class _WithinRim(Entries):
    down = across = 1

    def mark(self, square: Square, token: str) -> str | None:
        return super().mark((square[0] + 1, square[1] + 1), token)


class SavedRuns(Saved):
    """A cell has `across,down`, and one of the rim only the sum that it can have. -1 is none."""

    def __init__(self) -> None:
        super().__init__(work=[_WithinRim(numbers=True)])

    def cells(self, table: Sequence[Sequence[str]]) -> list[str]:
        cells = []
        for r, c in product(range(len(table)), range(len(table[0]))):
            token = table[r][c]
            if r and c and token == EMPTY:
                cells.append(token)
                continue
            pair = token if r and c else f"{token},0" if r else f"0,{token if c else 0}"
            totals = ["0" if it in ("-1", EMPTY) else it for it in reversed(pair.split(","))]
            if len(totals) != 2 or not all(map(is_numeral, totals)):
                raise InputError(f"r{r + 1}c{c + 1} holds {quoted(token)}; expected sums or .")
            cells.append(_black(*map(int, totals)))
        return cells


def from_janko(data: Json) -> Json:
    """A problem's clue is 100 times the sum down, plus that across. Most have only a solution."""
    solution, cells = data.pop("solution", ()), tokens_of(data["grid"])
    width = len(cells) // len(data["grid"])
    if any(map(is_numeral, cells)):
        cells = [_black(*divmod(int(it), 100)) if is_numeral(it) else it for it in cells]
        return data | {"grid": grid_of(cells, width)}
    if not solution:
        raise InputError("the janko block has no sums, and no `solution` to read them off")
    filled = {}
    for at, token in enumerate(tokens_of(solution)):
        if token not in (EMPTY, BLACK, "0"):
            whole_number(token, f"the solution's {name_at(at, width)}")
        filled[divmod(at, width)] = BLACK if token in (EMPTY, "0") else token
    # The runs that start at the border need a row and a column for their sums.
    first = -any(token != BLACK for at, token in filled.items() if not all(at))
    squares = product(range(first, len(solution)), range(first, width))
    filled = {(r - first, c - first): filled.get((r, c), BLACK) for r, c in squares}
    sums = sums_of((len(solution) - first, width - first), filled)
    return data | {"grid": grid_of([str(sums.get(at, EMPTY)) for at in filled], width - first)}
