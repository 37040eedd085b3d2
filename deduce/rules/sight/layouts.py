"""Going through the few layouts in which a clue's next cell would have one colour."""

from collections.abc import Iterator
from itertools import product

from deduce.core.bits import bits, has, is_single, lowest
from deduce.core.cache import remembered
from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Lengths, Sight, fitting
from deduce.core.facts import BLACK, WHITE, Fact, equals, negation
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import Split, Way, few
from deduce.rules.kit.words import capitalised, claim, counted
from deduce.rules.registry import technique
from deduce.rules.sight._bars import flaw_with, plain_flaw
from deduce.rules.sight._view import (
    Layout,
    arms_in_words,
    clues_of,
    grounds,
    limited,
    lit,
    open_clues,
    other_than,
    pointed_at,
    the,
    up_to,
)

_MOST_LAYOUTS = 3  # more would not fit a step, with a cause for each


def layouts(lengths: Lengths, count: int) -> Iterator[Layout]:
    """Each way to make a number with some lengths."""
    north, east, south, west = fitting(lengths, count)
    for up, down, right in product(bits(north), bits(south), bits(east)):
        if (left := count - 1 - up - down - right) >= 0 and has(west, left):
            yield up, right, down, left


@technique(
    "clue-layouts",
    "Clue layouts",
    tier=3,
    cost=36,
    on=Colouring,
    when=clues_of,
    by_cases=True,
    summary="One colour in a cell leaves a clue at most three layouts, and each breaks a rule.",
)
def clue_layouts(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Draw each way of making the number with that colour there. If every one makes a checkerboard,
    spoils another clue or cuts something off just as it stands, the cell has the other colour."""
    for clue, lengths in open_clues(state, grid):
        state.mind_the_clock()
        verdicts: dict[Layout, object] = {}
        for way, arm in enumerate(clue.arms):
            seen = lowest(lengths[way])
            denials = {WHITE: up_to(seen), BLACK: other_than(seen)}
            for colour, denial in () if is_single(lengths[way]) else denials.items():
                listed = _few_layouts(limited(lengths, way, denial), clue.count)
                for layout in listed:
                    if layout not in verdicts:
                        verdicts[layout] = flaw_with(state, _drawn(state, clue, layout))
                    if not verdicts[layout]:
                        break
                if listed and all(map(verdicts.get, listed)):
                    fact = equals(arm[seen], colour)
                    yield Deduction([fact], _why, clue, way, denial, listed, fact).sized(
                        len(listed)
                    )


@remembered
def _few_layouts(lengths: Lengths, count: int) -> list[Layout]:
    return few(layouts(lengths, count), _MOST_LAYOUTS)


def _drawn(state: State, clue: Sight, layout: Layout) -> list[Fact]:
    arms = zip(clue.arms, layout, strict=True)
    return [fact for arm, length in arms for fact in lit(state, arm, length, stops=True)]


def _why(
    state: State, clue: Sight, way: int, denial: int, listed: list[Layout], fact: Fact
) -> Reason:
    def has_no_more(lengths: Lengths) -> bool:
        return _few_layouts(limited(lengths, way, denial), clue.count) == listed

    text = (
        f"{capitalised(the(clue))} has only {counted(len(listed), 'layout')} in which "
        f"{claim(state.model, negation(fact))}."
    )
    opening = Reason(text, [clue], grounds(state, clue, has_no_more)[1], figure=[pointed_at(clue)])
    split = Split(state, [Way(it, _drawn(state, clue, it)) for it in listed], plain_flaw)
    return split.reason(state, [fact], opening, lambda it: f"({', '.join(arms_in_words(it))})")
