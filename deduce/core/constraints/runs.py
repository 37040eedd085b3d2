"""Kropki dots of one colour, end to end within a house."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from deduce.core.bits import bits
from deduce.core.constraints.base import Local, Precondition, Table
from deduce.core.constraints.houses import House, houses_with
from deduce.core.constraints.relations import DOTS, Relation
from deduce.core.sheet import Sheet

# A longer run is covered by its parts, and the number of paths grows fast with their length.
LONGEST = 5


class DotRun(Local):
    """The digits count up or down along the dots: by 1 for white, by doubling for black.

    Implied, because a change of direction would repeat a digit in the house.
    """

    implied = True

    def __init__(self, cells: Sequence[int], dots: Sequence[Relation], house: House) -> None:
        model = house.sheet.model
        self.dots, self.house, self.kind = dots, house, dots[0].kind
        table = _runs(self.kind, len(cells), model.domains[cells[0]])
        name = f"{self.kind}s {'-'.join(map(model.name, cells))}"
        super().__init__(name, house.sheet, cells, table)

    def requires(self) -> Iterator[Precondition]:
        yield "its cells to lie in one house", not self.mask & ~self.house.mask
        joined = [{*dot.scope} for dot in self.dots if dot.kind == self.kind]
        yield "dots of one colour along it", joined == [{*it} for it in pairwise(self.scope)]


@cache
def _runs(kind: str, length: int, digits: int) -> Table:
    rising = [
        [first + step if kind == "white dot" else first << step for step in range(length)]
        for first in bits(digits)
    ]
    rising = [run for run in rising if digits >> run[-1] & 1]
    return Table([1 << digit for digit in way] for run in rising for way in (run, run[::-1]))


def declare_runs(sheet: Sheet) -> None:
    """Add every run among the sheet's dots, longest first."""
    relations = sheet.model.all(Relation)
    runs = [run for kind in DOTS for run in _runs_along([r for r in relations if r.kind == kind])]
    for run in sorted(runs, key=lambda run: -len(run.scope)):
        sheet.model.add(run)


def _runs_along(dots: Sequence[Relation]) -> Iterator[DotRun]:
    onward: dict[int, dict[int, Relation]] = {}
    for dot in dots:
        first, second = dot.scope
        onward.setdefault(first, {})[second] = onward.setdefault(second, {})[first] = dot
    paths: list[tuple[list[int], list[Relation], int]] = [([c], [], 1 << c) for c in onward]
    for cells, along, covered in paths:
        for cell, dot in onward[cells[-1]].items() if len(cells) < LONGEST else ():
            wider = covered | 1 << cell
            if wider != covered and (houses := list(houses_with(dot.sheet.model, wider))):
                paths.append(([*cells, cell], [*along, dot], wider))
                if along and cells[0] < cell:
                    yield DotRun([*cells, cell], [*along, dot], houses[-1])
