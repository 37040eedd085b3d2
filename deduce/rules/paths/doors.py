"""One slide, and the cells that the path could not reach with it, or without it."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single, singles
from deduce.core.constraints.routes import Routes, SlideReach, VisitOrder
from deduce.core.facts import Fact, negation, used, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, group
from deduce.rules.kit.words import claim
from deduce.rules.paths._moves import (
    barred,
    cell_names,
    cells_along,
    count_of,
    edges_of,
    is_small,
    rivals_of,
    slide_name,
    taken,
    tip_facts,
    touching,
)
from deduce.rules.paths._pockets import (
    Pocket,
    is_plain,
    other_reach,
    pocket_of,
    small_pockets,
)
from deduce.rules.paths._showing import Obstacle, arrows, pocket_reason, show
from deduce.rules.paths._stranding import stranding, stranding_reason
from deduce.rules.registry import technique


def _in_the_way(routes: Routes, move: int) -> Obstacle:
    cells = routes.visited(routes.to_the_wall(move))
    return Obstacle(rivals_of(routes, move), cells, "hit that slide at {}, and cannot cross")


def _supposing(routes: Routes, move: int) -> tuple[str, list[Cue]]:
    words = f"slides {slide_name(routes, move)}"
    return words, [*arrows(routes, routes.to_the_wall(move), 2, words)]


@technique(
    "one-way-door",
    "One-way door",
    tier=3,
    cost=34,
    on=SlideReach,
    when=lambda reach: reach.tip == "start" and is_small(reach),
    by_cases=True,
    summary="Some cell can be visited neither before nor after a slide.",
    aliases=("point-of-no-return",),
)
def one_way_door(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """The path visits every cell, so it cannot take a slide that would leave one out. It never
    retraces that slide, and never returns to one of its cells that lies beside a wall.
    """
    routes, allowed, sides = reach.routes, reach.routes.possible(state), (reach, other_reach(reach))
    for move in singles(allowed & ~routes.made(state)):
        left = routes.usable(allowed & ~rivals_of(routes, move))
        before = pocket_of(reach, 0, left, move)
        after = pocket_of(sides[1], 0, left, move) if before.missed else before
        proofs = {
            square: (
                min(before, pocket_of(sides[1], square, left), key=_size),
                min(after, pocket_of(reach, square, left), key=_size),
            )
            for square in singles(before.missed & after.missed)
        }
        if plain := [square for square in proofs if is_plain(proofs[square])]:
            size, square = min((sum(map(_size, proofs[it])), it) for it in plain)
            yield Deduction(barred(routes, move), _why_door, move, square, proofs[square]).sized(
                size
            )


def _size(pocket: Pocket) -> int:
    return pocket.size


def _why_door(state: State, move: int, square: int, pockets: Sequence[Pocket]) -> Reason:
    routes = pockets[0].reach.routes
    (words, figure), name = _supposing(routes, move), cell_names(routes, square)
    return pocket_reason(
        lambda earlier, later: (
            f"If the path {words}, it cannot visit {name} before that: "
            f"{earlier}. Nor after it: {later}. So there is no such slide."
        ),
        [
            [
                show(
                    state,
                    it,
                    move if it.square else touching(routes, square),
                    _in_the_way(routes, move),
                )
            ]
            for it in pockets
        ],
        [VisitOrder(routes, *edges_of(routes, move)), *cells_along(routes, move)],
        figure=[*figure, group([name], hue=1, phrase=name)],
    )


@technique(
    "only-slide",
    "Only door",
    tier=3,
    cost=32,
    on=SlideReach,
    when=is_small,
    summary="Without one edge, a pocket would need a start, or an end, that it cannot have.",
    aliases=("only-way-in", "only-way-out"),
)
def only_slide(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """The path visits every cell on its way from start to end, so it slides along that edge."""
    routes = reach.routes
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    unsure = allowed & ~routes.made(state) if reach.obstacles(places, allowed) is None else 0
    for edge in edges_of(routes, unsure):
        cells = routes.sheet.lattice.set_of([*state.model.variables[edge].squares])
        both = routes.out_of(cells) & routes.into(cells) & unsure
        is_drawn = state.holds(used(edge))
        if not is_drawn and reach.obstacles(places, routes.usable(allowed & ~both)) is None:
            continue
        for shut in dict.fromkeys(singles(both) + [both] * (not is_drawn)):
            if pockets := stranding(reach, places, routes.usable(allowed & ~shut)):
                (fact,) = taken(routes, shut) if is_single(shut) else [used(edge)]
                yield Deduction([fact], _why_only_slide, pockets, shut, fact).sized(len(pockets))
                break


def _why_only_slide(state: State, pockets: Sequence[Pocket], shut: int, fact: Fact) -> Reason:
    model, edge = state.model, state.model.name(var_of(fact))
    case = (
        f"If {claim(model, negation(fact))}" if is_single(shut) else f"Without a line along {edge}"
    )
    text = f"{case}, {{}}. {{}}. So {claim(model, fact)}."
    return stranding_reason(state, pockets, text, Obstacle(shut, 0, "need that edge"))


@technique(
    "collision",
    "Collision",
    tier=3,
    cost=31,
    on=SlideReach,
    when=is_small,
    by_cases=True,
    summary="A cell has only one way in, or out, and that slide shuts another cell's pocket.",
    aliases=("either-endpoint",),
)
def collision(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """Unless the path starts in the first cell, it takes that slide, and must then start in the
    second cell's pocket. The same goes for a cell with one way out, and the end.
    """
    routes = reach.routes
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    for place in () if is_single(places) else singles(places):
        move = reach.links(place) & routes.unbarred(state)
        if is_single(move) and (shut := rivals_of(routes, move) & allowed):
            for pocket in small_pockets(reach, routes.usable(allowed & ~shut), routes.free):
                if lost := places & ~place & ~pocket.places:
                    yield Deduction(
                        tip_facts(reach, lost), _why_collision, place, move, pocket, lost
                    )


def _why_collision(state: State, place: int, move: int, pocket: Pocket, lost: int) -> Reason:
    reach, routes, tip = pocket.reach, pocket.reach.routes, pocket.reach.tip
    shown = show(state, pocket, reach.tip_moves(lost), _in_the_way(routes, move))
    (words, figure), name = _supposing(routes, move), cell_names(routes, place)
    where = f"along {shown.lanes}" if shown.pocket.moves else f"at {shown.name}"
    return pocket_reason(
        lambda clause: (
            f"{name} has only one way {'in' if pocket.is_source else 'out'}, so unless "
            f"the path {tip}s there, it {words}. Then {clause}. So it {tip}s at {name} "
            f"or {where}."
        ),
        [[shown]],
        [reach, count_of(reach), *cells_along(routes, move)],
        barred(routes, reach.links(place) & ~move),
        [*figure, group([name], hue=2, phrase=name)],
    )


@technique(
    "barrier",
    "Barrier",
    tier=3,
    cost=35,
    on=SlideReach,
    when=is_small,
    by_cases=True,
    summary="A slide would shut a pocket in which the path cannot start, or cannot end.",
    aliases=("blocking-slide",),
)
def barrier(state: State, reach: SlideReach) -> Iterator[Deduction]:
    """No other slide can retrace that one, or run into its cells beside a wall. If that leaves a
    pocket with no way in and no start, or no way out and no end, the path does not take it.
    """
    routes = reach.routes
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    unsure = allowed & ~routes.made(state) if reach.obstacles(places, allowed) is None else 0
    for move in singles(unsure):
        shut = allowed & rivals_of(routes, move)
        if shut and (pockets := stranding(reach, places, routes.usable(allowed & ~shut))):
            yield Deduction(barred(routes, move), _why_barrier, pockets, move).sized(len(pockets))


def _why_barrier(state: State, pockets: Sequence[Pocket], move: int) -> Reason:
    routes = pockets[0].reach.routes
    words, figure = _supposing(routes, move)
    text = f"If the path {words}, {{}}. {{}}. So there is no such slide."
    obstacle, cells = _in_the_way(routes, move), cells_along(routes, move)
    return stranding_reason(state, pockets, text, obstacle, cells, figure)
