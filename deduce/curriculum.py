"""Which techniques serve which genres."""

from functools import cache

from deduce.core.puzzle import Json, fields
from deduce.engine.plan import techniques_for
from deduce.genres import persistence
from deduce.genres.catalogue import KINDS
from deduce.genres.examples import example
from deduce.genres.modelling import set_up
from deduce.rules.registry import Technique, techniques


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
    return [fields(example(name)) for name in (kind, *["jigsaw"] * (kind == "sudoku"))]
