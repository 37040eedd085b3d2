"""A cell that is an endpoint, or else forces a slide which gets in another cell's way."""

from collections.abc import Iterator

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.routes import Goal, Reach
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import first_that_fits
from deduce.rules.paths._gaps import MOST_NAMED, lost_gap, marks
from deduce.rules.paths._routes import (
    assuming,
    barred,
    cell_names,
    confinements,
    fence,
    no_tip,
)
from deduce.rules.paths._slides import all_rivals, cells_of, rivals_of, slide_name
from deduce.rules.registry import technique

MOST_SQUARES = 196  # beyond this, one step would rule out too many endpoints to check


@technique(
    "collision",
    "Collision",
    tier=3,
    cost=31,
    on=Reach,
    when=lambda reach: reach.routes.size <= MOST_SQUARES,
    summary="A cell has only one way in, or out, and that slide gets in the way of another cell.",
    aliases=("either-endpoint",),
)
def collision(state: State, reach: Reach) -> Iterator[Deduction]:
    """Unless the path starts in the first cell, it takes that slide, and must then start where it
    can still reach the second. The same goes for a cell with one way out, and the end.
    """
    routes, rivals = reach.routes, state.model.derived(all_rivals)
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    for place in (1 << index for index in bits(places)):
        link = reach.links(place) & routes.unbarred(state)
        if is_single(link) and (shut := rivals[lowest(link)] & allowed):
            for goal, lost in confinements(reach, places ^ place, routes.usable(allowed ^ shut)):
                yield Deduction(no_tip(reach, lost), _why_collision, reach, place, goal, lost)


def _why_collision(state: State, reach: Reach, place: int, goal: Goal, lost: int) -> Reason:
    routes, tip = reach.routes, reach.tip
    move = lowest(reach.links(place) & routes.unbarred(state))
    rivals, others = rivals_of(routes, move), reach.links(place) & ~(1 << move)
    premises, allowed = fence(
        assuming(state, barred(routes, rivals)),
        routes,
        [(reach.towards, goal.moves)],
        lambda trial: not lost & reach.tips_for(goal, trial),
        rivals | others,
    )
    first, second = cell_names(routes, place), cell_names(routes, goal.square)
    shown = left = reach.tips_for(goal, allowed)
    proofs = [""]
    if left == goal.square:
        effect = f"{second} has no way {'in' if tip == 'start' else 'out'}"
        outcome = f"{tip}s at {first} or {second}"
    elif left.bit_count() <= lost.bit_count():
        cells = cell_names(routes, left ^ goal.square, "or", 10)
        effect = f"slides from {second} on can stop only at {cells}"
        if tip == "start":
            effect = f"no series of slides leads to {second} except from {cells}"
        rest = cells if is_single(left ^ goal.square) else "one of those"
        outcome = f"{tip}s at {first}, {second} or {rest}"
    else:
        link = "leads to {} from" if tip == "start" else "from {} stops at"
        cells, found = cell_names(routes, lost, "or", 8), lost_gap(reach, goal, lost, allowed)
        shown, proofs = found.squares, [f": {found.words(routes, most)}" for most in MOST_NAMED]
        effect = f"no series of slides {link.format(second)} {cells}"
        outcome = f"does not {tip} at {cells if is_single(lost) else 'any of those'}"
    text = first_that_fits(
        f"Unless the path {tip}s at {first}, it must slide {slide_name(routes, move)}. "
        f"With that slide in the way, {effect}{proof}. So the path {outcome}."
        for proof in proofs
    )
    count = state.model.constraints[f"{routes.sheet.prefix}one {tip}"]
    focus = marks(routes, [place | goal.square, shown], tip)
    cited = [reach, count, *cells_of(routes, move)]
    return Reason(text, cited, premises + barred(routes, others), focus)
