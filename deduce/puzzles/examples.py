"""The example of each genre."""

import json
from functools import lru_cache

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.genres import catalogue, persistence
from deduce.genres.base import Rules
from deduce.puzzles.parsing import parse

FOLDER = catalogue.FOLDER / "examples"


def example(name: str) -> Puzzle:
    """The example of a genre, a style or a pair. Raises InputError for any other name."""
    id = catalogue.spelled(name)
    if id not in persistence.PAIRS and not catalogue.find(id):
        id = catalogue.genre_id(name, catalogue.offered(styles=True))
    genre = catalogue.find(id)
    return _example(id, genre.parts[0] if genre else None)


@lru_cache(maxsize=64)
def _example(id: str, rules: Rules | None) -> Puzzle:
    if rules and rules.example:
        return parse({"genre": id, **rules.example})
    if not (path := FOLDER / f"{id}.json").is_file():
        raise InputError(f"{id} has no example; give its class one, as `example`")
    return parse(json.loads(path.read_text(encoding="utf-8")))
