"""The path has just two endpoints."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import mask_of
from deduce.core.constraints.cells import IS_OFF, IS_ON, Slide
from deduce.core.constraints.routes import TwoTips
from deduce.core.facts import NO, YES, Fact, equals, unused, used, var_of
from deduce.core.geometry import EAST, SOUTH, opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, needed
from deduce.rules.kit.words import listing
from deduce.rules.paths._cells import START, denies_tips, name_of, slides_of
from deduce.rules.registry import breach, technique


@technique(
    "endpoints-spent",
    "Endpoints spent",
    tier=2,
    cost=21,
    on=TwoTips,
    summary="There are two cells that the path cannot pass through.",
    aliases=("two-dead-ends",),
)
def endpoints_spent(state: State, tips: TwoTips) -> Iterator[Deduction]:
    """One is the start and the other the end, so the path passes through every other cell."""
    unsure = state.can[YES] & tips.tip_mask & ~state.placed
    if unsure and len(pair := tips.tips(state)) == 2:
        own = mask_of(var for cell in pair for var in cell.scope[START:])
        if unsure & ~own:
            facts = absent(unsure & ~own, YES)
            yield Deduction(facts, _why_endpoints_spent, tips, pair, facts)


def _impassable(state: State, cells: Sequence[Slide]) -> list[Fact]:
    """What shows that the path cannot pass through any of the cells."""
    premises = []
    for cell in cells:
        own, trial = cell.scope[START:], state.copy()
        for var in own:
            trial.reset(var, 1 << NO)
        if cell.broken(trial):
            premises += [fact for fact in needed(trial, cell) if var_of(fact) not in own]
        else:
            premises += [equals(var, YES) for var in own if state.holds(equals(var, YES))][:1]
    return premises


def _why_endpoints_spent(
    state: State, tips: TwoTips, pair: Sequence[Slide], facts: Sequence[Fact]
) -> Reason:
    first, second = map(name_of, pair)
    text = (
        f"The path cannot pass through {first} or {second}, so it starts in one and ends in the "
        f"other. It {denies_tips(state.model, facts)} anywhere else."
    )
    return Reason(text, [tips], _impassable(state, pair), figure=[group([first, second])])


@technique(
    "third-endpoint",
    "Third endpoint",
    tier=2,
    cost=22,
    on=TwoTips,
    probe=False,
    summary="One endpoint is known, and two other cells both depend on the edge between them.",
)
def third_endpoint(state: State, tips: TwoTips) -> Iterator[Deduction]:
    """Without that edge the path could pass through neither cell, and it has only two endpoints."""
    known = tips.tips(state)
    if len(known) != 1:
        return
    slides = state.model.derived(slides_of)
    for cell in tips.cells:
        for way in (EAST, SOUTH):
            edge = cell.scope[way]
            if state.dom[edge] & IS_OFF and state.dom[edge] & IS_ON and _depends(state, cell, way):
                other = slides[step(cell.square, way)]
                if known[0] not in (cell, other) and _depends(state, other, opposite(way)):
                    cells = [known[0], cell, other]
                    yield Deduction([used(edge)], _why_third_endpoint, tips, cells, edge)


def _depends(state: State, cell: Slide, way: int) -> bool:
    """Whether the path can pass through a cell only by using one of its sides."""
    domains = [*cell.read(state.dom)[:START], 1 << NO, 1 << NO]
    domains[way] = IS_OFF
    return not cell.table.narrowed(tuple(domains))


def _why_third_endpoint(state: State, tips: TwoTips, cells: Sequence[Slide], edge: int) -> Reason:
    without = state.copy()
    without.suppose(unused(edge))
    premises = [fact for fact in _impassable(without, cells) if var_of(fact) != edge]
    known, first, second = map(name_of, cells)
    text = (
        f"One endpoint of the path is {known}. Neither {first} nor {second} can be passed through "
        "without the line between them, and they cannot both be endpoints too. So that line is "
        "drawn."
    )
    pair = group([first, second], hue=1, phrase="cannot both be endpoints")
    return Reason(text, [tips], premises, figure=[group([known], phrase="One endpoint"), pair])


@breach(TwoTips)
def _three_tips(state: State, tips: TwoTips) -> Reason:
    cells = tips.tips(state)[:3]
    text = f"The path must start or end in each of {listing(map(name_of, cells))}."
    return Reason(text, [tips], _impassable(state, cells), figure=[group(map(name_of, cells))])
