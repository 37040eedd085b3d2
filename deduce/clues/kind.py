"""What every kind of clue can do, and the clues of one grid."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from string import digits
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from deduce.clues.reading import is_numeral
from deduce.core.board import Board
from deduce.core.errors import InputError, quoted
from deduce.core.facts import Fact
from deduce.core.geometry import Size, Square
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")
P = TypeVar("P")
V = TypeVar("V")
Solution = Mapping[Square, str]  # each square's token
Orbit = Callable[[Square], list[Square]]  # a square and its images under a symmetry
# Kinds are read, named and typed in this order, so each may rely on those before it.
SETTINGS, CELLS, OUTSIDE, EDGES, TILES, LABELS, SHAPES, ANSWER = range(8)


class Clues:
    """A grid's size, and what it holds of each kind: `clues[KIND]`. It is never changed."""

    def __init__(self, size: Size) -> None:
        self.size = self.rows, self.cols = size
        self._values: dict[str, Any] = {}

    def __getitem__(self, kind: Kind[T]) -> T:
        value: T = self._values.get(kind.fields[0], kind.default)
        return value

    def having(self, kind: Kind[T], value: T) -> Self:
        """The same grid with another value of one kind."""
        other = copy(self)
        other._values = self._values | {kind.fields[0]: value}
        return other

    @property
    def squares(self) -> list[Square]:
        return [(r, c) for r in range(self.rows) for c in range(self.cols)]

    @property
    def digits(self) -> int:
        """How many a row has room for, where it holds each once."""
        return len({self.cell_at((0, c)) for c in range(self.cols)})

    def cell_at(self, square: Square) -> Square:
        """The first square of the cell that covers a square. Only a tile has more than one."""
        tiles = self._values.get("tiles")
        return tiles.firsts[square] if tiles else square

    def contents(self, solution: Solution, squares: Iterable[Square]) -> list[Any]:
        """What a solution has in the cells at some squares, once each, with numbers as such."""
        tokens = (solution[cell] for cell in dict.fromkeys(map(self.cell_at, squares)))
        return [int(token) if is_numeral(token) else token for token in tokens]


class Kind(Generic[T]):
    """Some fields of a puzzle file, and all that is done with them. `T` is their parsed form."""

    fields: tuple[str, ...]
    default: T  # where the file has none of the fields
    rank = SETTINGS
    required = False
    shapes_model = True  # if not, puzzles that differ only in this kind share one model
    gathers = False  # typed lines with the same key add up to one list
    pictured = False  # a typed key may stand alone, over a picture of the grid's size

    @cached_property
    def title(self) -> str:
        """What an editor calls it."""
        return " / ".join(name.replace("_", " ").capitalize() for name in self.fields)

    def read(self, data: Json, clues: Clues) -> T:
        """Parse and validate the fields, of which `data` has at least one. Raises InputError."""
        raise NotImplementedError

    def check(self, clues: Clues) -> None:
        """Whatever can be validated only once every kind has been read."""

    def write(self, value: T, clues: Clues) -> Json:
        """The fields, as a puzzle file has them."""
        raise NotImplementedError

    def typed(self, key: str, written: Any, clues: Clues) -> Iterable[str]:
        """One of those fields as lines of typed text."""
        return [f"{key}: {json.dumps(written)}"]

    def from_text(self, key: str, text: str) -> object:
        """A field as a puzzle file has it, from what is typed after its key."""
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise InputError(f"{key} cannot be {quoted(text)}") from None

    def from_picture(self, picture: Mapping[Square, str], size: Size) -> object:
        """The same, from the picture under its key."""
        raise NotImplementedError

    def declare(self, sheet: Sheet, clues: Clues) -> None:
        """Add the constraints that the clues stand for."""

    def givens(self, sheet: Sheet, clues: Clues) -> Iterable[Fact]:
        """The facts that the clues show."""
        return ()

    def draw(self, board: Board, clues: Clues) -> None:
        """Add the clues to the printed grid."""


class Placed(Kind[Mapping[P, V]]):
    """Clues that each stand somewhere: a value of type `V` at a place of type `P`.

    `means(sheet, place, value)` adds one clue's constraints, where the genre does not.
    `reads(contents)` is the clue that is true of the contents of a place's cells, or None.
    `fixed` clues are part of the board: none is named, taken away or suggested.
    """

    # How a person points at a place. Lines and areas are dragged, so `places` cannot list them.
    entered_at: Literal["cell", "edge", "margin", "line", "area"]
    asks = ""  # the prompt, if a line or an area has a value to be typed

    def __init__(
        self,
        *fields: str,
        means: Callable[[Sheet, P, V], object] | None = None,
        reads: Callable[[list[Any]], V | None] | None = None,
        fixed: bool | Callable[[Clues], bool] = False,
        required: bool = False,
    ) -> None:
        self.fields, self.default, self.required = fields, {}, required
        self.means, self.reads, self._fixed = means, reads, fixed

    def name(self, place: P, clues: Clues) -> str:
        """What a clash or an audit calls the clue at a place."""
        raise NotImplementedError

    def squares_at(self, place: P, clues: Clues) -> Sequence[Square]:
        raise NotImplementedError

    def places(self, clues: Clues) -> Iterable[P]:
        """Everywhere that a clue could stand."""
        return ()

    def choices(self, place: P, clues: Clues) -> Sequence[V]:
        """The values to offer at a place; none if there are too many, so that one is typed."""
        return ()

    def keys(self, clues: Clues) -> Sequence[str]:
        """What a keypad offers, for typing a clue."""
        return list(digits) if self.asks else ()

    def entered(self, place: P, text: str, clues: Clues) -> V | None:
        """The clue that is typed at a place, or None for none. Raises InputError.

        A line or an area that is dragged, with nothing typed, gets the first of its choices.
        """
        for value in self.choices(place, clues):
            if text.lower() in ("", self.as_entered(place, value).lower()):
                return value
        raise InputError(f"{quoted(text)} is no clue for {self.name(place, clues)}")

    def as_entered(self, place: P, value: V) -> str:
        return "" if value is True else str(value)

    def spelled(self, value: V) -> object:
        """One clue as a puzzle file writes it."""
        return value

    def tidy(self, value: Mapping[P, V]) -> Mapping[P, V]:
        """Clues that have been changed, made well formed again."""
        return value

    def put(self, clues: Clues, place: P, value: V | None) -> Mapping[P, V]:
        """The clues with one set, or with None taken away."""
        changed = {**clues[self], place: value}
        return self.tidy({at: each for at, each in changed.items() if each is not None})

    def is_clue(self, value: V, clues: Clues) -> bool:
        """Whether the puzzle would merely say less without it."""
        return not (self._fixed(clues) if callable(self._fixed) else self._fixed)

    def named(self, clues: Clues) -> dict[str, P]:
        """The place of each clue, by its name."""
        given = clues[self].items()
        return {self.name(at, clues): at for at, value in given if self.is_clue(value, clues)}

    def keeping(self, clues: Clues, names: Container[str]) -> Mapping[P, V]:
        kept = {
            place: value
            for place, value in clues[self].items()
            if self.name(place, clues) in names or not self.is_clue(value, clues)
        }
        return self.tidy(kept)

    def declare(self, sheet: Sheet, clues: Clues) -> None:
        if self.means:
            for place, value in clues[self].items():
                self.means(sheet, place, value)

    @property
    def is_read_off(self) -> bool:
        """Whether a solution gives these clues: by `reads`, `clue_at` or `true_of`."""
        own = type(self)
        return bool(self.reads) or (own.clue_at, own.true_of) != (Placed.clue_at, Placed.true_of)

    def clue_at(self, place: P, clues: Clues, solution: Solution) -> V | None:
        """The clue that is true of a solution at one place."""
        contents = clues.contents(solution, self.squares_at(place, clues))
        return self.reads(contents) if self.reads else None

    def true_of(self, clues: Clues, solution: Solution) -> Mapping[P, V] | None:
        """Every clue that a solution allows; None if this kind is not read off a solution."""
        if not self.is_read_off:
            return None
        found = ((place, self.clue_at(place, clues, solution)) for place in self.places(clues))
        return self.tidy({place: value for place, value in found if value is not None})

    def additions(self, clues: Clues, solution: Solution) -> Iterator[tuple[P, Mapping[P, V]]]:
        """Each way to say one thing more about a solution: its place, and the clues with it."""
        for place, whole in (self.true_of(clues, solution) or {}).items():
            if self.is_clue(whole, clues):
                for value in self.fuller(clues[self].get(place), whole):
                    yield place, self.put(clues, place, value)

    def fuller(self, shown: V | None, whole: V) -> Iterable[V]:
        """Each way to make the clue at one place say one thing more."""
        return [whole] if shown is None else []

    def images(self, place: P, orbit: Orbit, clues: Clues) -> Iterable[P]:
        """The places whose clues stay or go with this one, for symmetry."""
        return [place]

    def parts(self, clues: Clues, random: Random) -> Mapping[P, Sequence[str]]:
        """The clues that a setter thins part by part, each with the parts that may go."""
        return {}

    def without(self, value: V, parts: Collection[str]) -> V | None:
        raise NotImplementedError
