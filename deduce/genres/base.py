"""What a genre provides, and one grid of a puzzle. A genre declares; it never solves."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from deduce.clues.cells import Cells
from deduce.clues.kind import Clues, Kind, Placed, Solution
from deduce.clues.reading import tokens_of
from deduce.clues.settings import KEY_MARKS
from deduce.clues.writing import rows_of
from deduce.core.board import Board, Symbol
from deduce.core.errors import InputError
from deduce.core.facts import Fact, equals
from deduce.core.geometry import Size, Square
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.making.job import Job, Making

Preset = Callable[[Json], Json]


class Rules:
    """What a genre has in common with a variant, which adds its rule to a genre's."""

    id: str
    name: str
    rules: str
    aliases: Sequence[str] = ()  # what else people and other programs call it
    # Names that stand for some of its clues too, with the fields that each adds to a puzzle's.
    presets: Mapping[str, Preset] = {}
    clues: Sequence[Kind[Any]] = ()
    formats: Sequence[object] = ()  # the codecs of other programs that can state it
    example: Json | None = None  # unless it is `examples/ID.json`, beside the genre's file
    features: Sequence[Json] = ()  # small puzzles with what the example lacks and techniques need
    # A style can be ordered and has an example, but a puzzle file calls it by its genre's id.
    is_style = False
    own_board = False  # it lays out the board, so no other that does can be ordered with it

    def check(self, grid: Grid) -> None:
        """Validate what no kind of clue can by itself. Raises InputError."""

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        """Add the variables and constraints. The kinds of clue then add their own."""

    def draw(self, board: Board, grid: Grid) -> None:
        """Add what is printed besides the clues."""

    def as_genre(self) -> Genre:
        raise NotImplementedError


class Genre(Rules):
    square = False
    on_vertices = False  # its lines run along the sides of cells; see `Sheet`
    values: Mapping[str, Symbol] = {}  # how a deduced value is shown, if not as its label
    key_letters: Mapping[str, str] = {}
    key_words = "the digits"  # what a competitor writes for a marked line
    key_alphabet = ""  # the letters of a key, if others may stand in for them
    lettered_rows = False  # whether its solvers name a cell as D7, and not only as r4c7
    key_needs_marks = True  # whether there is a key only with `answer`
    making = Making()

    def as_genre(self) -> Genre:
        return self

    # Genres that combine. Only Sudoku's variants do.

    @property
    def parts(self) -> Sequence[Rules]:
        return [self]

    @property
    def family(self) -> str | None:
        """The id of the genre whose variants combine, if this is it or one of them."""
        return None

    def combined(self, others: Sequence[Genre]) -> Genre:
        """This with others of its family. Raises InputError if they cannot hold together."""
        raise NotImplementedError

    def lesser(self) -> Iterable[Genre]:
        """This without one rule. A puzzle that is made must be ambiguous in each of those."""
        return ()

    @property
    def ids(self) -> list[str]:
        """A puzzle file's `genre`, and then its `also`."""
        return [part.id for part in self.parts if not part.is_style] or [self.id]

    # Clues.

    @cached_property
    def kinds(self) -> list[Kind[Any]]:
        """All of its kinds of clue, in their order. Of two with one field, the later holds."""
        kinds = {kind.fields[0]: kind for kind in (Cells(), *self.clues, KEY_MARKS)}
        return sorted(kinds.values(), key=lambda kind: (kind.rank, kind.fields))

    @cached_property
    def placed(self) -> list[Placed[Any, Any]]:
        return [kind for kind in self.kinds if isinstance(kind, Placed)]

    @cached_property
    def cells(self) -> Cells:
        return next(kind for kind in self.kinds if isinstance(kind, Cells))

    def check_size(self, size: Size, fields: Container[str]) -> None:
        """Raises InputError. It is asked before any clue is read, with the file's fields."""
        if self.square and size[0] != size[1]:
            rows, cols = size
            raise InputError(f"{self.name} is square, but this has {rows} rows of {cols} cells")

    def fill_in(self, sheet: Sheet, grid: Grid) -> None:
        """Add all of a grid's variables and constraints to its sheet."""
        self.declare(sheet, grid)
        for kind in self.kinds:
            kind.declare(sheet, grid)

    # Solutions and keys.

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        """How a solution writes a decided square."""
        var = sheet.cell[square]
        return sheet.model.variables[var].labels[state.value(var)]

    def solution(self, sheet: Sheet, state: State, grid: Grid) -> Json:
        tokens = {square: self.token(sheet, state, square) for square in grid.squares}
        return {"grid": rows_of(grid.size, tokens)}

    def shown_by(self, sheet: Sheet, solution: Json) -> list[Fact]:
        """The facts that a written solution states."""
        tokens, variables = tokens_of(solution["grid"]), sheet.model.variables
        cells = sheet.cell.items()
        return [equals(var, variables[var].labels.index(tokens[square])) for square, var in cells]

    def key(self, grid: Grid, solution: Json) -> str | None:
        """The answer key, if the puzzle marks one."""
        if not (marks := grid[KEY_MARKS]):
            return None
        parts = [[(r, c) for c in range(grid.cols)] for r in marks.get("rows", ())]
        parts += [[(r, c) for r in range(grid.rows)] for c in marks.get("cols", ())]
        if dots := marks.get("dots"):
            parts.append(sorted(dots, key=lambda square: square[::-1]))
        tokens = tokens_of(solution["grid"])
        lines = (list(map(str, grid.contents(tokens, part))) for part in parts)
        return ",".join(map(self.key_of_line, lines)) or None

    def key_of_line(self, tokens: Sequence[str]) -> str:
        return "".join(self.key_letters.get(token, token) for token in tokens)

    # Making puzzles.

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        """A random solution, or None if this attempt has come to nothing."""
        solution = job.fill(blank)
        return Sketch(blank, solution) if solution else None

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        """The same solution, changed near a square that even all of its clues leave open."""
        return None


class Grid(Clues):
    """One grid of a puzzle, parsed. A pair has two."""

    def __init__(
        self, genre: Genre, size: Size, file: Json | None = None, prefix: str = ""
    ) -> None:
        super().__init__(size)
        self.genre = genre
        self.prefix = prefix  # of its cells' names: "A:" or "B:" in a pair
        first, *also = genre.ids
        # The fields that are no clues, such as `title`. Those that are only keep their order here.
        self.file: Json = file or {"genre": first, **({"also": also} if also else {})}
        self._was_read = file is not None
        self._kinds: dict[str, Kind[Any]] = {}

    def having(self, kind: Kind[Any], value: Any) -> Grid:
        other = super().having(kind, value)
        other._kinds = self._kinds | {kind.fields[0]: kind}
        return other

    @property
    def kinds(self) -> list[Kind[Any]]:
        """Its genre's, and any other that it holds, as the half of a pair does its regions."""
        own = {kind.fields[0]: kind for kind in self.genre.kinds}
        return sorted((self._kinds | own).values(), key=lambda kind: kind.rank)

    def under(self, genre: Genre, prefix: str = "") -> Grid:
        """The same clues under other rules, without those that the rules have no use for."""
        other = Grid(genre, self.size, prefix=prefix)
        used = {kind.fields[0]: kind for kind in genre.kinds}
        for name in (name for name in self._kinds if name in used):
            other = other.having(used[name], self[used[name]])
        return other

    def to_json(self) -> Json:
        """A field that the puzzle's file left out stays out, for as long as it says nothing."""
        data = self.file | self.genre.cells.write(self[self.genre.cells], self)
        for kind in (kind for kind in self._kinds.values() if not isinstance(kind, Cells)):
            silent = kind.write(kind.default, self) if self._was_read else {}
            for name, value in kind.write(self[kind], self).items():
                if name in self.file or value != silent.get(name):
                    data[name] = value
        return data


Grids = tuple[Grid, ...]  # a whole puzzle


class Sketch(NamedTuple):
    board: Grid  # a puzzle with no clues
    solution: Solution
    shape: int = 0  # what `resketch` starts from

    def clued(self) -> Grid:
        """The board with every clue that is true of the solution."""
        grid = self.board
        for kind in grid.genre.placed:
            if (value := kind.true_of(self.board, self.solution)) is not None:
                grid = grid.having(kind, value)
        return grid
