"""Counts of the buildings that are seen along a line."""

from collections.abc import Iterable, Sequence

from deduce.core.constraints.base import Constraint, Part, Restriction
from deduce.core.constraints.houses import House
from deduce.core.skylines import MOST_ORDERED, Line, crowded, miscount, supported
from deduce.core.state import State


class Skyline(Constraint):
    """A house holds each height once, and `count` of them exceed all before, seen from a side."""

    def __init__(self, house: House, side: str, count: int) -> None:
        self._step = 1 if side in ("left", "top") else -1
        super().__init__(f"{house.name} {side}", house.sheet, house.scope[:: self._step])
        self.house, self.side, self.count = house, side, count

    def read(self, dom: list[int]) -> Line:
        return self.house.read(dom)[:: self._step]

    def broken(self, state: State) -> bool:
        line = self.read(state.dom)
        if supported(line, self.count)[0]:
            return False
        return bool(crowded(line)) or miscount(line, self.count) is not None

    def narrow(self, state: State) -> Iterable[Restriction]:
        if len(self.scope) > MOST_ORDERED:
            return ()
        return zip(self.scope, supported(self.read(state.dom), self.count), strict=True)


class Street(Part):
    """A house with a skyline at one end, or at both."""

    def __init__(self, ends: Sequence[Skyline]) -> None:
        super().__init__(ends[0].sheet, ends[0].scope)
        self.ends, self.read = ends, ends[0].read
