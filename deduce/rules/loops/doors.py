"""The loop must reach every part of the grid that has something for it, and come back."""

from collections.abc import Iterator

from deduce.core.bits import bits, has, lowest, mask_of
from deduce.core.constraints.cells import Degree, LineCell
from deduce.core.constraints.detours import IS_CLEAR
from deduce.core.constraints.loops import SingleLoop, without
from deduce.core.facts import OFF, ON, unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import graph
from deduce.rules.kit.figures import area, door, group
from deduce.rules.kit.walls import wall_of_edges
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._rooms import nearest_needed, parting, rooms
from deduce.rules.loops._track import CROSSED, OPEN, Track, line, track_of
from deduce.rules.registry import technique


@technique(
    "two-doors",
    "Two doors",
    tier=3,
    cost=31,
    on=SingleLoop,
    probe=True,
    summary="Only two edges link one part of the grid to the rest, and the loop must visit both.",
    aliases=("way-in-and-out",),
)
def two_doors(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """The loop has to go in and come out again, so it uses both."""
    track = track_of(loop)
    corners = corners_of(track)
    # Edges between the same two stretches of wall lie in series: any two cut the grid in two.
    walls = corners.walls(state).labels
    series: dict[tuple[int, int], list[int]] = {}
    for edge in bits(loop.edges & state.can[ON] & state.can[OFF]):
        first, second = corners.flanks[edge]
        first, second = walls[first], walls[second]
        if first != second:
            between = (first, second) if first < second else (second, first)
            series.setdefault(between, []).append(edge)
    for edges in series.values():
        if edges[1:] and (parts := _rooms_between(state, track, edges))[1:]:
            small, large = parts[0], parts[-1]
            doors = [edge for edge in edges if any(has(small, end) for end in track.joins[edge])]
            drawing = LoopDrawing(state, track, map(line, doors)).seal()
            yield drawing.explained(_why_two_doors, doors, small, large).sized(
                small.bit_count() // 8
            )


def _rooms_between(state: State, track: Track, series: list[int]) -> list[int]:
    """The parts between some edges that have something to visit."""
    ends = {end for edge in series for end in track.joins[edge]}
    # A bare corridor has only one room, which both of its mouths open into.
    if sum(_is_passage(state, track.cells[end]) for end in ends) >= len(series) - 1:
        return []
    parts = rooms(track, mask_of(ends), without(track.sheet, track.sheet.drawable(state), series))
    return [part for part in parts if part & track.needed(state)]


def _is_passage(state: State, cell: LineCell) -> bool:
    """Whether a cell may stay empty, and has just two exits, both open."""
    optional = isinstance(cell, Degree) and 0 in cell.allowed
    if optional and track_of(cell).shades:
        optional = state.dom[cell.sheet.cell[cell.square]] != IS_CLEAR
    return optional and sorted(cell.read(state.dom)) == [CROSSED, CROSSED, OPEN, OPEN]


def _why_two_doors(state: State, track: Track, doors: list[int], small: int, large: int) -> Reason:
    inner, outer, cut, premises, figure = parting(state, track, small, large, doors)
    ways = " and ".join(map(state.model.noun, doors))
    text = (
        f"The only ways between {inner} and {outer} are {ways}. "
        "The loop must go there and back, so it uses both."
    )
    return Reason(text, [track.loop, cut], premises, figure=[*figure, door(doors, ways)])


@technique(
    "walled-off",
    "Walled off",
    tier=3,
    cost=32,
    on=SingleLoop,
    when=lambda loop: track_of(loop).leaves_areas,
    summary="An empty part of the grid is walled off from the loop.",
    aliases=("island",),
)
def walled_off(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line there would have to form a loop of its own, so the part stays empty."""
    track, lattice, drawable = track_of(loop), loop.sheet.lattice, loop.sheet.drawable(state)
    if needed := track.needed(state):
        mainland = lattice.flood_along(needed, *drawable)
        for island in graph.components(lattice, lattice.edges_within(~mainland, drawable)):
            edges = track.edge_list(lattice.edges_within(island, drawable))
            yield Deduction([*map(unused, edges)], _why_walled_off, track, island, mainland)


def _why_walled_off(state: State, track: Track, island: int, mainland: int) -> Reason:
    square = nearest_needed(state, track, track.sheet.drawable(state), mainland, island)
    needed, premises = track.witness(state, square)
    wall = wall_of_edges(state, track.sheet, island, 1 << square)
    empty = f"The empty area around {track.called(lowest(island))}"
    text = f"{empty} is walled off from {needed}, so the loop stays out of it."
    figure = [
        area(track.places(island), phrase=empty),
        group([track.shown_at(square, premises)], hue=1, phrase=needed),
    ]
    return Reason(text, [track.loop], wall.premises + premises, figure=figure)
