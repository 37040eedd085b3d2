"""A validated puzzle file."""

import json
from importlib import import_module
from typing import Any

Json = dict[str, Any]


class Puzzle:
    """A puzzle that has been read and found well formed. Get one from `deduce.load`."""

    __slots__ = ("_data",)

    def __init__(self, data: Json) -> None:
        self._data = data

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
    """The picture that Jupyter shows. The core knows the renderer only by its name."""
    return str(import_module("deduce.render.notebook").display(thing))


def fields(puzzle: Puzzle) -> Json:
    """The puzzle file itself, uncopied, for code inside the package. Never change it."""
    return puzzle._data
