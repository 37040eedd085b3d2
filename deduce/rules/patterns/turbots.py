"""Two houses with few places for one digit, joined by places that see each other."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import line_name
from deduce.rules.patterns._nets import REMEMBERED
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.patterns._sparing import evident, spared
from deduce.rules.patterns._wording import cells, sight_clause
from deduce.rules.registry import technique


class _Turbot(NamedTuple):
    """The first house has two places. If the near one holds the digit, the second house loses
    those that it blocks, so one of the tips holds the digit.
    """

    first: House
    second: House
    near: int
    blocked: int
    tips: int
    shape: str


@technique(
    "skyscraper",
    "Skyscraper",
    tier=3,
    cost=32,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Two parallel lines have two places each for a digit, and one of each is level.",
)
def skyscraper(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The two level places cannot both hold the digit, so one of the other two does, and a cell
    that sees both of those cannot.
    """
    return _of_shape(state, grid, "skyscraper")


@technique(
    "two-string-kite",
    "Two-string kite",
    tier=3,
    cost=32,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="A row and a column have two places each for a digit, and one of each shares a box.",
    aliases=("kite", "2-string-kite"),
)
def two_string_kite(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The two places in the box cannot both hold the digit, so one of the far ends does, and a
    cell that sees both ends cannot.
    """
    return _of_shape(state, grid, "kite")


@technique(
    "turbot-fish",
    "Turbot fish",
    tier=3,
    cost=33,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Any two houses have two places each for a digit, and one of each sees the other.",
    aliases=("turbot", "crane"),
)
def turbot_fish(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The places that see each other cannot both hold the digit, so one of the other two does,
    and a cell that sees both of those cannot.
    """
    return _of_shape(state, grid, "turbot")


@technique(
    "empty-rectangle",
    "Empty rectangle",
    tier=3,
    cost=34,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="A box has a digit only in one row and one column, and another house has two places "
    "for it, one of them in line with the box.",
    aliases=("hinge",),
)
def empty_rectangle(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the place in line with the box holds the digit, the box must take it in its other arm.
    So that arm or the house's other place holds it, and a cell that sees both cannot.
    """
    return _of_shape(state, grid, "rectangle")


def _of_shape(state: State, grid: HouseGrid, shape: str) -> Iterator[Deduction]:
    sight = sight_of(grid)
    for digit, plane in sight.planes(state):
        for turbot in _turbots(sight, digit, plane):
            if turbot.shape == shape:
                for targets in sight.batches(state, digit, turbot.tips):
                    yield Deduction(absent(targets, digit), _why, sight, turbot, digit, targets)


@lru_cache(maxsize=REMEMBERED)
def _turbots(sight: Sight, digit: int, plane: int) -> list[_Turbot]:
    houses = [
        (house, places)
        for house in sorted(sight.grid.houses, key=lambda house: not house.is_line)
        if house.required >> digit & 1 and (places := house.mask & plane).bit_count() > 1
    ]
    pairs = [entry for entry in houses if entry[1].bit_count() == 2]
    boxes = [entry for entry in houses if entry[1].bit_count() > 2 and not entry[0].is_line]
    found = []
    for index, (first, pair) in enumerate(pairs):
        for near in bits(pair):
            far, seen = pair ^ 1 << near, sight.sees[near]
            for second, places in pairs[index + 1 :] + boxes:
                if places & seen and places & ~seen and not places & pair:
                    blocked, tips = places & seen, far | places & ~seen
                    if sight.seeing(tips) & plane:
                        shape = _shape(sight, first, second, 1 << near | blocked, places)
                        found.append(_Turbot(first, second, 1 << near, blocked, tips, shape))
    return found


def _shape(sight: Sight, first: House, second: House, joint: int, places: int) -> str:
    if places.bit_count() > 2:
        return "rectangle"
    if first.is_line and second.is_line:
        along_lines = [house.is_line for house in houses_with(sight.model, joint)]
        if first.kind == second.kind and any(along_lines):
            return "skyscraper"
        if first.kind != second.kind and not all(along_lines):
            return "kite"
    return "turbot"


def _why(state: State, sight: Sight, turbot: _Turbot, digit: int, targets: int) -> Reason:
    model, (first, second, near, blocked, tips, shape) = state.model, turbot
    homes = houses_with(model, near | blocked)[::-1]
    far, rest = tips & first.mask, tips & ~first.mask
    one, other = line_name(first.name), line_name(second.name)
    text = f"The {digit} of {one} is in {cells(model, near)} or {cells(model, far)}"
    if shape == "rectangle":
        text += (
            f". If it is in {cells(model, near)}, {other} has only {cells(model, rest)} left for it"
        )
    else:
        meet = f"share {line_name(homes[0].name)}" if homes else "see each other"
        text += (
            f", and that of {other} in {cells(model, blocked)} or {cells(model, rest)}. "
            f"{cells(model, near | blocked)} {meet} and cannot both be {digit}"
        )
    text += (
        f", so {cells(model, tips, 'or')} is {digit}. {sight_clause(model, targets, tips, digit)}"
    )
    places = near | blocked | tips
    grounds = sight.grounds([first, second], [(near, blocked), (tips, targets)])
    # Whatever else the two houses have in the house that joins them makes no difference.
    joint = next((house.mask for house in homes if house in grounds.constraints), 0)
    hidden = joint & ~(first.mask & second.mask) & evident(state, digit)
    hidden |= spared(state, grounds, digit, targets)
    premises = absent((first.mask | second.mask) & ~(places | hidden), digit)
    return grounds.reason(text, premises, [equals(cell, digit) for cell in bits(places)])
