"""Forcing chains: one chain from each of a few possibilities, all reaching the same conclusion."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, intersection, lowest, union
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE
from deduce.rules.chains._almost import LARGE, Almost, almost_locked_sets
from deduce.rules.chains._candidates import (
    Candidates,
    Node,
    candidates_of,
    each_of,
    eliminations,
    in_sight,
    open_candidates,
)
from deduce.rules.chains._cases import Supposition, agreeing, blamed
from deduce.rules.chains._grounds import LinkGrounds, facts_of
from deduce.rules.chains._links import effort, needs, through
from deduce.rules.chains._telling import DETAIL, narrated, run_figure
from deduce.rules.chains._web import forking_web
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group, weak
from deduce.rules.kit.words import (
    capitalised,
    claim,
    line_name,
    places_clause,
    removals,
    values,
)
from deduce.rules.registry import technique

MOST_CASES, MOST_DRAWN = 5, 4


class _Fork(NamedTuple):
    """Claims of which one is true: a cell's candidates, or a house's places for a digit."""

    nodes: Sequence[Node]
    house: House | None


@technique(
    "death-blossom",
    "Death blossom",
    tier=4,
    cost=46,
    on=HouseGrid,
    summary="Each candidate of one cell, the stem, sees all its like in an almost locked set, and "
    "those sets all have another digit Z.",
)
def death_blossom(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Whichever digit the stem takes, one set loses it and must use all its others, Z among them.
    So a cell that sees every Z of every set cannot be Z.
    """
    model, live = state.model, open_candidates(state)
    sets = almost_locked_sets(state, grid, LARGE)
    for fork in _cell_forks(state, grid, 3):
        petals, common = [], live
        for node in fork.nodes:
            stem, others = candidates_of(model, node), ~candidates_of(model, (node[0], grid.mask))
            petals.append([(it, it.seen & others) for it in sets if it.seen & stem])
            if not (
                common := common & union([in_sight(model, node), *(it for _, it in petals[-1])])
            ):
                break
        while common:
            runs, targets = _blossom(model, fork, petals, each_of(model, common)[0])
            common &= ~targets
            if any(link.is_set for run in runs for link in run.links):
                facts = eliminations(model, targets & live)
                found = Deduction(facts, _why_forced, fork, runs, targets & live)
                yield found.sized(sum(effort(run.links) for run in runs))


def _blossom(
    model: Model, fork: _Fork, petals: list[list[tuple[Almost, Candidates]]], target: Node
) -> tuple[list[Supposition], Candidates]:
    """For each digit of the stem, the smallest set that removes a target; and all they remove."""
    runs, own = [], candidates_of(model, target)
    for node, options in zip(fork.nodes, petals, strict=True):
        fitting = (it for it, seen in options if seen & own)
        links = [] if in_sight(model, node) & own else [through(next(fitting), node[0], target[0])]
        runs.append(Supposition(node, True, links))
    return runs, intersection(in_sight(model, run.truths[-1]) for run in runs)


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
        for house, digit, places in needs(state, grid)
        if fewest <= places.bit_count() <= MOST_CASES
    ]


def _forced(state: State, grid: HouseGrid, forks: list[_Fork], sizes: range) -> Iterator[Deduction]:
    """For each candidate that some fork rules out, the fork that does so in the fewest links."""
    web = forking_web(state, grid)
    depth, found = web.grow(sizes[-1]), []
    for index, fork in enumerate(forks):
        starts = [web.number[node] for node in fork.nodes]
        for target in bits(intersection([web.reach(start, depth) for start in starts])):
            size = sum(web.distance(start, 1 << target) for start in starts)
            if size in sizes:
                found.append((size, index, 1 << target))
    settled = 0
    for size, index, target in sorted(found):
        nodes = () if target & settled else forks[index].nodes
        ways = [(node, way) for node in nodes if (way := web.branch(web.number[node], target))]
        if len(ways) == len(forks[index].nodes):
            runs = [Supposition(node, True, links) for node, (links, _) in ways]
            settled |= (targets := intersection(killed for _, (_, killed) in ways))
            facts = eliminations(state.model, targets)
            yield Deduction(facts, _why_forced, forks[index], runs, targets).sized(size)


def _why_forced(state: State, fork: _Fork, runs: list[Supposition], targets: Candidates) -> Reason:
    model, grounds, (nodes, house) = state.model, LinkGrounds(state), fork
    digit, places = nodes[0][0], union(cells for _, cells in nodes)
    if house:
        opening = capitalised(places_clause(model, house, digit, places))
        grounds.confine(house, digit, places)
    else:
        cell = lowest(places)
        opening = f"{model.name(cell)} is {values(model, cell, state.dom[cell], 'or')}"
        grounds.limit(places)
    cases = agreeing(grounds, runs, targets)
    goal = f"{opening}. Each case removes {removals(model, eliminations(model, targets), 60)}"
    ways = [
        [narrated(grounds, run, longest) or _direct(model, run) for run in runs]
        for longest in DETAIL
    ]
    texts = [*(" ".join([f"{goal}.", *way]) for way in ways), f"{goal}, link by link."]
    figure = [group(bits(places), hue=4, phrase=line_name(house.name) if house else opening)]
    # Any more links would cross each other on one board. Without them, each case is drawn apart.
    if sum(len(run.links) for run in runs) <= MOST_DRAWN:
        figure += [cue for hue, run in enumerate(runs) for cue in run_figure(grounds, run, hue)]
        for truth, lost in blamed(model, runs, targets) if targets.bit_count() <= 2 else ():
            figure += [weak(facts_of(truth), facts_of(lost))] * (truth[1] != lost[1])
    return grounds.reason(*texts, figure=figure)._replace(cases=cases)


def _direct(model: Model, run: Supposition) -> str:
    return f"If {claim(model, run.assumption)}, it does so at once."
