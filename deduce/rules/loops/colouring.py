"""Where the loop runs along sides, each cell is inside it or outside it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from deduce.core.constraints.areas import Cut
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.loops import SingleLoop
from deduce.core.constraints.outlines import Sides
from deduce.core.facts import Fact, equals
from deduce.core.geometry import DIRECTIONS, Square, square_name, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import graph
from deduce.rules.kit.cases import agreed
from deduce.rules.kit.figures import Place, clue, note, route
from deduce.rules.kit.words import listing, spelled
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, track_of
from deduce.rules.loops.numbers import sides_named, sides_used
from deduce.rules.loops.sides import edge_between, enclosed, settled_steps, times
from deduce.rules.registry import technique

_MOST_NUMBERS = 3  # that one walk passes through
_OUTSIDE = "the outside"


class Walk(NamedTuple):
    cells: list[Square]
    crossings: list[int | str]  # in order: the lines that it steps over, and the numbers' places
    numbers: list[Sides]  # that it goes through, by their last two sides


@technique(
    "colouring-cells",
    "Colouring cells",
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
            state.mind_the_clock()
            numbers = [through[one][other] for one, other in pairwise(groups)]
            walk = _walk(state, track, first, last, numbers)
            if facts := _conclusions(state, track, walk, asker):
                drawing, size = LoopDrawing(state, track, facts).seal(), len(walk.cells) // 4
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
            walk.crossings.append(passed.place)
        elif state.dom[side := edge_between(track, one, other)] == DRAWN:
            walk.crossings.append(side)
        walk.cells.append(other)
    return walk


def _facing(track: Track, walk: Walk, number: Sides) -> list[int]:
    """A number's sides towards the two ends of a walk."""
    return [edge_between(track, number.cell, end) for end in (walk.cells[0], walk.cells[-1])]


def _conclusions(state: State, track: Track, walk: Walk, number: Sides | None) -> list[Fact]:
    differ = len(walk.crossings) % 2
    if not number:
        return [equals(edge_between(track, walk.cells[0], walk.cells[-1]), differ)]
    one, other = map(number.scope.index, _facing(track, walk, number))
    ways = number.table.live(number.read(state.dom))
    return agreed(state, number.scope, [it for it in ways if (it[one] != it[other]) == differ])


def _why(
    state: State, track: Track, walk: Walk, number: Sides | None, facts: Sequence[Fact]
) -> Reason:
    count, (first, last) = len(walk.crossings), (walk.cells[0], walk.cells[-1])
    ends = [_called(track, first), _called(track, last)]
    by_outside = any(_is_outside(track, it) for it in walk.cells) and _OUTSIDE not in ends
    text = f"The walk from {ends[0]} to {ends[1]}{', by way of the outside,' * by_outside} crosses "
    text += f"the loop {times(count)}" if count else "no line"
    if passed := listing(it.noun for it in walk.numbers):
        each = "each of " * bool(walk.numbers[1:])
        text += f", counting one for {each}{passed}, where it uses just one of two open sides"
    same = (
        "one is inside the loop and one outside" if count % 2 else "both are inside or both outside"
    )
    rules: list[Constraint] = [*walk.numbers]
    if number:
        facing = sides_named(number, _facing(track, walk, number))
        uses = f"exactly one of its {facing}" if count % 2 else f"both its {facing} or neither"
        text += (
            f". So {same}, and {number.noun} uses {uses}. With {spelled(number.count)} in all, it "
            f"{sides_used(number, facts)}."
        )
        rules.append(number)
    else:
        text += f". So {same}, and the side between them is {'used' if count % 2 else 'not used'}."
    cut = Cut(track.sheet, enclosed(track, walk.cells + ([number.cell] if number else [])))
    figure = [
        *(route(leg, phrase="The walk") for leg in _legs(track, walk.cells)),
        clue(*(it.place for it in (*walk.numbers, number) if it)),
        *(note([it], at, phrase=times(count)) for at, it in enumerate(walk.crossings, 1)),
    ]
    sides = (side for rule in (cut, *rules) for side in rule.scope)
    return Reason(text, [cut, *rules], known(state, sides), figure=figure)


def _is_outside(track: Track, cell: Square) -> bool:
    return cell not in track.lattice or (cell[0] + 1, cell[1] + 1) not in track.lattice


def _called(track: Track, cell: Square) -> str:
    return _OUTSIDE if _is_outside(track, cell) else track.sheet.prefix + square_name(cell)


def _legs(track: Track, cells: Sequence[Square]) -> Iterator[list[Place]]:
    """The stretches of a walk that are on the board, out to the sides by which it leaves."""
    places: list[Place] = [_called(track, cells[0])]
    for one, other in pairwise(cells):
        if _is_outside(track, one) != _is_outside(track, other):
            places.append(edge_between(track, one, other))
        places.append(_called(track, other))
    return (list(leg) for is_off, leg in groupby(places, lambda it: it == _OUTSIDE) if not is_off)
