"""Forcing chains: one chain from each of a few possibilities, all reaching the same conclusion."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, lowest
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import EMPTY
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE
from deduce.rules.chains._links import Link, Node, open_places
from deduce.rules.chains._telling import case, focus_of, with_notes
from deduce.rules.chains._web import Web, grouped_web
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import capitalised, places_clause, removals, spelled, values
from deduce.rules.patterns._sight import Marks, Sight, sight_of
from deduce.rules.registry import technique

MOST_CASES = 5


class _Fork(NamedTuple):
    """Claims of which one is true: a cell's candidates, or a house's places for a digit."""

    nodes: Sequence[Node]
    house: House | None


@technique(
    "cell-forcing-chain",
    "Cell forcing chain",
    tier=4,
    cost=47,
    on=HouseGrid,
    summary="Each candidate of one cell starts a chain, and all the chains remove the same thing.",
    aliases=("forcing-chain", "kraken-cell"),
)
def cell_forcing_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The cell takes one of its candidates, so what follows from every one of them is true."""
    return _forced(state, grid, _cell_forks(state, grid, 3), range(1, CHAIN_SIZE + 1))


@technique(
    "house-forcing-chain",
    "House forcing chain",
    tier=4,
    cost=47,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Each of a house's places for a digit starts a chain, and all the chains remove the "
    "same thing.",
    aliases=("region-forcing-chain", "unit-forcing-chain", "kraken-house"),
)
def house_forcing_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The digit goes in one of those places, so what follows from every one of them is true."""
    return _forced(state, grid, _house_forks(state, grid, 3), range(1, CHAIN_SIZE + 1))


@technique(
    "long-forcing-chain",
    "Long forcing chain",
    tier=5,
    cost=50,
    on=HouseGrid,
    summary="Chains from every candidate of a cell, or every place for a digit, agree only after "
    "more than twelve links in all.",
    aliases=("long-chain", "long-aic"),
)
def long_forcing_chain(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """One of the starting points is true, so what follows from all of them is true, however many
    links it takes.
    """
    forks = _cell_forks(state, grid, 2) + _house_forks(state, grid, 2)
    return _forced(state, grid, forks, range(CHAIN_SIZE + 1, DEEP_SIZE + 1))


def _cell_forks(state: State, grid: HouseGrid, fewest: int) -> list[_Fork]:
    return [
        _Fork([(digit, 1 << cell) for digit in digits], None)
        for cell in bits(grid.mask & ~state.can[EMPTY])
        if fewest <= len(digits := bits(state.dom[cell])) <= MOST_CASES
    ]


def _house_forks(state: State, grid: HouseGrid, fewest: int) -> list[_Fork]:
    return [
        _Fork([(digit, 1 << cell) for cell in bits(places)], house)
        for house, digit, places in sight_of(grid).remembered(state, open_places)
        if fewest <= places.bit_count() <= MOST_CASES and not places & state.placed
    ]


def _forced(state: State, grid: HouseGrid, forks: list[_Fork], sizes: range) -> Iterator[Deduction]:
    """For each candidate that some fork rules out, the fork that does so in the fewest links."""
    sight = sight_of(grid)
    web = sight.remembered(state, grouped_web)
    depth = web.grow(sizes[-1])
    found = []
    for index, fork in enumerate(forks):
        starts, common = [web.number[node] for node in fork.nodes], -1
        for start in starts:
            common &= web.reach(start, depth)
        for mark in bits(common):
            size = sum(web.distance(start, 1 << mark) for start in starts)
            if size in sizes:
                found.append((size, index, 1 << mark))
    settled = 0
    for size, index, target in sorted(found):
        if not target & settled and (runs := _runs(web, forks[index], target)):
            branches, targets = runs
            settled |= targets
            args = sight, forks[index], branches, targets
            yield Deduction(sight.eliminations(targets), _why_forced, *args).sized(size)


def _runs(web: Web, fork: _Fork, target: Marks) -> tuple[list[list[Link]], Marks] | None:
    branches, common = [], -1
    for node in fork.nodes:
        if (run := web.branch(web.number[node], target)) is None:
            return None
        branches.append(run[0])
        common &= run[1]
    return branches, common


def _why_forced(
    state: State, sight: Sight, fork: _Fork, branches: list[list[Link]], targets: Marks
) -> Reason:
    model, (nodes, house) = state.model, fork
    digit, places = nodes[0][0], sum({members for _, members in nodes})
    if house:
        opening = capitalised(places_clause(model, house, digit, places))
        premises = absent(house.mask & ~places, digit)
    else:
        cell = lowest(places)
        opening = f"{model.name(cell)} is {values(model, cell, state.dom[cell], 'or')}"
        premises = state.knowledge(cell)
    every = "Both" if len(nodes) == 2 else f"All {spelled(len(nodes))}"
    lost = removals(model, sight.eliminations(targets))
    text = f"{opening}. {every} cases, followed link by link, remove {lost}."
    cases = [
        case(state, sight, node, True, links, targets)
        for node, links in zip(nodes, branches, strict=True)
    ]
    focus = focus_of([link for links in branches for link in links])
    return Reason(with_notes(text, cases), [house] if house else [], premises, focus, cases)
