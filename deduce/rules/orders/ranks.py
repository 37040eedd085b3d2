"""A cell that is greater, or less, than several that all differ."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, union
from deduce.core.constraints.orders import WARMER, Rank, past
from deduce.core.facts import differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue, group
from deduce.rules.kit.premises import candidates
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import candidates_clause, listing, names, spelled
from deduce.rules.orders._crowds import all_differ, crowds, reach
from deduce.rules.registry import technique

MOST_SIGNS = 15  # that one step may cite


@technique(
    "rank",
    "Rank count",
    tier=2,
    cost=21,
    on=Rank,
    summary="A cell is greater, or less, than several cells that all see each other.",
)
def rank(state: State, part: Rank) -> Iterator[Deduction]:
    """They take different digits, so a cell above three of them is above the third smallest digit
    that they can hold.
    """
    dom = state.dom
    for crowd in () if state.is_placed(part.cell) else crowds(state.model, part.others):
        digit, some = reach(tuple([dom[cell] for cell in crowd]), part.up)
        allowed = past(1 << digit, part.up) & part.sheet.digits
        if digit and allowed and some[1:] and (lost := dom[part.cell] & ~allowed):
            cells = [crowd[at] for at in some]
            if len({sign for cell in cells for sign in part.routes[cell]}) <= MOST_SIGNS:
                facts = [differs(part.cell, each) for each in bits(lost)]
                yield Deduction(facts, _why_rank, part, cells, digit).sized(len(cells))


def _why_rank(state: State, part: Rank, cells: Sequence[int], digit: int) -> Reason:
    model, up, members = state.model, part.up, union(1 << cell for cell in cells)
    signs = [*dict.fromkeys(sign for cell in cells for sign in part.routes[cell])]
    grounds, name, them = Grounds(state, *signs), model.name(part.cell), names(model, cells)
    beyond = past(1 << digit, up)
    nearest = union(state.dom[cell] for cell in cells) & ~beyond
    grounds.limit(members, nearest | beyond)
    is_warm = signs[0].pairing == WARMER
    text = (
        f"By the {'thermometers' if is_warm else 'signs'}, {name} is "
        f"{'greater' if up else 'less'} than {them}, which {all_differ(grounds, cells)}. "
        f"The {spelled(len(cells))} {'lowest' if up else 'highest'} digits that they can hold are "
        f"{listing(bits(nearest))}, so "
        f"{candidates_clause(model, part.cell, beyond & part.sheet.digits)}."
    )
    figure = [group(cells, candidates(state, members, nearest), phrase=them)]
    figure += [] if is_warm else [clue(*signs, phrase="the signs")]
    return grounds.reason(text, figure=figure)
