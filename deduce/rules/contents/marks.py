"""Cells that are marked as holding only some digits."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.contents import Restricted
from deduce.core.facts import Fact, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import limited, struck
from deduce.rules.kit.words import capitalised, listing, names
from deduce.rules.registry import breach, technique

MOST_NAMED = 8  # cells


@technique(
    "odd-or-even",
    "Odd or even mark",
    tier=1,
    cost=11,
    on=Restricted,
    when=lambda rule: rule.digits,
    probe=False,
    summary="A cell that is marked odd has an even candidate, or the other way round.",
)
def odd_or_even(state: State, rule: Restricted) -> Iterator[Deduction]:
    """The mark allows only half of the digits."""
    if facts := struck(state, rule.mask & ~state.placed, ~rule.digits):
        yield Deduction(facts, _why_marked, rule, facts)


def _why_marked(state: State, rule: Restricted, facts: Sequence[Fact]) -> Reason:
    cells = dict.fromkeys(map(var_of, facts))
    them = "no such cell can" if len(cells) > MOST_NAMED else f"{names(state.model, cells)} cannot"
    lost = listing(bits(rule.sheet.digits & ~rule.digits), "or")
    return Reason(f"{capitalised(rule.says)}, so {them} be {lost}.", [rule], [])


@breach(Restricted)
def _broken_mark(state: State, rule: Restricted) -> Reason:
    if not rule.digits:
        return Reason(f"{capitalised(rule.says)}.", [rule], [], figure=[group(rule.scope)])
    cell = next(cell for cell in rule.scope if not state.dom[cell] & rule.digits)
    text = (
        f"{state.model.name(cell)} cannot be {listing(bits(rule.digits), 'or')}, but {rule.says}."
    )
    return Reason(text, [rule], limited(state, cell, ~rule.digits), figure=[group([cell])])
