"""A cell from which the path could not get everywhere, whichever way it went."""

from collections.abc import Iterator
from functools import partial

from deduce.core.bits import bits, lowest
from deduce.core.constraints.routes import Reach
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import HEADINGS, first_that_fits, listing
from deduce.rules.paths._gaps import MOST_NAMED, Gap, Place, marks, tip_gap
from deduce.rules.paths._routes import cell_names, fence, is_small, no_tip, plainest, sole_tip
from deduce.rules.paths._slides import cell_at
from deduce.rules.registry import technique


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
    name, elsewhere = (
        cell_names(routes, place),
        allowed & ~routes.into(place) & ~routes.out_of(place),
    )

    def gap_to(square: int, own: int) -> Gap:
        return tip_gap(reach, Place(name, own), square, routes.usable(elsewhere | own))

    def effort(own: int, square: int) -> int:
        return gap_to(square, own).squares.bit_count()

    missing: dict[int, int] = {}  # by square: the moves with which the path would miss it
    for move, squares in missed(allowed).items():
        told = squares & sum(missing)
        square = plainest(told or squares, partial(effort, 1 << move))
        missing[square] = missing.get(square, 0) | 1 << move
    gaps = {square: gap_to(square, own) for square, own in missing.items()}
    when, verb = ("later", "Setting off") if reach.tip == "start" else ("earlier", "Arriving going")

    def told_with(most: int | None) -> str:
        cases = "".join(
            f"{verb} {listing((HEADINGS[move // routes.size] for move in bits(own)), 'or')}, it "
            f"would miss {cell_names(routes, square)}"
            f"{'' if most is None else ': ' + gaps[square].words(routes, most)}. "
            for square, own in missing.items()
        )
        return (
            f"If the path {reach.tip}ed at {name}, it could not pass through that cell {when}. "
            f"{cases}So it does not {reach.tip} there."
        )

    text = first_that_fits(map(told_with, (*MOST_NAMED, None)))
    focus = marks(routes, [*gaps, *(each.squares for each in gaps.values())], reach.tip)
    return Reason(text, [reach, cell_at(routes, lowest(place))], premises, focus)
