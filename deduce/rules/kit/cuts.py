"""Where a colour can get to, and the cells that it has to pass.

What-ifs ask this after every move, so it is done by floods and shifts, and tested against
`kit.graph`, which finds what a shown step draws.
"""

from deduce.core.bits import first_of, singles
from deduce.core.constraints.shading import Connected
from deduce.core.geometry import EAST, NORTH, SOUTH, WEST, Lattice
from deduce.core.state import State
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.colours import coloured


def groups(lattice: Lattice, squares: int) -> list[int]:
    return lattice.floods(squares, lattice.edges_within(squares))


def sure_and_possible(state: State, rule: Connected) -> tuple[int, int]:
    """The squares that have the colour, and those that may have it."""
    return coloured(state, rule.sheet, rule.colour), rule.sheet.may_be(state, rule.colour)


def reached(rule: Connected, sure: int, possible: int) -> int:
    """The squares that can join the border, or the first known cell, as the rule demands."""
    lattice = rule.sheet.lattice
    return lattice.flood(lattice.border if rule.outside else first_of(sure), possible)


def whole_blocks(lattice: Lattice, within: int, meeting: int) -> int:
    """The top left squares of the 2×2 blocks that lie within one set and meet another."""
    met = meeting | meeting >> 1
    return lattice.blocks(within & lattice.full) & (met | met >> lattice.cols)


def touching(lattice: Lattice, squares: int) -> int:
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
    while suspects and (closed or (seed := wall & touching(lattice, first_of(suspects)))):
        piece = seed if closed else first_of(seed)
        while (grown := touching(lattice, piece) & wall) != piece:
            piece = grown
        if closed or piece.bit_count() > 2:
            found |= _pinched(lattice, piece, closed) & suspects
        wall ^= piece
        suspects &= touching(lattice, wall) & ~found
        closed = False
    return found


@by_position
def cuts(state: State, rule: Connected) -> list[tuple[int, int]]:
    """Each undecided square that the colour needs in order to reach others, and those others."""
    sure, possible = sure_and_possible(state, rule)
    lattice, whole = rule.sheet.lattice, reached(rule, sure, possible)
    if not sure or sure & ~whole:
        return []
    straits = _straits(lattice, lattice.full & ~possible, whole & ~sure, not rule.outside)
    pairs = [(it, whole & ~it & ~reached(rule, sure, whole ^ it)) for it in singles(straits)]
    return [(gate, beyond) for gate, beyond in pairs if beyond]


def nearest(state: State, rule: Connected, among: int, to: int) -> int:
    """One known cell of a set, close to some squares. In a what-if, an older one costs no step."""
    among &= coloured(state, rule.sheet, rule.colour)
    among = among & coloured(state.base or state, rule.sheet, rule.colour) or among
    return rule.sheet.lattice.nearest(among, to)
