"""The loop meets the stations in order."""

from collections.abc import Iterator

from deduce.core.bits import has
from deduce.core.constraints.loops import StationOrder
from deduce.core.facts import unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue, route
from deduce.rules.loops._track import OPEN, Track, known, track_of
from deduce.rules.registry import breach, technique

Lead = list[int]  # the squares of the line from a station, as far as a loose end


def loose_leads(state: State, order: StationOrder) -> dict[int, Lead]:
    """By the square in which they end. A station that has no line yet leads to itself."""
    unsettled = track_of(order).unsettled(state)
    leads = (it for it in order.lines_out(state) if it[-1] not in order.numbers or not it[1:])
    return {lead[-1]: lead for lead in leads if has(unsettled, lead[-1])}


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
    track, leads = track_of(order), loose_leads(state, order)
    for square, lead in leads.items():
        for edge in track.exits(square)[1:3]:
            other = leads.get(track.beyond(square, edge)) if state.dom[edge] == OPEN else None
            if other and not order.successive(lead[0], other[0]):
                yield Deduction([unused(edge)], _why_order, track, order, lead, other)


def _why_order(state: State, track: Track, order: StationOrder, one: Lead, other: Lead) -> Reason:
    stations, clauses, figure = [], [], []
    for hue, lead in enumerate((one, other)):
        stations.append(station := f"station {order.numbers[lead[0]]}")
        clauses.append(f"{track.name(lead[-1])} is {'on the line from ' * bool(lead[1:])}{station}")
        figure += [clue(track.name(lead[0]), phrase=station)]
        figure += [route(track.places(lead), hue, clauses[-1])] if lead[1:] else []
    text = (
        f"{clauses[0]}, and {clauses[1]}. Joining them would lead from {stations[0]} directly to "
        f"{stations[1]}, which is out of order. So they stay apart."
    )
    lines = known(state, track.edges_along(one) + track.edges_along(other))
    return Reason(text, [order], lines, figure=figure)


@breach(StationOrder)
def _broken_order(state: State, order: StationOrder) -> Reason:
    track, squares = track_of(order), next(order.wrong_lines(state))
    first, last = squares[0], squares[-1]
    one, other = order.numbers[first], order.numbers[last]
    text = f"The line runs from station {one} directly to station {other}, out of order."
    figure = [clue(track.name(first), track.name(last)), route(track.places(squares))]
    return Reason(text, [order], known(state, track.edges_along(squares)), figure=figure)
