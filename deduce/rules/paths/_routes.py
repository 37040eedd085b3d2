"""Facts, premises and words about sets of moves."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from deduce.core.bits import bits, lowest
from deduce.core.constraints.routes import Goal, Reach, Routes
from deduce.core.facts import YES, Fact, differs, equals
from deduce.core.geometry import step
from deduce.core.state import State
from deduce.rules.kit.words import HEADINGS, listing

Flood = Callable[[int, int, int], int]
_MOST_SQUARES = 400  # each move takes a flood of its own, which is too slow on a larger board


def is_small(reach: Reach) -> bool:
    return reach.routes.size <= _MOST_SQUARES


def barred(routes: Routes, moves: int) -> list[Fact]:
    return [differs(*routes.edge_value(move)) for move in bits(moves)]


def taken(routes: Routes, moves: int) -> list[Fact]:
    return [equals(*routes.edge_value(move)) for move in bits(moves)]


def tip_variables(routes: Routes, tip: str, squares: int) -> list[int]:
    sheet = routes.sheet
    return [sheet.tips[tip][sheet.lattice.squares[index]] for index in bits(squares)]


def no_tip(reach: Reach, squares: int) -> list[Fact]:
    return [differs(var, YES) for var in tip_variables(reach.routes, reach.tip, squares)]


def sole_tip(routes: Routes, place: int, move: int) -> int:
    """The moves that a tip's cell rules out, when the tip has this move."""
    return (routes.out_of(place) | routes.into(place)) & ~(1 << move)


def assuming(state: State, facts: Sequence[Fact]) -> State:
    trial = state.copy()
    trial.base = state.base
    for fact in facts:
        trial.suppose(fact)
    return trial


def fence(
    state: State,
    routes: Routes,
    floods: Iterable[tuple[Flood, int]],
    holds: Callable[[int], object],
    supposed: int = 0,
) -> tuple[list[Fact], int]:
    """The barred moves that hem some floods in, with none to spare; and the moves left allowed.

    `holds` says whether the argument still stands when a set of moves is allowed. The `supposed`
    moves are barred by the argument itself, so they stay barred and are not cited.
    """
    possible, rim = routes.possible(state), 0
    for flood, seeds in floods:
        rim |= (seeds | flood(flood(seeds, possible, -1), routes.every, 1)) & ~possible
    rim = routes.to_the_wall(rim) & ~routes.unbarred(state) & ~supposed
    older = routes.every & ~routes.unbarred(state.base or state)
    allowed = routes.every & ~rim & ~supposed
    for move in (*bits(rim & ~older), *bits(rim & older)):
        if holds(routes.usable(allowed | 1 << move)):
            allowed |= 1 << move
    return barred(routes, rim & ~allowed), routes.usable(allowed)


def cell_names(routes: Routes, squares: int, joint: str = "and", most: int = 14) -> str:
    sheet = routes.sheet
    return listing([sheet.name(sheet.lattice.squares[i]) for i in bits(squares)], joint, most)


def plainest(squares: int, effort: Callable[[int], int]) -> int:
    """Of some squares that are missed, the one for which that takes the least effort to see."""
    return min((1 << index for index in bits(squares)), key=effort)


def move_name(routes: Routes, move: int) -> str:
    """`up from r2c1 to r1c1`."""
    square, way = routes.place(move)
    name = routes.sheet.name
    return f"{HEADINGS[way]} from {name(square)} to {name(step(square, way))}"


def confinements(reach: Reach, places: int, allowed: int) -> Iterator[tuple[Goal, int]]:
    """Squares that some of a tip's places are not joined to, each with those places."""
    routes, pending = reach.routes, places
    while pending:
        place = pending & -pending
        pending ^= place
        first = reach.tip_moves(place) & allowed
        first &= -first
        if not routes.free & ~routes.visited(reach.away(first, allowed)):
            # Whatever leads to this move leads everywhere too.
            pending &= ~reach.tip_squares(reach.towards(first, allowed))
        elif goal := reach.missed(place, allowed):
            lost = places & ~reach.tips_for(goal, allowed)
            pending &= ~lost
            yield goal, lost


def _serving(reach: Reach, goals: Iterable[Goal], allowed: int) -> int:
    """The squares from which a tip would be joined to all the goals."""
    squares = reach.routes.free
    for goal in goals:
        squares &= reach.tips_for(goal, allowed)
    return squares


def fewest_goals(reach: Reach, places: int, allowed: int, made: int = 0) -> list[Goal]:
    """Goals that none of the places serves, with none to spare."""
    goals = reach.obstacles(places, allowed, made) or []
    for goal in goals[:]:
        others = [other for other in goals if other != goal]
        if not places & _serving(reach, others, allowed):
            goals = others
    return goals


def stranded(
    state: State, reach: Reach, goals: Sequence[Goal], supposed: int = 0
) -> tuple[list[Fact], int]:
    """Known facts by which no possible tip is joined to all the goals; and the moves they allow."""
    routes, floods = reach.routes, [(reach.towards, goal.moves) for goal in goals]
    sure = routes.places(state, reach.tip, sure=True)
    area = _serving(reach, goals, routes.possible(state))
    if area and (elsewhere := sure & ~area):
        places = elsewhere & -elsewhere
        premises = [equals(var, YES) for var in tip_variables(routes, reach.tip, places)]
    else:
        places, premises = routes.free & ~area, no_tip(reach, area)
    shut, allowed = fence(
        state, routes, floods, lambda a: not places & _serving(reach, goals, a), supposed
    )
    return shut + premises, allowed


def goal_names(routes: Routes, goals: Sequence[Goal]) -> str:
    names = [
        cell_names(routes, square) if square else f"the line {move_name(routes, lowest(moves))}"
        for square, moves in goals
    ]
    return ("", "", "both ", "all of ")[min(3, len(names))] + listing(names, most=5)
