"""Genres from plug-ins. A mistake in one is found when it is added, while its line is known."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from deduce import plugins
from deduce.core.constraints import listed
from deduce.core.constraints.relations import Pairing, relate
from deduce.core.errors import InputError
from deduce.core.geometry import Square
from deduce.core.sheet import Sheet
from deduce.genres import catalogue
from deduce.genres.base import Rules
from deduce.puzzles.examples import example
from deduce.puzzles.modelling import set_up

R = TypeVar("R", bound=type[Rules])


def register(genre: R) -> R:
    """Add a subclass of `LatinGenre` or of `SudokuVariant`. Use it as a class decorator."""
    for field in ("id", "name", "rules", "example"):
        if not getattr(genre, field, None):
            raise InputError(f"the genre {genre.__name__} has no `{field}`")
    for name in (genre.id, genre.name, *genre.aliases):
        if other := catalogue.id_named(name):
            raise InputError(f"{name!r} is already a name of the genre {other!r}")
    catalogue.register(genre)
    try:
        set_up(example(genre.id)).start()
    except BaseException as error:
        catalogue.unregister(genre.id)
        if isinstance(error, InputError):
            raise error.at(f"the example of {genre.id}") from None
        raise
    plugins.added(genre.__module__, lambda: catalogue.unregister(genre.id))
    return genre


def require(
    sheet: Sheet, name: str, squares: Sequence[Square], holds: Callable[..., bool], says: str
) -> None:
    """Add the rule that `holds(*digits)` is true of the digits in two or more squares.

    `says` is the rule as a clause, in which {0}, {1} and so on stand for the cells' names.
    """
    cells = [sheet.cell[square] for square in squares]
    if len(cells) == len(set(cells)) == 2:
        relate(Pairing(name, holds, says, f"the {name}"), sheet, [(cells[0], cells[1])])
    else:
        listed.require(f"{name} {'-'.join(map(sheet.name, squares))}", sheet, cells, holds, says)
