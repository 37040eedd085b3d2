"""A line whose clues leave it few orders."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.skylines import Skyline, Street
from deduce.core.facts import Fact, equals
from deduce.core.skylines import MOST_ORDERED, Line, orders_of, supported
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.cases import few, union
from deduce.rules.kit.figures import clue, ghost
from deduce.rules.kit.premises import least_known, narrowing
from deduce.rules.kit.words import conclusion, first_that_fits, listing
from deduce.rules.registry import technique
from deduce.rules.skylines._words import shows

FEW_CELLS = 3  # these have at most six orders, so that a reader can try them all


@remembered
def _orders(line: Line, counts: tuple[int, ...]) -> list[Line]:
    """Those that fit, if they are few. One clue sees nothing behind the tallest building."""
    orders = orders_of(len(line))
    live = orders.fitting(line, *counts)
    return few(orders.listed(live, whole=True)) or few(orders.listed(live, bool(counts[1:])))


def _left_by(line: Line, orders: Sequence[Line]) -> Line:
    return union(
        [*(1 << it for it in order), *(it & ~mask_of(order) for it in line[len(order) :])]
        for order in orders
    )


def _agreements(state: State, street: Street, is_short: bool) -> Iterator[Deduction]:
    line = street.read(state.dom)
    if is_short != (sum(not is_single(heights) for heights in line) <= FEW_CELLS):
        return
    for ends in [*([end] for end in street.ends), street.ends][: 2 * len(street.ends) - 1]:
        line, counts = ends[0].read(state.dom), tuple(end.count for end in ends)
        orders = _orders(line, counts) if supported(line, *counts) != line else []
        if facts := narrowing(ends[0].scope, line, _left_by(line, orders)):
            yield Deduction(facts, _why, ends, facts).sized(len(orders) + len(ends))


@technique(
    "few-orders",
    "Few orders",
    tier=2,
    cost=26,
    on=Street,
    when=lambda street: len(street.scope) <= MOST_ORDERED,
    summary="A line has two or three open cells, and not every order of them fits its clues.",
)
@by_candidates
def few_orders(state: State, street: Street) -> Iterator[Deduction]:
    """Try each order, and count what is seen. Whatever those that fit have in common is true."""
    return _agreements(state, street, is_short=True)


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
    return _agreements(state, street, is_short=False)


def _why(state: State, ends: Sequence[Skyline], facts: Sequence[Fact]) -> Reason:
    cells, counts = ends[0].scope, tuple(end.count for end in ends)
    orders = _orders(ends[0].read(state.dom), counts)
    table = orders_of(len(cells))
    live = table.fitting(ends[0].read(state.dom), *counts)
    _, premises = least_known(state, cells, lambda it: table.fitting(it, *counts) == live)
    words = ["-".join([*map(str, order), "…"][: len(cells)]) for order in orders]
    opening = f"{shows(*ends)}. From the {ends[0].side}, it can only read {listing(words, 'or')}."
    text = first_that_fits(f"{opening} So {it}." for it in conclusion(state.model, facts))
    cases = [
        ghost(state.news(map(equals, cells, order)), phrase=phrase)
        for order, phrase in zip(orders, words, strict=True)
    ]
    return Reason(text, ends, premises, figure=[clue(*ends), *cases])
