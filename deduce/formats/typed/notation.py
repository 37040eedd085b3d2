"""How a genre is typed, which follows from its kinds of clue."""

from collections.abc import Iterable
from typing import Any

from deduce.clues.cells import Digits
from deduce.clues.edges import OnEdges
from deduce.clues.kind import Clues, Kind
from deduce.clues.labels import Tiles
from deduce.clues.outside import ROWS_AND_COLS, Outside
from deduce.genres import catalogue
from deduce.genres.persistence import HIGHLIGHT

_ANY_GRID = Clues((1, 1))


class Notation:
    """For the genres that a heading names. A name that is no genre's adds nothing."""

    def __init__(self, ids: Iterable[str] = ()) -> None:
        self._genres = list(filter(None, map(catalogue.find, ids)))
        self.kinds = [kind for genre in self._genres for kind in genre.kinds]
        outside = (kind for kind in self.kinds if isinstance(kind, Outside))
        # What stands in the typed grid. Every other kind has `key: value` lines of its own.
        self.margins = next((kind for kind in outside if kind.margins == ROWS_AND_COLS), None)
        edges = [kind for kind in self.kinds if isinstance(kind, OnEdges)]
        self.between = edges[0] if edges else None
        self.is_square = any(genre.square for genre in self._genres)
        self.zero_is_empty = any(isinstance(kind, Digits) for kind in self.kinds)

    @property
    def is_plain(self) -> bool:
        """Whether the grid is only its cells, one to a square."""
        return not (self.margins or self.between or any(isinstance(k, Tiles) for k in self.kinds))

    def knows(self, word: str) -> bool:
        """Whether a word may stand in the grid."""
        if self.between and word.lower() in self.between.signs:
            return True
        return any(g.cells.token(word.lower(), _ANY_GRID) is not None for g in self._genres)

    def kind_with(self, key: str) -> Kind[Any] | None:
        """The kind that reads a field: this genre's, or failing that any genre's."""
        own = (kind for kind in (*self.kinds, HIGHLIGHT) if key in kind.fields)
        return next(own, None) or every_field().get(key)


def every_field() -> dict[str, Kind[Any]]:
    kinds = [HIGHLIGHT, *(kind for genre in catalogue.genres().values() for kind in genre.kinds)]
    return {key: kind for kind in reversed(kinds) for key in kind.fields}
