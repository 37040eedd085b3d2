"""Chains of strong links, each ending on a claim that denies the start of the next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.houses import HouseGrid
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE
from deduce.rules.chains._links import (
    Link,
    in_cells,
    in_groups,
    in_houses,
    in_sets,
    nodes_of,
    plain_links,
)
from deduce.rules.chains._telling import case, focus_of, two_ways, with_notes
from deduce.rules.chains._web import Web, grouped_web
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import capitalised, line_name, listing, names, removals, values
from deduce.rules.patterns._sight import Marks, Sight, sight_of
from deduce.rules.patterns._wording import cells
from deduce.rules.registry import technique

Chain = Sequence[Link]
Lead = Callable[[State, Chain], str]  # the opening sentence, which says what kind of chain it is


@technique(
    "remote-pair",
    "Remote pair",
    tier=4,
    cost=40,
    on=HouseGrid,
    summary="Four or six cells have the same two candidates, and each sees the next.",
)
def remote_pair(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The two digits alternate along the cells, so the ends hold one each, and a cell that sees
    both ends can hold neither.
    """
    sight = sight_of(grid)
    by_pair: dict[int, list[Link]] = {}
    for link in sight.remembered(state, in_cells):
        by_pair.setdefault(state.dom[lowest(link.cells)], []).append(link)
    for pair, links in by_pair.items():
        if len(links) < 4:
            continue
        offered = set()
        # Each of the two cases follows every link but the first.
        for chain, _ in Web(state, sight, links, within_cells=False).chains(CHAIN_SIZE // 2 + 1):
            seen = sight.seeing(chain[0].cells | chain[-1].cells)
            targets = sum(seen << digit * sight.stride for digit in bits(pair)) & sight.marks(state)
            if len(chain) > 2 and len(chain) % 2 == 0 and targets not in offered:
                offered.add(targets)
                facts = sight.eliminations(targets)
                yield Deduction(facts, _why_remote_pair, sight, chain, targets).sized(len(chain))


def _why_remote_pair(state: State, sight: Sight, chain: Chain, targets: Marks) -> Reason:
    model, members = state.model, [lowest(link.cells) for link in chain]
    pair = values(model, members[0], state.dom[members[0]], "or")
    text = (
        f"{names(model, members)} each hold {pair} and each"
        f" sees the next, so the digits alternate and the two ends hold one each. That "
        f"removes {removals(model, sight.eliminations(targets))}."
    )
    cases = [
        case(state, sight, links[0].on, True, links[1:], targets)
        for links in (chain, [link.reversed() for link in chain])
    ]
    premises = state.knowledge(members[0])
    return Reason(with_notes(text, cases), (), premises, focus_of(chain), cases)


@technique(
    "colouring",
    "Simple colouring",
    tier=4,
    cost=41,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Colour a digit's places alternately through houses that have just two, and find a "
    "cell that sees both colours.",
    aliases=("simple-colours", "singles-chain", "colour-trap", "colour-wrap"),
)
def colouring(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Each such house has the digit in exactly one of its two places, so all the cells of one
    colour hold it. Whichever colour that is, a cell that sees both cannot.
    """
    sight = sight_of(grid)
    web = Web(state, sight, sight.remembered(state, in_houses), within_cells=False)
    web.weak = web.strong
    return _offers(web, lambda chain: True, _colours)


def _colours(state: State, chain: Chain) -> str:
    blue, green = sum(link.off[1] for link in chain), sum(link.on[1] for link in chain)
    return (
        f"Colour the {chain[0].on[0]}s alternately through houses with two places: "
        f"{cells(state.model, blue)} take one colour, {cells(state.model, green)} the other. "
        f"One colour is all {chain[0].on[0]}s."
    )


@technique(
    "x-chain",
    "X-chain",
    tier=4,
    cost=42,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Several houses have two places each for one digit, and a place in each sees a place "
    "in the next.",
    aliases=("x-cycle", "multi-colouring"),
)
def x_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the first place lacks the digit, each house in turn is left with its other place. So one
    end holds the digit, and a cell that sees both ends cannot.
    """
    sight = sight_of(grid)
    web = Web(state, sight, sight.remembered(state, in_houses), within_cells=False)
    return _offers(web, lambda chain: True, _one_digit)


def _one_digit(_: State, chain: Chain) -> str:
    houses = listing((line_name(link.house.name) for link in chain if link.house), most=8)
    return f"{capitalised(houses)} each have two places for {chain[0].on[0]}."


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
    sight = sight_of(grid)
    web = Web(state, sight, sight.remembered(state, in_cells), within_cells=False)
    return _offers(web, lambda chain: True, _two_candidates)


def _two_candidates(state: State, chain: Chain) -> str:
    members = names(state.model, (lowest(link.cells) for link in chain))
    return f"{members} have two candidates each, and each sees the next."


@technique(
    "aic",
    "Alternating inference chain",
    tier=4,
    cost=43,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Either-or links, from cells with two candidates and houses with two places, each end "
    "on a candidate that rules out the start of the next.",
    aliases=("nice-loop", "inference-chain", "chain"),
)
def aic(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the first candidate is false, every link in turn makes its far end true. So one end of
    the chain is true, and whatever both ends rule out is false.
    """
    sight = sight_of(grid)
    web = Web(state, sight, plain_links(state, sight))
    return _offers(web, _is_mixed)


def _is_mixed(chain: Chain) -> bool:
    """Whether it is neither an X-chain nor an XY-chain."""
    digits = {digit for digit, _ in nodes_of(chain)}
    hops = any(one.on[0] != other.off[0] for one, other in pairwise(chain))
    return hops or (len(digits) > 1 and any(link.house for link in chain))


@technique(
    "grouped-aic",
    "Grouped inference chain",
    tier=4,
    cost=45,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="An inference chain treats a digit's places where a line meets a box as one.",
    aliases=("grouped-nice-loop", "grouped-x-chain"),
)
def grouped_aic(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """To know that one cell of such a group holds the digit is enough to remove it from every cell
    that sees them all, so the chain runs on, and one of its ends is true.
    """
    web = sight_of(grid).remembered(state, grouped_web)
    return _offers(web, lambda chain: any(link.is_grouped for link in chain))


@technique(
    "als-chain",
    "Almost locked set chain",
    tier=4,
    cost=45,
    on=HouseGrid,
    summary="An inference chain passes through cells of a house with one candidate to spare.",
    aliases=("als-xy-chain", "als-xy-wing", "als-aic"),
)
def als_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Once such cells lose one digit they must use all the others, which is a link like any
    other. So one end of the chain is true, and whatever both ends rule out is false.
    """
    sight = sight_of(grid)
    links = [*plain_links(state, sight), *sight.remembered(state, in_groups)]
    web = Web(state, sight, [*links, *in_sets(state, sight)])
    return _offers(web, lambda chain: any(link.is_set for link in chain))


def _offers(
    web: Web, wanted: Callable[[Chain], bool], lead: Lead | None = None
) -> Iterator[Deduction]:
    for chain, targets in web.chains(CHAIN_SIZE):
        # A case can suppose only a claim about one cell, and one at an end reads best.
        splits = [n for n, node in enumerate(nodes_of(chain)) if is_single(node[1])]
        if splits and wanted(chain):
            last = 2 * len(chain) - 1
            if splits[0] and (splits[-1] == last or all(split % 2 for split in splits)):
                chain = [link.reversed() for link in reversed(chain)]
            effort = sum(max(1, link.cells.bit_count()) for link in chain)
            facts = web.sight.eliminations(targets)
            yield Deduction(facts, _why_chain, web.sight, chain, targets, lead).sized(effort)


def _why_chain(
    state: State, sight: Sight, chain: Chain, targets: Marks, lead: Lead | None
) -> Reason:
    return two_ways(state, sight, chain, targets, lead(state, chain) if lead else "")
