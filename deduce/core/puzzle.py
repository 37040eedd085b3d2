"""A validated puzzle file."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
Json = dict[str, Any]
# How Jupyter shows a puzzle, a step or a trace. The core draws nothing, so the package adds one.
notebook_painters: list[Callable[[Any], str]] = []


class Puzzle:
    """A puzzle that has been read and found well formed. Get one from `deduce.load`."""

    __slots__ = ("_data", "_parsed")

    def __init__(self, data: Json) -> None:
        self._data = data
        self._parsed: Any = None

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[Json]]:
        """Only the file goes to another process, which has its own genres."""
        return Puzzle, (self._data,)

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


def fields(puzzle: Puzzle) -> Json:
    """The puzzle file itself, uncopied, for code inside the package. Never change it."""
    return puzzle._data
