"""Which techniques serve which genres."""

from functools import cache

from deduce.core.puzzle import Json, fields
from deduce.engine.plan import techniques_for
from deduce.genres import persistence
from deduce.genres.catalogue import KINDS
from deduce.genres.examples import example
from deduce.genres.modelling import set_up
from deduce.genres.validation import parse
from deduce.rules.registry import Technique, techniques

# Small boards with what a genre's example may lack, and some technique needs.
_FEATURES: list[Json] = [
    {"genre": "tiger", "grid": [". # .", ". . ."]},
    {"genre": "japanese-sums", "grid": [". .", ". ."], "digits": [1, 2]}
    | {"rows": [[3], ["?"]], "cols": [[3], [3]]},
    {"genre": "japanese-sums", "grid": [". . . ."] * 4, "digits": [1, 2, 3, 4]}
    | {"rows": [None] * 4, "cols": [None] * 4},
    {"genre": "kropki", "grid": [". . . ."] * 4, "negative": False},
]


@cache
def genres_by_technique() -> dict[Technique, list[str]]:
    """Every technique, easiest first, with the genres whose boards give it something to look at."""
    genres: dict[Technique, list[str]] = {technique: [] for technique in techniques()}
    for kind in KINDS:
        found = {each.id for board in _boards(kind) for each in techniques_for(set_up(board).model)}
        for technique, names in genres.items():
            if technique.id in found:
                names.append(kind)
    for names in genres.values():
        if persistence.PAIRS.keys() & names:
            names.append(persistence.ID)
    return genres


def _boards(kind: str) -> list[Json]:
    own = (kind, *persistence.PAIRS.get(kind, ()), *["jigsaw"] * (kind == "sudoku"))
    features = [fields(parse(board)) for board in _FEATURES if board["genre"] in own]
    return [*(fields(example(name)) for name in own), *features]
