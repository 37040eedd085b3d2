"""Counting what one clue sees, and what it still could."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single, lowest
from deduce.core.cache import remembered
from deduce.core.constraints.sight import Lengths, Sight, fitting, totals
from deduce.core.facts import BLACK, Fact, equals, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import HEADINGS, capitalised, first_that_fits
from deduce.rules.registry import breach, technique
from deduce.rules.sight._arms import (
    TOWARDS,
    cells,
    choices,
    forced_by,
    miscount,
    own_premises,
    tally,
    the,
    verdict,
)


@remembered
def _bounds(lengths: Lengths) -> tuple[list[int], list[int]]:
    """How far each arm sees already, and how far it could."""
    return [lowest(it) for it in lengths], [it.bit_length() - 1 for it in lengths]


def _reason(state: State, clue: Sight, facts: Sequence[Fact], *arguments: str) -> Reason:
    subject, outcome = capitalised(the(clue)), verdict(state, facts)
    text = first_that_fits(f"{subject} {argument} {outcome}." for argument in arguments)
    focus = state.knowledge(clue.sheet.cell[clue.square])
    return Reason(text, [clue], own_premises(state, clue, facts), focus)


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
    least, most = _bounds(clue.lengths(state.dom))
    if least != most and 1 + sum(least) == clue.count:
        arms = zip(clue.arms, least, most, strict=True)
        facts = [equals(arm[seen], BLACK) for arm, seen, room in arms if seen < room]
        yield Deduction(facts, _why_satisfied, clue, facts, least)


def _why_satisfied(state: State, clue: Sight, facts: list[Fact], least: list[int]) -> Reason:
    return _reason(state, clue, facts, f"already sees {tally(least)}, so")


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
    dom = state.dom
    least, most = _bounds(clue.lengths(dom))
    spare = 1 + sum(most) - clue.count
    if least == most or spare < 0:
        return
    short = [way for way in range(4) if most[way] - spare > least[way]]
    if spare == 0 and short[1:]:
        facts = [it for way in short for it in forced_by(dom, clue.arms[way], -1 << most[way])]
        yield Deduction(facts, _why_full_stretch, clue, facts, most)
        return
    for way in short:
        facts = forced_by(dom, clue.arms[way], -1 << most[way] - spare)
        yield Deduction(facts, _why_reach, clue, facts, most, way)


def _why_full_stretch(state: State, clue: Sight, facts: list[Fact], most: list[int]) -> Reason:
    return _reason(state, clue, facts, f"has room for just {tally(most)}, so")


def _why_reach(state: State, clue: Sight, facts: list[Fact], most: list[int], way: int) -> Reason:
    others = [0 if other == way else room for other, room in enumerate(most)]
    need = cells(clue.count - 1 - sum(others))
    if not any(others):
        return _reason(
            state, clue, facts, f"can only look {HEADINGS[way]}, and needs {need} there:"
        )
    argument = (
        f"has room for only {tally(others)} without looking {HEADINGS[way]}, "
        f"so it sees at least {need} that way:"
    )
    return _reason(state, clue, facts, argument)


@technique(
    "clue-overshoot",
    "Overshoot",
    tier=1,
    cost=16,
    on=Sight,
    summary="One more cave cell would join a clue to more cells than it may see.",
)
def overshoot(state: State, clue: Sight) -> Iterator[Deduction]:
    """The clue would see that cell and the cave cells behind it, which is too many."""
    lengths = clue.lengths(state.dom)
    least, most = _bounds(lengths)
    missing = clue.count - 1 - sum(least)
    for way in range(4) if missing > 0 and least != most else ():
        further = lengths[way] & lengths[way] - 1
        if further and lowest(further) - least[way] > missing:
            facts = [equals(clue.arms[way][least[way]], BLACK)]
            seen = [*least[:way], lowest(further), *least[way + 1 :]]
            yield Deduction(facts, _why_overshoot, clue, facts, seen)


def _why_overshoot(state: State, clue: Sight, facts: list[Fact], seen: list[int]) -> Reason:
    name = state.model.name(var_of(facts[0]))
    return _reason(state, clue, facts, f"would see at least {tally(seen)} if {name} were cave. So")


@technique(
    "clue-totals",
    "Exact total",
    tier=2,
    cost=25,
    on=Sight,
    summary="Cave cells along a clue's lines leave few lengths that add up to its number.",
)
def exact_total(state: State, clue: Sight) -> Iterator[Deduction]:
    """A line of sight cannot stop just before a cave cell, so it grows in jumps. A length is ruled
    out if no choice in the other three directions makes up the rest exactly."""
    dom = state.dom
    lengths = clue.lengths(dom)
    fits = fitting(lengths, clue.count)
    for way in range(4) if fits != lengths and fits[0] else ():
        narrowed = is_single(fits[way]) or lowest(fits[way]) > lowest(lengths[way])
        if narrowed and (facts := forced_by(dom, clue.arms[way], fits[way])):
            yield Deduction(facts, _why_total, clue, facts, way)


def _options(lengths: Lengths) -> str:
    *most, last = (f"{choices(it)} {HEADINGS[way]}" for way, it in enumerate(lengths) if it != 1)
    return f"{'; '.join(most)}{';' if most[1:] else ','} and {last}" if most else last


def _why_total(state: State, clue: Sight, facts: list[Fact], way: int) -> Reason:
    lengths = clue.lengths(state.dom)
    fits = fitting(lengths, clue.count)[way]
    need, options = f"needs {cells(clue.count - 1)} besides itself", _options(lengths)
    share = f"{choices(fits) if fits > 1 else 'none'} {TOWARDS[way]}"
    ending = f"Those add up to {clue.count - 1} only with {share}, so"
    jumps = "Its view cannot stop just before a cave cell, so it sees"
    arguments = f"{need}. {jumps} {options}. {ending}", f"{need}, and sees {options}. {ending}"
    return _reason(state, clue, facts, *arguments)


@breach(Sight)
def _broken_clue(state: State, clue: Sight) -> Reason:
    lengths = clue.lengths(state.dom)
    least, most = _bounds(lengths)
    if 1 + sum(least) > clue.count:
        problem = f"sees at least {tally(least)}"
    elif 1 + sum(most) < clue.count:
        problem = f"has room for only {tally(most)}"
    else:
        problem = f"sees {miscount(totals(lengths) << 1, clue.count)}"
    return Reason(f"{capitalised(the(clue))} {problem}.", [clue], own_premises(state, clue))
