"""Where the path can start and end: sources, traps, and cells that would leave others out."""

from collections.abc import Iterator

from deduce.core.bits import first_of, intersection, is_single, union
from deduce.core.constraints.routes import SlideReach
from deduce.core.facts import var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.breaches import breach_reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import fewest
from deduce.rules.kit.words import listing
from deduce.rules.paths._moves import (
    cell_names,
    count_of,
    slide_name,
    stopping,
    taken,
    tip_facts,
)
from deduce.rules.paths._pockets import (
    MOST_CORNERS,
    MOST_IN_ALL,
    Pocket,
    is_plain,
    pocket_of,
    small_pockets,
)
from deduce.rules.paths._showing import pocket_reason, show
from deduce.rules.paths._stranding import stranding, stranding_reason
from deduce.rules.registry import breach, technique


def _hemmed_in(state: State, reach: SlideReach, most: int) -> Iterator[Deduction]:
    places = reach.routes.places(state, reach.tip)
    if places != first_of(places):
        state.mind_the_clock()
        for pocket in small_pockets(reach, reach.routes.possible(state), reach.routes.free, most):
            if lost := places & ~pocket.places:
                yield Deduction(tip_facts(reach, lost), _why_hemmed_in, pocket, lost)


def _why_hemmed_in(state: State, pocket: Pocket, lost: int) -> Reason:
    shown, tip = show(state, pocket, pocket.reach.tip_moves(lost)), pocket.reach.tip
    where = "in those cells" if shown.pocket.moves else "there"
    so = "So the path" if pocket.is_source else f"It must visit {shown.name}, so it"
    return pocket_reason(
        lambda clause: f"{clause}. {so} {tip}s {where}.",
        [[shown]],
        [pocket.reach],
    )


@technique(
    "sole-source",
    "Sole source",
    tier=2,
    cost=23,
    probe=False,
    on=SlideReach,
    when=lambda reach: reach.tip == "start",
    summary="Follow the slides backwards from a cell: within a few turns they run out.",
    aliases=("source",),
)
def sole_source(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """The path must get from its start to that cell, so it starts in that pocket."""
    return _hemmed_in(state, reach, MOST_CORNERS)


@technique(
    "trap",
    "Trap",
    tier=2,
    cost=24,
    probe=False,
    on=SlideReach,
    when=lambda reach: reach.tip == "end",
    summary="No slide leads out of a small area.",
)
def trap(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """The path must visit the area and can never leave it, so it ends there."""
    return _hemmed_in(state, reach, MOST_CORNERS)


@technique(
    "no-route",
    "No route",
    tier=3,
    cost=30,
    on=SlideReach,
    probe=True,
    summary="Follow the slides to a cell, or from it, for up to six turns: they miss other cells.",
)
def no_route(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """The path gets from its start to every cell, and from every cell to its end. So it starts in
    any pocket that no slide enters, and ends in any that no slide leaves.
    """
    return _hemmed_in(state, reach, MOST_IN_ALL)


@breach(SlideReach)
def _broken_reach(state: State, reach: SlideReach) -> Reason:
    routes, tip = reach.routes, reach.tip
    allowed, made = routes.possible(state), routes.made(state)
    sure = routes.places(state, tip, sure=True)
    if not is_single(places := sure or routes.places(state, tip)) and places == sure:
        return breach_reason(state, count_of(reach))
    if move := first_of(made & ~allowed):
        text = f"The path has to slide {slide_name(routes, move)}, but the way is closed."
        premises = taken(routes, move) + stopping(state, routes, move)
        return Reason(text, [reach], premises, figure=[group(map(var_of, premises))])
    if pockets := stranding(reach, places, allowed) or stranding(reach, places, allowed, bool):
        return stranding_reason(state, pockets, "{}. {}.")._replace(is_plain=is_plain(pockets))
    goals = reach.obstacles(places, allowed, made) or []
    pockets = fewest(
        (pocket_of(reach, square, allowed, seeds) for square, seeds in goals),
        lambda some: some and not places & intersection(it.places for it in some),
    )
    lines = taken(routes, union(it.seeds for it in pockets if not it.square))
    reason = stranding_reason(state, pockets, "{}. {}.")
    targets = listing(
        cell_names(routes, it.square) or f"its slide {slide_name(routes, it.seeds)}"
        for it in pockets
    )
    origin = f"its {tip} at {cell_names(routes, sure)}" if sure else f"any possible {tip}"
    ends = (origin, targets) if tip == "start" else (targets, origin)
    text = f"No slides lead from {ends[0]} to {ends[1]}."
    return reason._replace(text=text, premises=[*reason.premises, *lines], is_plain=False)
