"""The loop must reach every part of the grid that has something for it, and come back."""

from collections.abc import Iterator

from deduce.core.bits import bits, lowest
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.cells import Degree, LineCell
from deduce.core.constraints.loops import SingleLoop, without
from deduce.core.facts import OFF, ON, unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._stroke import Stroke, concluding
from deduce.rules.loops._track import CROSSED, OPEN, Track, known, line, track_of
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
    for edge in bits(loop.mask & state.can[ON] & state.can[OFF]):
        first, second = corners.flanks[edge]
        first, second = walls[first], walls[second]
        if first != second:
            between = (first, second) if first < second else (second, first)
            series.setdefault(between, []).append(edge)
    for edges in series.values():
        if edges[1:] and (found := _rooms(state, track, edges)):
            doors, small, large = found
            stroke = concluding(state, track, map(line, doors))
            deduction = Deduction(stroke.facts, _why_two_doors, stroke, doors, small, large)
            yield deduction.sized(small.bit_count() // 8)


def _rooms(state: State, track: Track, series: list[int]) -> tuple[list[int], int, int] | None:
    """Two of the edges with something to visit on each side, and those sides, the smaller first."""
    ends = {end for edge in series for end in track.joins[edge]}
    # A bare corridor has only one room, which both of its mouths open into.
    if sum(_is_passage(state, track.cells[end]) for end in ends) >= len(series) - 1:
        return None
    lattice, drawable, needed = track.lattice, track.sheet.drawable(state), track.needed(state)
    inner = without(track.sheet, drawable, series)
    rooms = {lattice.flood_along(1 << end, *inner) for end in ends}
    wanted = sorted((room for room in rooms if room & needed), key=lambda r: (r.bit_count(), r))
    if len(wanted) < 2:
        return None
    small, large = wanted[0], wanted[-1]
    doors = [edge for edge in series if any(small >> end & 1 for end in track.joins[edge])]
    return doors, small, lattice.flood_along(large, *without(track.sheet, drawable, doors))


def _is_passage(state: State, cell: LineCell) -> bool:
    """Whether a cell may stay empty, and has just two exits, both open."""
    optional = isinstance(cell, Degree) and 0 in cell.allowed
    return optional and sorted(cell.read(state.dom)) == [CROSSED, CROSSED, OPEN, OPEN]


def _why_two_doors(
    state: State, stroke: Stroke, doors: list[int], small: int, large: int
) -> Reason:
    track = stroke.track
    cut = Cut(track.sheet, track.filled(small, large))
    first, second, premises = track.parted(state, small, large)
    one, other = map(state.model.name, doors)
    text = (
        f"The only ways between {first} and {second} are {one} and {other}. "
        "The loop must go there and back, so it uses both."
    )
    return stroke.reason(state, text, [track.loop, cut], premises)


@technique(
    "walled-off",
    "Walled off",
    tier=3,
    cost=32,
    on=SingleLoop,
    when=lambda loop: not track_of(loop).visits_all,
    summary="An empty part of the grid is walled off from the loop.",
    aliases=("island",),
)
def walled_off(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line there would have to form a loop of its own, so the part stays empty."""
    track = track_of(loop)
    lattice, drawable = track.lattice, loop.sheet.drawable(state)
    needed = track.needed(state)
    reached = lattice.flood_along(needed, *drawable)
    rest = lattice.ends_of(*drawable) & ~reached if needed else 0
    while rest:
        island = lattice.flood_along(rest & -rest, *drawable)
        rest ^= island
        edges = track.edge_list(track.within(island, drawable))
        mainland = lattice.flood_along(needed & -needed, *drawable)
        yield Deduction(list(map(unused, edges)), _why_walled_off, track, island, mainland)


def _why_walled_off(state: State, track: Track, island: int, mainland: int) -> Reason:
    [(needed, premises)] = track.witnesses(state, mainland)
    wall = known(state, track.edge_list(track.border(track.filled(island, mainland))))
    name = track.name(lowest(island))
    text = f"The empty area around {name} is walled off from {needed}, so the loop stays out of it."
    return Reason(text, [track.loop], wall + premises)
