"""The loop must reach every part of the grid that has something for it, and come back."""

from collections.abc import Iterator

from deduce.core.bits import bits
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import OFF, ON
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.loops._corners import corners_of, groups
from deduce.rules.loops._stroke import Stroke, concluding
from deduce.rules.loops._track import Track, known, line, track_of
from deduce.rules.registry import technique


@technique(
    "two-doors",
    "Two doors",
    tier=3,
    cost=31,
    on=SingleLoop,
    probe=True,
    summary="Only two edges link one part of the grid to the rest, and the loop must visit both.",
    aliases=("bottleneck", "way-in-and-out"),
)
def two_doors(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """The loop has to go in and come out again, so it uses both."""
    track = track_of(loop)
    corners = corners_of(track)
    # Edges between the same two stretches of wall lie in series: any two cut the grid in two.
    walls = groups(state, corners, "crossed", corners.mask & ~state.can[ON])
    series: dict[tuple[int, int], list[int]] = {}
    for edge in bits(loop.mask & state.can[ON] & state.can[OFF]):
        first, second = corners.flanks[edge]
        first, second = walls[first], walls[second]
        if first != second:
            series.setdefault((first, second) if first < second else (second, first), []).append(
                edge
            )
    for edges in series.values():
        if edges[1:] and (found := _rooms(state, track, edges)):
            doors, small, large = found
            stroke = concluding(state, track, map(line, doors))
            deduction = Deduction(stroke.facts, _why_two_doors, stroke, doors, small, large)
            yield deduction.sized(small.bit_count() // 8)


def _rooms(state: State, track: Track, series: list[int]) -> tuple[list[int], int, int] | None:
    """Two of the edges with something to visit on each side, and those sides, the smaller first."""
    lattice, drawable = track.lattice, track.sheet.drawable(state)
    needed = track.loop.required | lattice.ends_of(*track.sheet.drawn(state))
    inner = track.without(drawable, series)
    ends = {end for edge in series for end in track.joins[edge]}
    # A bare corridor has only one room, which both of its mouths open into.
    passages = [end for end in ends if not (lattice.ends_of(*inner) | needed) >> end & 1]
    if len(passages) >= len(series) - 1:
        return None
    rooms = {lattice.flood_along(1 << end, *inner) for end in ends}
    wanted = sorted((room for room in rooms if room & needed), key=lambda r: (r.bit_count(), r))
    if len(wanted) < 2:
        return None
    small, large = wanted[0], wanted[-1]
    doors = [edge for edge in series if any(small >> end & 1 for end in track.joins[edge])]
    return doors, small, lattice.flood_along(large, *track.without(drawable, doors))


def _why_two_doors(
    state: State, stroke: Stroke, doors: list[int], small: int, large: int
) -> Reason:
    track = stroke.track
    cut = Cut(track.sheet, track.filled(small, large))
    (first, inner), (second, outer) = track.witnesses(state, small, large)
    one, other = map(state.model.name, doors)
    text = (
        f"The only ways between {first} and {second} are {one} and {other}. "
        "The loop must go there and back, so it uses both."
    )
    return stroke.reason(state, text, [track.loop, cut], known(state, cut.scope) + inner + outer)
