"""The loop meets the stations in order."""

from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.cells import Station
from deduce.core.constraints.loops import StationOrder
from deduce.core.facts import unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, track_of
from deduce.rules.registry import breach, technique


class Lead(NamedTuple):
    """The line from a station, as far as the next station or a loose end."""

    number: int
    edges: list[int]
    end: int


def _leads(state: State, order: StationOrder) -> Iterator[Lead]:
    track = track_of(order)
    for place in order.stations:
        square = track.lattice.index(place)
        for first in track.cells[square].scope:
            if state.dom[first] != DRAWN:
                continue
            edges = []
            for edge, end in track.trail(state, square, first):
                edges.append(edge)
                if isinstance(track.cells[end], Station):
                    break
            yield Lead(order.stations[place] + 1, edges, end)


def _loose_leads(state: State, order: StationOrder) -> dict[int, Lead]:
    """By the square in which they end."""
    track = track_of(order)
    ends = set(bits(track.loose_ends(state)))
    return {
        lead.end: lead
        for lead in _leads(state, order)
        if lead.end in ends and not isinstance(track.cells[lead.end], Station)
    }


@technique(
    "station-order",
    "Station order",
    tier=2,
    cost=24,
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
                yield Deduction([unused(edge)], _why_order, track, order, edge, lead, other)


def _why_order(
    state: State, track: Track, order: StationOrder, edge: int, one: Lead, other: Lead
) -> Reason:
    text = (
        f"The line at {track.name(one.end)} comes from station {one.number}, and the one at "
        f"{track.name(other.end)} from station {other.number}. Those are not next to each other "
        "in the order, so the lines stay apart."
    )
    return Reason(text, [order], known(state, one.edges + other.edges))


@breach(StationOrder)
def _broken_order(state: State, order: StationOrder) -> Reason:
    first, second, edges = next(order.wrong_links(state))
    text = f"The line runs from station {first + 1} directly to station {second + 1}."
    return Reason(text, [order], known(state, edges))
