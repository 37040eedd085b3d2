"""Reading one Kropki dot."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.bits import bits, is_single, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.constraints.relations import BLACK_DOT, DOTS, Relation
from deduce.core.facts import differs, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue, group
from deduce.rules.kit.premises import absent, least_known
from deduce.rules.kit.words import listing, names, values
from deduce.rules.registry import technique
from deduce.rules.relations._choices import as_shown
from deduce.rules.relations._pairs import from_candidates, from_filled, strangers

MOST_DOTS = 20  # in one step, which may cite only so many rules


def _black_dots(model: Model) -> dict[int, Relation]:
    """A black dot for each cell that has one."""
    dots = [dot for dot in model.all(Relation) if dot.pairing == BLACK_DOT]
    return {cell: dot for dot in reversed(dots) for cell in dot.scope}


@technique(
    "black-dot",
    "Black dot",
    tier=1,
    cost=15,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_black_dots),
    probe=False,
    summary="A cell at a black dot has a candidate with neither a half nor a double.",
)
def black_dot(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """One of the two digits is twice the other, so an odd digit too large to double is neither."""
    dots = state.model.derived(_black_dots)
    misfits = strangers(next(iter(dots.values())))
    cells = sorted(cell for cell in dots if state.dom[cell] & misfits)
    cited = list(dict.fromkeys(dots[cell] for cell in cells))
    for start in range(0, len(cited), MOST_DOTS):
        batch = cited[start : start + MOST_DOTS]
        ends = [cell for cell in cells if dots[cell] in batch]
        facts = [differs(cell, digit) for cell in ends for digit in bits(state.dom[cell] & misfits)]
        yield Deduction(facts, _why_black_dot, batch, ends, misfits)


def _why_black_dot(state: State, dots: list[Relation], cells: list[int], misfits: int) -> Reason:
    model = state.model
    them = "it" if is_single(misfits) else "them"
    text = (
        f"No digit is half or twice {values(model, cells[0], misfits, 'or')}, so a cell at a black "
        f"dot cannot hold {them}. That removes {them} from {names(model, cells, most=8)}."
    )
    return Reason(text, dots, [])


@technique(
    "across-a-dot",
    "Across a dot",
    tier=1,
    cost=13,
    on=Relation,
    when=lambda dot: dot.pairing in DOTS,
    summary="One cell at a dot is filled, and the other is not.",
)
def across_a_dot(state: State, dot: Relation) -> Iterator[Deduction]:
    """A white dot leaves the other cell one more or one less, and a black dot half or double."""
    return from_filled(state, dot)


@technique(
    "dot-partner",
    "No partner",
    tier=1,
    cost=17,
    on=Relation,
    when=lambda dot: dot.pairing in DOTS,
    summary="A candidate at a dot has no partner among the candidates on the other side.",
    aliases=("partner",),
)
def dot_partner(state: State, dot: Relation) -> Iterator[Deduction]:
    """If the cell took that digit, the other cell could take none that fits the dot."""
    return from_candidates(state, dot)


@technique(
    "certain-digit",
    "Certain digit",
    tier=2,
    cost=22,
    on=Relation,
    when=lambda dot: dot.pairing in DOTS,
    summary="Every way to fill the two cells at a dot uses one digit.",
    aliases=("dot-pointing",),
)
def certain_digit(state: State, dot: Relation) -> Iterator[Deduction]:
    """One of the two cells holds that digit, so no other cell of a house that has both can."""
    if state.placed & dot.mask:
        return
    first, second = dot.scope
    one, other = state.dom[first], state.dom[second]
    # A digit has at most two partners, so a cell with more than three candidates can avoid any.
    if one.bit_count() > 3 or other.bit_count() > 3:
        return
    peers = state.model.peers
    seeing = peers[first] & peers[second] & ~state.placed
    for digit in bits(one & other):
        if (targets := state.can[digit] & seeing) and _is_certain(dot, digit, (one, other)):
            houses = [house for house in houses_with(state.model, dot.mask) if house.mask & targets]
            if targets := targets & union(house.mask for house in houses):
                yield Deduction(absent(targets, digit), _why_certain, dot, digit, targets, houses)


def _is_certain(dot: Relation, digit: int, domains: Domains) -> bool:
    rest = ~(1 << digit)
    return not dot.support[domains[0] & rest] & domains[1] & rest


def _why_certain(
    state: State, dot: Relation, digit: int, targets: int, houses: Sequence[House]
) -> Reason:
    model, cells = state.model, dot.scope
    houses = next(([house] for house in houses if not targets & ~house.mask), houses)
    known, premises = least_known(state, cells, partial(_is_certain, dot, digit))
    one, other = map(partial(as_shown, state), cells, known)
    ways = listing((f"{a}-{b}" for a in bits(one) for b in bits(dot.partners[a] & other)), "or")
    text = (
        f"Across their {dot.pairing.name}, {names(model, cells)} can only be {ways}, so one of "
        f"them is {digit}. That removes {digit} from {names(model, bits(targets))}, in the same "
        f"{listing((house.kind for house in houses), 'or')}."
    )
    certain = [equals(cell, digit) for cell in cells]
    figure = [clue(dot), group(cells, certain, phrase=f"one of them is {digit}")]
    return Reason(text, [dot, *houses], premises, figure=figure)
