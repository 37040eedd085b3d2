"""Cells and edges that must agree, within a grid or across a pair."""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.core.cache import remembered
from deduce.core.constraints.base import Local, Part, Table
from deduce.core.facts import OFF, WALL
from deduce.core.sheet import Sheet


class Twin(Local):
    """Two cells have the same contents, or two edges are both used or both unused.

    The second may be WALL, or lie on the other sheet of a pair.
    """

    def __init__(self, sheet: Sheet, first: int, second: int) -> None:
        one, other = sheet.model.variables[first], sheet.model.variables[second]
        table = _SAME_USE if one.role == "edge" else _same_label(one.labels, other.labels)
        super().__init__(f"twins {one.name} and {other.name}", sheet, (first, second), table)


_SAME_USE = Table([(1 << OFF, 1 << OFF), (0b110, 0b110)])


@remembered
def _same_label(first: tuple[str, ...], second: tuple[str, ...]) -> Table:
    shared = [label for label in first if label and label in second]
    return Table((1 << first.index(label), 1 << second.index(label)) for label in shared)


class Tie(NamedTuple):
    """A twin constraint, read in one direction."""

    twin: Twin
    source: int  # may be WALL
    target: int
    side: int  # for edges, the direction in which they leave their cells


class TwinCells(Part):
    """Two cells at the same place in matching regions, with the constraints that tie them."""

    def __init__(
        self, sheet: Sheet, names: tuple[str, str], ties: Sequence[Tie], marking: str
    ) -> None:
        super().__init__(sheet, (var for tie in ties for var in tie.twin.scope))
        self.marking = marking  # how the board shows the regions: "shaded" or "highlighted"
        back = [tie._replace(source=tie.target, target=tie.source) for tie in ties]
        # For each way round: the names of the source and the target, and the ties between them.
        self.ways = [
            (source, target, [tie for tie in way if tie.target != WALL])
            for (source, target), way in ((names, ties), (names[::-1], back))
        ]
