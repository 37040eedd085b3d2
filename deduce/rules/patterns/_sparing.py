"""Leaving out the premises that a pattern's proof can do without.

A text names a cell's candidates or a house's places in full. So only what the filled cells make
evident is ever left out: an elimination stays cited, and its step stays in the walkthrough.
"""

from collections.abc import Iterable, Mapping, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House
from deduce.core.facts import Fact, value_of, var_of
from deduce.core.state import State
from deduce.rules.patterns._sight import Grounds


def evident(state: State, digit: int) -> int:
    """The cells that are filled, or share a house with a placed copy of the digit."""
    cells = state.placed
    for holder in bits(state.placed & state.can[digit] & state.model.numbers) if digit else ():
        cells |= state.model.peers[holder]
    return cells


def spared(state: State, grounds: Grounds, digit: int, supposed: int) -> int:
    """The cells that need no premise about a digit, once any of some cells is taken to hold it."""
    return grounds.hidden_by(supposed) & evident(state, digit)


def trimmed(
    state: State, cited: Iterable[Constraint], premises: Sequence[Fact], denied: Iterable[Fact]
) -> list[Fact]:
    """Those of some eliminations, all in a few cells, that the cells need to rule out others.

    One is spare if, whatever is denied is supposed, the cell cannot take that digit anyway.
    """
    houses = [each.mask for each in cited if isinstance(each, House)]
    options = {var_of(fact): state.model.domains[var_of(fact)] for fact in premises}
    for fact in premises:
        options[var_of(fact)] &= ~(1 << value_of(fact))
    rivals = {cell: _around(houses, cell) for cell in options}
    suppositions = {
        (_around(houses, var_of(fact)) & sum(1 << cell for cell in options), value_of(fact))
        for fact in denied
    }
    plain = {digit: evident(state, digit) for digit in set(map(value_of, premises))}
    kept = []
    for fact in dict.fromkeys(premises):
        cell, digit = var_of(fact), value_of(fact)
        trial = options | {cell: 1 << digit}
        if plain[digit] >> cell & 1 and not any(
            _can_fill(_without(trial, seen, value), rivals) for seen, value in suppositions
        ):
            options[cell] |= 1 << digit
        else:
            kept.append(fact)
    return kept


def _can_fill(options: Mapping[int, int], rivals: Mapping[int, int]) -> bool:
    if not options:
        return True
    cell = min(options, key=lambda each: options[each].bit_count())
    rest = {other: values for other, values in options.items() if other != cell}
    return any(_can_fill(_without(rest, rivals[cell], it), rivals) for it in bits(options[cell]))


def _without(options: Mapping[int, int], cells: int, digit: int) -> dict[int, int]:
    lost = 1 << digit if digit else 0  # empty cells may repeat
    return {
        cell: values & ~lost if cells >> cell & 1 else values for cell, values in options.items()
    }


def _around(houses: Sequence[int], cell: int) -> int:
    others = 0
    for house in houses:
        others |= house * (house >> cell & 1)
    return others & ~(1 << cell)
