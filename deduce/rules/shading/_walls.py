"""Where a colour can and cannot get to, and the walls that are to blame."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from deduce.core.bits import bits
from deduce.core.constraints.shading import Connected
from deduce.core.facts import Fact
from deduce.core.geometry import EAST, NORTH, SOUTH, WEST, Lattice
from deduce.core.state import State
from deduce.rules.shading._cells import coloured, painted


def groups(lattice: Lattice, squares: int) -> Iterator[int]:
    while squares:
        group = lattice.flood(squares & -squares, squares)
        squares ^= group
        yield group


def reached(rule: Connected, sure: int, possible: int) -> int:
    """The squares that can join the border, or the first known cell, as the rule demands."""
    lattice = rule.sheet.lattice
    return lattice.flood(lattice.border if rule.outside else sure & -sure, possible)


def whole_blocks(lattice: Lattice, within: int, meeting: int) -> int:
    """The top left squares of the 2×2 blocks that lie within one set and meet another."""
    within &= lattice.full
    pairs, met = within & lattice.shift(within, WEST), meeting | meeting >> 1
    return pairs & pairs >> lattice.cols & (met | met >> lattice.cols)


def _touching(lattice: Lattice, squares: int) -> int:
    """The squares, and all that touch them at a side or a corner."""
    squares |= lattice.shift(squares, EAST) | lattice.shift(squares, WEST)
    return squares | squares >> lattice.cols | squares << lattice.cols & lattice.full


def _pinched(lattice: Lattice, wall: int, closed: bool) -> int:
    """The squares around which a wall leaves two or more separate openings.

    If `closed`, what lies beyond the border is part of the wall.
    """
    shift, flip = lattice.shift, lattice.full if closed else 0
    # Shifting brings in zeros, so a closed border is had by shifting what is not wall.
    plane = wall ^ flip
    north, south = shift(plane, SOUTH), shift(plane, NORTH)
    east, west = shift(plane, WEST) ^ flip, shift(plane, EAST) ^ flip
    first = ~(north ^ flip) & (shift(north, WEST) ^ flip | east)
    second = ~east & (shift(south, WEST) ^ flip | south ^ flip)
    third = ~(south ^ flip) & (shift(south, EAST) ^ flip | west)
    fourth = ~west & (shift(north, EAST) ^ flip | north ^ flip)
    return first & second | third & fourth | (first | second) & (third | fourth)


def _straits(lattice: Lattice, wall: int, undecided: int, closed: bool) -> int:
    """Every undecided square that would part its neighbours if it joined the wall, and a few more.

    On a plane, it does so only by touching one piece of wall twice, corners counting as contact.
    """
    suspects, found = _pinched(lattice, wall, closed) & undecided, 0
    seed = wall & lattice.border
    while suspects and (closed or (seed := wall & _touching(lattice, suspects & -suspects))):
        piece = seed if closed else seed & -seed
        while (grown := _touching(lattice, piece) & wall) != piece:
            piece = grown
        if closed or piece.bit_count() > 2:
            found |= _pinched(lattice, piece, closed) & suspects
        wall ^= piece
        suspects &= _touching(lattice, wall) & ~found
        closed = False
    return found


@lru_cache(maxsize=8)
def cuts(rule: Connected, sure: int, possible: int) -> list[tuple[int, int]]:
    """Each undecided square that the colour needs in order to reach others, and those others."""
    lattice, whole = rule.sheet.lattice, reached(rule, sure, possible)
    if sure & ~whole:
        return []
    straits = _straits(lattice, lattice.full & ~possible, whole & ~sure, not rule.outside)
    gates = [1 << square for square in bits(straits)]
    pairs = [(gate, whole & ~gate & ~reached(rule, sure, whole ^ gate)) for gate in gates]
    return [(gate, beyond) for gate, beyond in pairs if beyond]


def nearest(state: State, rule: Connected, among: int, to: int) -> int:
    """One known cell of a set, close to some squares. In a what-if, an older one costs no step."""
    among = among & coloured(state.base or state, rule.sheet, rule.colour) or among
    return rule.sheet.lattice.nearest(among, to)


def fence(rule: Connected, inside: int, wall: int, anchor: int) -> int:
    """The part of a wall that keeps some squares from `anchor`; with none, from the border."""
    lattice = rule.sheet.lattice
    region = lattice.flood(inside, lattice.full & ~wall)
    rim = (lattice.around(region) | inside) & wall
    beyond = lattice.flood(anchor or lattice.border, lattice.full & ~rim & ~region)
    return rim & (lattice.around(beyond) | (0 if anchor else lattice.border))


def corridor_fence(
    rule: Connected, start: int, wall: int, anchor: int, gates: Sequence[int]
) -> int:
    """The part of a wall that makes every one of some gates the only way on."""
    lattice, used = rule.sheet.lattice, 0
    for gate in gates:
        used |= fence(rule, start, wall | gate, anchor) & wall
    # A cell in one gate's fence may lead only into the fence of a later one.
    while gates[1:]:
        spare = used
        for gate in gates:
            free = lattice.full & ~used & ~gate
            inside, beyond = (
                lattice.flood(start, free),
                lattice.flood(anchor or lattice.border, free),
            )
            spare &= ~(
                lattice.around(inside)
                & (lattice.around(beyond) | (0 if anchor else lattice.border))
            )
        if not spare:
            break
        used ^= spare & -spare
    return used


def parting(state: State, rule: Connected, one: int, other: int, wall: int) -> int:
    """The shorter of the fences round two cells. In a what-if, what is new counts for more."""
    if not other:
        return fence(rule, one, wall, other)
    new = ~coloured(state.base or state, rule.sheet, 1 - rule.colour)
    fences = fence(rule, one, wall, other), fence(rule, other, wall, one)
    return min(fences, key=lambda cells: ((cells & new).bit_count(), cells.bit_count()))


def cited(rule: Connected, ends: int, wall: int) -> list[Fact]:
    """The premises of an argument about connection: its cells, and the wall between them."""
    return painted(rule.sheet, ends, rule.colour) + painted(rule.sheet, wall, 1 - rule.colour)
