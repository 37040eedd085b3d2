"""Techniques that steer clear of patterns which would give the puzzle a second solution."""

from collections.abc import Callable, Iterator
from itertools import combinations

from deduce.core.bits import bits, is_single, lowest, mask_of
from deduce.core.constraints.houses import DeadlyPattern, House, HouseGrid, houses_with, swappable
from deduce.core.facts import EMPTY, Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent, candidates, limited
from deduce.rules.kit.subsets import closed_sets
from deduce.rules.kit.words import line_name, removals, values
from deduce.rules.patterns._almost import cells_with
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.patterns._wording import cells
from deduce.rules.registry import technique


class _Rectangle:
    """Four open cells that could swap two digits. The `roof` has other candidates too."""

    def __init__(self, state: State, sight: Sight, corners: int, pair: int) -> None:
        self.sight, self.corners, self.pair = sight, corners, pair
        self.roof = self.extras = 0
        for cell in bits(corners):
            self.roof |= bool(state.dom[cell] & ~pair) << cell
            self.extras |= state.dom[cell] & ~pair

    def reason(
        self,
        state: State,
        argument: str,
        houses: list[House],
        premises: list[Fact],
        sighted: int = 0,
    ) -> Reason:
        """`sighted` are cells that see all the roof."""
        model, sight, corners = state.model, self.sight, bits(self.corners)
        text = (
            f"If {cells(model, self.corners)} held only {values(model, corners[0], self.pair)}, "
            f"the two could swap, for a second solution. {argument}"
        )
        pattern = DeadlyPattern(sight.grid.sheet, dict.fromkeys(corners, self.pair))
        floor = bits(self.corners & ~self.roof)
        known = [fact for cell in floor for fact in limited(state, cell, self.pair)]
        grounds = sight.grounds([pattern, *houses], [(self.roof, sighted)])
        return grounds.reason(text, known + premises, candidates(state, self.corners, self.pair))


def _rectangles(state: State, sight: Sight) -> list[_Rectangle]:
    """Those with at least one corner that has just the two digits."""
    model, can, peers = state.model, state.can, state.model.peers
    free = model.derived(swappable) & sight.grid.mask & ~state.placed
    found: dict[tuple[int, int], None] = {}
    for corner in bits(cells_with(state, sight.grid, 2) & free):
        low, high = bits(pair := state.dom[corner])
        able = can[low] & can[high] & free & ~(1 << corner)
        for one, other in combinations(bits(able & peers[corner]), 2):
            for opposite in bits(able & peers[one] & peers[other]):
                found[mask_of((corner, one, other, opposite)), pair] = None
    return [
        _Rectangle(state, sight, corners, pair)
        for corners, pair in found
        if DeadlyPattern.fits(model, dict.fromkeys(bits(corners), pair))
    ]


def _has_free_cells(grid: HouseGrid) -> int:
    return grid.sheet.model.derived(swappable) & grid.mask


@technique(
    "unique-rectangle",
    "Unique rectangle",
    tier=3,
    cost=35,
    on=HouseGrid,
    when=_has_free_cells,
    unique=True,
    summary="Four open cells in two rows, two columns and two boxes are nearly down to the same "
    "two candidates.",
    aliases=("ur", "deadly-pattern", "uniqueness-test"),
)
def unique_rectangle(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Filled with just those two digits, the cells could swap them, and the puzzle would have two
    solutions. If it has only one, some corner takes another digit.
    """
    kinds: list[Callable[[State, _Rectangle], Iterator[Deduction]]]
    kinds = [_one_extra_digit, _tied_digit, _extras_in_subset]
    for rectangle in sight_of(grid).remembered(state, _rectangles):
        if is_single(rectangle.roof):
            facts = [differs(lowest(rectangle.roof), digit) for digit in bits(rectangle.pair)]
            yield Deduction(facts, _why_one_corner, rectangle)
        elif rectangle.roof:
            for kind in kinds:
                yield from kind(state, rectangle)


def _why_one_corner(state: State, rectangle: _Rectangle) -> Reason:
    model, cell = state.model, lowest(rectangle.roof)
    argument = (
        f"Only {model.name(cell)} has another candidate (type 1), so it cannot be "
        f"{values(model, cell, rectangle.pair, 'or')}."
    )
    return rectangle.reason(state, argument, [], [])


def _one_extra_digit(state: State, rectangle: _Rectangle) -> Iterator[Deduction]:
    if is_single(rectangle.extras) and (digit := lowest(rectangle.extras)) != EMPTY:
        for targets in rectangle.sight.batches(state, digit, rectangle.roof):
            yield Deduction(absent(targets, digit), _why_extra_digit, rectangle, digit, targets)


def _why_extra_digit(state: State, rectangle: _Rectangle, digit: int, targets: int) -> Reason:
    model, roof = state.model, rectangle.roof
    argument = (
        f"Their only other candidate is the {digit} in {cells(model, roof, 'or')} (type 2), so one "
        f"of those is {digit}. That removes {digit} from {cells(model, targets)}."
    )
    premises = [fact for cell in bits(roof) for fact in limited(state, cell, state.dom[cell])]
    return rectangle.reason(state, argument, [], premises, targets)


def _roof_houses(state: State, rectangle: _Rectangle) -> list[House]:
    return houses_with(state.model, rectangle.roof) if rectangle.roof.bit_count() == 2 else []


def _tied_digit(state: State, rectangle: _Rectangle) -> Iterator[Deduction]:
    for house in _roof_houses(state, rectangle):
        for digit in bits(rectangle.pair & house.required):
            if state.can[digit] & house.mask == rectangle.roof:
                facts = absent(rectangle.roof, lowest(rectangle.pair ^ 1 << digit))
                yield Deduction(facts, _why_tied_digit, rectangle, house, digit)


def _why_tied_digit(state: State, rectangle: _Rectangle, house: House, digit: int) -> Reason:
    argument = (
        f"The {digit} of {line_name(house.name)} is in {cells(state.model, rectangle.roof, 'or')} "
        "(type 4), and the other two cells have no third candidate. So neither of those can be "
        f"{lowest(rectangle.pair ^ 1 << digit)}."
    )
    return rectangle.reason(state, argument, [house], absent(house.mask & ~rectangle.roof, digit))


def _extras_in_subset(state: State, rectangle: _Rectangle) -> Iterator[Deduction]:
    dom, roof, extras = state.dom, rectangle.roof, rectangle.extras
    for house in _roof_houses(state, rectangle) if not extras & 1 << EMPTY else ():
        others = house.mask & ~(roof | state.placed)
        members = [
            (1 << cell, dom[cell] | extras)
            for cell in bits(others & ~state.can[EMPTY])
            if not dom[cell] & rectangle.pair
        ]
        for size in (1, 2, 3):
            for subset, digits in closed_sets(members, size, size + 1):
                rest = others & ~subset
                if facts := [f for d in bits(digits) for f in absent(rest & state.can[d], d)]:
                    yield Deduction(facts, _why_subset, rectangle, house, subset, digits, facts)


def _why_subset(
    state: State, rectangle: _Rectangle, house: House, subset: int, digits: int, facts: list[Fact]
) -> Reason:
    model, roof = state.model, rectangle.roof
    argument = (
        f"So {cells(model, roof, 'or')} is {values(model, lowest(roof), rectangle.extras, 'or')} "
        f"(type 3). With {cells(model, subset)}, that cell uses up "
        f"{values(model, lowest(roof), digits)} in {line_name(house.name)}, which removes "
        f"{removals(model, facts, 80)}."
    )
    premises = [
        fact
        for cell in bits(roof)
        for fact in limited(state, cell, rectangle.extras | rectangle.pair)
    ]
    premises += [fact for cell in bits(subset) for fact in limited(state, cell, digits)]
    return rectangle.reason(state, argument, [house], premises)


@technique(
    "hidden-rectangle",
    "Hidden rectangle",
    tier=3,
    cost=36,
    on=HouseGrid,
    when=_has_free_cells,
    unique=True,
    summary="One corner of a unique rectangle has just its two digits, and the opposite corner's "
    "row and column have one of those only in the rectangle.",
    aliases=("hidden-unique-rectangle",),
)
def hidden_rectangle(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the opposite corner took the other digit, its row and column would fill the rectangle
    with two digits that could swap, and the puzzle would have two solutions.
    """
    for rectangle in sight_of(grid).remembered(state, _rectangles):
        corners = rectangle.corners
        for cell in bits(rectangle.roof):
            lines = [house for house in grid.houses_of[cell] if house.is_line]
            sides = sum(line.mask & corners & ~(1 << cell) for line in lines)
            if len(lines) == 2 == sides.bit_count() and rectangle.roof & ~sides == 1 << cell:
                for digit in bits(rectangle.pair & lines[0].required & lines[1].required):
                    if not state.can[digit] & (lines[0].mask | lines[1].mask) & ~corners:
                        fact = differs(cell, lowest(rectangle.pair ^ 1 << digit))
                        yield Deduction([fact], _why_hidden, rectangle, lines, cell, digit)


def _why_hidden(
    state: State, rectangle: _Rectangle, lines: list[House], cell: int, digit: int
) -> Reason:
    model, other = state.model, lowest(rectangle.pair ^ 1 << digit)
    crossed = lines[0].mask | lines[1].mask
    opposite = lowest(rectangle.corners & ~crossed)
    argument = (
        f"They would if {model.name(cell)} were {other}: {lines[0].name} and {lines[1].name} would "
        f"have only the next corners for {digit}, and {model.name(opposite)} has no third "
        f"candidate. So {model.name(cell)} is not {other}."
    )
    reason = rectangle.reason(state, argument, lines, absent(crossed & ~rectangle.corners, digit))
    spare = {fact for side in bits(crossed & rectangle.corners) for fact in limited(state, side, 0)}
    return reason._replace(premises=[fact for fact in reason.premises if fact not in spare])


@technique(
    "bug-plus-one",
    "BUG+1",
    tier=3,
    cost=37,
    on=HouseGrid,
    when=_has_free_cells,
    unique=True,
    summary="Every open cell has two candidates, but for one that has three.",
    aliases=("bug", "bivalue-universal-grave"),
)
def bug_plus_one(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Without the third candidate, each digit would have two places in every house that lacks it,
    and any solution would have a twin in which each open cell takes its other digit.
    """
    unplaced = grid.mask & ~state.placed
    odd = unplaced & ~cells_with(state, grid, 2)
    if is_single(odd) and odd & cells_with(state, grid, 3):
        cell = lowest(odd)
        for digit in bits(state.dom[cell]):
            pairs = {other: state.dom[other] for other in bits(unplaced)}
            pairs[cell] ^= 1 << digit
            if DeadlyPattern.fits(state.model, pairs):
                pattern = DeadlyPattern(grid.sheet, pairs)
                yield Deduction([equals(cell, digit)], _why_bug, pattern, cell, digit)


def _why_bug(state: State, pattern: DeadlyPattern, cell: int, digit: int) -> Reason:
    name = state.model.name(cell)
    text = (
        f"Without the {digit} in {name}, every open cell would have two candidates and every "
        "missing digit two places in each house. All the cells could then change to their other "
        f"candidate, for a second solution. So {name} is {digit}."
    )
    premises = [fact for other in pattern.scope for fact in limited(state, other, state.dom[other])]
    return Reason(text, [pattern], premises, candidates(state, 1 << cell))
