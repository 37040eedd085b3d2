"""Techniques that steer clear of patterns which would give the puzzle a second solution."""

from collections.abc import Iterator
from itertools import product

from deduce.core.bits import bits, has, is_single, lowest, mask_of
from deduce.core.constraints.houses import DeadlyPattern, House, HouseGrid, houses_with, swappable
from deduce.core.facts import EMPTY, Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, area, group, strong
from deduce.rules.kit.premises import absent, candidates, holding, limited
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.subsets import by_candidate_count, closed_sets
from deduce.rules.kit.words import cell_names, house_names, line_name, removals, values
from deduce.rules.patterns._rectangles import Rectangle, rectangles
from deduce.rules.registry import technique

Ties = list[tuple[House, int]]  # houses, each with the two corners to which it confines a digit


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
    "two candidates (types 1 to 6).",
    aliases=("ur", "deadly-pattern", "uniqueness-test"),
)
def unique_rectangle(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Filled with just those two digits, the cells could swap them, and the puzzle would have two
    solutions. If it has only one, some corner takes another digit. That holds even if some corners
    have already lost one of the two.
    """
    return _of_any_type(state, [it for it in rectangles(state, grid) if not it.is_avoidable])


@technique(
    "avoidable-rectangle",
    "Avoidable rectangle",
    tier=3,
    cost=36,
    on=HouseGrid,
    when=_has_free_cells,
    unique=True,
    summary="Some corners of a unique rectangle are filled already, but none of them is a given.",
)
def avoidable_rectangle(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Only a given could stop the two digits from swapping, so a digit that the solver has written
    counts like a candidate. Some open corner takes a third digit.
    """
    return _of_any_type(state, [it for it in rectangles(state, grid) if it.is_avoidable])


def _of_any_type(state: State, found: list[Rectangle]) -> Iterator[Deduction]:
    for rectangle in found:
        if is_single(roof := rectangle.roof):
            lost = state.dom[lowest(roof)] & rectangle.pair
            facts = [differs(lowest(roof), digit) for digit in bits(lost)]
            yield Deduction(facts, _why_one_corner, rectangle, lost)
    kinds = _one_extra_digit, _tied_digit, _crossed_digit, _extras_in_subset
    for kind, rectangle in product(kinds, found):
        if not is_single(rectangle.roof):
            yield from kind(state, rectangle)


def _floored(state: State, rectangle: Rectangle) -> Grounds:
    """The corners outside the roof have nothing but the two digits."""
    grounds = Grounds(state)
    grounds.limit(rectangle.corners & ~rectangle.roof, rectangle.pair)
    return grounds


def _extras(state: State, rectangle: Rectangle, phrase: str) -> Cue:
    return group((), candidates(state, rectangle.roof, rectangle.extras), 1, phrase=phrase)


def _why_one_corner(state: State, rectangle: Rectangle, lost: int) -> Reason:
    model, cell = state.model, lowest(rectangle.roof)
    argument = (
        f"Only {model.name(cell)} has another candidate (type 1), so it cannot be "
        f"{values(model, cell, lost, 'or')}."
    )
    figure = [_extras(state, rectangle, "another candidate")]
    return rectangle.reason(_floored(state, rectangle), argument, figure)


def _one_extra_digit(state: State, rectangle: Rectangle) -> Iterator[Deduction]:
    if is_single(rectangle.extras) and (digit := lowest(rectangle.extras)) != EMPTY:
        for targets in state.model.derived(Vision).losers(state, digit, rectangle.roof):
            yield Deduction(absent(targets, digit), _why_extra_digit, rectangle, digit, targets)


def _why_extra_digit(state: State, rectangle: Rectangle, digit: int, targets: int) -> Reason:
    model, roof, grounds = state.model, rectangle.roof, _floored(state, rectangle)
    grounds.limit(roof, rectangle.pair | rectangle.extras)
    extra = f"the {digit} in {cell_names(model, roof, 'or')}"
    argument = (
        f"Their only other candidate is {extra} (type {2 if houses_with(model, roof) else 5}), so "
        f"one of those is {digit}. {grounds.deny(targets, roof, digit)}"
    )
    return rectangle.reason(grounds, argument, [_extras(state, rectangle, extra)])


def _tied(grounds: Grounds, digit: int, ties: Ties) -> list[Cue]:
    for house, cells in ties:
        grounds.confine(house, digit, cells)
    ends = ((holding(cells, digit), line_name(house.name)) for house, cells in ties)
    return [strong(facts[:1], facts[1:], name) for facts, name in ends]


def _tied_digit(state: State, rectangle: Rectangle) -> Iterator[Deduction]:
    roof = rectangle.roof
    for digit in bits(rectangle.pair) if roof.bit_count() == 2 else ():
        other = rectangle.other(digit)
        if (house := rectangle.confining(state, digit, roof)) and roof & state.can[other]:
            facts = absent(roof & state.can[other], other)
            yield Deduction(facts, _why_tied_digit, rectangle, house, digit)


def _why_tied_digit(state: State, rectangle: Rectangle, house: House, digit: int) -> Reason:
    grounds, roof = _floored(state, rectangle), rectangle.roof
    argument = (
        f"The {digit} of {line_name(house.name)} is in {cell_names(state.model, roof, 'or')} "
        "(type 4), and the other two corners have no third candidate. So neither of those can be "
        f"{rectangle.other(digit)}."
    )
    return rectangle.reason(grounds, argument, _tied(grounds, digit, [(house, roof)]))


def _crossed_digit(state: State, rectangle: Rectangle) -> Iterator[Deduction]:
    one = lowest(rectangle.roof)
    other = rectangle.opposite(one)
    if rectangle.roof != mask_of((one, other)):
        return
    for digit, floor in product(bits(rectangle.pair), bits(rectangle.corners & ~rectangle.roof)):
        sides = mask_of((one, floor)), mask_of((other, rectangle.opposite(floor)))
        ties = [(it, side) for side in sides if (it := rectangle.confining(state, digit, side))]
        if len(ties) == 2 and not rectangle.roof & ~state.can[digit]:
            facts = absent(rectangle.roof, digit)
            yield Deduction(facts, _why_crossed_digit, rectangle, ties, digit)


def _why_crossed_digit(state: State, rectangle: Rectangle, ties: Ties, digit: int) -> Reason:
    grounds, roof = _floored(state, rectangle), cell_names(state.model, rectangle.roof)
    grounds.see(rectangle.roof, rectangle.corners & ~rectangle.roof, digit)
    argument = (
        f"In {house_names([house for house, _ in ties])}, {digit} can only go in those corners "
        f"(type 6), so {roof} are both {digit} or neither is. The other two corners have no third "
        f"candidate, so neither is."
    )
    return rectangle.reason(grounds, argument, _tied(grounds, digit, ties))


def _extras_in_subset(state: State, rectangle: Rectangle) -> Iterator[Deduction]:
    dom, roof, extras = state.dom, rectangle.roof, rectangle.extras
    for house in houses_with(state.model, roof) if not has(extras, EMPTY) else ():
        others = house.mask & ~(roof | state.placed)
        members = [(1 << cell, dom[cell] | extras) for cell in bits(others & ~state.can[EMPTY])]
        for size in (1, 2, 3):
            for subset, digits in closed_sets(members, size, size + 1):
                rest = others & ~subset
                if facts := [f for d in bits(digits) for f in absent(rest & state.can[d], d)]:
                    args = rectangle, house, subset, digits, facts
                    yield Deduction(facts, _why_subset, *args).sized(size)


def _why_subset(
    state: State, rectangle: Rectangle, house: House, subset: int, digits: int, facts: list[Fact]
) -> Reason:
    model, roof, grounds = state.model, rectangle.roof, _floored(state, rectangle)
    cell, home, partners = lowest(roof), line_name(house.name), cell_names(model, subset)
    extra = f"{cell_names(model, roof, 'or')} is {values(model, cell, rectangle.extras, 'or')}"
    argument = (
        f"So {extra} (type 3). With {partners}, that cell uses up {values(model, cell, digits)} in "
        f"{home}, which removes {removals(model, facts, 80)}."
    )
    grounds.cite(house)
    grounds.limit(roof, rectangle.extras | rectangle.pair)
    grounds.limit(subset, digits)
    figure = [
        _extras(state, rectangle, extra),
        group(bits(subset), candidates(state, subset), 1, phrase=partners),
        area([house], 1, phrase=home),
    ]
    return rectangle.reason(grounds, argument, figure)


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
    for rectangle in rectangles(state, grid):
        for cell, digit in product(bits(rectangle.roof), bits(rectangle.pair)):
            opposite, lost = rectangle.opposite(cell), rectangle.other(digit)
            if has(rectangle.roof, opposite) or not has(state.dom[cell], lost):
                continue
            sides = [mask_of((cell, it)) for it in rectangle.order if it not in (cell, opposite)]
            ties = [(it, side) for side in sides if (it := rectangle.confining(state, digit, side))]
            if len(ties) == 2:
                yield Deduction([differs(cell, lost)], _why_hidden, rectangle, ties, cell, digit)


def _why_hidden(state: State, rectangle: Rectangle, ties: Ties, cell: int, digit: int) -> Reason:
    name, opposite, lost = state.model.name, rectangle.opposite(cell), rectangle.other(digit)
    argument = (
        f"They would if {name(cell)} were {lost}: {house_names([house for house, _ in ties])} "
        f"would have only the next corners for {digit}, and {name(opposite)} has no third "
        f"candidate. So {name(cell)} is not {lost}."
    )
    grounds = Grounds(state)
    grounds.limit(1 << opposite, rectangle.pair)
    return rectangle.reason(grounds, argument, _tied(grounds, digit, ties))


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
    two, three = by_candidate_count(state)
    if is_single(odd := unplaced & ~two) and odd & three:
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
    figure = [
        group([cell], [equals(cell, digit)], phrase=f"the {digit} in {name}"),
        group(
            (),
            holding(pattern.mask & state.can[digit] & state.model.peers[cell], digit),
            1,
            phrase="two places",
        ),
    ]
    return Reason(text, [pattern], premises, figure=figure)
