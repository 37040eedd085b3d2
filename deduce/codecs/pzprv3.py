"""What a pzprv3 file holds after its size: a table of clues, then tables of the solver's work."""

import re
from collections.abc import Mapping, Sequence

from deduce.clues.reading import is_numeral
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, edge_name, side_name, square_name


class Entries:
    """A table with a token for each cell. `marks` ends the fact that a token states: `=b`."""

    down = across = 0  # how much smaller than the grid the table is
    optional = False  # only newer files have it, and the table after it has another width

    def __init__(self, marks: Mapping[str, str] = {}, *, numbers: bool = False) -> None:
        self._marks, self._numbers = marks, numbers

    def mark(self, square: Square, token: str) -> str | None:
        # Small corner numbers, in brackets, are notes and rule nothing out.
        entry = token.partition("[")[0]
        if self._numbers and is_numeral(entry) and int(entry):
            return f"{square_name(square)}={entry}"
        return square_name(square) + self._marks[entry] if entry in self._marks else None


class LineEntries(Entries):
    """A table with a token for the way from each cell to its neighbour.

    Where that is the neighbour before it, the token is for the side between them.
    """

    def __init__(self, down: int, across: int) -> None:
        self.down, self.across = down, across

    def mark(self, square: Square, token: str) -> str | None:
        state = token.rstrip("udlr") or "0"  # A letter is an arrow that the solver drew.
        if not is_numeral(state.removeprefix("-")):
            raise InputError(f"{quoted(token)} is not a line mark")
        name = side_name if self.down + self.across < 0 else edge_name
        edge = name(square, (square[0] + self.down, square[1] + self.across))
        return f"{edge}={'off' if state == '-1' else 'on'}" if int(state) else None


SHADING = Entries({"#": "=b", "+": "=w"})


class Tints(Entries):
    """A table of the colours that a solver has given to cells. They state nothing."""

    optional = True


LINES = (LineEntries(0, 1), LineEntries(1, 0))
SIDES = (Tints(), LineEntries(0, -1), LineEntries(-1, 0))


class Saved:
    """givens: our token for each of the file's that differs.
    work: the tables that follow the clues.
    among: where the work shares the table of clues, how to read it. A given is then `q3`.
    """

    def __init__(
        self,
        givens: Mapping[str, str] = {"-": "?"},
        work: Sequence[Entries] = (),
        *,
        among: Entries | None = None,
    ) -> None:
        self._givens, self.work, self.among = givens, work, among

    def cells(self, table: Sequence[Sequence[str]]) -> list[str]:
        return [self.given(token) for row in table for token in row]

    def given(self, token: str) -> str:
        if not self.among:
            token = re.sub(r"\[[-\d,]*\]\Z", "", token) or "."
            return self._givens.get(token, token)
        if not re.fullmatch(r"q\d+|(?:\d+|[-+.])?(?:\[.*\])?", token):
            raise InputError(f"{quoted(token)} is not a pzprv3 cell")
        return token[1:] if token.startswith("q") else "."


class Overlaid(Saved):
    """One table holds the clues and the work, since no mark looks like a clue."""

    def __init__(self, work: Entries, dash: str = "?") -> None:
        super().__init__(among=work)
        self._work, self._dash = work, dash

    def given(self, token: str) -> str:
        return "." if self._work.mark((0, 0), token) else token.replace("-", self._dash)


# Digits and blocks that the solver has put between the givens.
AMONG_GIVENS = Saved(among=Entries({"-": "=x", "+": "!=x"}, numbers=True))
