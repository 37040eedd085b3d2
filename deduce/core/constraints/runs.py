"""Kropki dots of one colour, end to end within a house."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.base import Local, Precondition, Table
from deduce.core.constraints.houses import House, houses_with
from deduce.core.constraints.relations import BLACK_DOT, WHITE_DOT, Pairing, Relation
from deduce.core.sheet import Sheet

# A longer run is covered by its parts, and the number of paths grows fast with their length.
LONGEST = 5
_STEPS = {WHITE_DOT: "count up or down by 1", BLACK_DOT: "keep doubling or keep halving"}


class DotRun(Local):
    """The digits count up or down along the dots: by 1 for white, by doubling for black.

    Implied, because a change of direction would repeat a digit in the house.
    """

    implied = True

    def __init__(self, cells: Sequence[int], dots: Sequence[Relation], house: House) -> None:
        model = house.sheet.model
        self.dots, self.house, self.pairing = dots, house, dots[0].pairing
        self.steps = _STEPS[self.pairing]  # what its digits do, in words
        table = _runs(self.pairing, len(cells), model.domains[cells[0]])
        name = f"{self.pairing.name}s {'-'.join(map(model.name, cells))}"
        super().__init__(name, house.sheet, cells, table)

    def requires(self) -> Iterator[Precondition]:
        yield "its cells to lie in one house", not self.mask & ~self.house.mask
        joined = [{*dot.scope} for dot in self.dots if dot.pairing == self.pairing]
        yield "dots of one colour along it", joined == [{*it} for it in pairwise(self.scope)]


@remembered
def _runs(pairing: Pairing, length: int, digits: int) -> Table:
    rising = [[first] for first in bits(digits)]
    for _ in range(length - 1):
        rising = [
            [*run, digit]
            for run in rising
            for digit in bits(digits)
            if digit > run[-1] and pairing.holds(run[-1], digit)
        ]
    return Table([1 << digit for digit in way] for run in rising for way in (run, run[::-1]))


def declare_runs(sheet: Sheet) -> None:
    """Add every run among the sheet's dots, longest first."""
    relations = sheet.model.all(Relation)
    runs = [run for it in _STEPS for run in _runs_along([r for r in relations if r.pairing == it])]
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
