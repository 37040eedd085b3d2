"""Numbers that count the unshaded cells in sight along their row and column."""

from itertools import count, takewhile

from deduce.clues.cells import FROM_ONE, UNKNOWN, Unshaded
from deduce.clues.kind import Clues, Solution
from deduce.core.board import Symbol
from deduce.core.constraints.sight import Sight
from deduce.core.geometry import DIRECTIONS, Square, step
from deduce.core.sheet import Sheet


class Views(Unshaded):
    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> int | None:
        def is_white(square: Square) -> bool:
            return solution.get(square) == "w"

        rays = ((step(place, way, far) for far in count(1)) for way in DIRECTIONS)
        seen = (square for ray in rays for square in takewhile(is_white, ray))
        return 1 + len([*seen]) if is_white(place) else None


VIEWS = Views({UNKNOWN: Symbol("text", UNKNOWN)}, FROM_ONE)


def declare_views(sheet: Sheet, clues: Clues) -> None:
    for square, token in clues[VIEWS].items():
        if token != UNKNOWN:
            sheet.model.add(Sight(sheet, square, token))
