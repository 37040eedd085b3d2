"""The path as a whole: it has two endpoints, and closes no loop."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.constraints.cells import IS_OFF, IS_ON, Slide
from deduce.core.constraints.loops import closed_part, first_edge, follow
from deduce.core.constraints.networks import SinglePath
from deduce.core.constraints.routes import TwoTips
from deduce.core.facts import NO, YES, Fact, equals, unused, used, var_of
from deduce.core.geometry import DIRECTIONS, EAST, SOUTH, opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.paths._cells import START, name_of, slides_of
from deduce.rules.premises import absent, needed
from deduce.rules.registry import breach, technique
from deduce.rules.words import listing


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
        edges = [
            edge
            for edge in path.scope
            if (beyond & lattice.set_of([*state.model.variables[edge].squares])).bit_count() == 1
        ]
        return Reason(f"{here} is cut off from {there}.", [path], [*map(unused, edges)])
    may_cross = east & east << 1 & south & south << lattice.cols
    closed = closed_part(lattice, sheet.drawn(state), may_cross)
    across, down = follow(lattice, first_edge(closed), closed, may_cross)
    loop = bits(across << sheet.east_base | down << sheet.south_base)
    name = sheet.name(lattice.squares[lowest(across | down)])
    turns = lattice.ends_of(across, 0) & lattice.ends_of(0, down)
    sides = {edge for index in bits(turns) for edge in sheet.exits[lattice.squares[index]]}
    premises = needed(state, path, among=[*sides.difference(loop), *loop])
    return Reason(f"The path closes into a loop through {name}.", [path], premises)


@technique(
    "endpoints-spent",
    "Endpoints spent",
    tier=2,
    cost=21,
    on=TwoTips,
    summary="There are two cells that the path cannot pass through.",
    aliases=("two-dead-ends",),
)
def endpoints_spent(state: State, tips: TwoTips) -> Iterator[Deduction]:
    """One is the start and the other the end, so the path passes through every other cell."""
    unsure = state.can[YES] & tips.tip_mask & ~state.placed
    if unsure and len(pair := tips.tips(state)) == 2:
        own = mask_of(var for cell in pair for var in cell.scope[START:])
        if unsure & ~own:
            yield Deduction(absent(unsure & ~own, YES), _why_endpoints_spent, tips, pair)


def _impassable(state: State, cells: Sequence[Slide]) -> list[Fact]:
    """What shows that the path cannot pass through any of the cells."""
    premises = []
    for cell in cells:
        own, trial = cell.scope[START:], state.copy()
        for var in own:
            trial.reset(var, 1 << NO)
        if cell.broken(trial):
            premises += [fact for fact in needed(trial, cell) if var_of(fact) not in own]
        else:
            premises += [equals(var, YES) for var in own if not state.dom[var] >> NO & 1][:1]
    return premises


def _why_endpoints_spent(state: State, tips: TwoTips, pair: Sequence[Slide]) -> Reason:
    first, second = map(name_of, pair)
    text = (
        f"The path cannot pass through {first} or {second}, so it starts in one and ends in the "
        "other. It neither starts nor ends anywhere else."
    )
    return Reason(text, [tips], _impassable(state, pair))


@technique(
    "third-endpoint",
    "Third endpoint",
    tier=2,
    cost=22,
    on=TwoTips,
    probe=False,
    summary="One endpoint is known, and two other cells both depend on the edge between them.",
)
def third_endpoint(state: State, tips: TwoTips) -> Iterator[Deduction]:
    """Without that edge the path could pass through neither cell, and it has only two endpoints."""
    known = tips.tips(state)
    if len(known) != 1:
        return
    slides = state.model.derived(slides_of)
    for cell in tips.cells:
        for way in (EAST, SOUTH):
            edge = cell.scope[way]
            if state.dom[edge] & IS_OFF and state.dom[edge] & IS_ON and _depends(state, cell, way):
                other = slides[step(cell.square, way)]
                if known[0] not in (cell, other) and _depends(state, other, opposite(way)):
                    cells = [known[0], cell, other]
                    yield Deduction([used(edge)], _why_third_endpoint, tips, cells, edge)


def _depends(state: State, cell: Slide, way: int) -> bool:
    """Whether the path can pass through a cell only by using one of its sides."""
    domains = [*cell.read(state.dom)[:START], 1 << NO, 1 << NO]
    domains[way] = IS_OFF
    return not cell.table.narrowed(tuple(domains))


def _why_third_endpoint(state: State, tips: TwoTips, cells: Sequence[Slide], edge: int) -> Reason:
    without = state.copy()
    without.suppose(unused(edge))
    premises = [fact for fact in _impassable(without, cells) if var_of(fact) != edge]
    known, first, second = map(name_of, cells)
    text = (
        f"One endpoint of the path is {known}. Without a line between {first} and {second}, the "
        "path could pass through neither, which would make three endpoints. So that line is drawn."
    )
    return Reason(text, [tips], premises)


@breach(TwoTips)
def _three_tips(state: State, tips: TwoTips) -> Reason:
    cells = tips.tips(state)[:3]
    text = f"The path must start or end in each of {listing(map(name_of, cells))}."
    return Reason(text, [tips], _impassable(state, cells))
