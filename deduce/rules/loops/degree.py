"""A cell on the loop has two lines, and any other has none."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from deduce.core.bits import has
from deduce.core.constraints.cells import Degree, LineCell
from deduce.core.constraints.detours import IS_CLEAR, LineOrShade
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import needed
from deduce.rules.kit.words import HEADINGS, capitalised, counted, listing
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import CROSSED, DRAWN, MOST_CITED, OPEN, Track, track_of
from deduce.rules.registry import breach, technique

_MOST_NAMED = 6  # cells of a corridor


def _route(track: Track, squares: Sequence[int]) -> str:
    """`to r1c4`, or `through r1c2 and r1c3 to r1c4`."""
    *through, last = map(track.name, squares)
    if len(through) > _MOST_NAMED:
        return f"by way of {through[0]} and {len(through) - 1} more cells to {last}"
    return f"through {listing(through)} to {last}" if through else f"to {last}"


@technique(
    "full-cell",
    "Full cell",
    tier=1,
    cost=10,
    on=Degree,
    when=lambda cell: 2 in cell.allowed,
    summary="A cell already has two lines.",
    aliases=("no-branching",),
)
def full_cell(state: State, cell: Degree) -> Sequence[Deduction]:
    """The loop never branches, so the cell's other exits can be crossed off."""
    exits = cell.read(state.dom)
    if OPEN not in exits or exits.count(DRAWN) != 2:
        return ()
    return [LoopDrawing(state, track_of(cell)).force(cell).worded(_say_full, cell)]


def _say_full(track: Track, _: list[Fact], cell: Degree) -> str:
    return f"{capitalised(cell.noun)} has its two lines, so its other exits are closed."


@technique(
    "two-exits",
    "Two exits",
    tier=1,
    cost=11,
    on=(Degree, LineOrShade),
    when=lambda cell: not isinstance(cell, Degree) or cell.allowed == (2,),
    summary="A cell that the loop must visit has only two exits left.",
    aliases=("corner-cell",),
)
def two_exits(state: State, cell: LineCell) -> Sequence[Deduction]:
    """The loop needs a way in and a way out, so it uses both."""
    exits = cell.read(state.dom)[:4]
    if exits.count(CROSSED) != 2 or DRAWN in exits:
        return ()
    if isinstance(cell, LineOrShade) and state.dom[cell.cell] != IS_CLEAR:
        return ()
    track = track_of(cell)
    drawing, square = LoopDrawing(state, track).force(cell), track.index(cell)
    sides = [track.beyond(square, edge) for edge in cell.scope[:4] if state.dom[edge] == OPEN]
    runs = [[side, *drawing.run(side)] for side in sides]
    return [drawing.worded(_say_two_exits, square, runs)]


def _say_two_exits(track: Track, _: list[Fact], square: int, runs: list[list[int]]) -> str:
    first, second = (track.name(run[0]) for run in runs)
    text = f"{track.name(square)} has only two exits, so the loop joins it to {first} and {second}."
    onward = [f"from {track.name(run[0])} {_route(track, run[1:])}" for run in runs if run[1:]]
    return f"{text} It can only go on {', and '.join(onward)}." if onward else text


@technique(
    "only-way-on",
    "Only way on",
    tier=1,
    cost=12,
    on=Degree,
    when=lambda cell: 2 in cell.allowed,
    summary="The end of a line has only one exit left.",
    aliases=("corridor", "forced-line"),
)
def only_way_on(state: State, cell: Degree) -> Sequence[Deduction]:
    """A loop has no loose ends, so the line takes that exit, and goes on until it has a choice."""
    exits = cell.read(state.dom)
    if OPEN not in exits or DRAWN not in exits or exits.count(CROSSED) != 2:
        return ()
    drawing = LoopDrawing(state, track_of(cell))
    square = drawing.track.index(cell)
    return [drawing.worded(_say_way_on, square, drawing.run(square))]


def _say_way_on(track: Track, _: list[Fact], square: int, run: list[int]) -> str:
    if not track.sheet.on_vertices:
        return f"The line at {track.name(square)} can only go on {_route(track, run)}."
    ways = (track.exits(at).index(track.edge[at, to]) for at, to in pairwise([square, *run]))
    turns = listing((HEADINGS[way] for way, _ in groupby(ways)), "and then", _MOST_NAMED)
    end = f", to {track.called(run[-1])}" * bool(run[1:])
    return f"The line at {track.called(square)} can only go {turns}{end}."


@technique(
    "dead-end",
    "Dead end",
    tier=1,
    cost=13,
    on=Degree,
    when=lambda cell: 0 in cell.allowed and not track_of(cell).shades,
    summary="An empty cell has only one exit left.",
    aliases=("cul-de-sac",),
)
def dead_end(state: State, cell: Degree) -> Sequence[Deduction]:
    """A line that went in could not come out, so the cell stays empty."""
    exits = cell.read(state.dom)
    if exits.count(CROSSED) != 3 or DRAWN in exits:
        return ()
    drawing = LoopDrawing(state, track_of(cell))
    track, empty = drawing.track, list[int]()
    square = track.index(cell)
    while len(empty) < MOST_CITED and not has(track.loop.required, square):
        here = track.cells[square]
        exits = drawing.read(here)
        if exits.count(CROSSED) != 3 or OPEN not in exits:
            break
        drawing.force(here)
        empty.append(square)
        square = track.beyond(square, here.scope[exits.index(OPEN)])
    return [drawing.worded(_say_dead_end, empty)]


def _say_dead_end(track: Track, _: list[Fact], empty: list[int]) -> str:
    if track.sheet.on_vertices:
        start, more = capitalised(track.called(empty[0])), len(empty) - 1
        onward = f" The same goes for the next {counted(more, 'side').removeprefix('one ')}."
        return (
            f"{start} is a dead end, so the side that leads there is not used.{onward * bool(more)}"
        )
    if len(empty) == 1:
        return f"{track.name(empty[0])} is a dead end, so the loop stays out of it."
    cells = listing(map(track.name, empty), most=_MOST_NAMED)
    return f"{cells} form a dead end, so the loop stays out of them."


@breach(Degree)
def _broken_cell(state: State, cell: Degree) -> Reason:
    name, lines = cell.noun, cell.read(state.dom).count(DRAWN)
    if cell.allowed == (4,):
        text, gist = f"The crossing at {name} cannot have all four of its lines.", ""
    elif lines > 2:
        text, gist = f"The line branches at {name}.", "the line branches."
    elif lines:
        text, gist = f"The line at {name} has no way on.", "a line has no way on."
    else:
        text, gist = f"The loop cannot get both into and out of {name}.", f"{name} is shut in."
    figure = [group([cell.place], phrase=name)]
    return Reason(text, [cell], needed(state, cell), figure=figure, gist=gist)
