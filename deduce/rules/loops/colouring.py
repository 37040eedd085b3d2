"""Where the loop runs along sides, each cell is inside it or outside it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from deduce.core.constraints.areas import Cut
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.loops import SingleLoop
from deduce.core.constraints.outlines import Sides
from deduce.core.facts import Fact, equals, var_of
from deduce.core.geometry import DIRECTIONS, Square, square_name, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import graph
from deduce.rules.kit.cases import agreed
from deduce.rules.kit.figures import clue, route
from deduce.rules.kit.words import listing
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._drawing import Drawing
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, track_of
from deduce.rules.loops.numbers import sides_used
from deduce.rules.loops.sides import edge_between, enclosed, settled_steps, times
from deduce.rules.registry import technique

_MOST_NUMBERS = 3  # that one walk passes through


class Walk(NamedTuple):
    cells: list[Square]
    lines: list[int]  # that it steps over
    numbers: list[Sides]  # that it goes through, by their last two sides

    @property
    def crossings(self) -> int:
        return len(self.lines) + len(self.numbers)


@technique(
    "colouring-cells",
    "Colouring",
    tier=3,
    cost=34,
    on=SingleLoop,
    when=lambda loop: track_of(loop).numbered,
    summary="Settled sides link two neighbours of a number, so they are known to match or differ.",
    aliases=("inside-outside-numbers",),
)
def colouring_cells(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Stepping over a line takes you from inside the loop to outside it, or back.

    So does passing through a number that needs just one of its last two sides. Two cells on the
    same side of the loop give a number between them two lines or none; on opposite sides, just one.
    """
    track, found = track_of(loop), []
    corners = corners_of(track)
    labels = corners.settled(state).labels
    through: dict[int, dict[int, Sides]] = defaultdict(dict)
    questions: list[tuple[Square, Square, Sides | None]] = []
    for number in (each.clue for each in track.surrounds.values()):
        beside = _beyond_open_sides(state, number)
        if len(beside) > 2:
            questions += ((*pair, number) for pair in combinations(beside, 2))
        elif len(beside) == 2 and number.read(state.dom).count(DRAWN) == number.count - 1:
            one, other = (labels[corners.at(*cell)] for cell in beside)
            through[one][other] = through[other][one] = number
    for side in track.edge_list(track.undecided(state)):
        (r, c), far = (track.lattice.squares[end] for end in track.joins[side])
        questions.append(((far[0] - 1, far[1] - 1), (r, c), None))
    for first, last, asker in questions:
        start, goal = labels[corners.at(*first)], labels[corners.at(*last)]
        if start == goal or (start in through and goal in through):
            if not (groups := graph.walk(start, goal, through.__getitem__, _MOST_NUMBERS)):
                continue
            numbers = [through[one][other] for one, other in pairwise(groups)]
            walk = _walk(state, track, first, last, numbers)
            if facts := _conclusions(state, track, walk, asker):
                drawing, size = Drawing(state, track, facts).seal(), len(walk.cells) // 4
                found.append(drawing.explained(_why, walk, asker, facts).sized(size + len(numbers)))
    yield from sorted(found, key=lambda deduction: deduction.size)


def _beyond_open_sides(state: State, number: Sides) -> list[Square]:
    return [step(number.cell, way) for way in DIRECTIONS if state.dom[number.scope[way]] == OPEN]


def _walk(state: State, track: Track, first: Square, last: Square, numbers: list[Sides]) -> Walk:
    jumps: dict[Square, dict[Square, Sides]] = defaultdict(dict)
    for number in numbers:
        one, other = _beyond_open_sides(state, number)
        jumps[one][other] = jumps[other][one] = number
    cells = graph.walk(first, last, lambda at: [*settled_steps(state, track, at), *jumps[at]])
    walk = Walk([first], [], [])
    for one, other in pairwise(cells):
        if passed := jumps[one].get(other):
            walk.numbers.append(passed)
            walk.cells.append(passed.cell)
        elif state.dom[side := edge_between(track, one, other)] == DRAWN:
            walk.lines.append(side)
        walk.cells.append(other)
    return walk


def _facing(track: Track, walk: Walk, number: Sides) -> list[int]:
    """A number's sides towards the two ends of a walk."""
    return [edge_between(track, number.cell, end) for end in (walk.cells[0], walk.cells[-1])]


def _conclusions(state: State, track: Track, walk: Walk, number: Sides | None) -> list[Fact]:
    differ = walk.crossings % 2
    if not number:
        return [equals(edge_between(track, walk.cells[0], walk.cells[-1]), differ)]
    one, other = map(number.scope.index, _facing(track, walk, number))
    ways = number.table.live(number.read(state.dom))
    return agreed(state, number.scope, [it for it in ways if (it[one] != it[other]) == differ])


def _why(
    state: State, track: Track, walk: Walk, number: Sides | None, facts: Sequence[Fact]
) -> Reason:
    prefix, model = track.sheet.prefix, state.model
    places = [prefix + square_name(cell) for cell in walk.cells]
    on_board = [min(it) >= 0 and step(step(it, 1), 2) in track.lattice for it in walk.cells]
    first, last = (places[at] if on_board[at] else "the outside" for at in (0, -1))
    passed = listing(it.noun for it in walk.numbers)
    text = f"The walk from {first} to {last} crosses the loop {times(walk.crossings)}"
    if not walk.crossings:
        text = f"The walk from {first} to {last} crosses no line"
    elif walk.numbers:
        each = "each of " * bool(walk.numbers[1:])
        how = f"counting once for {each}" if walk.crossings > 1 else "at "
        text += f", {how}{passed}, which {'need' if each else 'needs'} just one of two sides"
    text += f". So its ends are on {'opposite sides' if walk.crossings % 2 else 'the same side'}"
    rules: list[Constraint] = [*walk.numbers]
    if number:
        lines = "exactly one line" if walk.crossings % 2 else "two lines or none"
        text += (
            f" of the loop, and {number.noun} has {lines} towards them. "
            f"So it {sides_used(number, facts)}."
        )
        rules.append(number)
    else:
        side = model.noun(var_of(facts[0]))
        text += f" of the loop, which {'uses' if walk.crossings % 2 else 'does not use'} {side}."
    cut = Cut(track.sheet, enclosed(track, walk.cells + ([number.cell] if number else [])))
    figure = [
        route(places, phrase="The walk"),
        clue(*(it.place for it in (*walk.numbers, number) if it)),
    ]
    sides = (side for rule in (cut, *rules) for side in rule.scope)
    return Reason(text, [cut, *rules], known(state, sides), figure=figure)
