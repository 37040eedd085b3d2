"""Chains of strong links, each ending on a claim that denies the start of the next."""

from collections.abc import Iterator
from itertools import pairwise

from deduce.core.constraints.houses import HouseGrid
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE
from deduce.rules.chains._links import Chain, effort, in_cells
from deduce.rules.chains._telling import offers
from deduce.rules.chains._web import Web, grouped_web, one_digit_web, plain_web, set_web
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique

# Links, and cells in all its links, of a chain with sets. Past that, a what-if reads more easily.
LONGEST_WITH_SETS, HEAVIEST = 6, 9


@technique(
    "x-chain",
    "X-chain",
    tier=4,
    cost=42,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Several houses have two places each for one digit, and a place in each sees a place "
    "in the next.",
    aliases=("x-cycle",),
)
def x_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the first place lacks the digit, each house in turn is left with its other place. So one
    end holds the digit, and a cell that sees both ends cannot.
    """
    return offers(state, one_digit_web(state, grid), CHAIN_SIZE)


@technique(
    "xy-chain",
    "XY-chain",
    tier=4,
    cost=42,
    on=HouseGrid,
    summary="Cells with two candidates each see the next and share a digit with it, and the two "
    "ends have the same digit to spare.",
    aliases=("y-chain",),
)
def xy_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the first cell does not take the spare digit, each cell forces the next until the last
    one does. So a cell that sees both ends cannot take it.
    """
    return offers(state, Web(state, in_cells(state, grid), by_sight=True), CHAIN_SIZE)


@technique(
    "aic",
    "Alternating inference chain",
    tier=4,
    cost=43,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Either-or links, from cells with two candidates and houses with two places, each end "
    "on a candidate that rules out the start of the next.",
    aliases=("nice-loop", "discontinuous-nice-loop", "inference-chain", "chain"),
)
def aic(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the first candidate is false, every link in turn makes its far end true. So one end of
    the chain is true, and whatever both ends rule out is false.
    """
    return offers(state, plain_web(state, grid), CHAIN_SIZE, _is_mixed)


def _is_mixed(chain: Chain) -> bool:
    """Whether it is neither an X-chain nor an XY-chain."""
    ends = chain[0].off[0], chain[-1].on[0]
    hops = any(one.on[0] != other.off[0] for one, other in pairwise(chain))
    return hops or ends[0] != ends[1] or len({link.house is None for link in chain}) > 1


@technique(
    "grouped-aic",
    "Grouped inference chain",
    tier=4,
    cost=44,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="An inference chain treats a digit's places where a line meets a box as one.",
    aliases=("grouped-nice-loop", "grouped-x-chain"),
)
def grouped_aic(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """To know that one cell of such a group holds the digit is enough to remove it from every cell
    that sees them all, so the chain runs on, and one of its ends is true.
    """
    web = grouped_web(state, grid)
    return offers(state, web, CHAIN_SIZE, lambda chain: any(link.is_grouped for link in chain))


@technique(
    "als-xy-wing",
    "ALS-XY-wing",
    tier=4,
    cost=45,
    on=HouseGrid,
    summary="An almost locked set shares X with a second and Y with a third, so that only one can "
    "take each, and those two both have Z.",
)
def als_xy_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The middle set must use X or Y, which takes it from one of the others. That one must then
    use all its other digits, so a cell that sees every Z of both cannot be Z.
    """
    return offers(state, set_web(state, grid), 3, lambda chain: _sets_in_a_row(chain) == 3)


@technique(
    "als-chain",
    "Almost locked set chain",
    tier=4,
    cost=45,
    on=HouseGrid,
    summary="An inference chain passes through cells of a house with one candidate to spare.",
    aliases=("als-xy-chain", "als-aic"),
)
def als_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Once such cells lose one digit they must use all the others, which is a link like any
    other. So one end of the chain is true, and whatever both ends rule out is false.
    """
    return offers(state, set_web(state, grid), LONGEST_WITH_SETS, _is_set_chain)


def _sets_in_a_row(chain: Chain) -> int:
    """How many links a chain has, if they are all sets or cells, and each set is another."""
    is_pure = all(link.cells for link in chain) and len({it.cells for it in chain}) == len(chain)
    return len(chain) if is_pure and any(link.is_set for link in chain) else 0


def _is_set_chain(chain: Chain) -> bool:
    has_name = _sets_in_a_row(chain) in (2, 3)
    return any(link.is_set for link in chain) and not has_name and effort(chain) <= HEAVIEST
