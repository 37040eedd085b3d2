"""The ways in which pockets leave the path no start, or no end."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from deduce.core.bits import first_of, intersection
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.routes import SlideReach
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import Cue, group
from deduce.rules.paths._moves import cell_names, tip_facts, touching
from deduce.rules.paths._pockets import (
    Pocket,
    is_plain,
    small_pockets,
    tip_pocket,
)
from deduce.rules.paths._showing import Obstacle, pocket_reason, show


def stranding(
    reach: SlideReach,
    places: int,
    allowed: int,
    is_shown: Callable[[Sequence[Pocket]], bool] = is_plain,
) -> Sequence[Pocket]:
    """A small pocket that holds none of the tip's places, or two that share none.

    Or else the pocket of the only places in the first, if that leaves some cell out.
    """
    if reach.obstacles(places, allowed) is None:
        return ()

    def without(some: int) -> list[Pocket]:
        """The small pockets that lack the first of some places."""
        return small_pockets(reach, allowed, tip_pocket(reach, first_of(some), allowed).missed)

    firsts = [(pocket, places & pocket.places) for pocket in without(places)]
    options: Iterable[Sequence[Pocket]] = chain(
        ([pocket] for pocket, left in firsts if not left),
        ([pocket, it] for pocket, left in firsts for it in without(left) if not left & it.places),
        (
            [pocket, it]
            for pocket, left in firsts
            if (it := tip_pocket(reach, left, allowed)).missed
        ),
    )
    return next(filter(is_shown, options), ())


def stranding_reason(
    state: State,
    pockets: Sequence[Pocket],
    text: str,
    obstacle: Obstacle | None = None,
    cited: Sequence[Constraint] = (),
    figure: Sequence[Cue] = (),
) -> Reason:
    """Why some pockets leave the tip no place. `text` has {} for them, and for what is wrong."""
    reach, routes, tip, shown = pockets[0].reach, pockets[0].reach.routes, pockets[0].reach.tip, []
    sure = first_of(routes.places(state, tip, sure=True))
    own = pockets[-1] if pockets[-1].reach is not reach else None
    places = (sure or routes.places(state, tip)) & ~(own.square if own else 0)
    areas = [it.places for it in pockets if it is not own]
    for index in range(len(areas)):
        shared = places & intersection(areas[:index] + areas[index + 1 :])
        shown.append(show(state, pockets[index], reach.tip_moves(shared), obstacle))
        areas[index] = shown[-1].pocket.places
    shared = intersection(areas) & ~(own.square if own else 0)
    premises = tip_facts(reach, sure, True) if sure and shared else tip_facts(reach, shared)
    groups, fault = [shown], "" if shown[1:] else ", but cannot"
    if own:
        missed = first_of(own.missed)
        groups.append([show(state, own, touching(routes, missed), obstacle)])
        figure = [*figure, group([name := cell_names(routes, missed)], hue=3, phrase=name)]
        fault = f", and would miss {name}, as {{}}"
    elif sure and shared:
        fault = f", but it {tip}s at {cell_names(routes, sure)}"
    elif shared and shown[1:]:
        fault = f", but they share only {cell_names(routes, shared)}, where it cannot"
    fault = f"The path would {tip} {'in both' if shown[1:] else 'there'}{fault}"

    def told(first: str, second: str = "") -> str:
        return text.format(first, fault.format(second))

    return pocket_reason(told, groups, [reach, *cited], premises, figure)
