"""The names that people, booklets and other programs give to our genres."""

from deduce.formats.draft import LINE_GENRES, SUDOKU_FAMILY

_OTHER_NAMES = {
    "sudoku": ("classic", "jigsaw", "irregular"),
    "no-touch": ("antiking", "untouch"),
    "capsules": ("capsule",),
    "clone": ("clones",),
    "japanese-sums": (),
    "doppelblock": ("doubleblock",),
    "cave": ("bag", "corral"),
    "yin-yang": (),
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
    for genre in (*SUDOKU_FAMILY, *LINE_GENRES, *_OTHER_NAMES)
    for name in (genre, *_OTHER_NAMES.get(genre, ()))
}


def genre_named(name: str) -> str | None:
    """The genre that goes by this name, in any case or spacing: `No Touch Sudoku` is `no-touch`."""
    squeezed = _squeezed(name)
    variant = _GENRES.get(squeezed.removesuffix("sudoku").removeprefix("sudoku"))
    return variant if variant in SUDOKU_FAMILY else _GENRES.get(squeezed)
