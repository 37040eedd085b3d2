"""A candidate that leaves two neighbours, which must differ, the same last digit."""

from collections.abc import Iterator
from itertools import combinations

from deduce.core.bits import bits, union
from deduce.core.constraints.houses import House
from deduce.core.constraints.relations import Neighbourhood
from deduce.core.facts import differs, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import limited
from deduce.rules.kit.words import listing, names, values
from deduce.rules.registry import technique
from deduce.rules.relations._listing import as_cited

Trio = tuple[Neighbourhood, int, int]


def _trios(model: Model) -> dict[House, list[Trio]]:
    """In each house, every cell with two of its non-consecutive neighbours."""
    centres = {it.cell: it for it in model.all(Neighbourhood) if it.kind == "non-consecutive"}
    return {
        house: [
            (centres[cell], one, other)
            for cell in house.scope
            if cell in centres
            for one, other in combinations(bits(centres[cell].others & house.mask), 2)
        ]
        for house in (model.all(House) if centres else ())
    }


@technique(
    "separator",
    "Separator",
    tier=2,
    cost=25,
    on=House,
    probe=False,
    when=lambda house: house.sheet.model.derived(_trios).get(house),
    summary="Two cells of a house have only one candidate that can stand by a digit between them.",
)
def separator(state: State, house: House) -> Iterator[Deduction]:
    """With that digit between them, both would have to take the same one. So of three cells in a
    line that hold two consecutive digits and one other, the other is in the middle.
    """
    dom, placed = state.dom, state.placed
    for centre, one, other in state.model.derived(_trios)[house]:
        ends = dom[one] | dom[other]
        if ends.bit_count() > 4 or placed & (1 << one | 1 << other | 1 << centre.cell):
            continue
        lost = [d for d in bits(dom[centre.cell]) if _room(centre, d, ends).bit_count() < 2]
        if lost:
            facts = [differs(centre.cell, digit) for digit in lost]
            yield Deduction(facts, _why_separator, house, (centre, one, other), lost)


def _room(centre: Neighbourhood, digit: int, candidates: int) -> int:
    return candidates & centre.partners[digit] & ~(1 << digit)


def _why_separator(state: State, house: House, trio: Trio, lost: list[int]) -> Reason:
    model, (centre, *ends) = state.model, trio
    held, every = state.dom[ends[0]] | state.dom[ends[1]], model.domains[centre.cell]
    harmless = every
    for digit in lost:
        harmless &= held | ~_room(centre, digit, every)
    premises = [fact for cell in ends for fact in limited(state, cell, harmless)]
    shown = union(as_cited(state, ends, premises))
    text = (
        f"{names(model, ends)} need two different digits out of {values(model, ends[0], shown)}, "
        f"as they share {house.name}. {model.name(centre.cell)} is beside both, so it is not "
        f"{listing(lost, 'or')}: that would leave one digit at most for the two of them."
    )
    focus = [equals(cell, digit) for cell in ends for digit in bits(state.dom[cell])]
    return Reason(text, [house, *(centre.relations[cell] for cell in ends)], premises, focus)
