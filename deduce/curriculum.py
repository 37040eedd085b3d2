"""Which techniques serve which genres."""

from deduce.core.cache import recent, until_extended
from deduce.core.puzzle import Puzzle
from deduce.engine.plan import techniques_for
from deduce.genres import catalogue, persistence
from deduce.puzzles.examples import example
from deduce.puzzles.modelling import set_up
from deduce.puzzles.parsing import parse
from deduce.rules.registry import Technique, techniques


def genres_by_technique() -> dict[Technique, list[str]]:
    """Every technique, easiest first, with the genres whose boards give it something to look at."""
    genres: dict[Technique, list[str]] = {technique: [] for technique in techniques()}
    for kind in catalogue.offered():
        for technique in {each for board in _boards(kind) for each in _serving(board)}:
            genres[technique].append(kind)
    for names in genres.values():
        if persistence.PAIRS.keys() & names:
            names.append(persistence.ID)
    return genres


def techniques_in(kind: str) -> list[Technique]:
    """Those that the example of a genre, a style or a pair gives something to look at."""
    return _serving(example(kind))


@until_extended
@recent
def _serving(board: Puzzle) -> list[Technique]:
    return techniques_for(set_up(board).model)


def _boards(kind: str) -> list[Puzzle]:
    own = (kind, *persistence.PAIRS.get(kind, ()), *catalogue.styles_of(kind))
    genres = filter(None, map(catalogue.find, own))
    return [*map(example, own), *(parse(f) for genre in genres for f in genre.parts[0].features)]
