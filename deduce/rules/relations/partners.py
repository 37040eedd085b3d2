"""Reading one X or V, one step of a whisper line, or two cells that a palindrome mirrors."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.houses import HouseGrid
from deduce.core.constraints.relations import MIRRORED, V_SUM, X_SUM, Pairing, Relation
from deduce.core.constraints.whispers import WHISPER
from deduce.core.facts import differs
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import listing, names
from deduce.rules.registry import technique
from deduce.rules.relations._pairs import from_candidates, from_filled, strangers

MOST_CITED, MOST_NAMED = 16, 8


def _picky(model: Model) -> dict[Pairing, list[Relation]]:
    """The relations that some digit never obeys."""
    found: dict[Pairing, list[Relation]] = {}
    for relation in model.all(Relation):
        if relation.pairing.misfits and strangers(relation):
            found.setdefault(relation.pairing, []).append(relation)
    return found


@technique(
    "never-fits",
    "Partnerless digit",
    tier=1,
    cost=11,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_picky),
    probe=False,
    summary="A 5 is a candidate at an X or on a whisper line, or a digit above 4 is at a V.",
)
def never_fits(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """No digit at all could stand on the other side."""
    for relations in state.model.derived(_picky).values():
        lost = strangers(relations[0])
        at = {cell: it for it in relations for cell in it.scope if state.dom[cell] & lost}
        cited = list(dict.fromkeys(at.values()))
        for start in range(0, len(cited), MOST_CITED):
            batch = cited[start : start + MOST_CITED]
            cells = sorted(cell for cell in at if at[cell] in batch and not state.is_placed(cell))
            if facts := [
                differs(it, digit) for it in cells for digit in bits(state.dom[it] & lost)
            ]:
                yield Deduction(facts, _why_never, batch, cells, lost, batch == cited)


def _why_never(
    state: State, cited: Sequence[Relation], cells: Sequence[int], lost: int, is_all: bool
) -> Reason:
    pairing, them = cited[0].pairing, f"{names(state.model, cells, most=MOST_NAMED)} cannot"
    if is_all and len(cells) > MOST_NAMED:
        where = "on such a line" if pairing.name == WHISPER else f"at {pairing.title}"
        them = f"no cell {where} can"
    return Reason(f"{pairing.misfits}. So {them} be {listing(bits(lost), 'or')}.", cited, [])


def _partners(state: State, relation: Relation) -> Iterator[Deduction]:
    return (from_filled if state.placed & relation.mask else from_candidates)(state, relation)


@technique(
    "xv-partner",
    "XV partner",
    tier=1,
    cost=13,
    on=Relation,
    when=lambda mark: mark.pairing in (X_SUM, V_SUM),
    summary="A candidate at an X or a V has no partner on the other side to make 10 or 5.",
)
def xv_partner(state: State, mark: Relation) -> Iterator[Deduction]:
    """Each digit has just one partner, so the two cells' candidates pair off."""
    return _partners(state, mark)


@technique(
    "whisper-partner",
    "Whisper partner",
    tier=1,
    cost=17,
    on=Relation,
    when=lambda step: step.pairing.name == WHISPER,
    summary="A candidate on a whisper line is too close to every candidate of the next cell.",
)
def whisper_partner(state: State, step: Relation) -> Iterator[Deduction]:
    """Digits near the middle have few partners: among nine, 4 needs 9 beside it and 6 needs 1."""
    return _partners(state, step)


@technique(
    "palindrome-twin",
    "Palindrome twin",
    tier=1,
    cost=13,
    on=Relation,
    when=lambda twins: twins.pairing == MIRRORED,
    summary="Two cells mirror each other on a palindrome, and one has a candidate that the other "
    "lacks.",
)
def palindrome_twin(state: State, twins: Relation) -> Iterator[Deduction]:
    """They hold the same digit, so whatever is known of the one is true of the other."""
    return _partners(state, twins)
