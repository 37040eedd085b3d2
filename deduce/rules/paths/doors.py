"""One slide, and the cells that the path could not reach with it, or without it."""

from collections.abc import Iterator

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.routes import Order, Reach, Routes
from deduce.core.facts import used
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import first_that_fits, listing
from deduce.rules.paths._cells import name_of
from deduce.rules.paths._gaps import MOST_NAMED, Gap, Place, gap, marks, named_or_marked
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

_WORTH_A_PROVISO = 2  # cells saved in a step's lists
_START = "nothing leads into it, so the path would start there and never come back"
_FIRST = "no turn leads into the slide, so it would be the first"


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

    own = Place("the slide", 1 << move)

    def gaps(square: int, moves: int) -> list[Gap]:
        """Why the square comes neither before the slide nor after it."""
        name = cell_names(routes, square)
        earlier = gap(routes, Place(name, routes.out_of(square)), own, moves)
        later = gap(routes, own, Place(name, routes.into(square)), moves)
        return [later] if feeders else [earlier, later]

    def effort(square: int) -> int:
        return sum(each.squares.bit_count() for each in gaps(square, allowed))

    square, provisos = plainest(missed(allowed), effort), _provisos(routes, move)
    # A rival bars its whole slide, so only the premises show what is possible without them.
    regardless = routes.possible(assuming(State(state.model), premises))
    if _left_out(routes, move, regardless) & square:
        plain = sum(each.squares.bit_count() for each in gaps(square, regardless))
        if plain <= effort(square) + _WORTH_A_PROVISO:
            allowed, provisos = regardless, ""
    name, found = cell_names(routes, square), gaps(square, allowed)
    first = _START if feeders else "" if found[0].forwards or found[0].squares else _FIRST

    def told(most: int) -> str:
        *earlier, later = (each.words(routes, most) for each in found)
        return (
            f"The path cannot slide {slide_name(routes, move)}, as it would miss {name}.{provisos} "
            f"{name} cannot come before the slide: {first or earlier[0]}. "
            f"Nor after it: {later}."
        )

    order = Order(routes, routes.edge_value(move)[0])
    focus = marks(routes, [square, *(each.squares for each in found)])
    text = first_that_fits(map(told, MOST_NAMED))
    return Reason(text, [order, *cells_of(routes, move)], premises, focus)


def _provisos(routes: Routes, move: int) -> str:
    """What the rest of the path may not do, once it has a slide."""
    walled = [name_of(cell) for cell in cells_of(routes, move) if cell.walls]
    cells = "its cells beside a wall" if walled[4:] else f"{listing(walled, 'or')} (beside a wall)"
    return f" It could not retrace that slide{f', nor revisit {cells}' if walled else ''}."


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


def _cut_off(
    state: State, reach: Reach, lost: int, opening: str, cited: list[Constraint]
) -> Reason:
    """Why the path needs some moves. In `opening`, {way} is where it could not get without them."""
    routes, tip = reach.routes, reach.tip
    without = assuming(state, barred(routes, lost))
    goals = fewest_goals(reach, routes.places(state, tip), routes.possible(without))
    premises, allowed = stranded(without, reach, goals, lost)
    goal = min(goals, key=lambda each: reach.tips_for(each, allowed).bit_count())
    area, name = reach.tips_for(goal, allowed), cell_names(routes, goal.square)
    places = goal_names(routes, goals)
    others = goal_names(routes, [each for each in goals if each != goal])
    if tip == "start":
        way, also = f"from its start to {places}", f" and reach {others}"
        shut, hemmed = f"no slide reaches {name}", f"slides lead to {name} only from"
    else:
        way, also = f"from {places} to its end", f" and visit {others}"
        shut, hemmed = f"no slide leaves {name}", f"slides from {name} on can stop only at"

    both = "both " * bool(others)

    def told(most: int) -> str:
        rest = area ^ goal.square
        limit = f"{hemmed} {named_or_marked(routes, rest, most)}" if rest else shut
        where = f"there (or at {name})" if rest else "there"
        return (
            f"{opening.format(way=way)} {limit}, and the path cannot {both}{tip} {where}"
            f"{also * bool(others)}."
        )

    focus = marks(routes, [*(each.square for each in goals), area], tip)
    return Reason(first_that_fits(map(told, MOST_NAMED)), cited, premises, focus)


def _why_barrier(state: State, reach: Reach, move: int) -> Reason:
    routes = reach.routes
    opening = (
        f"A slide {slide_name(routes, move)} would stop the path getting {{way}}. It could not "
        "retrace that slide or revisit its cells beside a wall. Then"
    )
    return _cut_off(
        state, reach, rivals_of(routes, move), opening, [reach, *cells_of(routes, move)]
    )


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
    if is_single(moves):
        means = f"a slide that goes {move_name(routes, move)}, so it takes one"
    else:
        means = (
            f"a slide along {state.model.name(routes.edge_value(move)[0])}, so it uses that edge"
        )
    opening = f"The path can get {{way}} only by {means}. Without that,"
    return _cut_off(state, reach, moves, opening, [reach])
