"""Two houses with few places for one digit, joined by places that see each other."""

from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.bits import bits, has
from deduce.core.cache import recent
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group, strong, weak
from deduce.rules.kit.premises import absent, holding
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.suspects import with_suspects
from deduce.rules.kit.words import cell_names, line_name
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
    vision = state.model.derived(Vision)
    for digit, places, _ in with_suspects(state, grid):
        for turbot in _turbots(grid, digit, places):
            if turbot.shape == shape:
                for targets in vision.losers(state, digit, turbot.tips):
                    yield Deduction(absent(targets, digit), _why, turbot, digit, targets)


@recent
def _turbots(grid: HouseGrid, digit: int, plane: int) -> list[_Turbot]:
    vision = grid.sheet.model.derived(Vision)
    houses = [
        (house, places)
        for house in sorted(grid.houses, key=lambda house: not house.is_line)
        if has(house.required, digit) and (places := house.mask & plane).bit_count() > 1
    ]
    pairs = [entry for entry in houses if entry[1].bit_count() == 2]
    boxes = [entry for entry in houses if entry[1].bit_count() > 2 and not entry[0].is_line]
    found = []
    for index, (first, pair) in enumerate(pairs):
        for near in bits(pair):
            far, seen = pair ^ 1 << near, vision.sees[near]
            for second, places in pairs[index + 1 :] + boxes:
                if places & seen and places & ~seen and not places & pair:
                    blocked, tips = places & seen, far | places & ~seen
                    if vision.seeing(tips) & plane:
                        shape = _shape(first, second, 1 << near | blocked, places)
                        found.append(_Turbot(first, second, 1 << near, blocked, tips, shape))
    return found


def _shape(first: House, second: House, joint: int, places: int) -> str:
    if places.bit_count() > 2:
        return "rectangle"
    if first.is_line and second.is_line:
        along_lines = [house.is_line for house in houses_with(first.sheet.model, joint)]
        if first.kind == second.kind and any(along_lines):
            return "skyscraper"
        if first.kind != second.kind and not all(along_lines):
            return "kite"
    return "turbot"


def _why(state: State, turbot: _Turbot, digit: int, targets: int) -> Reason:
    model, (first, second, near, blocked, tips, shape) = state.model, turbot
    far, rest = tips & first.mask, tips & ~first.mask
    homes = houses_with(model, near | blocked)[-1:]
    grounds = Grounds(state, *homes)
    grounds.confine(first, digit, near | far)
    grounds.confine(second, digit, blocked | rest)
    grounds.see(near, blocked, digit)
    one = f"The {digit} of {line_name(first.name)} is in {cell_names(model, near | far, 'or')}"
    if shape == "rectangle":
        joint = f"If it is in {cell_names(model, near)}"
        other = f"{line_name(second.name)} has only {cell_names(model, rest)} left for it"
        text = f"{one}. {joint}, {other}"
    else:
        other = f"that of {line_name(second.name)} in {cell_names(model, blocked | rest, 'or')}"
        meet = f"share {line_name(homes[0].name)}" if homes else "see each other"
        joint = f"{cell_names(model, near | blocked)} {meet} and cannot both be {digit}"
        text = f"{one}, and {other}. {joint}"
    ends = f"{cell_names(model, tips, 'or')} is {digit}"
    figure = [
        strong(holding(far, digit), holding(near, digit), one),
        weak(holding(near, digit), holding(blocked, digit), joint),
        strong(holding(blocked, digit), holding(rest, digit), other),
        group(bits(tips), holding(tips, digit), phrase=ends),
        group(bits(near | blocked), holding(near | blocked, digit), 1),
    ]
    return grounds.reason(f"{text}, so {ends}. {grounds.deny(targets, tips, digit)}", figure=figure)
