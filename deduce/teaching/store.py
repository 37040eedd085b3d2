"""Where each technique can be shown: a file for each genre, of puzzles and positions.

No step is saved, so a lesson cannot fall behind its technique's wording or figure.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from deduce.core.puzzle import Json

FOLDER = Path(__file__).parent.parent / "data" / "lessons"


class Spot(NamedTuple):
    """A position in which a technique has a move."""

    puzzle: Json
    solve: str  # true facts with spaces between, in the order in which a solve found them
    known: int  # how many of those make the position
    fact: str  # one that the move concludes
    gap: int  # 0 if it is the easiest move there; else 1, and 1 more for each tier that it is above

    @property
    def marks(self) -> list[str]:
        return self.solve.split()[: self.known]


Shelf = Mapping[str, Sequence[Spot]]  # by technique: its example, and then its practice


@cache
def shelf_of(kind: str) -> Shelf:
    """Those of a genre or a pair."""
    if not (path := FOLDER / f"{kind}.json").is_file():
        return {}
    data = json.loads(path.read_bytes())
    return {
        technique: [Spot(*data["solves"][key], *rest) for key, *rest in spots]
        for technique, spots in data["lessons"].items()
    }


def shelf_text(shelf: Shelf) -> str:
    """A shelf's file: a line for each technique, and one for each solve."""
    solves: dict[str, tuple[Json, str]] = {}
    lessons: dict[str, object] = {}
    for technique, spots in shelf.items():
        entries = []
        for spot in spots:
            key = blake2b(json.dumps([spot.puzzle, spot.solve]).encode(), digest_size=3).hexdigest()
            solves[key] = spot.puzzle, spot.solve
            entries.append([key, spot.known, spot.fact, spot.gap])
        lessons[technique] = entries
    return f'{{"lessons": {_lines(lessons)},\n"solves": {_lines(solves)}}}\n'


def _lines(entries: Mapping[str, object]) -> str:
    lines = (f'"{key}": {json.dumps(entries[key])}' for key in sorted(entries))
    return "{\n" + ",\n".join(lines) + "\n}"
