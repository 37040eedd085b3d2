"""Two houses with few places for one digit, joined by places that see each other."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import bits, has
from deduce.core.cache import recent
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group, strong, weak
from deduce.rules.kit.premises import absent, holding
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.suspects import with_suspects
from deduce.rules.kit.words import cell_names, line_name
from deduce.rules.registry import technique


class _Turbot(NamedTuple):
    """If the first house has its digit in a near place, the second loses those that are blocked.
    So one of the tips, which are the other places of both, holds the digit.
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


@technique(
    "grouped-turbot",
    "Grouped turbot fish",
    tier=3,
    cost=36,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Some of one house's places for a digit all see some of another's, and a cell sees the "
    "rest of both.",
    aliases=("grouped-skyscraper", "grouped-two-string-kite", "grouped-kite"),
)
def grouped_turbot(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The two houses cannot both have the digit in the places that see each other, so one has it
    in its other places, and a cell that sees all of those cannot.
    """
    return _of_shape(state, grid, "grouped")


def _of_shape(state: State, grid: HouseGrid, shape: str) -> Iterator[Deduction]:
    vision = state.model.derived(Vision)
    for digit, places, suspects in with_suspects(state, grid):
        for turbot in _turbots(grid, digit, places, suspects):
            if turbot.shape == shape:
                size = (turbot.near | turbot.blocked | turbot.tips).bit_count() - 4
                for targets in vision.losers(state, digit, turbot.tips):
                    found = Deduction(absent(targets, digit), _why, turbot, digit, targets)
                    yield found.sized(size)


@recent
def _turbots(grid: HouseGrid, digit: int, plane: int, suspects: int) -> list[_Turbot]:
    vision, found = grid.sheet.model.derived(Vision), []
    houses = [
        (house, house.mask & plane)
        for house in grid.houses
        if has(house.required, digit) and 2 <= (house.mask & plane).bit_count() <= MOST_CASES
    ]
    houses.sort(key=lambda entry: (entry[1].bit_count(), not entry[0].is_line))
    for target in bits(suspects):
        seen = vision.sees[target]
        halved = [it for it in houses if it[1] & seen and it[1] & ~seen and not has(it[1], target)]
        for (first, ours), (second, theirs) in combinations(halved, 2):
            near = ours & ~seen
            blocked = theirs & vision.seeing(near)
            if not ours & theirs and not theirs & ~(seen | blocked) and blocked != theirs:
                shape = _shape(first, second, near | blocked, ours, theirs)
                tips = (ours | theirs) & ~(near | blocked)
                found.append(_Turbot(first, second, near, blocked, tips, shape))
    return list(dict.fromkeys(found))


def _shape(first: House, second: House, joint: int, ours: int, theirs: int) -> str:
    if theirs.bit_count() > 2:
        return "grouped" if second.is_line or ours.bit_count() > 2 else "rectangle"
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
    if shape in ("rectangle", "grouped"):
        other = f"{line_name(second.name)} has only {cell_names(model, rest)} left for its {digit}"
        joint = f"rules out {cell_names(model, blocked)}"
        text = (
            f"{one}. If {cell_names(model, near, 'or')} is {digit}, that {joint}, and {other}. So"
        )
    else:
        other = f"that of {line_name(second.name)} in {cell_names(model, blocked | rest, 'or')}"
        meet = f"share {line_name(homes[0].name)}" if homes else "see each other"
        joint = f"cannot both be {digit}"
        text = f"{one}, and {other}. {cell_names(model, near | blocked)} {meet} and {joint}, so"
    ends = f"{cell_names(model, tips, 'or')} is {digit}"
    figure = [
        strong(holding(far, digit), holding(near, digit), one),
        weak(holding(near, digit), holding(blocked, digit), joint),
        strong(holding(blocked, digit), holding(rest, digit), other),
        group(bits(tips), holding(tips, digit), phrase=ends),
        group(bits(near | blocked), holding(near | blocked, digit), 1, phrase=joint),
    ]
    return grounds.reason(f"{text} {ends}. {grounds.deny(targets, tips, digit)}", figure=figure)
