"""What a genre adds to the generator: its random solutions, and the clues that they show."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from deduce.core.geometry import Square
from deduce.core.puzzle import Json
from deduce.engine.budget import Budget
from deduce.generating.symmetry import SYMMETRIES
from deduce.genres.reading import Size, size_of, tokens_of

Tokens = Mapping[Square, str]


class Job(NamedTuple):
    """One attempt at one puzzle."""

    size: Size
    variants: tuple[str, ...]  # the Sudoku rules that apply, and perhaps `jigsaw`
    symmetry: str
    paired: bool
    attempt: int
    random: Random
    budget: Budget


class Sketch(NamedTuple):
    board: Json  # a puzzle with no clues
    solution: Tokens
    shape: int = 0  # what `redraw` starts from


class Maker:
    usual: Size
    sides: Sequence[int]  # the numbers of rows, and of columns, that can be ordered
    square = False
    symmetries: Collection[str] = SYMMETRIES
    # Where givens in the grid are a last resort, they are the first clues to be taken away.
    shuns_givens = False
    samples = 1  # the solutions to choose from, as the first half of a pair

    def draw(self, job: Job) -> Sketch | None:
        """A random solution, or None if this attempt has come to nothing."""
        raise NotImplementedError

    def redraw(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        """The same solution, changed near a square that even all of its clues leave open."""
        return None

    def clued(self, board: Json, solution: Tokens) -> Json:
        """A board with every clue that is true of a solution."""
        return with_tokens(board, solution)

    def parts(self, job: Job, puzzle: Json) -> Mapping[str, Sequence[str]]:
        """The lines whose clue is thinned part by part, each with the parts that may go."""
        return {}


def grid_of(size: Size, tokens: Tokens) -> list[str]:
    rows, cols = size
    return [" ".join(tokens.get((r, c), ".") for c in range(cols)) for r in range(rows)]


def blank(genre: str, size: Size, tokens: Tokens | None = None) -> Json:
    return {"genre": genre, "grid": grid_of(size, tokens or {})}


def with_tokens(board: Json, tokens: Tokens) -> Json:
    return board | {"grid": grid_of(size_of(board), {**tokens_of(board["grid"]), **tokens})}


def with_lines(board: Json, solution: Tokens, clue: Callable[[list[str]], object]) -> Json:
    """A board with the clue of each row and column, read off that line's cells."""
    rows, cols = size_of(board)
    cells = tokens_of(board["tiles"]) if "tiles" in board else {each: each for each in solution}

    def read(squares: list[Square]) -> object:
        return clue(list({cells[square]: solution[square] for square in squares}.values()))

    return board | {
        "rows": [read([(r, c) for c in range(cols)]) for r in range(rows)],
        "cols": [read([(r, c) for r in range(rows)]) for c in range(cols)],
    }
