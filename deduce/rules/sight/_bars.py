"""Lengths that a clue's arm may not have, since they break a rule as soon as they are drawn."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from deduce.core.bits import bits, highest
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Lengths, Sight
from deduce.core.facts import Fact, var_of
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.cases import Flaw, breaking_places, first_flaw, pencilled
from deduce.rules.kit.figures import cues, ghost
from deduce.rules.kit.words import HEADINGS, uncapitalised
from deduce.rules.sight._view import (
    cells,
    is_out_of_bounds,
    lit,
    open_clues,
    other_than,
    short_of_jumps,
    the,
    up_to,
)

NO_CAP = 1 << 20


class Limit(NamedTuple):
    """The lengths that one arm may have, or how many cells it and the opposite arm may see."""

    why: Callable[[State], Reason]
    way: int
    lengths: int = -1
    floor: int = 0
    cap: int = NO_CAP


def plain_flaw(sketch: State) -> Flaw:
    """A clue that fails only by the jumps in its count does not fail on sight."""

    def shows(rule: Constraint) -> bool:
        if isinstance(rule, Sight):
            return is_out_of_bounds(rule.lengths(sketch.dom), rule.count)
        return rule.broken(sketch)

    return first_flaw(sketch, shows)


def flaw_with(state: State, facts: Iterable[Fact]) -> Flaw:
    return plain_flaw(pencilled(state, facts))


@by_position
def barred_lengths(state: State, grid: Colouring) -> dict[Sight, list[Limit]]:
    return {clue: [*_bars(state, clue, lengths)] for clue, lengths in open_clues(state, grid)}


def _bars(state: State, clue: Sight, lengths: Lengths) -> Iterator[Limit]:
    """For each arm, the first cell that it cannot reach, and where short of that it cannot stop."""
    state.mind_the_clock()
    for way, most in enumerate(short_of_jumps(lengths, clue.count)):
        arm, room, choices = clue.arms[way], highest(lengths[way]), bits(lengths[way] & up_to(most))
        # What is too far stays so further on, so look from the far end.
        while choices[1:] and flaw_with(state, lit(state, arm, choices[-1])):
            choices = choices[:-1]
        if (most := choices[-1]) < room:
            facts = lit(state, arm, most + 1)
            how_far = f"as far as {state.model.name(var_of(facts[-1]))}"
            yield Limit(partial(_why_barred, clue, how_far, facts), way, up_to(most))
        # Only a stop near either end of the choice can change what the count allows.
        for length in dict.fromkeys([*choices[1:3], *choices[1:][-2:]]):
            if length < room and flaw_with(state, facts := lit(state, arm, length, stops=True)):
                how_far = f"exactly {cells(length)} {HEADINGS[way]}"
                yield Limit(partial(_why_barred, clue, how_far, facts), way, other_than(length))


def _why_barred(clue: Sight, how_far: str, facts: list[Fact], state: State) -> Reason:
    flaw = flaw_with(state, facts)
    assert flaw
    fault = flaw()
    return Reason(
        f"if {the(clue)} sees {how_far}, {uncapitalised(fault.text)}",
        fault.constraints,
        [fact for fact in fault.premises if fact not in facts],
        figure=[ghost(facts, breaking_places(fault), phrase=how_far), *cues(fault.figure)[1:]],
    )
