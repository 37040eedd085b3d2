"""First and last slides with which the path would miss a cell."""

from collections.abc import Iterator
from itertools import combinations

from deduce.core.bits import first_of, singles, union
from deduce.core.constraints.routes import SlideReach
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.words import listing
from deduce.rules.paths._moves import (
    cell_names,
    cells_at,
    heading_of,
    is_small,
    stopping,
    tip_facts,
    touching,
)
from deduce.rules.paths._pockets import (
    is_plain,
    other_reach,
    pocket_of,
    small_pockets,
)
from deduce.rules.paths._showing import Obstacle, Shown, pocket_reason, show
from deduce.rules.registry import technique

# A cell that is missed, and the side whose pocket shows it: the cell's own, or else the tip's.
Miss = tuple[int, SlideReach]


def _misses(reach: SlideReach, place: int, allowed: int) -> dict[Miss, int]:
    """What a path with its tip in one place misses, and by which moves; nothing if one serves."""
    routes, other, found = reach.routes, other_reach(reach), dict[Miss, int]()
    owns = []
    for move in singles(reach.tip_moves(place) & allowed):
        left = routes.usable(allowed & ~touching(routes, place) | move)
        if not (own := pocket_of(other, place, left, move)).missed:
            return found
        owns.append((own, left))
    for own, left in owns:
        keys = [(it.square, reach) for it in small_pockets(reach, left, own.missed)]
        for key in keys + [(first_of(own.missed), other)] * is_plain([own]):
            found[key] = found.get(key, 0) | own.seeds
    return found


def _missing(state: State, reach: SlideReach, place: int, miss: Miss, moves: int) -> Shown:
    routes, (square, side) = reach.routes, miss
    shut = touching(routes, place) & ~moves
    obstacle = Obstacle(shut, place, f"would cross the {reach.tip}")
    allowed = routes.usable(routes.unbarred(state) & ~shut)
    if side is reach:
        return show(state, pocket_of(side, square, allowed), moves, obstacle)
    return show(state, pocket_of(side, place, allowed, moves), touching(routes, square), obstacle)


@technique(
    "false-endpoint",
    "False endpoint",
    tier=3,
    cost=36,
    on=SlideReach,
    when=is_small,
    by_cases=True,
    summary="Whichever way the path set off from a cell, or arrived in it, it would miss a cell.",
    aliases=("false-start",),
)
def false_endpoint(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """The path has just one line at its start, and one at its end, and never crosses either."""
    routes, allowed = reach.routes, reach.routes.possible(state)
    for place in singles(routes.places(state, reach.tip) & ~routes.places(state, reach.tip, True)):
        moves, misses = reach.tip_moves(place) & allowed, _misses(reach, place, allowed)
        for some in (*combinations(misses, 1), *combinations(misses, 2)):
            if union(misses[it] for it in some) == moves:
                cases = {it: misses[it] & ~misses[some[0]] or misses[it] for it in some}
                found = Deduction(tip_facts(reach, place), _why_false_endpoint, reach, place, cases)
                yield found.sized(len(cases))
                break


def _why_false_endpoint(
    state: State, reach: SlideReach, place: int, cases: dict[Miss, int]
) -> Reason:
    routes, tip, name = reach.routes, reach.tip, cell_names(reach.routes, place)
    verb = "Setting off" if tip == "start" else "Arriving going"

    def told(*clauses: str) -> str:
        sentences = [
            f"{verb} {listing([heading_of(routes, it) for it in singles(moves)], 'or')}, "
            f"it misses {cell_names(routes, square)}: {clause}."
            for ((square, _), moves), clause in zip(cases.items(), clauses, strict=True)
        ]
        return " ".join([f"Suppose the path {tip}s at {name}.", *sentences, "So it does not."])

    others = reach.tip_moves(place) & ~union(cases.values())
    return pocket_reason(
        told,
        [[_missing(state, reach, place, *case)] for case in cases.items()],
        [reach, *cells_at(routes, place)],
        [fact for it in singles(others) for fact in stopping(state, routes, it)],
        [group([name], hue=2, phrase=f"{tip}s at {name}")],
    )
