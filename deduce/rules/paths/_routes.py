"""Facts, premises and words about sets of moves."""

from collections.abc import Callable, Iterable

from deduce.core.bits import bits
from deduce.core.constraints.routes import Reach, Routes
from deduce.core.facts import YES, Fact, differs, equals
from deduce.core.geometry import step
from deduce.core.state import State
from deduce.rules.paths._cells import HEADINGS
from deduce.rules.words import listing

Flood = Callable[[int, int, int], int]


def barred(routes: Routes, moves: int) -> list[Fact]:
    return [differs(*routes.edge_value(move)) for move in bits(moves)]


def taken(routes: Routes, moves: int) -> list[Fact]:
    return [equals(*routes.edge_value(move)) for move in bits(moves)]


def tip_variables(routes: Routes, tip: str, squares: int) -> list[int]:
    sheet = routes.sheet
    return [sheet.tips[tip][sheet.lattice.squares[index]] for index in bits(squares)]


def no_tip(reach: Reach, squares: int) -> list[Fact]:
    return [differs(var, YES) for var in tip_variables(reach.routes, reach.tip, squares)]


def fence(
    state: State,
    routes: Routes,
    floods: Iterable[tuple[Flood, int]],
    holds: Callable[[int], object],
) -> tuple[list[Fact], int]:
    """The barred moves that hem some floods in, with none to spare; and the moves left allowed.

    `holds` says whether the argument still stands when a set of moves is allowed.
    """
    possible, rim = routes.possible(state), 0
    for flood, seeds in floods:
        rim |= (seeds | flood(flood(seeds, possible, -1), routes.every, 1)) & ~possible
    older = routes.every & ~routes.possible(state.base or state)
    allowed = routes.every & ~rim
    for move in (*bits(rim & ~older), *bits(rim & older)):
        if holds(allowed | 1 << move):
            allowed |= 1 << move
    return barred(routes, rim & ~allowed), allowed


def cell_names(routes: Routes, squares: int, joint: str = "and", most: int = 8) -> str:
    sheet = routes.sheet
    return listing([sheet.name(sheet.lattice.squares[i]) for i in bits(squares)], joint, most)


def move_name(routes: Routes, move: int) -> str:
    """`up from r2c1 to r1c1`."""
    square, way = routes.place(move)
    name = routes.sheet.name
    return f"{HEADINGS[way]} from {name(square)} to {name(step(square, way))}"
