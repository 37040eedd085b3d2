"""A house's places for one digit, all of which clash with a different digit nearby."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, has, intersection, lowest, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import differs, equals
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.clashes import Clashes, has_edge_rules, rule_name
from deduce.rules.kit.figures import group, weak
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import capitalised, listing, names, places_clause, values
from deduce.rules.registry import technique


@technique(
    "locked-neighbour",
    "Locked neighbour",
    tier=2,
    cost=23,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(has_edge_rules),
    summary="Every place for a digit in a house is one cell, or a neighbour of that cell.",
    aliases=("locked-non-consecutive", "locked-dot"),
)
def locked_neighbour(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The house must hold the digit, so the cell cannot take one that would be illegal beside it
    in all of those places.
    """
    clashes = state.model.derived(Clashes)
    live, empty = clashes.open_candidates(state), ~state.placed
    for digit in bits(grid.numbers):
        anywhere, by_house = _denials(grid, digit, state.can[digit] & empty)
        for house, denied in by_house if anywhere & live else ():
            if denied & live and not state.can[digit] & house.mask & state.placed:
                yield from _losses(state, house, digit, denied & live)


@remembered
def _denials(grid: HouseGrid, digit: int, cells: int) -> tuple[int, list[tuple[House, int]]]:
    """The candidates that go if a digit has only these places, in all and by house."""
    clashes = grid.sheet.model.derived(Clashes)
    found = [
        (house, denied)
        for house in grid.houses
        if (places := house.mask & cells)
        and (denied := _denied(clashes, digit, places))
        and has(house.required, digit)
    ]
    return union([denied for _, denied in found]), found


@remembered
def _denied(clashes: Clashes, digit: int, places: int) -> int:
    """The candidates of other digits that go wherever among some places the digit does."""
    if not 2 <= places.bit_count() <= MOST_CASES:
        return 0
    denied = intersection([clashes.denied_by(place)[digit] for place in bits(places)])
    return denied & ~clashes.of_digit(digit, clashes.model.everything)


def _losses(state: State, house: House, digit: int, denied: int) -> Iterator[Deduction]:
    """A step for each cell, or one for two places that take the same digits from each other."""
    losses: dict[int, int] = {}
    for cell, lost in map(state.model.derived(Clashes).split, bits(denied)):
        losses[cell] = losses.get(cell, 0) | 1 << lost
    places = bits(state.can[digit] & house.mask)
    together = len(places) == 2 and losses.get(places[0], 0) == losses.get(places[1])
    alone = [[cell] for cell in losses if not (together and cell in places)]
    for targets in [list(places)] * together + alone:
        facts = [differs(cell, each) for cell in targets for each in bits(losses[cell])]
        yield Deduction(facts, _why_locked, house, digit, targets, losses[targets[0]])


def _why_locked(
    state: State, house: House, digit: int, targets: Sequence[int], lost: int
) -> Reason:
    model, target = state.model, targets[0]
    places, around = state.can[digit] & house.mask, model.derived(Clashes).relations[target]
    beside = bits(places & ~(1 << target))
    relations = [it for at in beside for it in around[at] if lost & ~it.partners_of(at)[digit]]
    digits, rules = (
        values(model, target, lost, "or"),
        listing(dict.fromkeys(map(rule_name, relations))),
    )
    where = capitalised(places_clause(model, house, digit, places))
    if len(targets) == 2:
        text = (
            f"Whichever takes it, the other cannot be {digits}, by {rules}. So neither is {digits}."
        )
    else:
        name, taken = model.name(target), "that place would be taken, and " * has(places, target)
        text = f"If {name} were {digits}, {taken}{rules} would keep {digit} out of "
        text += f"{names(model, beside)}. So {name} is not {digits}."
    figure = [
        group(facts=[equals(place, digit) for place in bits(places)], phrase=where),
        *(weak([equals(target, lowest(lost))], [equals(place, digit)]) for place in beside),
    ]
    others = house.mask & ~places & ~mask_of(targets)
    return Reason(f"{where}. {text}", [house, *relations], absent(others, digit), figure=figure)
