"""The puzzles that ship with the package."""

import json
from functools import cache
from pathlib import Path

from deduce.core.puzzle import Puzzle
from deduce.genres.catalogue import KINDS, genre_id
from deduce.genres.validation import parse

DATA = Path(__file__).parent.parent / "data"
EXAMPLES = (*KINDS, "jigsaw")


@cache
def example(kind: str) -> Puzzle:
    """The bundled example of a genre, a pair or `jigsaw`. Raises InputError for any other name."""
    path = DATA / "examples" / f"{genre_id(kind, EXAMPLES)}.json"
    return parse(json.loads(path.read_text(encoding="utf-8")))
