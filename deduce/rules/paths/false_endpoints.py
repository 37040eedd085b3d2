"""A cell from which the path could not get everywhere, whichever way it went."""

from collections.abc import Iterator

from deduce.core.bits import bits, lowest
from deduce.core.constraints.routes import Reach
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.paths._routes import cell_names, fence, is_small, no_tip, plainest, sole_tip
from deduce.rules.paths._slides import cell_at
from deduce.rules.registry import technique
from deduce.rules.words import HEADINGS, listing


@technique(
    "false-endpoint",
    "False endpoint",
    tier=3,
    cost=35,
    on=Reach,
    when=is_small,
    summary="Whichever way the path set off from a cell, or arrived in it, it would miss a cell.",
    aliases=("false-start",),
)
def false_endpoint(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path has just one line at its start, and one at its end, and never crosses either."""
    routes = reach.routes
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    for index in bits(places & ~routes.places(state, reach.tip, sure=True)):
        moves = bits(reach.tip_moves(1 << index) & allowed)
        if moves and all(_missed_from(reach, 1 << index, move, allowed) for move in moves):
            yield Deduction(no_tip(reach, 1 << index), _why_false_endpoint, reach, 1 << index)


def _missed_from(reach: Reach, place: int, move: int, allowed: int) -> int:
    others = sole_tip(reach.routes, place, move)
    reached = reach.away(1 << move, reach.routes.usable(allowed & ~others))
    return reach.routes.free & ~reach.routes.visited(reached)


def _why_false_endpoint(state: State, reach: Reach, place: int) -> Reason:
    routes, moves = reach.routes, reach.tip_moves(place)

    def missed(allowed: int) -> dict[int, int]:
        return {move: _missed_from(reach, place, move, allowed) for move in bits(moves & allowed)}

    floods = [(reach.away, moves)]
    premises, allowed = fence(state, routes, floods, lambda trial: all(missed(trial).values()))
    headings: dict[int, list[str]] = {}
    elsewhere = routes.usable(allowed & ~routes.into(place) & ~routes.out_of(place))
    for move, squares in missed(allowed).items():
        told = squares & sum(headings)
        square = plainest(told or squares, lambda it: reach.towards(reach.links(it), elsewhere))
        headings.setdefault(square, []).append(HEADINGS[move // routes.size])
    if reach.tip == "start":
        when, case = "later", "reach {} after setting off {}"
    else:
        when, case = "earlier", "lead from {} to a last slide {}"
    cases = ", or ".join(
        case.format(cell_names(routes, square), listing(ways, "or"))
        for square, ways in headings.items()
    )
    text = (
        f"If the path {reach.tip}ed at {cell_names(routes, place)}, it could not pass through that "
        f"cell {when}. Then no series of slides could {cases}. So it does not {reach.tip} there."
    )
    return Reason(text, [reach, cell_at(routes, lowest(place))], premises)
