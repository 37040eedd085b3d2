"""Every genre. A file of this package is imported once its id, or the list, is asked for."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from deduce.clues.reading import narrowed, suggestion
from deduce.core.errors import InputError, quoted
from deduce.genres import persistence
from deduce.genres.base import Genre, Preset, Rules

R = TypeVar("R", bound=type[Rules])
FOLDER = Path(__file__).parent
_TO_SPACE = str.maketrans(dict.fromkeys("_‐‑–—", " "))
_genres: dict[str, Genre] = {}


def register(rules: R) -> R:
    """Add a genre, or a variant of one, at any time. Use it as a class decorator."""
    if rules.id != spelled(rules.id) or not rules.id.replace("-", "").isalnum():
        raise ValueError(f"a genre's id is lower-case words and hyphens, not {rules.id!r}")
    if not rules.__module__.startswith(f"{__package__}."):
        _import_all()
    if rules.id in (*_genres, *persistence.PAIRS, persistence.ID):
        raise ValueError(f"there is a genre {rules.id!r} already")
    _genres[rules.id] = rules().as_genre()
    _names.cache_clear()
    return rules


def unregister(id: str) -> None:
    del _genres[id]
    _names.cache_clear()


@cache
def _files() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("[a-z]*.py"))


@cache
def _import_all() -> None:
    for name in _files():
        import_module(f"{__package__}.{name}")


def find(id: str) -> Genre | None:
    """The genre or the style with exactly this id."""
    if id not in _genres and (name := id.replace("-", "_")) in _files():
        import_module(f"{__package__}.{name}")
    elif id not in _genres and id not in persistence.PAIRS:
        _import_all()
    return _genres.get(id)


def genres(styles: bool = False) -> dict[str, Genre]:
    """Every genre by its id: first those that combine, headed by their family's own."""
    _import_all()
    ids = sorted(_genres, key=lambda id: (not (family := _genres[id].family), id != family, id))
    return {id: _genres[id] for id in ids if styles or _genres[id].id == id}


def offered(styles: bool = False) -> list[str]:
    """What `--genre` takes: a genre, or a pair. `--example` and `generate` take styles too."""
    ids = [*genres(), *persistence.PAIRS]
    return list(dict.fromkeys([*ids, *genres(styles)]))


def styles_of(id: str) -> list[str]:
    return [name for name, genre in genres(styles=True).items() if genre.id == id != name]


def spelled(name: object) -> str:
    """A name such as `Yin Yang`, written as an id."""
    return "-".join(narrowed(str(name)).lower().translate(_TO_SPACE).split())


def unknown(name: object, known: Collection[str]) -> InputError:
    return InputError(f"unknown genre {quoted(name)}; {suggestion(spelled(name), known)}")


def genre_id(name: object, known: Collection[str]) -> str:
    """Which of some ids a person means. Raises InputError."""
    if (id := spelled(name)) in known or (id := id_named(str(name)) or "") in known:
        return id
    raise unknown(name, known)


def combination(ids: Iterable[str]) -> Genre:
    """The genre in which all of these hold. Raises InputError if they cannot."""
    return _combined(tuple(find(id) for id in dict.fromkeys(ids)))


@lru_cache(maxsize=64)
def _combined(parts: tuple[Genre, ...]) -> Genre:
    return parts[0].combined(parts[1:]) if parts[1:] else parts[0]


def _squeezed(name: str) -> str:
    return re.sub(r"[-'’/]", "", spelled(name))


@cache
def _names() -> dict[str, str]:
    """Ids by every name. A variant may have its family's name before or after its own."""
    names = {_squeezed(name): persistence.ID for name in (persistence.ID, persistence.NAME)}
    for id, genre in genres(styles=True).items():
        own = genre.parts[0]
        for name in map(_squeezed, (own.name, *own.aliases, id)):
            family = _squeezed(genre.family or "")
            names |= dict.fromkeys((name, name + family, family + name), id)
    return names


def id_named(name: str) -> str | None:
    """The genre or style that goes by a name, in any case or spacing, as in `No Touch Sudoku`."""
    id = spelled(name)
    return id if id == persistence.ID or find(id) else _names().get(_squeezed(name))


def genre_named(name: str) -> str | None:
    """The same, as a puzzle file calls it."""
    id = id_named(name)
    genre = find(id) if id else None
    return genre.id if genre else id


def preset_named(name: str) -> tuple[str, Preset] | None:
    """The genre and the clues that a name such as `Windoku` stands for."""
    for id, genre in genres().items():
        for own, preset in genre.parts[0].presets.items():
            own, family = _squeezed(own), _squeezed(genre.family or "")
            if _squeezed(name) in (own, own + family, family + own):
                return id, preset
    return None
