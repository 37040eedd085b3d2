"""Patterns made of two almost locked sets."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from deduce.core.bits import bits
from deduce.core.constraints.houses import House, HouseGrid, cells_of
from deduce.core.facts import EMPTY, Fact
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent, candidates, limited
from deduce.rules.kit.words import line_name, removals, spelled, values
from deduce.rules.patterns._almost import Almost, almost_locked_sets, in_house
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.patterns._sparing import trimmed
from deduce.rules.patterns._wording import cells, number, sight_clause, with_candidates
from deduce.rules.registry import technique

Pair = tuple[Almost, Almost]
MOST_CELLS = 6  # of a Sue de Coq


@technique(
    "als-xz",
    "Almost locked sets",
    tier=3,
    cost=39,
    on=HouseGrid,
    summary="Two groups of up to three cells, each in a house and with one candidate to spare, "
    "share a digit X that only one of them can take, and another digit Z.",
    aliases=("als", "wxyz-wing", "als-xz-rule"),
)
def als_xz(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The group that goes without X has to use all its other candidates, Z among them. So a cell
    that sees every Z in both groups cannot be Z.
    """
    sight = sight_of(grid)
    offered: set[tuple[int, int]] = set()
    for pair, link, digit in sorted(_linked(state, sight), key=lambda found: _size(found[0])):
        for targets in sight.batches(state, digit, pair[0].places[digit] | pair[1].places[digit]):
            if (digit, targets) not in offered:
                offered.add((digit, targets))
                facts, size = absent(targets, digit), _size(pair)
                yield Deduction(facts, _why_xz, sight, pair, link, digit, targets).sized(size)


def _size(pair: Pair) -> int:
    return (pair[0].cells | pair[1].cells).bit_count()


def _linked(state: State, sight: Sight) -> Iterator[tuple[Pair, int, int]]:
    """Two sets, a digit that only one can take, and another that some cell then loses."""
    sets, live = sight.remembered(state, almost_locked_sets), sight.marks(state)
    for index, first in enumerate(sets):
        seen = first.sight & live
        for second in [it for it in sets[:index] if seen & it.marks and seen & it.sight]:
            shared = first.digits & second.digits
            if first.cells & second.cells or not shared & (shared - 1):
                continue
            for link in bits(shared):
                if not second.places[link] & ~(seen >> link * sight.stride):
                    for digit in bits(shared ^ 1 << link):
                        if (seen & second.sight) >> digit * sight.stride & sight.grid.mask:
                            yield (second, first), link, digit


def _described(state: State, group: Almost) -> str:
    model, members = state.model, bits(group.cells)
    if len(members) == 1:
        return with_candidates(state, members[0])
    return f"{cells(model, group.cells)} ({values(model, members[0], group.digits)})"


def _contents(state: State, group: Almost) -> str:
    """`r1c1 and r1c2 hold two of 3, 5 and 7`."""
    model, members = state.model, bits(group.cells)
    if len(members) == 1:
        return f"{model.name(members[0])} is {values(model, members[0], group.digits, 'or')}"
    digits = values(model, members[0], group.digits)
    return f"{cells(model, group.cells)} hold {spelled(len(members))} of {digits}"


def _why_xz(state: State, sight: Sight, pair: Pair, link: int, digit: int, targets: int) -> Reason:
    model, (first, second) = state.model, pair
    holders = first.places[digit] | second.places[digit]
    shared, sure = (number(model, holders, each) for each in (link, digit))
    text = (
        f"{_contents(state, first)}; {_contents(state, second)}. The {shared}s of these two groups "
        f"see each other, so one group has no {shared} and must use its {sure}. So "
        f"{cells(model, holders, 'or')} is {sure}. {sight_clause(model, targets, holders, digit)}"
    )
    houses = [group.house for group in pair if group.cells.bit_count() > 1]
    views = [(first.places[link], second.places[link]), (holders, targets)]
    grounds, members = sight.grounds(houses, views), first.cells | second.cells
    premises = first.premises(state) + second.premises(state)
    premises += absent(members & ~holders, digit)
    premises += absent(members & ~(first.places[link] | second.places[link]), link)
    premises = trimmed(state, grounds.constraints, premises, absent(targets, digit))
    return grounds.reason(text, premises, candidates(state, members))


@technique(
    "sue-de-coq",
    "Sue de Coq",
    tier=3,
    cost=38,
    on=HouseGrid,
    when=lambda grid: not all(house.is_line for house in grid.houses),
    summary="Some cells where a line meets a box, with a few more from each, have as many "
    "candidates as cells, and the line's extra cells share none with the box's.",
    aliases=("two-sector-disjoint-subsets",),
)
def sue_de_coq(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """No digit can appear twice among the cells, so each appears exactly once, and leaves the
    rest of the house that holds all its places.
    """
    sight = sight_of(grid)
    usable = ~(state.placed | state.can[EMPTY])
    for line, box in _meetings(grid):
        crossing = cells_of(box.mask & line.mask & usable)
        for core in (*combinations(crossing, 2), *combinations(crossing, 3)):
            yield from _around(state, sight, core, (line, box))


@lru_cache(maxsize=4)
def _meetings(grid: HouseGrid) -> list[tuple[House, House]]:
    return [
        (line, box)
        for box, line in product(grid.houses, repeat=2)
        if line.is_line and not box.is_line and line.mask & box.mask
    ]


def _around(
    state: State, sight: Sight, core: tuple[int, ...], houses: tuple[House, House]
) -> Iterator[Deduction]:
    middle = digits = 0
    for cell in core:
        middle |= 1 << cell
        digits |= state.dom[cell]
    if not len(core) + 2 <= digits.bit_count() <= MOST_CELLS:
        return
    arms = (
        [it for it in side if not it.cells & middle and (it.digits & digits).bit_count() > 1]
        for side in (in_house(state, sight, house) for house in houses)
    )
    for first, second in product(*arms):
        members, every = middle | first.cells | second.cells, digits | first.digits | second.digits
        if (
            not first.digits & second.digits
            and every.bit_count() == members.bit_count() <= MOST_CELLS
        ):
            facts = {
                fact: None
                for arm, other in ((first, second), (second, first))
                for digit in bits(every & ~other.digits)
                for fact in absent(arm.house.mask & state.can[digit] & ~members, digit)
            }
            if facts:
                args = (first, second), middle, every, list(facts)
                yield Deduction(list(facts), _why_sue, *args).sized(members.bit_count())


def _why_sue(state: State, pair: Pair, middle: int, every: int, facts: list[Fact]) -> Reason:
    model, (first, second) = state.model, pair
    members, count = middle | first.cells | second.cells, spelled(every.bit_count())
    one, other = (f"{_described(state, each)} in {line_name(each.house.name)}" for each in pair)
    text = (
        f"{cells(model, middle)}, with {one} and {other}, are {count} cells with {count} "
        f"candidates: {values(model, bits(middle)[0], every)}. None can repeat among them, so each "
        f"is used. That removes {removals(model, facts, 90)}."
    )
    premises = [fact for cell in bits(middle) for fact in limited(state, cell, every)]
    premises += first.premises(state) + second.premises(state)
    houses = [first.house, second.house]
    return Reason(text, houses, trimmed(state, houses, premises, facts), candidates(state, members))
