"""The ways in which a row or column of a network can meet its counts."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter

from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Part, Precondition
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, Lane, typed_cells
from deduce.core.facts import TIP
from deduce.core.model import Model
from deduce.core.state import State

Layouts = tuple[int, ...]  # a set of layouts for each cell of a lane
# Whether a line comes in along the lane, whether one goes on, the type, and the layouts.
Piece = tuple[int, int, int, int]
# Without and with a line crossing a gap between cells: a set of tallies, each tally being one bit.
Tallies = list[int]


@cache
def pieces(layouts: int, back: int, ahead: int) -> list[Piece]:
    """A cell's layouts, grouped by all that matters to the rest of its lane."""
    return [
        (into, onward, kind, group)
        for into, behind in enumerate((~WITH_EXIT[back], WITH_EXIT[back]))
        for onward, before in enumerate((~WITH_EXIT[ahead], WITH_EXIT[ahead]))
        for kind in range(TIP)
        if (group := layouts & behind & before & OF_TYPE[kind])
    ]


class Filling(Constraint):
    """The cells of a line can be given layouts that join up and meet all of its counts.

    Implied: it is the line's counts and its cells' shapes, taken together.
    """

    implied = True

    def __init__(self, lane: Lane) -> None:
        prefix = lane.sheet.prefix
        name = f"{prefix}filling({lane.name.removeprefix(prefix)})"
        super().__init__(name, lane.sheet, lane.scope)
        self.lane = lane
        # A tally is a numeral with a digit for each counted type. Each digit has one value to
        # spare, outside `valid`, which catches a count that overflows or underflows.
        self.strides, self.valid, self.goal, stride = [0] * TIP, 1, 1, 1
        for kind, given in lane.counts.items():
            count = min(given, len(lane.shapes) + 1)
            self.strides[kind] = stride
            self.valid = sum(self.valid << stride * digit for digit in range(count + 1))
            self.goal <<= stride * count
            stride *= count + 2

    def requires(self) -> Iterator[Precondition]:
        return typed_cells(self.sheet)

    def tallied(self, tallies: int, kind: int) -> int:
        """Some tallies, after one more cell of a type."""
        return tallies << self.strides[kind]

    def completable(self, layouts: Sequence[int]) -> list[Tallies]:
        """For each gap, from the first wall to the last, the tallies that can still be met."""
        back, ahead, strides = self.lane.back, self.lane.ahead, self.strides
        gaps = [after := [self.goal, 0]]
        for cell in reversed(layouts):
            before = [0, 0]
            for into, onward, kind, _ in pieces(cell, back, ahead):
                before[into] |= after[onward] >> strides[kind] & self.valid
            gaps.append(after := before)
        return gaps[::-1]

    def broken(self, state: State) -> bool:
        return not self.completable(self.lane.layouts(state))[0][0] & 1


@remembered
def fitting(filling: Filling, layouts: Layouts) -> Layouts:
    """Each cell's layouts that are part of some filling. No step may rest on this alone."""
    tallies, left, lane = [1, 0], [], filling.lane
    for cell, after in zip(layouts, filling.completable(layouts)[1:], strict=True):
        later, kept = [0, 0], 0
        for into, onward, kind, group in pieces(cell, lane.back, lane.ahead):
            if reached := filling.tallied(tallies[into], kind) & after[onward]:
                later[onward] |= reached
                kept |= group
        tallies = later
        left.append(kept)
    return tuple(left)


class CountedLine(Part):
    """A line with counts. Steps may cite its filling, but only techniques look at it."""

    def __init__(self, lane: Lane) -> None:
        super().__init__(lane.sheet, lane.scope)
        self.lane, self.filling = lane, Filling(lane)
        self.read = itemgetter(*lane.scope)

    def join(self, model: Model) -> None:
        model.families[f"{self.sheet.prefix}filling"] = self._filling_named

    def _filling_named(self, name: str, _: Sequence[str]) -> Filling:
        lines = self.sheet.model.all(CountedLine)
        return {line.filling.name: line.filling for line in lines}[name]
