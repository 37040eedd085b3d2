"""Dots that work together: runs of one colour, and a digit that a dot is sure to use."""

from collections.abc import Iterator, Sequence
from itertools import product

from deduce.core.bits import bits
from deduce.core.constraints.base import Local
from deduce.core.constraints.houses import House, houses_with
from deduce.core.constraints.relations import DOTS, Relation
from deduce.core.constraints.runs import DotRun
from deduce.core.facts import Fact, allowed_by, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.premises import absent, needed
from deduce.rules.registry import breach, technique
from deduce.rules.relations._clashes import MOST_CASES, Layout
from deduce.rules.relations._listing import grounds, in_play, narrowing, outcome, stated, written
from deduce.rules.words import listing, names

ROOM_FOR_PREMISES = 90  # characters
_STEPS = {"white dot": "count up or down by 1", "black dot": "keep doubling or keep halving"}


@technique(
    "dot-run",
    "Run of dots",
    tier=2,
    cost=21,
    on=DotRun,
    summary="Dots of one colour join three or more cells of a house, end to end.",
    aliases=("white-chain", "black-chain", "dot-chain"),
)
def dot_run(state: State, run: DotRun) -> Iterator[Deduction]:
    """A change of direction would repeat a digit in the house, so the digits rise or fall all the
    way along, and each candidate needs a whole run to belong to.
    """
    domains = run.read(state.dom)
    left = run.table.narrowed(domains)
    if left and left != domains:
        facts = narrowing(state, run.scope, left)
        yield Deduction(facts, _why_run, run, facts)


def _fillings(dots: Local, domains: Sequence[int]) -> list[Layout]:
    cases = dots.table.live(tuple(domains))
    return [way for case in cases for way in product(*map(bits, map(int.__and__, case, domains)))]


def _why_run(state: State, run: DotRun, facts: Sequence[Fact]) -> Reason:
    model, cells = state.model, run.scope
    layouts, premises = _fillings(run, run.read(state.dom)), needed(state, run, facts)
    text = (
        f"{run.kind.capitalize()}s join {names(model, cells)} in {run.house.name}, so their digits "
        f"{_STEPS[run.kind]}. "
    )
    apparent = _fillings(run, _as_cited(state, cells, premises))
    if len(layouts) == len(apparent) <= MOST_CASES:
        text += f"Only {written(layouts)} fits, so "
    elif 0 < len(known := stated(model, premises, ", and ")) <= ROOM_FOR_PREMISES:
        text += f"Since {known}, in every such run "
    else:
        text += "In every such run that fits the candidates, " if known else "In every such run, "
    text += f"{outcome(model, facts, 399 - len(text))}."
    return Reason(text, [*run.dots, run.house], premises, in_play(cells, layouts))


def _as_cited(state: State, cells: Sequence[int], premises: Sequence[Fact]) -> list[int]:
    """The candidates that a reader is sure to see: only the premises and placed digits count."""
    model, domains = state.model, []
    for cell in cells:
        left = state.dom[cell] if state.is_placed(cell) else model.domains[cell]
        for peer in bits(model.peers[cell] & state.placed):
            left &= ~state.dom[peer]
        for fact in premises:
            left &= allowed_by(fact) if var_of(fact) == cell else left
        domains.append(left)
    return domains


@breach(DotRun)
def _broken_run(state: State, run: DotRun) -> Reason:
    text = f"{names(state.model, run.scope)} cannot {_STEPS[run.kind]} along their {run.kind}s."
    return Reason(text, [*run.dots, run.house], needed(state, run))


@technique(
    "certain-digit",
    "Certain digit",
    tier=2,
    cost=22,
    on=Relation,
    when=lambda dot: dot.kind in DOTS,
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
        targets, rest = state.can[digit] & seeing, ~(1 << digit)
        if targets and not any(dot.partners[each] & other & rest for each in bits(one & rest)):
            houses = [house for house in houses_with(state.model, dot.mask) if house.mask & targets]
            if targets := targets & _covered(houses):
                yield Deduction(absent(targets, digit), _why_certain, dot, digit, targets, houses)


def _covered(houses: Sequence[House]) -> int:
    cells = 0
    for house in houses:
        cells |= house.mask
    return cells


def _why_certain(
    state: State, dot: Relation, digit: int, targets: int, houses: Sequence[House]
) -> Reason:
    model, cells = state.model, dot.scope
    houses = next(([house] for house in houses if not targets & ~house.mask), houses)
    layouts = _fillings(dot, dot.read(state.dom))
    premises = grounds(state, cells, lambda left: all(digit in way for way in _fillings(dot, left)))
    text = (
        f"Across their {dot.kind}, {names(model, cells)} can only be "
        f"{written(_fillings(dot, _as_cited(state, cells, premises)))}, so one of them is {digit}. "
        f"That removes {digit} from the rest of {listing(house.name for house in houses)}."
    )
    return Reason(text, [dot, *houses], premises, in_play(cells, layouts))
