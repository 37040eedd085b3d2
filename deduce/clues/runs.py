"""The black cells of a crossword of digits, with the sums of the runs that start from them."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from deduce.clues.cells import Cells, Tokens
from deduce.clues.kind import Clues, Placed, Solution
from deduce.core.board import Symbol
from deduce.core.errors import InputError
from deduce.core.geometry import EAST, SOUTH, Size, Square, opposite, square_name, step

if TYPE_CHECKING:
    from random import Random

BLACK = "#"
WAYS = {SOUTH: "down", EAST: "across"}


class CrossSums(NamedTuple):
    down: int | None
    across: int | None

    def __str__(self) -> str:
        return "\\".join("" if total is None else str(total) for total in self)


class Run(NamedTuple):
    head: Square  # the black square before it, which may lie beyond the border
    way: int
    squares: list[Square]


def runs_of(size: Size, black: Container[Square]) -> Iterator[Run]:
    """Those across, and then those down."""
    rows, cols = size
    white = {(r, c): None for r in range(rows) for c in range(cols) if (r, c) not in black}
    for way in reversed(WAYS):
        for first in white:
            if (head := step(first, opposite(way))) not in white:
                squares = [first]
                while (following := step(squares[-1], way)) in white:
                    squares.append(following)
                yield Run(head, way, squares)


def sums_of(size: Size, solution: Solution) -> Tokens:
    """Every black cell of a solution, with all of its sums. A lone cell is no run."""
    black: dict[Square, Any] = {at: token for at, token in solution.items() if token == BLACK}
    for head, way, squares in runs_of(size, black):
        if head in black and squares[1:]:
            sums = CrossSums(None, None) if black[head] == BLACK else black[head]
            black[head] = sums._replace(**{WAYS[way]: sum(int(solution[at]) for at in squares)})
    return black


class BlackCells(Cells):
    """`17\\4` has the sums down and across. Either may be left out, or written as 0."""

    signs = "\\"

    def __init__(self) -> None:
        super().__init__({BLACK: Symbol("block")}, board=(BLACK,))

    def token(self, text: str, clues: Clues) -> Any:
        if not (found := re.fullmatch(r"(?:(\d{1,6})|-)?[\\/](?:(\d{1,6})|-)?|[#x]", text, re.A)):
            return None
        sums = CrossSums(*(int(total or 0) or None for total in found.groups()))
        return sums if any(sums) else BLACK

    def expected(self, clues: Clues) -> list[str]:
        return ["sums down and across such as 17\\4", "17\\", "\\4", BLACK]

    def symbol(self, token: Any) -> Symbol:
        return self.symbols.get(token) or Symbol("split", str(token))

    def sum_of(self, run: Run, clues: Clues) -> int | None:
        return getattr(clues[self].get(run.head), WAYS[run.way], None)

    def check(self, clues: Clues) -> None:
        starts = {run[:2] for run in runs_of(clues.size, clues[self])}
        if not starts:
            raise InputError("grid: it has no white cell")
        for square, token in clues[self].items():
            for way, word in WAYS.items():
                if (total := getattr(token, word, None)) and (square, way) not in starts:
                    clue = f"{square_name(square)} has a sum of {total} {word}"
                    raise InputError(f"grid: {clue}, but no white cell follows it that way")

    def keeping(self, clues: Clues, names: Container[str]) -> Tokens:
        return dict.fromkeys(clues[self], BLACK) | {**super().keeping(clues, names)}

    def choices(self, place: Square, clues: Clues) -> Sequence[Any]:
        return ()

    def true_of(self, clues: Clues, solution: Solution) -> Tokens:
        return self.tidy(sums_of(clues.size, solution))

    def additions(self, clues: Clues, solution: Solution) -> Iterator[tuple[Square, Tokens]]:
        return Placed.additions(self, clues, solution)

    def fuller(self, shown: Any, whole: Any) -> list[Any]:
        return [whole] * (shown != whole)

    def rebuilt(self, clues: Clues) -> Iterator[tuple[Square, Tokens]]:
        return iter(())

    def parts(self, clues: Clues, random: "Random") -> Mapping[Square, Sequence[str]]:
        """A setter gives every sum."""
        return dict.fromkeys(self.named(clues).values(), ())
