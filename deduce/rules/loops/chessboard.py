"""On a chessboard, a loop through every cell steps from dark to light and back."""

from collections.abc import Iterator

from deduce.core.bits import bits, has, lowest
from deduce.core.constraints.areas import ChessboardBalance, dark_squares, edges_leaving
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import graph
from deduce.rules.kit.figures import area, door, group, note
from deduce.rules.kit.words import counted, listing, spelled
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, Track, known, line, track_of
from deduce.rules.registry import breach, technique

_MOST_NAMED = 9  # cells of an area


@technique(
    "chessboard-count",
    "Chessboard count",
    tier=3,
    cost=36,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.on(loop.sheet, ChessboardBalance),
    summary="On a chessboard, one colour of an area needs every line that it can get from outside.",
    aliases=("checkerboard-parity", "colour-count"),
)
def chessboard_count(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Each line inside an area serves one dark cell and one light cell.

    If one colour needs more lines than the other, the rest must come from outside. When there are
    only just enough ways in to that colour, all are used, and none to the other colour is.
    """
    track, dark = track_of(loop), dark_squares(loop.sheet.lattice)
    joins = graph.joins(track.lattice, track.undecided(state))
    pairs = [(one, other) if has(dark, one) else (other, one) for one, other in joins]
    needs = {square: _need(state, track, square) for square in bits(track.unsettled(state))}
    # These lines give every cell what it needs, however many loops they make.
    if (chosen := graph.matching(pairs, needs)) is None:
        return
    # Any other such lines differ from them along cycles of these arrows. So the edges of an area
    # that no arrow leaves, or that none enters, are the same in all.
    areas = graph.closed_sets(pair[::-1] if pair in chosen else pair for pair in pairs)
    for squares, is_dark in sorted(areas, key=lambda each: (each[0].bit_count(), each[0])):
        needy = squares & (dark if is_dark else ~dark)
        used, shut = (edges_leaving(loop.sheet, squares, each) for each in (needy, ~needy))
        drawing = LoopDrawing(state, track, [*map(line, used), *map(unused, shut)]).seal()
        yield drawing.explained(_why_chessboard, squares, needy).sized(squares.bit_count() // 2)


def _need(state: State, track: Track, square: int) -> int:
    lines: int = track.cells[square].read(state.dom).count(DRAWN)
    return (4 if has(track.loop.crossings, square) else 2) - lines


def _why_chessboard(state: State, track: Track, squares: int, dark: int) -> Reason:
    """The colour that needs more is the one to be called dark."""
    dom, light = state.dom, squares & ~dark
    needs = {square: _need(state, track, square) for square in bits(squares)}
    more, fewer = (sum(map(needs.__getitem__, bits(half))) for half in (dark, light))
    sides = [edges_leaving(track.sheet, squares, half) for half in (dark, light)]
    used, shut = ([edge for edge in side if dom[edge] == OPEN] for side in sides)
    cells = track.places(squares)
    extent = f"the {len(cells)} cells from {cells[0]} to {cells[-1]}"
    extent = extent if cells[_MOST_NAMED:] else listing(cells)
    text = (
        f"Colour {extent} like a chessboard, with {cells[0]} "
        f"{'dark' if has(dark, lowest(squares)) else 'light'}. The dark cells still need "
        f"{counted(more, 'line')} and the light cells {spelled(fewer) if fewer else 'none'}, "
        f"and a line inside serves one of each. {_outcome(len(used), len(shut))}"
    )
    figure = [
        area(cells, phrase=extent),
        group(track.places(dark), hue=1, label="dark", phrase="dark cells"),
        door(used + shut),
        *(
            note([track.name(at)], need, int(has(dark, at)), "still need")
            for at, need in needs.items()
        ),
    ]
    cited = [e for e in sides[0] if dom[e] == CROSSED] + [e for e in sides[1] if dom[e] == DRAWN]
    balance = ChessboardBalance(track.sheet, squares, track.loop.crossings)
    return Reason(text, [balance], known(state, cited), figure=figure)


def _outcome(dark: int, light: int) -> str:
    """What follows for the ways out of an area, by how many each colour has."""
    if not dark:
        return "No dark cell has a way out, so no light cell can use one."
    ways = {1: "the one way", 2: "both ways"}.get(dark, f"all {spelled(dark)} ways")
    rest = ", and none from a light cell" if light else ""
    return f"To make up the difference, the loop uses {ways} out from a dark cell{rest}."


@breach(ChessboardBalance)
def _broken_balance(state: State, balance: ChessboardBalance) -> Reason:
    track, (dark, light) = track_of(balance), balance.visits
    text = (
        f"On a chessboard, the loop would visit {dark} dark cells and {light} light ones, "
        "but it steps from one colour to the other."
    )
    figure = [group(track.places(track.squares & dark_squares(track.lattice)), phrase="dark cells")]
    return Reason(text, [balance], known(state, balance.scope), figure=figure)
