"""Blaming walls: of all that is known, the few cells or edges that keep two places apart.

    fence = wall_of_edges(state, sheet, here, there, doors=[edge])
    Reason(text, [network], fence.premises, figure=fence.figure)

Places are sets of squares. A door is still open, but the argument supposes it shut, so it is not
cited. A wall has nothing to spare. It is the shorter of those that hug the two places, and in a
what-if the one with less that is new, since each new premise costs a step.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.areas import edges_leaving
from deduce.core.facts import Fact, unused, var_of
from deduce.core.geometry import Edges, Lattice
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.kit.colours import cells_of, coloured, painted
from deduce.rules.kit.figures import Cue, area, door, squares, wall

BORDER = 0  # as a place: beyond the edge of the board


class Wall(NamedTuple):
    sheet: Sheet
    premises: list[Fact]
    doors: Collection[int]  # their variables
    room: int  # the squares that it shuts in: those of its smaller side

    def figure(self) -> list[Cue]:
        walls = wall(map(var_of, self.premises))
        return [area(squares(self.sheet, self.room)), walls, door(self.doors)]


def wall_of_edges(
    state: State, sheet: Sheet, here: int, there: int, doors: Collection[int] = ()
) -> Wall:
    """The unused edges that, with the doors, let no line run between two places."""
    lattice, shut, free = sheet.lattice, mask_of(doors), sheet.lattice.full & ~sheet.blocked

    def reach(seeds: int, edges: Edges) -> int:
        east, south = edges[0] & ~(shut >> sheet.east_base), edges[1] & ~(shut >> sheet.south_base)
        return lattice.flood_along(seeds, east, south)

    walls = []
    for start, goal in (here, there), (there, here):
        beyond = reach(goal, lattice.edges_within(free & ~reach(start, sheet.drawable(state))))
        premises = [unused(edge) for edge in edges_leaving(sheet, beyond) if edge not in doors]
        walls.append(Wall(sheet, premises, doors, _smaller(free & ~beyond, beyond)))
    return _cheapest(state, walls)


def wall_of_cells(
    state: State, sheet: Sheet, colour: int, here: int, there: int, doors: int = 0
) -> Wall:
    """The cells of one colour that, with the doors, keep the other from joining two places.

    `there` may be the `BORDER`. `here` may hold some of the wall.
    """
    lattice, known = sheet.lattice, coloured(state, sheet, colour)
    ends = [(here, there), (there, here)] if there else [(here, there)]
    fences = (_fence(lattice, start, goal, known | doors) & known for start, goal in ends)
    return _cheapest(state, [_of_cells(sheet, colour, it, here, there, doors) for it in fences])


def corridor_wall(
    state: State, sheet: Sheet, colour: int, here: int, there: int, doors: Sequence[int]
) -> Wall:
    """Likewise for a row of doors, each a set of squares, any one of which would part them."""
    lattice, known, cells = sheet.lattice, coloured(state, sheet, colour), 0
    for each in doors:
        cells |= _fence(lattice, here, there, known | each) & known

    def parts(kept: int) -> bool:
        sides = (lattice.flood(here, lattice.full & ~kept & ~each) for each in doors)
        return not any(side & (there or lattice.border) for side in sides)

    # A cell in one door's fence may lead only into the fence of a later one.
    if doors[1:]:
        cells = least_wall(cells, parts, coloured(state.base or state, sheet, colour))
    return _of_cells(sheet, colour, cells, here, there, sum(doors))


def least_wall(members: int, holds: Callable[[int], object], older: int = 0) -> int:
    """Of any set that bars the way, a part for which an argument `holds`, with none to spare.

    The `older` members, known before the what-if, are the last to be dropped.
    """
    for member in (*bits(members & ~older), *bits(members & older)):
        if holds(rest := members ^ 1 << member):
            members = rest
    return members


def _fence(lattice: Lattice, start: int, goal: int, blocked: int) -> int:
    """The blocked squares that lie between what the start reaches and what lies beyond."""
    room = lattice.flood(start, lattice.full & ~blocked)
    rim, goal = (lattice.around(room) | start) & blocked, goal or lattice.border
    return rim & (lattice.around(lattice.flood(goal, lattice.full & ~rim & ~room)) | goal)


def _of_cells(sheet: Sheet, colour: int, cells: int, here: int, there: int, doors: int) -> Wall:
    lattice = sheet.lattice
    free = lattice.full & ~cells & ~doors
    room = lattice.flood(here, free)
    if there:
        room = _smaller(room, lattice.flood(there, free))
    return Wall(sheet, painted(sheet, cells, colour), cells_of(sheet, doors), room)


def _smaller(*sides: int) -> int:
    return min(sides, key=int.bit_count)


def _cheapest(state: State, walls: Sequence[Wall]) -> Wall:
    before = state.base or state
    return min(walls, key=lambda it: (len(before.news(it.premises)), len(it.premises)))
