"""Keeping the network in one piece."""

from collections.abc import Iterator

from deduce.core.bits import bits, first_of
from deduce.core.constraints.networks import Network
from deduce.core.facts import UNUSED, WALL, Fact, differs, unused, used
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group, squares
from deduce.rules.kit.graph import bridges, component
from deduce.rules.kit.walls import wall_of_edges
from deduce.rules.kit.words import listing
from deduce.rules.registry import breach, technique


def _in_use(state: State, sheet: Sheet, among: int) -> tuple[int, Fact]:
    """One of some squares that the network needs, as a set, and the fact that shows it."""
    return next(
        (1 << index, fact)
        for source in (state.base or state, state)
        for index in bits(among)
        for square in [sheet.lattice.squares[index]]
        for fact in (*map(used, sheet.exits[square]), differs(sheet.cell[square], UNUSED))
        if source.holds(fact)
    )


def _parted(state: State, network: Network, area: int, text: str, door: int = WALL) -> Reason:
    """That walls part a used cell inside an area from one outside it. `text` names the two."""
    sheet, needed = network.sheet, network.needed(state)
    (here, first), (there, second) = (_in_use(state, sheet, needed & it) for it in (area, ~area))
    fence = wall_of_edges(state, sheet, here, there, [door])
    ends = squares(sheet, here) + squares(sheet, there)
    premises, figure = [first, second, *fence.premises], [*fence.figure(), group(ends, hue=1)]
    return Reason(text.format(*ends), [network], premises, figure=figure)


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
    sheet, lattice, needed = network.sheet, network.sheet.lattice, network.needed(state)
    drawable = sheet.drawable(state)
    reached = lattice.flood_along(first_of(needed), *drawable)
    stray = lattice.ends_of(*drawable) & ~reached
    while stray and needed and not needed & ~reached:
        area = component(lattice, drawable, first_of(stray))
        stray &= ~area
        edges = {edge for index in bits(area) for edge in sheet.exits[lattice.squares[index]]}
        yield Deduction(state.news(map(unused, sorted(edges))), _why_out_of_reach, network, area)


def _why_out_of_reach(state: State, network: Network, area: int) -> Reason:
    sheet = network.sheet
    there, in_use = _in_use(state, sheet, network.needed(state))
    fence = wall_of_edges(state, sheet, area, there)
    cells, (name,) = listing(squares(sheet, area), most=6), squares(sheet, there)
    text = f"{cells} are walled off from the network at {name}, so they stay empty."
    figure = [*fence.figure(), group([name], hue=1)]
    return Reason(text, [network], [in_use, *fence.premises], figure=figure)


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
    if not needed & ~lattice.flood_along(first_of(needed), *sheet.drawn(state)):
        return
    for (first, second), beyond in bridges(
        lattice, sheet.drawable(state), first_of(needed)
    ).items():
        edge = sheet.edge_between(first, second)
        if needed & beyond and not state.is_placed(edge):
            text = (
                "{} and {} are both on the network, and the only way between them is along "
                f"{state.model.name(edge)}, so that line is drawn."
            )
            yield Deduction([used(edge)], _parted, network, beyond, text, edge)


@breach(Network)
def _broken_network(state: State, network: Network) -> Reason:
    sheet, needed = network.sheet, network.needed(state)
    area = component(sheet.lattice, sheet.drawable(state), first_of(needed))
    if not needed & ~area:
        return Reason("No line can be drawn at all.", [network], [*map(unused, network.edges)])
    return _parted(state, network, area, "The network at {} is cut off from {}.")
