"""A clue that lists the runs of black cells in the ring around it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.bits import bits, has, intersection, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Restriction
from deduce.core.facts import BLACK, WHITE
from deduce.core.geometry import Square
from deduce.core.sheet import Sheet
from deduce.core.state import State

ANY_LENGTH = "?"
_CLOCKWISE = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


def ring_of(square: Square) -> list[Square]:
    """The eight squares around one, clockwise, whether or not they are on the board."""
    return [(square[0] + down, square[1] + right) for down, right in _CLOCKWISE]


@remembered
def runs_in(places: int) -> tuple[int, ...]:
    """The lengths of the runs that some of a ring's eight places make, shortest first."""
    first, gap, rest = f"{places:08b}".partition("0")
    return tuple(sorted(len(run) for run in (gap + rest + first).split("0") if run))


@remembered
def shadings(clue: str) -> list[int]:
    """The sets of places that a clue such as `1,2,?` allows."""
    items = [item for item in clue.split(",") if item != "0"]
    known = Counter(int(item) for item in items if item != ANY_LENGTH)
    counted = (places for places in range(256) if len(runs_in(places)) == len(items))
    return [places for places in counted if known <= Counter(runs_in(places))]


class Fit(NamedTuple):
    """A ring's layouts, each as its black cells, and the cells on which they all agree."""

    layouts: list[int]
    black: int
    white: int


class Ring(Constraint):
    """The black runs around a square have the clue's lengths. The border ends a run."""

    def __init__(self, sheet: Sheet, square: Square, clue: str) -> None:
        self.square, self.cell, self.clue = square, sheet.cell[square], clue
        cells = {at: sheet.cell[it] for at, it in enumerate(ring_of(square)) if it in sheet.cell}
        super().__init__(f"clue {sheet.name(square)}", sheet, cells.values())
        outside = ~mask_of(cells)
        fitting = (places for places in shadings(clue) if not places & outside)
        self.layouts = [mask_of(map(cells.__getitem__, bits(places))) for places in fitting]
        self._cells = cells
        self._fits: dict[tuple[int, int], Fit] = {}

    def fit(self, black: int, white: int) -> Fit:
        """The layouts that agree with some of the scope's cells."""
        if (fit := self._fits.get((black, white))) is None:
            live = [it for it in self.layouts if not it & white and not black & ~it]
            fit = Fit(live, self.mask & intersection(live), self.mask & ~union(live))
            self._fits[black, white] = fit
        return fit

    def places(self, cells: int) -> int:
        """Some cells of the scope, by their places in the ring."""
        return mask_of(at for at, cell in self._cells.items() if cells >> cell & 1)

    def known(self, state: State) -> tuple[int, int]:
        """The scope's black cells, and its white ones."""
        return self.mask & ~state.can[WHITE], self.mask & ~state.can[BLACK]

    def broken(self, state: State) -> bool:
        return not self.fit(*self.known(state)).layouts

    def narrow(self, state: State) -> Iterator[Restriction]:
        _, black, white = self.fit(*self.known(state))
        for cell in bits(black | white):
            yield cell, 1 << (BLACK if has(black, cell) else WHITE)
