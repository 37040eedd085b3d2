"""Going through the shapes of an island that is nearly complete."""

from collections.abc import Iterator
from functools import partial

from deduce.core.bits import singles
from deduce.core.cache import remembered
from deduce.core.constraints.islands import Island, Islands
from deduce.core.facts import WHITE
from deduce.core.geometry import Lattice
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.islands._telling import bounds, cited, off_limits, pointed_at, the
from deduce.rules.kit.cases import few
from deduce.rules.kit.colours import cells_of
from deduce.rules.kit.figures import wall
from deduce.rules.kit.layouts import Casework, Choice, Layout
from deduce.rules.registry import technique

MOST_MISSING = 6  # cells; an island that lacks more is not gone through
MOST_SHAPES = 40  # nor one with more shapes


def _grown(lattice: Lattice, body: int, waters: int, loose: int, size: int) -> Iterator[int]:
    if body.bit_count() == size:
        yield body
    for square in singles(lattice.around(body) & waters & ~body) if body.bit_count() < size else ():
        strays = lattice.flood(lattice.around(square), loose) if loose else 0
        yield from _grown(lattice, body | square | strays, waters, loose, size)
        waters ^= square


@remembered
def _shapes(lattice: Lattice, body: int, waters: int, loose: int, size: int) -> list[int]:
    return few(_grown(lattice, body, waters, loose, size), MOST_SHAPES)


@technique(
    "island-shapes",
    "Island shapes",
    tier=3,
    cost=35,
    on=Islands,
    by_cases=True,
    summary="A few of an island's shapes each break a rule, and the others agree on a cell.",
)
def island_shapes(state: State, rule: Islands) -> Iterator[Deduction]:
    """Draw each shape, with the shading around it. Drop those that fill a 2×2 block, cut shading
    off, crowd another island or leave something out of reach. What the rest share is true."""
    return Casework(state, rule.sheet).deductions(_choices(state, rule))


def _choices(state: State, rule: Islands) -> Iterator[Choice]:
    chart, lattice = rule.chart(state), rule.sheet.lattice
    for island in () if chart.is_broken else chart.growing:
        if 0 < island.needs <= MOST_MISSING:
            reach, size = chart.reach(island), island.body.bit_count() + island.needs
            loose = lattice.flood(lattice.around(reach), chart.loose)
            layouts = [
                Layout(lattice.around(shape) & ~shape & chart.open, shape & chart.open)
                for shape in _shapes(lattice, island.body, reach, loose, size)
            ]
            if layouts:
                grounds = partial(_grounds, rule, island, loose)
                yield Choice(layouts, grounds, WHITE, "shape", body=island.body)


def _grounds(rule: Islands, island: Island, loose: int, state: State) -> Reason:
    chart = rule.chart(state)
    premises, figure = cited(chart, bounds(chart, island) | loose), [pointed_at(rule, island)]
    name = the(rule, island)
    if barred := off_limits(chart, island):
        figure.append(wall(cells_of(rule.sheet, barred)))
        name += ", which may not touch another island,"
    return Reason(name, [rule.growth(island), rule], premises, figure=figure)
