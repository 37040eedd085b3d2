"""What a genre provides. A genre declares a puzzle; it never solves one."""

from collections.abc import Mapping
from typing import ClassVar

from deduce.core.board import Board, Stamp, Symbol
from deduce.core.constraints.cells import IS_OFF, type_of
from deduce.core.facts import Fact, equals
from deduce.core.geometry import COMPASS, Square
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.reading import clues_of, size_of, square_of, tokens_of

TYPE_LABELS = ("x", "L", "I", "T", "+", "end")
TYPE_WORDS = ("empty", "a turn", "a straight", "a branch", "a four-way junction", "an end")


class Genre:
    id: str
    name: str
    rules: str
    fields: tuple[str, ...] = ()  # beyond those that every puzzle may have
    # Grid tokens that are part of the board, not clues that a setter could take away.
    board_tokens: ClassVar[tuple[str, ...]] = ()
    # Whether `declare` reads the grid's tokens. If not, puzzles that differ only in them share
    # one model.
    grid_shapes_model: ClassVar[bool] = False
    key_letters: ClassVar[Mapping[str, str]] = {}
    key_alphabet: ClassVar[str] = ""  # the letters of a key, if others may stand in for them
    key_needs_marks: ClassVar[bool] = True  # whether there is a key only with `answer`
    clue_symbols: ClassVar[Mapping[str, Symbol]] = {}  # any other token is shown as a number
    value_symbols: ClassVar[Mapping[str, Symbol]] = {}

    def read(self, data: Json) -> None:
        """Validate the genre's own fields and tidy them in place. Raises InputError."""
        raise NotImplementedError

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        """Add the puzzle's variables and constraints."""
        raise NotImplementedError

    def givens(self, sheet: Sheet, puzzle: Json) -> list[Fact]:
        """The facts that the grid shows."""
        variables = sheet.model.variables
        return [
            equals(var := sheet.cell[square], variables[var].labels.index(token))
            for square, token in clues_of(puzzle).items()
        ]

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        """How a solution writes a decided square."""
        var = sheet.cell[square]
        return sheet.model.variables[var].labels[state.value(var)]

    def solution(self, sheet: Sheet, state: State) -> Json:
        rows = (
            " ".join([self.token(sheet, state, (r, c)) for c in range(sheet.cols)])
            for r in range(sheet.rows)
        )
        return {"grid": list(rows)}

    def key(self, puzzle: Json, solution: Json) -> str | None:
        """The answer key, if the puzzle marks one."""
        if not (answer := puzzle.get("answer")):
            return None
        rows, cols = size_of(puzzle)
        parts = [[(r - 1, c) for c in range(cols)] for r in answer.get("rows", ())]
        parts += [[(r, c - 1) for r in range(rows)] for c in answer.get("cols", ())]
        if dots := answer.get("dots"):
            parts.append(sorted(map(square_of, dots), key=lambda square: square[::-1]))
        tokens = tokens_of(solution["grid"])
        tiles = tokens_of(puzzle["tiles"]) if "tiles" in puzzle else {}
        cells = ({tiles.get(square, square): tokens[square] for square in part} for part in parts)
        return ",".join("".join(map(self.key_letter, part.values())) for part in cells) or None

    def key_letter(self, token: str) -> str:
        return self.key_letters.get(token, token)

    def draw(self, board: Board, puzzle: Json) -> None:
        """Describe the printed grid."""
        board.values.update(self.value_symbols)
        for square, token in clues_of(puzzle).items():
            board.add(Stamp(square, self.clue_symbols.get(token, Symbol("text", token))))

    def renumbered(self, puzzle: Json) -> Json:
        """A puzzle that has lost some clues, made well formed again."""
        return puzzle


class LineGenre(Genre):
    """A genre whose solution is lines between cell centres."""

    grid_shapes_model = True
    key_alphabet = "ILX"

    def givens(self, sheet: Sheet, puzzle: Json) -> list[Fact]:
        return []

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        exits = zip(COMPASS, sheet.exits[square], strict=True)
        return "".join(way for way, edge in exits if not state.dom[edge] & IS_OFF) or "x"

    def key_letter(self, token: str) -> str:
        label = TYPE_LABELS[type_of(ways_of(token))]
        return label if label in ("L", "I", "T") else "X"


def ways_of(token: str) -> tuple[int, ...]:
    """The directions of a token such as `NS`, or none for `x`."""
    return tuple(direction for direction, letter in enumerate(COMPASS) if letter in token)


def draw_line_clues(board: Board, clues: list[tuple[str, ...]]) -> None:
    for r, row in enumerate(clues[: board.rows]):
        board.add_outside("left", r, row)
    for c, column in enumerate(clues[board.rows :]):
        board.add_outside("top", c, column)
