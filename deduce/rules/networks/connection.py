"""Keeping the network in one piece."""

from collections.abc import Iterable, Iterator
from typing import Any

from deduce.core.bits import bits
from deduce.core.constraints.areas import edges_leaving
from deduce.core.constraints.loops import without
from deduce.core.constraints.networks import Network
from deduce.core.facts import UNUSED, WALL, Fact, differs, equals, unused, used
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import listing
from deduce.rules.registry import breach, technique


def _in_use(state: State, sheet: Sheet, squares: int) -> tuple[int, str, Fact]:
    """One of some squares that the network needs, its name, and the fact that shows it."""
    for source in (state.base or state, state):
        for index in bits(squares):
            square = sheet.lattice.squares[index]
            edges = [used(edge) for edge in sheet.exits[square] if edge != WALL]
            for fact in (*edges, differs(sheet.cell[square], UNUSED)):
                if source.holds(fact):
                    return 1 << index, sheet.name(square), fact
    raise AssertionError("none of the squares is in use")


def _separation(state: State, sheet: Sheet, here: int, there: int, gate: int = WALL) -> list[Fact]:
    """The unused edges that part two sets of squares, but for the gate, with none to spare."""
    lattice = sheet.lattice
    area = lattice.flood_along(here, *without(sheet, sheet.drawable(state), [gate]))
    beyond = lattice.flood(there, lattice.full & ~area)
    return [unused(edge) for edge in edges_leaving(sheet, beyond) if edge != gate]


def _parted(state: State, network: Network, area: int, gate: int) -> tuple[str, str, list[Fact]]:
    """A used cell inside an area and one outside it, with what parts them but for the gate."""
    sheet, needed = network.sheet, network.needed(state)
    here, inner, first = _in_use(state, sheet, needed & area)
    there, outer, second = _in_use(state, sheet, needed & ~area)
    return inner, outer, [first, second, *_separation(state, sheet, here, there, gate)]


@technique(
    "out-of-reach",
    "Out of reach",
    tier=2,
    cost=23,
    on=Network,
    summary="Some cells are walled off from the lines that are already drawn.",
)
def out_of_reach(state: State, network: Network) -> Iterator[Deduction]:
    """There is only one network, so cells that cannot be joined to it stay empty."""
    sheet, needed = network.sheet, network.needed(state)
    if not needed:
        return
    drawable = sheet.drawable(state)
    reached = sheet.lattice.flood_along(needed & -needed, *drawable)
    stray = sheet.lattice.ends_of(*drawable) & ~reached
    while stray and not needed & ~reached:
        area = sheet.lattice.flood_along(stray & -stray, *drawable)
        stray &= ~area
        edges = {e for index in bits(area) for e in sheet.exits[sheet.lattice.squares[index]]}
        facts = state.news(unused(edge) for edge in sorted(edges) if edge != WALL)
        yield Deduction(facts, _why_out_of_reach, network, area)


def _why_out_of_reach(state: State, network: Network, area: int) -> Reason:
    sheet = network.sheet
    there, name, in_use = _in_use(state, sheet, network.needed(state))
    cells = listing([sheet.name(sheet.lattice.squares[index]) for index in bits(area)], most=6)
    text = f"No line can join {cells} to the network at {name}, so they stay empty."
    focus = [equals(sheet.cell_base + index, UNUSED) for index in bits(area)]
    return Reason(text, [network], [in_use, *_separation(state, sheet, area, there)], focus)


@technique(
    "only-route",
    "Only route",
    tier=3,
    cost=33,
    on=Network,
    summary="Every route between two used cells passes along one edge.",
    aliases=("network-bridge",),
)
def only_route(state: State, network: Network) -> Iterator[Deduction]:
    """Without that edge, the network would fall into two parts."""
    sheet, lattice, needed = network.sheet, network.sheet.lattice, network.needed(state)
    if not needed & ~lattice.flood_along(needed & -needed, *sheet.drawn(state)):
        return
    import networkx

    variables = state.model.variables
    edges = {variables[e].squares: e for e in network.edges if not state.holds(unused(e))}
    bridges: Iterable[Any] = networkx.bridges(networkx.Graph(list(edges)))
    for ends in bridges:
        edge = edges[tuple(sorted(ends))]
        if not state.is_placed(edge):
            others = without(sheet, sheet.drawable(state), [edge])
            near, far = (lattice.flood_along(1 << lattice.index(end), *others) for end in ends)
            if needed & near and needed & far:
                yield Deduction([used(edge)], _why_only_route, network, near, edge)


def _why_only_route(state: State, network: Network, area: int, edge: int) -> Reason:
    inner, outer, premises = _parted(state, network, area, edge)
    text = (
        f"{inner} and {outer} are both on the network, and every route between them passes along "
        f"{state.model.name(edge)}, so it is drawn."
    )
    return Reason(text, [network], premises)


@breach(Network)
def _broken_network(state: State, network: Network) -> Reason:
    sheet, needed = network.sheet, network.needed(state)
    area = sheet.lattice.flood_along(needed & -needed, *sheet.drawable(state))
    if not needed & ~area:
        return Reason("No line can be drawn at all.", [network], [*map(unused, network.edges)])
    inner, outer, premises = _parted(state, network, area, WALL)
    return Reason(f"The network at {inner} is cut off from {outer}.", [network], premises)
