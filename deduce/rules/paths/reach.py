"""Where slides can lead: sources and traps."""

from collections.abc import Iterator

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.routes import Goal, Reach
from deduce.core.facts import YES, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.paths._gaps import MOST_NAMED, corners, lost_gap, marks
from deduce.rules.paths._routes import (
    cell_names,
    confinements,
    fence,
    fewest_goals,
    goal_names,
    move_name,
    no_tip,
    stranded,
    taken,
    tip_variables,
)
from deduce.rules.registry import breach, technique

_MOST_CORNERS = 4  # of a source or a trap: enough for one ring of slides


def _is_start(reach: Reach) -> bool:
    return reach.tip == "start"


def _is_near(reach: Reach, moves: int, allowed: int) -> bool:
    """Whether the routes between some moves and the tip can be taken in at a glance."""
    found = corners(reach.routes, reach.towards(moves, allowed), not _is_start(reach))
    return found.bit_count() <= _MOST_CORNERS


def _hemmed_in(state: State, reach: Reach) -> Iterator[Deduction]:
    routes = reach.routes
    places, allowed = routes.places(state, reach.tip), routes.possible(state)
    pending = routes.free if places & places - 1 else 0
    while pending:
        state.mind_the_clock()
        square = pending & -pending
        pending ^= square
        goal = Goal(square, reach.links(square))
        links = (1 << move for move in bits(goal.moves & allowed))
        if far := next((link for link in links if not _is_near(reach, link, allowed)), 0):
            # Whatever lies beyond this move is joined to the tip by all of its routes too.
            beyond = reach.away(far, allowed)
            pending &= ~(routes.heads(beyond) if _is_start(reach) else routes.tails(beyond))
        elif _is_near(reach, goal.moves, allowed) and (
            lost := places & ~reach.tips_for(goal, allowed)
        ):
            yield Deduction(no_tip(reach, lost), _why_confined, reach, goal, lost, True)


def _why_confined(state: State, reach: Reach, goal: Goal, lost: int, near: bool) -> Reason:
    routes, square = reach.routes, goal.square

    def holds(moves: int) -> bool:
        plain = not near or _is_near(reach, goal.moves, moves)
        return plain and not lost & reach.tips_for(goal, moves)

    premises, allowed = fence(state, routes, [(reach.towards, goal.moves)], holds)
    name, tips = cell_names(routes, square), reach.tips_for(goal, allowed)
    few = tips.bit_count() <= max(6, lost.bit_count())
    cells, tip = (
        cell_names(routes, tips & ~square if few else lost, "or", 14 if few else 10),
        reach.tip,
    )
    shown = tips
    if tips == square:
        limit = "no slide reaches it" if _is_start(reach) else "no slide leads on from it"
        outcome = f"{tip}s there, and nowhere else"
    elif few:
        limit = f"slides from there on can stop only at {cells}"
        if _is_start(reach):
            limit = f"no series of slides leads to it except from {cells}"
        outcome = f"{tip}s at {name} or {cells if is_single(tips & ~square) else 'one of those'}"
    else:
        link = "leads to it from" if _is_start(reach) else "from there stops at"
        limit, found = f"no series of slides {link} {cells}", lost_gap(reach, goal, lost, allowed)
        shown = found.squares
        # In a what-if the step has no board of its own to mark.
        if not state.base or shown.bit_count() <= MOST_NAMED[0]:
            limit += f": {found.words(routes, MOST_NAMED[0])}"
        outcome = f"does not {tip} at {cells if is_single(lost) else 'any of those'}"
    text = f"The path must visit {name}, and {limit}. So the path {outcome}."
    return Reason(text, [reach], premises, marks(routes, [square, shown], tip))


@technique(
    "sole-source",
    "Sole source",
    tier=2,
    cost=23,
    probe=False,
    on=Reach,
    when=_is_start,
    summary="Follow the slides backwards from a cell: within a few turns they run out.",
    aliases=("source",),
)
def sole_source(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path must get from its start to that cell, so it starts in that part."""
    return _hemmed_in(state, reach)


@technique(
    "trap",
    "Trap",
    tier=2,
    cost=24,
    probe=False,
    on=Reach,
    when=lambda reach: not _is_start(reach),
    summary="No slide leads out of a small area.",
)
def trap(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path must visit the area and can never leave it, so it ends there."""
    return _hemmed_in(state, reach)


@technique(
    "no-route",
    "No route",
    tier=3,
    cost=30,
    on=Reach,
    probe=True,
    summary="Follow the slides to a cell, or from it, however far: they miss part of the grid.",
)
def no_route(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path gets from its start to every cell, and from every cell to its end. So it cannot
    start where no slides lead to that cell, or end where none lead from it.
    """
    routes = reach.routes
    places = routes.places(state, reach.tip)
    if places & places - 1:
        for goal, lost in confinements(reach, places, routes.possible(state)):
            yield Deduction(no_tip(reach, lost), _why_confined, reach, goal, lost, False)


@breach(Reach)
def _broken_reach(state: State, reach: Reach) -> Reason:
    routes = reach.routes
    allowed, made = routes.possible(state), routes.made(state)
    sure = routes.places(state, reach.tip, sure=True)
    if sure & sure - 1:
        premises = [equals(var, YES) for var in tip_variables(routes, reach.tip, sure)[:2]]
        count = state.model.constraints[f"{reach.sheet.prefix}one {reach.tip}"]
        return Reason(f"The path {reach.tip}s twice.", [count], premises)
    if stopped := made & ~allowed:
        move = lowest(stopped)
        premises, _ = fence(
            state, routes, [(reach.towards, 1 << move)], lambda a: not a >> move & 1
        )
        text = f"The path goes {move_name(routes, move)}, but cannot slide on to the wall."
        return Reason(text, [reach], premises + taken(routes, 1 << move))
    goals = fewest_goals(reach, sure or routes.places(state, reach.tip), allowed, made)
    premises, _ = stranded(state, reach, goals)
    premises += [fact for goal in goals if not goal.square for fact in taken(routes, goal.moves)]
    if not goals:
        return Reason(f"The path has nowhere left to {reach.tip}.", [reach], premises)
    tip = f"its {reach.tip} at {cell_names(routes, sure)}" if sure else f"any possible {reach.tip}"
    places = goal_names(routes, goals)
    ends = (tip, places) if _is_start(reach) else (places, tip)
    return Reason(f"The path cannot get from {ends[0]} to {ends[1]}.", [reach], premises)
