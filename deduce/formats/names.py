"""The names that people, booklets and other programs give to our genres."""

from deduce.formats.draft import SUDOKU_FAMILY
from deduce.genres.catalogue import GENRES

_OTHER_NAMES = {
    "sudoku": ("classic", "jigsaw", "irregular"),
    "no-touch": ("antiking", "untouch"),
    "capsules": ("capsule",),
    "clone": ("clones",),
    "doppelblock": ("doubleblock",),
    "cave": ("bag", "corral"),
    "masyu": ("mashu", "pearl"),
    "railway": ("trainstations", "simpleloop"),
    "underground": ("ubahn",),
    "tiger": ("tigerinthewoods",),
    "persistence": ("persistenceofmemory",),
}


def _squeezed(name: str) -> str:
    return "".join(name.lower().replace("-", " ").replace("_", " ").split())


_GENRES = {
    _squeezed(name): genre
    for genre in (*GENRES, *_OTHER_NAMES)
    for name in (genre, *_OTHER_NAMES.get(genre, ()))
}


def genre_named(name: str) -> str | None:
    """The genre that goes by this name, in any case or spacing: `No Touch Sudoku` is `no-touch`."""
    squeezed = _squeezed(name)
    variant = _GENRES.get(squeezed.removesuffix("sudoku").removeprefix("sudoku"))
    return variant if variant in SUDOKU_FAMILY else _GENRES.get(squeezed)
