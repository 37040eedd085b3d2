"""One slide, and the cells that the path could not reach with it, or without it."""

from collections.abc import Iterator

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.routes import Order, Reach, Routes
from deduce.core.facts import Fact, used
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.paths._cells import name_of
from deduce.rules.paths._routes import (
    assuming,
    barred,
    cell_names,
    fence,
    fewest_goals,
    goal_names,
    is_small,
    move_name,
    plainest,
    sole_tip,
    stranded,
    taken,
)
from deduce.rules.paths._slides import (
    all_rivals,
    cells_of,
    rivals_of,
    slide_name,
)
from deduce.rules.registry import technique
from deduce.rules.words import first_that_fits, listing

_MOST_TURNS = 8  # that a step names, on either side of a slide


def _feeders(routes: Routes, move: int) -> int:
    return routes.before(1 << move, routes.every, 1) & ~(1 << move)


def _if_first(routes: Routes, move: int, allowed: int) -> int:
    """If nothing leads into a move, the other moves at its cell, which would be the start."""
    place = 1 << move % routes.size
    return 0 if _feeders(routes, move) & allowed else sole_tip(routes, place, move)


def _left_out(routes: Routes, move: int, allowed: int) -> int:
    allowed = routes.usable(allowed)
    around = routes.before(1 << move, allowed) | routes.after(1 << move, allowed)
    return routes.free & ~routes.visited(around)


@technique(
    "one-way-door",
    "One-way door",
    tier=3,
    cost=32,
    on=Reach,
    when=lambda reach: reach.tip == "start" and is_small(reach),
    summary="Some cell can be visited neither before nor after a slide.",
    aliases=("point-of-no-return",),
)
def one_way_door(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path visits every cell, so it cannot take a slide that would leave one out. It never
    retraces that slide, and never returns to one of its cells that lies beside a wall.
    """
    routes, rivals = reach.routes, state.model.derived(all_rivals)
    allowed = routes.possible(state)
    for move in bits(allowed & ~routes.made(state)):
        if _left_out(routes, move, allowed & ~rivals[move] & ~_if_first(routes, move, allowed)):
            yield Deduction(barred(routes, 1 << move), _why_door, routes, move)


def _why_door(state: State, routes: Routes, move: int) -> Reason:
    rivals, possible, feeders = rivals_of(routes, move), routes.possible(state), 0
    if not _left_out(routes, move, possible & ~rivals):
        rivals, feeders = rivals | _if_first(routes, move, possible), _feeders(routes, move)
        rivals &= ~feeders

    def missed(allowed: int) -> int:
        return 0 if allowed & feeders else _left_out(routes, move, allowed & ~rivals)

    floods = [(routes.before, 1 << move), (routes.after, 1 << move)]
    premises, allowed = fence(
        assuming(state, barred(routes, rivals)), routes, floods, missed, rivals
    )

    def through(square: int) -> int:
        moves = routes.into(square) | routes.out_of(square)
        return routes.before(moves, allowed) | routes.after(moves, allowed)

    square = plainest(missed(allowed), through)
    name = cell_names(routes, square)
    if feeders:
        cause = f"that slide would have to be its first, and no later one could reach {name}"
    else:
        cause = f"no series of slides leads from {name} into that slide, or from it to {name}"
        # A rival bars its whole slide, so only the premises show what is possible without them.
        regardless = routes.possible(assuming(State(state.model), premises))
        if _left_out(routes, move, regardless) & square:
            allowed = regardless
        else:
            cause += _provisos(routes, move)
    text = f"The path cannot slide {slide_name(routes, move)}, as it would miss {name}: {cause}."
    text = first_that_fits((text + _turns(routes, move, allowed), text))
    order = Order(routes, routes.edge_value(move)[0])
    return Reason(text, [order, *cells_of(routes, move)], premises)


def _provisos(routes: Routes, move: int) -> str:
    """What the rest of the path may not do, once it has a slide."""
    walled = [name_of(cell) for cell in cells_of(routes, move) if cell.walls]
    revisit = f" or visiting {listing(walled, 'or', 5)} twice (beside a wall)" if walled else ""
    return f", without retracing it{revisit}"


def _turns(routes: Routes, move: int, allowed: int) -> str:
    """A sentence for each side of a slide on which the path has few places left to turn."""
    own = routes.to_the_wall(1 << move)
    sides = {"Before": routes.before(1 << move, allowed), "After": routes.after(1 << move, allowed)}
    text = ""
    for side, moves in sides.items():
        stops = routes.heads(moves & ~own, stopping=True)
        if 0 < stops.bit_count() <= _MOST_TURNS:
            text += f" {side} it, slides can stop only at {cell_names(routes, stops, 'or')}."
    return text


@technique(
    "barrier",
    "Barrier",
    tier=3,
    cost=36,
    on=Reach,
    when=is_small,
    summary="A slide would use up cells by a wall that the path needs for getting somewhere else.",
    aliases=("blocking-slide",),
)
def barrier(state: State, reach: Reach) -> Iterator[Deduction]:
    """No other slide can retrace that one, or run into its cells beside a wall. If what is left
    joins no start, or no end, to all the cells, the path does not take it.
    """
    routes, rivals = reach.routes, state.model.derived(all_rivals)
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    if reach.obstacles(places, allowed) is not None:
        return
    for move in bits(allowed & ~routes.made(state)):
        if allowed & rivals[move] and reach.obstacles(
            places, routes.usable(allowed & ~rivals[move])
        ):
            yield Deduction(barred(routes, 1 << move), _why_barrier, reach, move)


def _cut_off(state: State, reach: Reach, lost: int) -> tuple[str, list[Fact]]:
    """Where the path could not get without some moves, and the known facts that show it."""
    routes, denials = reach.routes, barred(reach.routes, lost)
    without = assuming(state, denials)
    goals = fewest_goals(reach, routes.places(state, reach.tip), routes.possible(without))
    places = goal_names(routes, goals)
    way = f"from its start to {places}" if reach.tip == "start" else f"from {places} to its end"
    return way, stranded(without, reach, goals, lost)


def _why_barrier(state: State, reach: Reach, move: int) -> Reason:
    routes = reach.routes
    way, premises = _cut_off(state, reach, rivals_of(routes, move))
    text = (
        f"If the path slid {slide_name(routes, move)}, it could not retrace that slide or reuse "
        f"its cells beside a wall, and so could not get {way}. So it does not take that slide."
    )
    return Reason(text, [reach, *cells_of(routes, move)], premises)


def _edges(model: Model) -> dict[int, int]:
    """Each edge's two moves."""
    routes = model.all(Reach)[0].routes
    moves: dict[int, int] = {}
    for move in bits(routes.every):
        edge = routes.edge_value(move)[0]
        moves[edge] = moves.get(edge, 0) | 1 << move
    return moves


@technique(
    "only-slide",
    "Only slide",
    tier=3,
    cost=34,
    on=Reach,
    when=is_small,
    summary="Without one edge, no start leads to every cell, or no end is reached from every cell.",
    aliases=("only-way-in", "only-way-out"),
)
def only_slide(state: State, reach: Reach) -> Iterator[Deduction]:
    """The path visits every cell on its way from start to end, so it slides along that edge."""
    routes = reach.routes
    allowed, places = routes.possible(state), routes.places(state, reach.tip)
    if reach.obstacles(places, allowed) is not None:
        return
    unsure = allowed & ~routes.made(state)

    def is_vital(moves: int) -> bool:
        return bool(moves and reach.obstacles(places, routes.usable(allowed & ~moves)))

    for edge, pair in state.model.derived(_edges).items():
        if is_vital(pair & unsure):
            vital = [1 << move for move in bits(pair & unsure) if is_vital(1 << move)]
            if facts := state.news(taken(routes, vital[0]) if vital else [used(edge)]):
                yield Deduction(facts, _why_only_slide, reach, vital[0] if vital else pair)


def _why_only_slide(state: State, reach: Reach, moves: int) -> Reason:
    routes, move = reach.routes, lowest(moves)
    way, premises = _cut_off(state, reach, moves)
    if is_single(moves):
        means = f"a slide that goes {move_name(routes, move)}, so it takes one"
    else:
        means = (
            f"a slide along {state.model.name(routes.edge_value(move)[0])}, so it uses that edge"
        )
    return Reason(f"The path can get {way} only by {means}.", [reach], premises)
