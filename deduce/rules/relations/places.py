"""A house's places for a digit, set against other places for that digit or the next ones."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, combinations, pairwise, product, starmap
from operator import and_, or_
from typing import NamedTuple

from deduce.core.bits import bits, is_single
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.relations import Relation
from deduce.core.facts import differs, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.clashes import Clashes, rule_name
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import capitalised, first_that_fits, listing, names, places_clause
from deduce.rules.registry import technique

Way = tuple[int, ...]  # a cell from each of some sets of places


class Homes(NamedTuple):
    """The few places that a house has left for a digit."""

    house: House
    digit: int
    places: int
    reach: int  # the candidates that any of those places clashes with


def _is_non_consecutive(model: Model) -> bool:
    return any(relation.kind == "non-consecutive" for relation in model.all(Relation))


@technique(
    "rival-places",
    "Rival places",
    tier=3,
    cost=38,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_is_non_consecutive),
    summary="A digit has few places in a house, and they clash with the few that another house has "
    "for it, or that the next digits have.",
)
def rival_places(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """One place of each set is right. Equal digits cannot see each other, and consecutive ones can
    neither share a cell nor be neighbours. That leaves only the ways listed, so a candidate that
    clashes with all of them goes.
    """
    clashes = state.model.derived(Clashes)
    candidates = clashes.open_candidates(state)
    by_digit = [list(_homes(state, clashes, grid, digit)) for digit in bits(grid.numbers)]
    for group in chain(_pairs(by_digit, clashes.width), _triples(by_digit)):
        ways, denied = _few_ways(clashes, tuple([(it.digit, it.places) for it in group]))
        for index in bits(denied & candidates):
            digit, cell = divmod(index, clashes.width)
            # About one digit alone, it is a pattern of plain Sudoku, and has a name of its own.
            if any(homes.digit != digit for homes in group):
                found = Deduction([differs(cell, digit)], _why, group, ways, cell, digit)
                yield found.sized(len(ways))


def _pairs(by_digit: Sequence[Sequence[Homes]], width: int) -> Iterator[Sequence[Homes]]:
    """One digit in two houses, or two consecutive digits. Sets that never clash tell nothing."""
    choices = [[homes for homes in each if not is_single(homes.places)] for each in by_digit]
    same = [combinations(each, 2) for each in choices]
    for one, other in chain(*same, *starmap(product, pairwise(choices))):
        if one.reach >> other.digit * width & other.places:
            yield one, other


def _triples(by_digit: Sequence[Sequence[Homes]]) -> Iterator[Sequence[Homes]]:
    """Three consecutive digits in one house. Placing one must not lose what they showed."""
    known = {(homes.house, homes.digit): homes for each in by_digit for homes in each}
    for (house, digit), first in known.items():
        if (house, digit + 1) in known and (house, digit + 2) in known:
            yield first, known[house, digit + 1], known[house, digit + 2]


def _homes(state: State, clashes: Clashes, grid: HouseGrid, digit: int) -> Iterator[Homes]:
    for house in grid.houses:
        places = state.can[digit] & house.mask
        if house.required >> digit & 1 and 0 < places.bit_count() <= MOST_CASES:
            reach = reduce(or_, [clashes.denied_by(cell)[digit] for cell in bits(places)])
            yield Homes(house, digit, places, reach)


@remembered
def _few_ways(clashes: Clashes, group: tuple[tuple[int, int], ...]) -> tuple[Sequence[Way], int]:
    """The ways to give each digit one of its places, if they are few, and what all of them deny."""
    ways: dict[Way, int] = {(): 0}
    for digit, places in group:
        ways = {
            (*way, cell): denied | clashes.denied_by(cell)[digit]
            for way, denied in ways.items()
            for cell in bits(places & ~(denied >> digit * clashes.width))
        }
    return (list(ways), reduce(and_, ways.values())) if 0 < len(ways) <= MOST_CASES else ((), 0)


def _why(
    state: State, group: Sequence[Homes], ways: Sequence[Way], target: int, digit: int
) -> Reason:
    model, clashes = state.model, state.model.derived(Clashes)
    culprits: dict[Constraint, None] = {}
    taken = False
    for way in ways:
        marks = [(cell, homes.digit) for cell, homes in zip(way, group, strict=True)]
        if any(cell == target and held != digit for cell, held in marks):
            taken = True
            continue
        rules = [rule for mark in marks if (rule := clashes.between(*mark, target, digit))]
        culprits[min(rules, key=lambda rule: rule not in culprits)] = None
    causes = ["that cell is taken"] * taken
    if culprits:
        causes.append(f"{listing(dict.fromkeys(map(rule_name, culprits)), 'or')} forbids it")
    same = group[0].digit == group[1].digit
    limit = "With no repeat in a house" if same else "With consecutive digits apart"
    cases = listing(("/".join(map(model.name, way)) for way in ways), "or")
    argument = f"{_places(model, group)}. {limit}, they are in {cases}."
    claim = f"{argument} In every case {model.name(target)} is not {digit}"
    text = first_that_fits([f"{claim}: {', or '.join(causes)}.", f"{claim}.", argument])
    apart = [
        clashes.between(one, first.digit, other, second.digit)
        for first, second in combinations(group, 2)
        for one, other in product(bits(first.places), bits(second.places))
        if one != other
    ]
    cited = [*(homes.house for homes in group), *filter(None, apart), *culprits]
    premises = [fact for it in group for fact in absent(it.house.mask & ~it.places, it.digit)]
    focus = [equals(cell, it.digit) for it in group for cell in bits(it.places)]
    return Reason(text, cited, premises, focus)


def _places(model: Model, group: Sequence[Homes]) -> str:
    """`The 2 of box 5 can only go in r4c5 or r4c6; its 3 in r5c5 or r5c6`."""
    first, *rest = group
    clauses = [capitalised(places_clause(model, first.house, first.digit, first.places))]
    for house, digit, places, _ in rest:
        whose = f"its {digit}" if house is first.house else f"the {digit} of {house.name}"
        clauses.append(f"{whose} in {names(model, bits(places), 'or')}")
    return "; ".join(clauses)
