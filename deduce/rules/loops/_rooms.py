"""Parts of the grid that the loop must visit, and the walls between them."""

from collections.abc import Collection
from typing import NamedTuple

from deduce.core.bits import mask_of
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.loops import without
from deduce.core.facts import Fact
from deduce.core.geometry import Edges
from deduce.core.state import State
from deduce.rules.kit import graph
from deduce.rules.kit.figures import Cue, area, group
from deduce.rules.kit.walls import wall_of_edges
from deduce.rules.loops._track import Track


def rooms(track: Track, needed: int, edges: Edges) -> list[int]:
    """The parts that hold some of the needed squares, smallest first."""
    return sorted(track.lattice.floods(needed, edges), key=int.bit_count)


class Divide(NamedTuple):
    """Something to visit on each side of a wall."""

    inner: str
    outer: str
    cut: Cut  # along the wall and its doors
    premises: list[Fact]
    figure: list[Cue]


def parting(
    state: State, track: Track, here: int, there: int, doors: Collection[int] = ()
) -> Divide:
    """What keeps two rooms apart if some doors are shut."""
    edges = without(track.sheet, track.sheet.drawable(state), doors)
    near = track.lattice.ends_of(*track.sheet.edges_in(mask_of(doors))) or there
    first = nearest_needed(state, track, edges, here, near)
    second = nearest_needed(state, track, edges, there, near if doors else 1 << first)
    (inner, inside), (outer, outside) = (track.witness(state, at) for at in (first, second))
    wall = wall_of_edges(state, track.sheet, 1 << first, 1 << second, doors)
    figure = [
        group([track.shown_at(first, inside)], hue=1, phrase=inner),
        group([track.shown_at(second, outside)], hue=2, phrase=outer),
        area(track.places(wall.room)),
    ]
    premises = wall.premises + inside + outside
    return Divide(inner, outer, Cut(track.sheet, wall.room), premises, figure)


def nearest_needed(state: State, track: Track, edges: Edges, room: int, to: int) -> int:
    """A square of a room, near some others. A clue costs no premise, and an old line no step."""
    start = track.lattice.nearest(room, to)
    wanted = track.loop.required, track.needed(state.base or state), track.needed(state)
    goals = next(each & room for each in wanted if each & room)
    return graph.shortest_route(track.lattice, edges, start, goals)[-1]
