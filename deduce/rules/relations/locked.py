"""A house's places for one digit, all of which clash with a different digit nearby."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, mask_of
from deduce.core.cache import MEMO_LIMIT
from deduce.core.constraints.houses import House
from deduce.core.facts import differs, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.clashes import Clashes, has_edge_rules
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import capitalised, listing, names, places_clause, values
from deduce.rules.registry import technique


@technique(
    "locked-neighbour",
    "Locked neighbour",
    tier=2,
    cost=23,
    on=House,
    when=lambda house: house.sheet.model.derived(has_edge_rules),
    summary="Every place for a digit in a house is one cell, or a neighbour of that cell.",
    aliases=("locked-non-consecutive", "locked-dot"),
)
def locked_neighbour(state: State, house: House) -> Iterator[Deduction]:
    """The house must hold the digit, so the cell cannot take one that would be illegal beside it
    in all of those places.
    """
    dom, can, memo, inside = state.dom, state.can, state.model.derived(_memo), house.mask
    for digit in bits(house.required):
        places = can[digit] & inside
        if (denied := memo[digit].get(places)) is None:
            if len(memo[digit]) > MEMO_LIMIT:
                memo[digit].clear()
            denied = memo[digit][places] = _denied(state.model, digit, places)
        if not denied:
            continue
        by_loss: dict[int, list[int]] = {}
        for cell, digits in denied:
            if dom[cell] & digits and not state.placed >> cell & 1:
                by_loss.setdefault(dom[cell] & digits, []).append(cell)
        for lost, cells in by_loss.items():
            together = len(cells) == 2 and mask_of(cells) == places
            for targets in [cells] if together else [[cell] for cell in cells]:
                facts = [differs(cell, each) for cell in targets for each in bits(lost)]
                yield Deduction(facts, _why_locked, house, digit, targets, lost)


def _memo(model: Model) -> list[dict[int, list[tuple[int, int]]]]:
    """By digit and set of places, what `_denied` gave."""
    return [{} for _ in model.planes]


def _denied(model: Model, digit: int, places: int) -> list[tuple[int, int]]:
    """Cells, each with the other digits that it loses wherever the digit goes."""
    if not 2 <= places.bit_count() <= MOST_CASES:
        return []
    clashes, common = model.derived(Clashes), -1
    for place in bits(places):
        common &= clashes.denied_by(place)[digit]
    losses: dict[int, int] = {}
    for rival, cells in clashes.by_digit(common):
        for cell in bits(cells) if rival != digit else ():
            losses[cell] = losses.get(cell, 0) | 1 << rival
    return list(losses.items())


def _why_locked(
    state: State, house: House, digit: int, targets: Sequence[int], lost: int
) -> Reason:
    model, target = state.model, targets[0]
    places, around = state.can[digit] & house.mask, model.derived(Clashes).relations[target]
    relations = {
        relation: place
        for place in bits(places & ~(1 << target))
        for relation in around[place]
        if lost & ~relation.partners_of(place)[digit]
    }
    digits = values(model, target, lost, "or")
    rules = listing(dict.fromkeys(relation.pairing.title for relation in relations))
    text = f"{capitalised(places_clause(model, house, digit, places))}. "
    if len(targets) == 2:
        text += f"Whichever takes it, the other cannot be {digits}, by {rules}. "
        text += f"So neither is {digits}."
    else:
        name, beside = model.name(target), names(model, bits(places & ~(1 << target)))
        taken = "that place would be taken, and " if places >> target & 1 else ""
        text += f"If {name} were {digits}, {taken}{rules} would keep {digit} out of {beside}. "
        text += f"So {name} is not {digits}."
    others = house.mask & ~places & ~(1 << target)
    focus = [equals(place, digit) for place in bits(places)]
    return Reason(text, [house, *relations], absent(others, digit), focus)
