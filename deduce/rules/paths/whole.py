"""The path is in one piece, and closes no loop."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, lowest
from deduce.core.constraints.areas import edges_leaving
from deduce.core.constraints.cells import IS_OFF, Slide
from deduce.core.constraints.loops import closed_part, edge_list, first_edge, follow, four_way
from deduce.core.constraints.networks import SinglePath
from deduce.core.facts import unused, used
from deduce.core.geometry import DIRECTIONS, EAST, SOUTH, opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import needed
from deduce.rules.paths._cells import slides_of
from deduce.rules.registry import breach, technique


def _chain(state: State, cell: Slide, way: int) -> tuple[list[int], Slide, int]:
    """Follow drawn lines out of a cell: their edges, the last cell and the last heading."""
    slides, dom, edges = state.model.derived(slides_of), state.dom, list[int]()
    while not dom[edge := cell.scope[way]] & IS_OFF and edge not in edges:
        edges.append(edge)
        cell = slides[step(cell.square, way)]
        if cell.walls:
            drawn = [d for d in DIRECTIONS if d != way ^ 2 and not dom[cell.scope[d]] & IS_OFF]
            if len(drawn) != 1:
                break
            way = drawn[0]
    return edges, cell, way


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
    sheet, slides = path.sheet, state.model.derived(slides_of)
    (east, south), cols = sheet.drawn(state), sheet.cols
    may_east, may_south = sheet.drawable(state)
    ends = east ^ east << 1 ^ south ^ south << cols
    gaps = (
        (may_east & ~east & ends & ends >> 1, EAST),
        (may_south & ~south & ends & ends >> cols, SOUTH),
    )
    for squares, way in gaps:
        for index in bits(squares):
            cell = slides[sheet.lattice.squares[index]]
            other = slides[step(cell.square, way)]
            for back in DIRECTIONS if cell.walls else [opposite(way)]:
                edges, last, heading = _chain(state, cell, back)
                if edges and last is other and (other.walls or heading == opposite(way)):
                    gap = cell.scope[way]
                    yield Deduction([unused(gap)], _why_no_cycle, path, gap, edges)


def _why_no_cycle(state: State, path: SinglePath, gap: int, edges: Sequence[int]) -> Reason:
    first, second = map(path.sheet.name, state.model.variables[gap].squares)
    text = (
        f"{first} and {second} are the two ends of one line. Joining them would close a loop, "
        "so they stay apart."
    )
    return Reason(text, [path], [*map(used, edges)])


@breach(SinglePath)
def _broken_path(state: State, path: SinglePath) -> Reason:
    sheet, lattice = path.sheet, path.sheet.lattice
    east, south = sheet.drawable(state)
    area = lattice.flood_along(path.free & -path.free, east, south)
    if rest := path.free & ~area:
        beyond = lattice.flood(rest & -rest, rest)
        here, there = (sheet.name(lattice.squares[lowest(part)]) for part in (beyond, area))
        edges = sorted(edges_leaving(sheet, beyond))
        return Reason(f"{here} is cut off from {there}.", [path], [*map(unused, edges)])
    may_cross = four_way(lattice, (east, south))
    closed = closed_part(lattice, sheet.drawn(state), may_cross)
    across, down = follow(lattice, first_edge(closed), closed, may_cross)
    loop = edge_list(sheet, (across, down))
    name = sheet.name(lattice.squares[lowest(across | down)])
    turns = lattice.ends_of(across, 0) & lattice.ends_of(0, down)
    sides = {edge for index in bits(turns) for edge in sheet.exits[lattice.squares[index]]}
    premises = needed(state, path, among=[*sides.difference(loop), *loop])
    return Reason(f"The path closes into a loop through {name}.", [path], premises)
