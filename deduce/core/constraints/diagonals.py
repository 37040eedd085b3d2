"""Diagonals that hold only a few different digits."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Precondition, Restriction
from deduce.core.constraints.houses import House
from deduce.core.sheet import Sheet
from deduce.core.state import State


class FewDigits(Constraint):
    """The cells hold exactly `count` different digits."""

    def __init__(self, name: str, sheet: Sheet, cells: Iterable[int], count: int) -> None:
        super().__init__(name, sheet, cells)
        self.count = count

    def broken(self, state: State) -> bool:
        possible = 0
        for cell in self.scope:
            possible |= state.dom[cell]
        return not _sure(state, self.scope).bit_count() <= self.count <= possible.bit_count()

    def narrow(self, state: State) -> Sequence[Restriction]:
        sure = _sure(state, self.scope)
        return [(cell, sure) for cell in self.scope] if sure.bit_count() == self.count else ()


class FullShare(Constraint):
    """A house puts every digit of a diagonal on that diagonal, and so not in its other cells.

    Implied where the house has as many cells on the diagonal as the diagonal has digits: those
    cells all differ, so they use every one.
    """

    implied = True
    apart_because = "a digit of a marked diagonal lies on it in all three of its boxes"

    def __init__(self, diagonal: FewDigits, house: House) -> None:
        self.diagonal, self.house = diagonal, house
        self.share, self.beside = diagonal.mask & house.mask, house.mask & ~diagonal.mask
        name = f"{diagonal.name} in {house.name}"
        super().__init__(name, diagonal.sheet, (*diagonal.scope, *bits(self.beside)))
        self._on, self._off = bits(self.share), bits(self.beside)
        self.apart_through = self.share

    @property
    def apart(self) -> str:
        return "differs from {}"

    def digits(self, state: State) -> int:
        """The digits that the house's cells on the diagonal can still take."""
        possible = 0
        for cell in self._on:
            possible |= state.dom[cell]
        return possible

    def requires(self) -> Iterator[Precondition]:
        yield (
            "a cell of the house for each digit of the diagonal",
            len(self._on) == self.diagonal.count,
        )

    def broken(self, state: State) -> bool:
        possible = self.digits(state) & ~_sure(state, self._off)
        return not all(state.dom[cell] & possible for cell in self.diagonal.scope)

    def narrow(self, state: State) -> Iterable[Restriction]:
        possible = self.digits(state) & ~_sure(state, self._off)
        taken = _sure(state, self.diagonal.scope)
        yield from ((cell, possible) for cell in self.diagonal.scope)
        yield from ((cell, ~taken) for cell in self._off)


def _sure(state: State, cells: Iterable[int]) -> int:
    """The digits that one of some cells is sure to hold."""
    dom, sure = state.dom, 0
    for cell in cells:
        if not dom[cell] & (dom[cell] - 1):
            sure |= dom[cell]
    return sure
