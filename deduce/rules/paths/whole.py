"""The path is in one piece, and closes no loop."""

from collections.abc import Iterator
from itertools import pairwise

from deduce.core.bits import bits, first_of, has, lowest
from deduce.core.constraints.cells import Slide
from deduce.core.constraints.loops import closed_part, edge_list, first_edge, follow, four_way
from deduce.core.constraints.networks import SinglePath
from deduce.core.facts import unused, used
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group, route, squares
from deduce.rules.kit.graph import component, joins, strand
from deduce.rules.kit.premises import needed
from deduce.rules.kit.walls import wall_of_edges
from deduce.rules.registry import breach, technique


def _open_cells(model: Model) -> int:
    """Those with no wall beside them, where a line can only go straight on."""
    cells = model.all(Slide)
    return cells[0].sheet.lattice.set_of([cell.square for cell in cells if not cell.walls])


@technique(
    "no-cycle",
    "No cycle",
    tier=2,
    cost=20,
    on=SinglePath,
    summary="One more edge would join the two ends of a line.",
)
def no_cycle(state: State, path: SinglePath) -> Iterator[Deduction]:
    """A path has a start and an end, so no part of it closes into a loop."""
    sheet, lattice = path.sheet, path.sheet.lattice
    drawn, open_cells = sheet.drawn(state), state.model.derived(_open_cells)
    gaps = lattice.edges_within(lattice.odd_ends(*drawn), sheet.drawable(state))
    for first, second in joins(lattice, (gaps[0] & ~drawn[0], gaps[1] & ~drawn[1])):
        if has(lattice.flood_along(1 << first, *drawn), second):
            line = strand(lattice, drawn, first, second, open_cells)
            if line.closed:
                gap, *edges = (sheet.edge_between(*ends) for ends in pairwise(line.squares))
                yield Deduction([unused(gap)], _why_no_cycle, path, line.squares[1:], edges)


def _why_no_cycle(_: State, path: SinglePath, cells: list[int], edges: list[int]) -> Reason:
    names = squares(path.sheet, cells)
    text = (
        f"{names[0]} and {names[-1]} are the two ends of one line. Joining them would close a "
        "loop, so they stay apart."
    )
    return Reason(text, [path], [*map(used, edges)], figure=[route(names, phrase="one line")])


@breach(SinglePath)
def _broken_path(state: State, path: SinglePath) -> Reason:
    sheet, lattice = path.sheet, path.sheet.lattice
    east, south = sheet.drawable(state)
    here = first_of(path.free)
    if there := first_of(path.free & ~component(lattice, (east, south), here)):
        fence = wall_of_edges(state, sheet, here, there)
        text = "{} is cut off from {}.".format(*squares(sheet, there), *squares(sheet, here))
        return Reason(text, [path], fence.premises, figure=fence.figure)
    may_cross = four_way(lattice, (east, south))
    closed = closed_part(lattice, sheet.drawn(state), may_cross)
    across, down = follow(lattice, first_edge(closed), closed, may_cross)
    loop = edge_list(sheet, (across, down))
    name = sheet.name(lattice.squares[lowest(across | down)])
    turns = lattice.ends_of(across, 0) & lattice.ends_of(0, down)
    sides = {edge for index in bits(turns) for edge in sheet.exits[lattice.squares[index]]}
    premises = needed(state, path, among=[*sides.difference(loop), *loop])
    return Reason(
        f"The path closes into a loop through {name}.", [path], premises, figure=[group(loop)]
    )
