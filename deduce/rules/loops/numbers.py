"""What a number says of its cell's sides, by itself or beside another 3."""

from collections.abc import Sequence

from deduce.core.constraints.outlines import Sides
from deduce.core.facts import Fact, unused, var_of
from deduce.core.geometry import SIDES
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue
from deduce.rules.kit.premises import forced
from deduce.rules.kit.words import capitalised, counted, listing, spelled, uncapitalised
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, Track, line, track_of
from deduce.rules.registry import breach, technique


def sides_named(number: Sides, sides: Sequence[int], joint: str = "and") -> str:
    """`top and left sides`."""
    names = [SIDES[way] for way, side in enumerate(number.scope) if side in sides]
    return f"{listing(names, joint)} side{'s' * (len(names) > 1 and joint == 'and')}"


def sides_used(number: Sides, facts: Sequence[Fact]) -> str:
    """`uses its top side, and cannot use its left side`."""
    lines = [side for side in number.scope if line(side) in facts]
    crosses = [side for side in number.scope if unused(side) in facts]
    parts = [f"uses its {sides_named(number, lines)}"] * bool(lines)
    parts += [f"cannot use its {sides_named(number, crosses, 'or')}"] * bool(crosses)
    return ", and ".join(parts)


@technique(
    "number-met",
    "Number met",
    tier=1,
    cost=10,
    on=Sides,
    summary="A number has all of its lines. A 0 has from the start.",
    aliases=("zero",),
)
def number_met(state: State, number: Sides) -> Sequence[Deduction]:
    """One more line would be too many, so the cell's other sides can be crossed off."""
    sides = number.read(state.dom)
    if OPEN not in sides or sides.count(DRAWN) != number.count:
        return ()
    return [Deduction(facts := forced(state, number), _why_met, number, facts)]


def _why_met(state: State, number: Sides, facts: list[Fact]) -> Reason:
    lines = [side for side in number.scope if state.dom[side] == DRAWN]
    text = f"The loop uses no side of {number.noun}."
    if lines:
        has = f"{capitalised(number.noun)} already has its {sides_named(number, lines)}"
        text = f"{has}, so the loop uses no other."
    return Reason(text, [number], [*map(line, lines)], figure=[clue(number.place)])


@technique(
    "last-sides",
    "Last sides",
    tier=1,
    cost=11,
    on=Sides,
    summary="A number has only as many sides left as it needs.",
)
def last_sides(state: State, number: Sides) -> Sequence[Deduction]:
    """Leaving out any of them would leave the number short, so the loop uses them all."""
    sides = number.read(state.dom)
    if OPEN not in sides or sides.count(CROSSED) != 4 - number.count:
        return ()
    drawing = LoopDrawing(state, track_of(number), forced(state, number))
    return [drawing.seal().explained(_why_last, number)]


def _why_last(state: State, _: Track, number: Sides) -> Reason:
    left = [side for side in number.scope if state.dom[side] != CROSSED]
    has = f"has only its {sides_named(number, left)} left"
    them = {1: "it", 2: "both"}.get(number.count, f"all {spelled(number.count)}")
    text = f"{capitalised(number.noun)} {has}, so the loop uses {them}."
    crosses = [unused(side) for side in number.scope if side not in left]
    return Reason(text, [number], crosses, figure=[clue(number.place)])


@breach(Sides)
def _broken_number(state: State, number: Sides) -> Reason:
    sides = number.read(state.dom)
    if sides.count(DRAWN) > number.count:
        fault = f"has {counted(sides.count(DRAWN), 'line')}"
    else:
        left = 4 - sides.count(CROSSED)
        fault = f"has {'only ' * bool(left)}{counted(left, 'side')} left"
    premises = [it for side in number.scope for it in state.knowledge(side)]
    too_many = sides.count(DRAWN) > number.count
    premises = [it for it in premises if (it == line(var_of(it))) == too_many]
    text = f"{capitalised(number.noun)} {fault}."
    return Reason(text, [number], premises, figure=[clue(number.place)], gist=uncapitalised(text))
