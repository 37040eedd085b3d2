"""The loop goes straight through a station."""

from collections.abc import Sequence

from deduce.core.constraints.cells import Station
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import needed
from deduce.rules.loops._straight import straight_through
from deduce.rules.registry import breach, technique


@technique(
    "station",
    "Station",
    tier=1,
    cost=11,
    on=Station,
    summary="A station has a line, or is blocked on one side.",
)
def station(state: State, cell: Station) -> Sequence[Deduction]:
    """The loop goes straight through a station, so one of its sides settles all four."""
    return straight_through(state, cell)


@breach(Station)
def _broken_station(state: State, cell: Station) -> Reason:
    place = cell.sheet.name(cell.square)
    text = f"The line cannot go straight through station {cell.number} at {place}."
    return Reason(text, [cell], needed(state, cell))
