"""Pencilling in the few things that a clue would have to see, if its next cell had one colour."""

from collections.abc import Callable, Iterator
from itertools import product

from deduce.core.bits import bits, has, highest, is_single, lowest, narrowed_at
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Apart, Colouring
from deduce.core.constraints.sight import Lengths, Sight, fitting
from deduce.core.facts import BLACK, WHITE, Fact, equals, negation, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import Flaw, Split, Way, failing, few, first_flaw, pencilled
from deduce.rules.kit.colours import dotted, word
from deduce.rules.kit.words import capitalised, claim, counted, listing, uncapitalised
from deduce.rules.registry import technique
from deduce.rules.sight._view import (
    SightLayout,
    arms_in_words,
    bounds,
    cells,
    clues_of,
    grounds,
    is_out_of_bounds,
    jump,
    lit,
    open_clues,
    other_than,
    pointed_at,
    short_of_jumps,
    the,
    up_to,
    view,
    within,
)

_MOST_LAYOUTS = 3  # more would not fit a step, with a cause for each


def _plain_flaw(sketch: State) -> Flaw:
    """A clue that fails only by the jumps in its count does not fail on sight."""

    def shows(rule: Constraint) -> bool:
        if isinstance(rule, Sight):
            return is_out_of_bounds(rule.lengths(sketch.dom), rule.count)
        return rule.broken(sketch)

    return first_flaw(sketch, shows)


@technique(
    "barred-length",
    "Barred length",
    tier=3,
    cost=33,
    on=Colouring,
    when=clues_of,
    by_cases=True,
    summary="A line of sight can grow to just one length, and cannot end there.",
)
def barred_length(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Any longer, and the clue would see too many. So if the shaded cell that ends it would be
    walled in, make a checkerboard or spoil another clue, the line of sight does not grow at all."""
    for clue, lengths in open_clues(state, grid):
        for way, most in enumerate(short_of_jumps(lengths, clue.count)):
            seen, arm = lowest(lengths[way]), clue.arms[way]
            if jump(lengths[way], seen) == most < highest(lengths[way]):
                facts = lit(state, arm, most, stops=True)
                if flaw := _plain_flaw(pencilled(state, facts)):
                    yield Deduction([equals(arm[seen], BLACK)], _why_barred, clue, way, facts, flaw)


def _why_barred(
    state: State, clue: Sight, way: int, facts: list[Fact], flaw: Callable[[], Reason]
) -> Reason:
    lengths, name, fault = clue.lengths(state.dom), state.model.name, flaw()
    first, stop = map(var_of, facts)
    least = list(bounds(lengths)[0])
    least[way] = jump(lengths[way], clue.arms[way].index(stop))
    white, black = word(clue.sheet, WHITE), word(clue.sheet, BLACK)
    case = f"with {name(first)} {white} and {name(stop)} {black}"
    text = (
        f"{capitalised(the(clue))} cannot see both {name(first)} and {name(stop)}: that makes "
        f"{cells(1 + sum(least))}. But {case}, {uncapitalised(fault.text)} "
        f"So {name(first)} is {black}."
    )
    seen = state.placements(filter(state.is_placed, within(clue, least)))
    figure = [
        pointed_at(clue),
        view(clue, least),
        *failing(facts, fault, case),
    ]
    premises = seen + [fact for fact in fault.premises if fact not in facts]
    return Reason(text, [clue, *fault.constraints], premises, figure=figure)


def layouts(lengths: Lengths, count: int) -> Iterator[SightLayout]:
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
        verdicts: dict[SightLayout, object] = {}
        for way, arm in enumerate(clue.arms):
            seen = lowest(lengths[way])
            denials = {WHITE: up_to(seen), BLACK: other_than(seen)}
            for colour, denial in () if is_single(lengths[way]) else denials.items():
                listed = _few_layouts(narrowed_at(lengths, way, denial), clue.count)
                for layout in listed:
                    if layout not in verdicts:
                        verdicts[layout] = _plain_flaw(
                            pencilled(state, _drawn(state, clue, layout))
                        )
                    if not verdicts[layout]:
                        break
                if listed and all(map(verdicts.get, listed)):
                    fact = equals(arm[seen], colour)
                    yield Deduction([fact], _why, clue, way, denial, listed, fact).sized(
                        len(listed)
                    )


@remembered
def _few_layouts(lengths: Lengths, count: int) -> list[SightLayout]:
    return few(layouts(lengths, count), _MOST_LAYOUTS)


def _drawn(state: State, clue: Sight, layout: SightLayout) -> list[Fact]:
    arms = zip(clue.arms, layout, strict=True)
    facts = [fact for arm, length in arms for fact in lit(state, arm, length, stops=True)]
    return dotted(state, clue.sheet, facts)


def _why(
    state: State, clue: Sight, way: int, denial: int, listed: list[SightLayout], fact: Fact
) -> Reason:
    def has_no_more(lengths: Lengths) -> bool:
        return _few_layouts(narrowed_at(lengths, way, denial), clue.count) == listed

    text = (
        f"{capitalised(the(clue))} has only {counted(len(listed), 'layout')} in which "
        f"{claim(state.model, negation(fact))}."
    )
    rules = [clue, *state.model.on(clue.sheet, Apart)]
    opening = Reason(text, rules, grounds(state, clue, has_no_more)[1], figure=[pointed_at(clue)])
    split = Split(state, [Way(it, _drawn(state, clue, it)) for it in listed], _plain_flaw)
    return split.reason(
        state, [fact], opening, lambda it: f"a view of {listing(arms_in_words(it)) or 'itself'}"
    )
