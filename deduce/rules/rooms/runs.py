"""A straight run that crosses two borders of rooms."""

from collections.abc import Iterator

from deduce.core.bits import is_single, lowest
from deduce.core.constraints.rooms import RoomRun
from deduce.core.constraints.shading import Apart
from deduce.core.facts import BLACK, WHITE, Fact, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import dotted
from deduce.rules.kit.figures import area, door
from deduce.rules.kit.premises import holding
from deduce.rules.kit.words import names
from deduce.rules.registry import breach, technique


@technique(
    "three-rooms",
    "Three rooms",
    tier=1,
    cost=14,
    on=RoomRun,
    summary="A straight run across two borders of rooms is unshaded but for one undecided cell.",
)
def three_rooms(state: State, rule: RoomRun) -> Iterator[Deduction]:
    """No unshaded run may cross two borders, so that cell is shaded."""
    if is_single(place := state.can[BLACK] & rule.mask) and place & state.can[WHITE]:
        facts = dotted(state, rule.sheet, holding(place, BLACK))
        yield Deduction(facts, _why, rule, place, facts[1:])


def _why(state: State, rule: RoomRun, place: int, dots: list[Fact]) -> Reason:
    model, run = state.model, f"run {rule.between}"
    cell = model.name(lowest(place))
    text = f"The {run} crosses two borders, so it needs a shaded cell, and only {cell} is left."
    if dots:
        beside = names(model, map(var_of, dots))
        text += f" Beside that, {beside} {'are' if dots[1:] else 'is'} unshaded."
    rules = [rule, *(model.on(rule.sheet, Apart) if dots else ())]
    figure = [area(rule.scope, phrase=run)]
    return Reason(text, rules, holding(rule.mask ^ place, WHITE), figure=figure)


@breach(RoomRun)
def _unbroken(state: State, rule: RoomRun) -> Reason:
    text = f"The unshaded run {rule.between} crosses two borders."
    # A run is as short as it can be, so its borders lie just inside its two ends.
    cells = [*map(state.model.name, rule.scope)]
    borders = door(["|".join(cells[:2]), "|".join(cells[-2:])])
    return Reason(text, [rule], holding(rule.mask, WHITE), figure=[area(rule.scope), borders])
