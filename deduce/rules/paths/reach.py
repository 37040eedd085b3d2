"""Where slides can lead: sources, traps and one-way doors."""

from collections.abc import Iterator

from deduce.core.bits import bits, lowest
from deduce.core.constraints.routes import Order, Reach, Routes
from deduce.core.facts import YES, Fact, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.paths._routes import (
    barred,
    cell_names,
    fence,
    move_name,
    no_tip,
    taken,
    tip_variables,
)
from deduce.rules.registry import breach, technique


def _is_start(reach: Reach) -> bool:
    return reach.tip == "start"


def _tips_for(reach: Reach, square: int, allowed: int) -> int:
    """Where the tip can be, if a route is to join it to a square."""
    return square | reach.tip_squares(reach.towards(reach.links(square), allowed))


def _confined(state: State, reach: Reach) -> Iterator[Deduction]:
    routes = reach.routes
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    pending = places if places & places - 1 else 0
    while pending:
        place = pending & -pending
        pending ^= place
        first = reach.tip_moves(place) & allowed
        first &= -first
        if not routes.free & ~routes.visited(reach.away(first, allowed)):
            # Whatever leads to this move leads everywhere too.
            pending &= ~reach.tip_squares(reach.towards(first, allowed))
        elif missed := reach.missed(place, allowed)[0]:
            lost = places & ~_tips_for(reach, missed & -missed, allowed)
            pending &= ~lost
            yield Deduction(no_tip(reach, lost), _why_confined, reach, missed & -missed, lost)


def _why_confined(state: State, reach: Reach, square: int, lost: int) -> Reason:
    routes = reach.routes
    floods = [(reach.towards, reach.links(square))]
    premises, allowed = fence(
        state, routes, floods, lambda a: not lost & _tips_for(reach, square, a)
    )
    name, tips = cell_names(routes, square), _tips_for(reach, square, allowed)
    few = tips.bit_count() <= max(6, lost.bit_count())
    cells = cell_names(routes, tips & ~square if few else lost, "or")
    if _is_start(reach):
        if tips == square:
            text = f"No slide reaches {name}, so the path starts there"
        elif few:
            text = (
                f"Slides reach {name} only from {cells}, so the path starts in one of these cells"
            )
        else:
            text = f"No series of slides leads from {cells} to {name}, so the path does not start there"
    elif tips == square:
        text = f"No slide leads on from {name}, so the path ends there"
    elif few:
        text = (
            f"Once in {name}, the path can only come to rest in {cells}, "
            "so it ends in one of these cells"
        )
    else:
        text = f"After {name}, the path can never come to rest in {cells}, so it does not end there"
    focus = [equals(var, YES) for var in tip_variables(routes, reach.tip, tips if few else square)]
    return Reason(f"{text}{' and nowhere else' if few else ''}.", [reach], premises, focus)


@technique(
    "sole-source",
    "Sole source",
    tier=2,
    cost=23,
    on=Reach,
    when=_is_start,
    summary="Follow the slides backwards from a cell: only part of the grid leads to it.",
    aliases=("source",),
)
def sole_source(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path must get from its start to that cell, so it starts in that part."""
    return _confined(state, reach)


@technique(
    "trap",
    "Trap",
    tier=2,
    cost=24,
    on=Reach,
    when=lambda reach: not _is_start(reach),
    summary="No slide leads out of an area.",
)
def trap(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path must visit the area and can never leave it, so it ends there."""
    return _confined(state, reach)


@technique(
    "roundabout",
    "Roundabout",
    tier=2,
    cost=25,
    on=Reach,
    summary="Some slides lead only to one another, or are reached only from one another.",
    aliases=("stranded-slides",),
)
def roundabout(state: State, reach: Reach) -> Iterator[Deduction]:
    """Every slide of the path lies on the way from its start to its end, and these do not."""
    routes = reach.routes
    allowed = routes.possible(state)
    stray = allowed & ~reach.away(reach.tip_moves(routes.places(state, reach.tip)), allowed)
    while stray:
        moves = reach.towards(stray & -stray, allowed)
        stray &= ~moves
        yield Deduction(barred(routes, moves), _why_roundabout, reach, moves)


def _stranded(state: State, reach: Reach, seeds: int, own: int = 0) -> tuple[list[Fact], int]:
    """Why no route joins some moves, or a square of their `own`, to the tip; and where they lead."""
    routes = reach.routes
    sure = routes.places(state, reach.tip, sure=True)
    sure &= -sure

    def tips(allowed: int) -> int:
        return own | reach.tip_squares(reach.towards(seeds, allowed))

    area = tips(routes.possible(state))
    if sure and not sure & area:
        shut, _ = fence(state, routes, [(reach.towards, seeds)], lambda a: not sure & tips(a))
        return [*shut, equals(tip_variables(routes, reach.tip, sure)[0], YES)], area
    shut, _ = fence(state, routes, [(reach.towards, seeds)], lambda a: tips(a) == area)
    return shut + no_tip(reach, area), area


def _why_roundabout(state: State, reach: Reach, moves: int) -> Reason:
    routes = reach.routes
    premises, _ = _stranded(state, reach, moves)
    first, cells = move_name(routes, lowest(moves)), cell_names(routes, routes.visited(moves))
    link = "can be reached only from" if _is_start(reach) else "leads only to"
    text = (
        f"Going {first} {link} slides among {cells}, and the path cannot {reach.tip} "
        "with any of those. So it takes none of them."
    )
    return Reason(text, [reach], premises)


@breach(Reach)
def _broken_reach(state: State, reach: Reach) -> Reason:
    routes = reach.routes
    allowed, made = routes.possible(state), routes.made(state)
    sure = routes.places(state, reach.tip, sure=True)
    if sure & sure - 1:
        premises = [equals(var, YES) for var in tip_variables(routes, reach.tip, sure)[:2]]
        count = state.model.constraints[f"{reach.sheet.prefix}one {reach.tip}"]
        return Reason(f"The path {reach.tip}s twice.", [count], premises)
    squares, moves = reach.missed(sure or routes.places(state, reach.tip), allowed, made)
    if squares:
        square = squares & -squares
        premises, _ = _stranded(state, reach, reach.links(square), square)
        place = cell_names(routes, square)
    else:
        premises = _stranded(state, reach, moves & -moves)[0] + taken(routes, moves & -moves)
        place = f"the line {move_name(routes, lowest(moves))}"
    tip = f"its {reach.tip} at {cell_names(routes, sure)}" if sure else f"any possible {reach.tip}"
    ends = (tip, place) if _is_start(reach) else (place, tip)
    return Reason(f"The path cannot get from {ends[0]} to {ends[1]}.", [reach], premises)


def _left_out(routes: Routes, move: int, allowed: int) -> int:
    around = routes.before(move, allowed) | routes.after(move, allowed)
    return routes.free & ~routes.visited(around)


@technique(
    "one-way-door",
    "One-way door",
    tier=3,
    cost=32,
    on=Reach,
    when=_is_start,
    probe=True,
    summary="Some cell can be visited neither before nor after a slide.",
    aliases=("point-of-no-return",),
)
def one_way_door(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path visits every cell, so it cannot take a slide that would leave one out."""
    routes = reach.routes
    allowed = routes.possible(state)
    pending = allowed & ~routes.made(state)
    while pending:
        move = pending & -pending
        before, after = routes.before(move, allowed), routes.after(move, allowed)
        earlier, later = routes.visited(before), routes.visited(after)
        pending &= ~(before & after)
        if later == routes.free:
            pending &= ~before
        if earlier == routes.free:
            pending &= ~after
        if earlier | later != routes.free:
            yield Deduction(barred(routes, move), _why_one_way_door, routes, move)


def _why_one_way_door(state: State, routes: Routes, move: int) -> Reason:
    missed = _left_out(routes, move, routes.possible(state))
    square = missed & -missed
    floods = [(routes.before, move), (routes.after, move)]
    premises, _ = fence(
        state, routes, floods, lambda allowed: _left_out(routes, move, allowed) & square
    )
    name = cell_names(routes, square)
    text = (
        f"The path cannot go {move_name(routes, lowest(move))}: no series of slides leads from "
        f"there to {name}, or from {name} to there, so {name} would be left out."
    )
    return Reason(text, [Order(routes, routes.edge_value(lowest(move))[0])], premises)


@technique(
    "only-slide",
    "Only slide",
    tier=3,
    cost=34,
    on=Reach,
    summary="Every route from the start to a cell, or from a cell to the end, takes one slide.",
    aliases=("only-way-in", "only-way-out"),
)
def only_slide(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path visits that cell on its way from start to end, so it takes the slide."""
    routes = reach.routes
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    if reach.missed(places, allowed)[0]:
        return
    for move in bits(allowed & ~routes.made(state)):
        if missed := reach.missed(places, allowed ^ 1 << move)[0]:
            yield Deduction(
                taken(routes, 1 << move), _why_only_slide, reach, move, missed & -missed
            )


def _why_only_slide(state: State, reach: Reach, move: int, square: int) -> Reason:
    routes, (denial,) = reach.routes, barred(reach.routes, 1 << move)
    without = state.copy()
    without.base = state.base
    without.suppose(denial)
    premises, _ = _stranded(without, reach, reach.links(square), square)
    name = cell_names(routes, square)
    way = f"from its start to {name}" if _is_start(reach) else f"from {name} to its end"
    text = f"The path can get {way} only by going {move_name(routes, move)}, so it does."
    return Reason(text, [reach], [fact for fact in premises if fact != denial])
