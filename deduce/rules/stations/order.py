"""The loop meets the stations in order."""

from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.loops import StationOrder
from deduce.core.facts import unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.loops._forks import Bar, Pair, closing_bar, fork
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, track_of
from deduce.rules.registry import breach, technique


class Lead(NamedTuple):
    """The line from a station, as far as the next station or a loose end."""

    number: int
    edges: list[int]
    end: int


def _loose_leads(state: State, order: StationOrder) -> dict[int, Lead]:
    """By the square in which they end. A station that has no line yet leads to itself."""
    track, leads = track_of(order), {}
    ends = track.loose_ends(state)
    for place, number in order.stations.items():
        square = track.lattice.index(place)
        for first in track.cells[square].scope:
            if state.dom[first] == OPEN:
                leads[square] = Lead(number + 1, [], square)
            elif state.dom[first] == DRAWN:
                edges = []
                for edge, end in track.trail(state, square, first):
                    edges.append(edge)
                    if track.straights >> end & 1:
                        break
                else:
                    if ends >> end & 1:
                        leads[end] = Lead(number + 1, edges, end)
    return leads


@technique(
    "station-order",
    "Station order",
    tier=2,
    cost=26,
    on=StationOrder,
    summary="Lines from two stations end side by side, and the numbers are not consecutive.",
    aliases=("wrong-station",),
)
def station_order(state: State, order: StationOrder) -> Iterator[Deduction]:
    """Joining them would take the loop from one station to the other with none in between."""
    track, leads = track_of(order), _loose_leads(state, order)
    for square, lead in leads.items():
        for edge in track.cells[square].scope[1:3]:
            other = leads.get(track.beyond(square, edge)) if state.dom[edge] == OPEN else None
            if other and not order.successive(lead.number, other.number):
                yield Deduction([unused(edge)], _why_order, track, order, lead, other)


def _shortcut(one: Lead, other: Lead) -> str:
    if one.number == other.number:
        return f"lead from station {one.number} back to itself"
    return f"lead from station {one.number} directly to station {other.number}"


def _why_order(state: State, track: Track, order: StationOrder, one: Lead, other: Lead) -> Reason:
    first, second = (
        f"{track.name(lead.end)} is {'on the line from ' * bool(lead.edges)}station {lead.number}"
        for lead in (one, other)
    )
    text = (
        f"{first}, and {second}. Joining them would {_shortcut(one, other)}, which is out of "
        "order. So they stay apart."
    )
    return Reason(text, [order], known(state, one.edges + other.edges))


@technique(
    "station-fork",
    "Fork between stations",
    tier=2,
    cost=29,
    on=StationOrder,
    summary="An empty cell lies between lines from stations that do not follow each other.",
)
def station_fork(state: State, order: StationOrder) -> Iterator[Deduction]:
    """The cell joins two of its neighbours, and may not join those two. See what is left."""
    track, leads = track_of(order), _loose_leads(state, order)

    def bar(state: State, track: Track, square: int, pair: Pair) -> Bar | None:
        one, other = (leads.get(track.beyond(square, edge)) for edge in pair)
        if one and other and not order.successive(one.number, other.number):
            return Bar(_shortcut(one, other), order, known(state, one.edges + other.edges))
        return closing_bar(state, track, square, pair)

    between = track.lattice.around_twice(mask_of(leads))
    for square in bits(between & track.lattice.ends_of(*track.undecided(state))):
        yield from fork(state, track, square, bar)


@breach(StationOrder)
def _broken_order(state: State, order: StationOrder) -> Reason:
    first, second, edges = next(order.wrong_links(state))
    text = f"The line runs from station {first + 1} directly to station {second + 1}."
    return Reason(text, [order], known(state, edges))
