"""A validated puzzle file."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")
Json = dict[str, Any]
# How Jupyter shows a puzzle, a step or a trace. The core draws nothing, so the package adds one.
notebook_painters: list[Callable[[Any], str]] = []


class Puzzle:
    """A puzzle that has been read and found well formed. Get one from `deduce.load`."""

    __slots__ = ("_caveat", "_data", "_parsed", "_warnings")

    def __init__(self, data: Json, warnings: tuple[str, ...] = (), caveat: str = "") -> None:
        self._data, self._warnings, self._caveat = data, warnings, caveat
        self._parsed: Any = None

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[Json, tuple[str, ...], str]]:
        """The parsed form stays out of another process, which has its own genres."""
        return Puzzle, (self._data, self._warnings, self._caveat)

    def _told(self, warnings: Iterable[str], caveat: str = "") -> "Puzzle":
        """`caveat` is a further warning, for when there turns out not to be just one solution."""
        self._warnings, self._caveat = tuple(warnings), caveat
        return self

    @property
    def genre(self) -> str:
        """The genre's id, such as `"masyu"`; `"persistence"` for a pair."""
        return str(self._data["genre"])

    @property
    def id(self) -> str | int | None:
        return self._data.get("id")

    @property
    def title(self) -> str | None:
        return self._data.get("title")

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the input held that was not used. They are no part of the puzzle file."""
        return self._warnings

    def to_json(self) -> Json:
        """The puzzle file, as a dictionary that the caller may change."""
        copy: Json = json.loads(json.dumps(self._data))
        return copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._data == other._data

    def __hash__(self) -> int:
        return hash(json.dumps(self._data, sort_keys=True))

    def __repr__(self) -> str:
        return f"<Puzzle {self.genre} {self.title or self.id or 'untitled'!r}>"

    def _repr_html_(self) -> str:
        return notebook_html(self)


def notebook_html(thing: object) -> str:
    return notebook_painters[-1](thing)


def parsed(puzzle: Puzzle, parse: Callable[[Json], T]) -> T:
    """The puzzle as typed data, which is worked out once. See `deduce.puzzles.grids`."""
    if puzzle._parsed is None:
        puzzle._parsed = parse(puzzle._data)
    result: T = puzzle._parsed
    return result


def warnings_of(puzzle: Puzzle, status: str) -> list[str]:
    """The input's warnings, once a solve has ended with this status."""
    is_flawed = status in ("multiple", "impossible")
    return [*puzzle._warnings, *filter(None, [puzzle._caveat] * is_flawed)]


def fields(puzzle: Puzzle) -> Json:
    """The puzzle file itself, uncopied, for code inside the package. Never change it."""
    return puzzle._data
