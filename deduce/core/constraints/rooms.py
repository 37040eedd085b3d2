"""Rooms of black and white cells: the runs that cross them, and how much black one can hold."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single, lowest, singles
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Count, Precondition, Restriction
from deduce.core.constraints.shading import Apart
from deduce.core.facts import BLACK
from deduce.core.geometry import Lattice, Square
from deduce.core.sheet import Sheet
from deduce.core.state import State

LARGEST_PACKED = 400  # cells; `dominoes` recurses by up to half of that


class RoomRun(Constraint):
    """A straight run that crosses two borders of rooms has a black cell."""

    def __init__(self, sheet: Sheet, squares: Sequence[Square]) -> None:
        self.between = f"from {sheet.name(squares[0])} to {sheet.name(squares[-1])}"
        super().__init__(f"run {self.between}", sheet, sheet.cells_in(squares))

    def broken(self, state: State) -> bool:
        return not state.can[BLACK] & self.mask

    def narrow(self, state: State) -> Iterator[Restriction]:
        if is_single(places := state.can[BLACK] & self.mask):
            yield lowest(places), 1 << BLACK


class Packing(Constraint):
    """The cells of a room that may be black can hold its count with no two touching.

    Implied by the count, where black cells are apart: a domino holds at most one.
    """

    implied = True

    def __init__(self, count: Count, cell: int) -> None:
        super().__init__(f"packing of {count.name}", count.sheet, count.scope)
        self.rule, self.count, self.cell = count, count.count, cell
        self.squares = self.mask >> self.sheet.cell_base

    def requires(self) -> Iterator[Precondition]:
        on = self.sheet.model.on
        yield "black cells that do not touch", on(self.sheet, Apart)
        yield "a count of black", self.rule in on(self.sheet, Count) and self.rule.value == BLACK

    def places(self, state: State) -> int:
        """The room's squares that are black, or may be."""
        return self.sheet.may_be(state, BLACK) & self.squares

    def broken(self, state: State) -> bool:
        return not holds(self.sheet.lattice, self.places(state), self.count)


@remembered
def holds(lattice: Lattice, squares: int, count: int) -> bool:
    """Whether so many of some squares can be picked with no two touching.

    Half of them always can, by a chessboard's colours. The most is one for each domino of a
    fullest tiling and one for each square left over, by Kőnig's theorem.
    """
    size = squares.bit_count()
    return size >= 2 * count - 1 or size - len(dominoes(lattice, squares)) >= count


def dominoes(lattice: Lattice, squares: int) -> list[int]:
    """As many as fit within some squares without overlapping."""
    partner: dict[int, int] = {}
    tried = 0

    def pair_off(dark: int) -> bool:
        nonlocal tried
        options = lattice.around(dark) & squares & ~tried
        tried |= options
        for light in sorted(singles(options), key=partner.__contains__):
            if light not in partner or pair_off(partner[light]):
                partner[light] = dark
                return True
        return False

    for square in singles(squares):
        if sum(lattice.squares[lowest(square)]) % 2:
            tried = 0
            pair_off(square)
    return [light | dark for light, dark in partner.items()]
