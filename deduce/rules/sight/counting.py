"""Counting what one clue sees, and what it still could."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single, lowest, narrowed_at
from deduce.core.constraints.sight import Sight, fitting
from deduce.core.facts import BLACK, Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import failing
from deduce.rules.kit.colours import word
from deduce.rules.kit.words import HEADINGS, capitalised, names
from deduce.rules.registry import breach, technique
from deduce.rules.sight._view import (
    SightLayout,
    bounds,
    cells,
    ends,
    grounds,
    jump,
    lit,
    miscount,
    other_than,
    pointed_at,
    subtlety,
    tally,
    the,
    up_to,
    verdict,
    view,
    within,
)


@technique(
    "clue-satisfied",
    "Satisfied clue",
    tier=1,
    cost=12,
    on=Sight,
    summary="A clue already sees as many cells as its number.",
    aliases=("satisfied", "finished-clue"),
)
def satisfied(state: State, clue: Sight) -> Iterator[Deduction]:
    """It may see no more, so the next cell in every direction is shaded."""
    least, most = bounds(clue.lengths(state.dom))
    if least != most and 1 + sum(least) == clue.count:
        arms = zip(clue.arms, least, most, strict=True)
        facts = [equals(arm[seen], BLACK) for arm, seen, room in arms if seen < room]
        yield Deduction(facts, _why_satisfied, clue, facts, least)


def _why_satisfied(state: State, clue: Sight, facts: list[Fact], least: SightLayout) -> Reason:
    text = f"{capitalised(the(clue))} already sees {cells(clue.count)}, so {verdict(state, facts)}."
    premises = state.placements(within(clue, least))
    return Reason(text, [clue], premises, figure=lambda: [pointed_at(clue), view(clue, least)])


@technique(
    "clue-reach",
    "Reach",
    tier=1,
    cost=14,
    on=Sight,
    summary="Three of a clue's directions are too short to make up its number.",
    aliases=("shortfall",),
)
def reach(state: State, clue: Sight) -> Iterator[Deduction]:
    """Even at full stretch they leave the clue short, so the fourth supplies the rest."""
    least, most = bounds(clue.lengths(state.dom))
    if least == most or (spare := 1 + sum(most) - clue.count) < 0:
        return
    short = [way for way in range(4) if most[way] - spare > least[way]]
    for ways in [short] if spare == 0 else [[way] for way in short]:
        facts = [fact for way in ways for fact in lit(state, clue.arms[way], most[way] - spare)]
        yield Deduction(facts, _why_reach, clue, facts, most, ways)


def _why_reach(
    state: State, clue: Sight, facts: list[Fact], most: SightLayout, ways: Sequence[int]
) -> Reason:
    counted = [way for way in range(4) if ways != [way]]
    room = [most[way] * (way in counted) for way in range(4)]
    heading, need = HEADINGS[ways[0]], clue.count - 1 - sum(room)
    if not need:
        argument = f"has room for just {tally(room)}, so"
    elif any(room):
        argument = f"has room for only {tally(room)} without looking {heading}, so"
    else:
        argument = f"can only look {heading}, so"
    text = f"{capitalised(the(clue))} {argument} {verdict(state, facts)}."
    premises = ends(clue, most, counted)
    return Reason(text, [clue], premises, figure=lambda: [pointed_at(clue), view(clue, room)])


@technique(
    "clue-overshoot",
    "Overshoot",
    tier=1,
    cost=16,
    on=Sight,
    summary="One more unshaded cell would join a clue to more cells than it may see.",
)
def overshoot(state: State, clue: Sight) -> Iterator[Deduction]:
    """The clue would see that cell and the unshaded cells behind it, which is too many."""
    lengths = clue.lengths(state.dom)
    least, most = bounds(lengths)
    if least != most and (missing := clue.count - 1 - sum(least)) > 0:
        for way, seen in enumerate(least):
            if most[way] > seen + missing < jump(lengths[way], seen):
                facts = [equals(clue.arms[way][seen], BLACK)]
                yield Deduction(facts, _why_not, clue, facts, way, other_than(seen))


@technique(
    "clue-totals",
    "Exact total",
    tier=2,
    cost=25,
    on=Sight,
    summary="Unshaded cells further along a clue's lines make its count jump past its number.",
)
def exact_total(state: State, clue: Sight) -> Iterator[Deduction]:
    """A line of sight that reaches a run of unshaded cells takes them all, so it grows in jumps.
    If the wrong colour in a cell leaves too few without a jump and too many with one, it is out."""
    lengths = clue.lengths(state.dom)
    fits = fitting(lengths, clue.count)
    for way, arm in enumerate(clue.arms) if fits != lengths and fits[0] else ():
        least = lowest(fits[way])
        if least > lowest(lengths[way]):
            facts = lit(state, arm, least)
            yield Deduction(facts, _why_not, clue, facts, way, up_to(least - 1))
        elif is_single(fits[way]) and fits[way] != lengths[way]:
            facts = lit(state, arm, least, stops=True)
            yield Deduction(facts, _why_not, clue, facts, way, other_than(least))


def _why_not(state: State, clue: Sight, facts: list[Fact], way: int, denial: int) -> Reason:
    """`denial` is the lengths that one arm could have if the facts were wrong."""
    other, cited = 1 - value_of(facts[0]), [*map(var_of, facts)]
    wrong = f"{names(state.model, cited, 'or', 4)} is {word(clue.sheet, other)}"
    fault = _miscounted(state, clue, way, denial)
    text = f"If {wrong}, {fault.text} So {verdict(state, facts)}."
    case = failing([equals(cited[-1], other)], fault, wrong)
    return fault._replace(text=text, figure=[pointed_at(clue), *case])


def _miscounted(state: State, clue: Sight, way: int = 0, allowed: int = -1) -> Reason:
    def effort(lengths: tuple[int, ...]) -> int:
        return subtlety(narrowed_at(lengths, way, allowed), clue.count)

    plainest = effort(clue.lengths(state.dom))
    lengths, premises = grounds(state, clue, lambda lengths: effort(lengths) <= plainest)
    words, figure = miscount(clue, narrowed_at(lengths, way, allowed))
    return Reason(f"{the(clue)} {words}.", [clue], premises, figure=[pointed_at(clue), *figure])


@breach(Sight)
def _broken_clue(state: State, clue: Sight) -> Reason:
    fault = _miscounted(state, clue)
    return fault._replace(text=capitalised(fault.text))
