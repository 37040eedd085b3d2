"""A loop crosses the border of any area an even number of times."""

from collections.abc import Iterator

from deduce.core.bits import bits
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.loops import SingleLoop, without
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import graph
from deduce.rules.kit.figures import Cue, area, door, note
from deduce.rules.kit.words import counted, listing
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import Track, known, track_of
from deduce.rules.registry import technique

_MOST_NAMED = 6  # loose ends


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
    for edge in corners.linked(state, corners.settled(state)):
        passable = without(loop.sheet, track.undecided(state), [edge])
        sides = {end: track.lattice.flood_along(1 << end, *passable) for end in track.joins[edge]}
        inner = min(sides, key=lambda end: sides[end].bit_count())
        odd = (track.loose_ends(state) & sides[inner]).bit_count() % 2
        drawing = LoopDrawing(state, track, [equals(edge, odd)]).seal()
        yield drawing.explained(_why_loose_ends, edge, inner).sized(sides[inner].bit_count() // 8)


def _why_loose_ends(state: State, track: Track, edge: int, inner: int) -> Reason:
    passable = without(track.sheet, track.undecided(state), [edge])
    squares = graph.component(track.lattice, passable, 1 << inner)
    held, cut, figure = pocket(state, track, squares)
    count = (squares & track.loose_ends(state)).bit_count()
    outcome = (
        "Ends join in pairs, so the odd one leaves that way."
        if count % 2
        else "Ends join in pairs, so using that way would leave one without a partner."
        if count
        else "A line that went in could not come out."
    )
    way = state.model.noun(edge)
    where = "" if track.sheet.on_vertices else f" at {track.name(inner)}"
    text = f"The pocket{where} holds {held}, and its only way out is {way}. {outcome}"
    return Reason(text, [cut], known(state, cut.scope), figure=[*figure, door([edge], way)])


def pocket(state: State, track: Track, squares: int) -> tuple[str, Cut, list[Cue]]:
    """Some squares' loose ends, in words; the cut around them; and a figure that counts them."""
    ends = track.places(bits(squares & track.loose_ends(state)))
    held = counted(len(ends), "loose end") if ends else "no loose end"
    if 0 < len(ends) <= _MOST_NAMED and not track.sheet.on_vertices:
        held += f" ({listing(ends)})"
    counts = [note([end], number, phrase=held) for number, end in enumerate(ends, 1)]
    return held, Cut(track.sheet, squares), [area(track.places(squares), phrase="pocket"), *counts]
