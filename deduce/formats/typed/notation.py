"""How a genre is typed, which follows from its kinds of clue."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from deduce.clues.cells import Digits
from deduce.clues.edges import OnEdges
from deduce.clues.kind import Clues, Kind
from deduce.clues.labels import Regions, Tiles
from deduce.clues.outside import ROWS_AND_COLS, Outside
from deduce.genres import catalogue
from deduce.genres.base import Genre
from deduce.genres.persistence import HIGHLIGHT

FILLERS = (".", "-", "·", "_", "__", "")

_ANY_GRID = Clues((16, 16))
# How booklets, answer keys and our own boards show a token. A genre's own tokens come first.
_LOOKS = {"w": "o○◯⚪", "b": "*x×●⚫•@■█", "#": "*x×■█▫", "x": "*×#■█"}
_SIGNS = str.maketrans("○●∧∨", "o*^v")


class Notation:
    """For the genres that a heading names. Get one from `notation_of`."""

    def __init__(self, genres: tuple[Genre, ...]) -> None:
        self._genres = genres
        self.kinds = [kind for genre in self._genres for kind in genre.kinds]
        self.name = " + ".join(genre.parts[0].name for genre in self._genres)
        outside = [kind for kind in self.kinds if isinstance(kind, Outside)]
        self.outside = outside[0] if outside else None
        # What stands in the typed grid. Every other kind has `key: value` lines of its own.
        self.margins = next((kind for kind in outside if kind.margins == ROWS_AND_COLS), None)
        edges = [kind for kind in self.kinds if isinstance(kind, OnEdges)]
        self.between = edges[0] if edges else None
        self.knows = lru_cache(maxsize=1024)(self._knows)
        self.is_square = any(genre.square for genre in self._genres)
        self.zero_is_empty = any(isinstance(kind, Digits) for kind in self.kinds)

    @property
    def is_plain(self) -> bool:
        """Whether the grid is only its cells, one to a square."""
        return not (self.margins or self.between or any(isinstance(k, Tiles) for k in self.kinds))

    @cached_property
    def holds_numbers(self) -> bool:
        return any(map(self.holds, "123")) or bool(self.outside)

    @cached_property
    def is_regions(self) -> bool:
        """Whether regions are all that a grid has, so that their picture may stand for it."""
        has_regions = any(type(kind) is Regions for kind in self.kinds)
        return has_regions and not any(g.cells.expected(_ANY_GRID) for g in self._genres)

    def holds(self, token: str) -> bool:
        """Whether a cell may hold a token."""
        meanings = (genre.cells.token(token.lower(), _ANY_GRID) for genre in self._genres)
        return bool(token) and any(meaning is not None for meaning in meanings)

    def spelled(self, word: str) -> str:
        """A word of the grid as a puzzle file has it."""
        if word in FILLERS or (word == "0" and self.zero_is_empty):
            return "."
        look = word[0].lower() if re.fullmatch(r".|([#█])\1\1?", word) else None
        if not look or self.holds(word) or (look in "x×*" and self.holds("+")):
            return word  # Where there are crossings, a cross might be one.
        meant = (ours for ours, looks in _LOOKS.items() if look in ours + looks)
        return next(filter(self.holds, meant), word)

    def sign(self, word: str, kind: OnEdges[Any] | None = None) -> str:
        """The sign that a word between two cells is, if any."""
        kind, sign = kind or self.between, word.lower().translate(_SIGNS)
        return sign if kind and sign in kind.signs else ""

    def is_between_rows(self, words: list[str]) -> bool:
        return bool(self.between) and all(word == "-" or self.sign(word) for word in words)

    def _knows(self, word: str) -> bool:
        """Whether a word may stand in the grid."""
        token = self.spelled(word)
        is_blank = token == "." or (self.zero_is_empty and word in "xX*")
        return is_blank or self.holds(token) or bool(self.sign(word))

    def kind_with(self, key: str) -> Kind[Any] | None:
        """The kind that reads a field: this genre's, or failing that any genre's."""
        own = (kind for kind in (*self.kinds, HIGHLIGHT) if key in kind.fields)
        return next(own, None) or every_field().get(key)


_notation = lru_cache(maxsize=64)(Notation)


def notation_of(ids: Iterable[str]) -> Notation:
    """A name that is no genre's adds nothing."""
    return _notation(tuple(filter(None, map(catalogue.find, ids))))


def every_field() -> dict[str, Kind[Any]]:
    kinds = [HIGHLIGHT, *(kind for genre in catalogue.genres().values() for kind in genre.kinds)]
    return {key: kind for kind in reversed(kinds) for key in kind.fields}
