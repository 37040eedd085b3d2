"""A loop crosses the border of any area an even number of times."""

from collections.abc import Iterator

from deduce.core.bits import bits
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.loops import SingleLoop, without
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import counted, listing
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._stroke import Stroke, concluding
from deduce.rules.loops._track import known, track_of
from deduce.rules.registry import technique


@technique(
    "loose-ends",
    "Counting loose ends",
    tier=3,
    cost=30,
    on=SingleLoop,
    probe=True,
    summary="A pocket of the grid has only one way out left. Count the line ends in it.",
    aliases=("parity", "cut-parity", "odd-ends", "single-door"),
)
def loose_ends(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Line ends join in pairs, so the way out is used exactly if the pocket has an odd number."""
    track = track_of(loop)
    corners = corners_of(track)
    for door in corners.linked(state, corners.settled(state)):
        passable = without(loop.sheet, track.undecided(state), [door])
        pockets = {end: track.lattice.flood_along(1 << end, *passable) for end in track.joins[door]}
        inner, outer = sorted(pockets, key=lambda end: pockets[end].bit_count())
        area = track.filled(pockets[inner], 1 << outer)
        odd = (track.loose_ends(state) & area).bit_count() % 2
        stroke = concluding(state, track, [equals(door, odd)])
        deduction = Deduction(stroke.facts, _why_loose_ends, stroke, area, inner, outer)
        yield deduction.sized(area.bit_count() // 8)


def _why_loose_ends(state: State, stroke: Stroke, area: int, inner: int, outer: int) -> Reason:
    track = stroke.track
    ends = [track.name(end) for end in bits(area & track.loose_ends(state))]
    held = counted(len(ends), "loose end") if ends else "no loose end"
    if 0 < len(ends) <= 6:
        held += f" ({listing(ends)})"
    way = f"{track.name(inner)} to {track.name(outer)}"
    text = (
        f"The pocket behind {track.name(inner)} holds {held}, and its only way out is from {way}. "
    )
    if len(ends) % 2:
        text += "Ends join in pairs, so the odd one leaves that way."
    else:
        text += "Ends join in pairs, so one more would have no partner. That way is not used."
    cut = Cut(track.sheet, area)
    return stroke.reason(state, text, [cut], known(state, cut.scope))
