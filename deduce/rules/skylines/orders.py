"""A line whose clues leave it few orders."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.skylines import Skyline, Street
from deduce.core.facts import Fact, equals
from deduce.core.skylines import MOST_ORDERED, Line, orders_of, supported
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.cases import allowed_in_any, few
from deduce.rules.kit.figures import clue, ghost
from deduce.rules.kit.premises import least_known, narrowing
from deduce.rules.kit.words import conclusion, first_that_fits, listing
from deduce.rules.registry import technique
from deduce.rules.skylines._words import shows


def _left_by(line: Line, orders: Sequence[Line]) -> Line:
    return allowed_in_any(
        [*(1 << it for it in order), *(it & ~mask_of(order) for it in line[len(order) :])]
        for order in orders
    )


@remembered
def _telling_orders(line: Line, counts: tuple[int, ...]) -> list[Line]:
    """The fewest that rule something out. One clue sees nothing behind the tallest building."""
    if supported(line, *counts) != line:
        orders = orders_of(len(line))
        live = orders.fitting(line, *counts)
        for whole in (True,) if counts[1:] else (False, True):
            if (listed := few(orders.listed(live, whole))) and _left_by(line, listed) != line:
                return listed
    return []


@technique(
    "line-orders",
    "Line orders",
    tier=3,
    cost=30,
    on=Street,
    when=lambda street: len(street.scope) <= MOST_ORDERED,
    probe=True,
    summary="The clues and the candidates of a line leave it at most six orders.",
    aliases=("line-cases",),
)
@by_candidates
def line_orders(state: State, street: Street) -> Iterator[Deduction]:
    """One of those orders is the right one, so a height that none puts in a cell is not there."""
    for ends in dict.fromkeys([*zip(street.ends), (*street.ends,)]):
        line = ends[0].read(state.dom)
        if orders := _telling_orders(line, tuple(end.count for end in ends)):
            facts = narrowing(ends[0].scope, line, _left_by(line, orders))
            yield Deduction(facts, _why, ends, facts).sized(len(orders) + len(ends))


def _why(state: State, ends: Sequence[Skyline], facts: Sequence[Fact]) -> Reason:
    cells, counts = ends[0].scope, tuple(end.count for end in ends)
    orders = _telling_orders(ends[0].read(state.dom), counts)
    table = orders_of(len(cells))
    live = table.fitting(ends[0].read(state.dom), *counts)
    _, premises = least_known(state, cells, lambda it: table.fitting(it, *counts) == live)
    words = ["-".join([*map(str, order), "…"][: len(cells)]) for order in orders]
    read = f"{listing(words, 'or')}, read from the {ends[0].side}"
    opening = f"{shows(*ends)}. With its candidates, that leaves only {read}."
    text = first_that_fits(f"{opening} So {it}." for it in conclusion(state.model, facts))
    cases = [
        ghost(state.news(map(equals, cells, order)), phrase=phrase)
        for order, phrase in zip(orders, words, strict=True)
    ]
    return Reason(text, ends, premises, figure=[clue(*ends), *cases])
