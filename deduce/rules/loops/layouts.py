"""One cell, or two that are close, can be drawn in few ways, and some are plainly wrong."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from deduce.core.bits import bits, has
from deduce.core.constraints.cells import IS_ON, BlackPearl, Degree
from deduce.core.constraints.loops import SingleLoop, four_way
from deduce.core.facts import Fact, unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cases import few
from deduce.rules.loops._cases import Layout, edges_of, ruling_out
from deduce.rules.loops._flaws import Inspector
from deduce.rules.loops._track import OPEN, Track, line, track_of
from deduce.rules.registry import technique

Choice = Sequence[Layout]  # layouts of the same squares, of which the loop takes one
_NEW = OPEN, IS_ON  # an edge as it is, and as a case that draws it has it
_AT_A_GLANCE = 6  # the size of a step that need not wait to see if there is a plainer one
_FURTHEST = 3  # steps between two cells that are looked at together


@technique(
    "walling-in",
    "Walling in",
    tier=3,
    cost=35,
    on=SingleLoop,
    by_cases=True,
    summary="One way through a cell would shut in a neighbour, or a whole part of the grid.",
    aliases=("cut-off", "stranding"),
)
def walling_in(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line is also a wall, since no other can enter the cells that it fills.

    It must leave room for every cell beside it, and a way in and another way out for every part
    of the grid that the loop has to visit.
    """
    track = track_of(loop)
    roomy = four_way(track.lattice, track.undecided(state)) & ~loop.visited(state)
    squares = bits(track.unsettled(state) & ~roomy)
    return _ruled_out(state, track, (it for at in squares for it in _choices(state, track, at)), 3)


@technique(
    "neighbour-layouts",
    "Neighbouring layouts",
    tier=3,
    cost=37,
    on=SingleLoop,
    by_cases=True,
    summary="Two nearby pearls, stations or line ends fit together in at most six ways.",
    aliases=("pearl-pair", "parallel-whites"),
)
def neighbour_layouts(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Close neighbours get in each other's way, so few of their layouts fit together.

    Leave out those that close the loop early or wall something in. The loop takes one of the rest.
    """
    track = track_of(loop)
    squares = track.needed(state) & track.unsettled(state)
    choices = {square: _choices(state, track, square) for square in bits(squares)}
    together = (
        _together(one, other, track.edge.get((first, second)))
        for distance in range(1, _FURTHEST + 1)
        for first in choices
        for second in bits(_ring(track, first, distance) & squares)
        if first < second
        for one, other in product(choices[first], choices[second])
    )
    return _ruled_out(state, track, together, 2)


def _choices(state: State, track: Track, square: int) -> list[Choice]:
    """What a cell's own rule allows. A black pearl's two arms are also chosen one at a time."""
    cell = track.cells[square]
    cases = cell.table.live(domains := cell.read(state.dom))
    drawn = dict.fromkeys(
        tuple(e for e, now, it in zip(cell.scope, domains, case, strict=True) if (now, it) == _NEW)
        for case in cases
    )
    if track.shades and has(track.loop.visited(state), square):
        drawn.pop((), None)
    choices: list[Choice] = [[((square, edges),) for edges in drawn]] if len(drawn) > 1 else []
    if isinstance(cell, BlackPearl) and len(drawn) == 4:
        arms = [((square, cell.scope[way::4]),) for way in range(4)]
        return [arms[::2], arms[1::2], *choices]
    return choices


def _together(one: Choice, other: Choice, shared: int | None) -> Choice:
    """Neighbours that can both draw the edge between them must agree on it."""
    agree = all(any(shared in edges_of(it) for it in choice) for choice in (one, other))
    return few(
        first + second
        for first, second in product(one, other)
        if not agree or (shared in edges_of(first)) == (shared in edges_of(second))
    )


def _ring(track: Track, square: int, distance: int) -> int:
    """The squares that are exactly so many steps from one."""
    inner = ring = 1 << square
    for _ in range(distance):
        ring = track.lattice.around(ring) & ~inner
        inner |= ring
    return ring


def _ruled_out(
    state: State, track: Track, choices: Iterable[Choice], most: int
) -> Iterator[Deduction]:
    """What only flawed layouts deny, if there are at `most` so many. The plainest come first."""
    inspector, later = Inspector(state, track), []
    for choice in choices:
        state.mind_the_clock()
        sound: set[Layout] = set()
        for square, fact, against in _denials(state, track, choice):
            if 0 < len(against) <= most and sound.isdisjoint(against):
                # Two layouts from opposite ends of the list, if sound, settle the most questions.
                order = against[::-1] if sound else against
                if standing := next((it for it in order if inspector.allows(edges_of(it))), None):
                    sound.add(standing)
                    continue
                deduction = ruling_out(state, track, square, fact, against)
                size = 3 * len(against) + len(deduction.explain(state).premises) // 4
                if deduction.sized(size).size > _AT_A_GLANCE:
                    later.append(deduction)
                else:
                    yield deduction
    yield from sorted(later, key=lambda deduction: deduction.size)


def _denials(state: State, track: Track, choice: Choice) -> Iterator[tuple[int, Fact, Choice]]:
    """Each fact that could be learnt about an exit, with the layouts against it."""
    for place, (square, _) in enumerate(choice[0] if choice else ()):
        for edge in track.exits(square):
            if using := [layout for layout in choice if edge in layout[place][1]]:
                yield square, unused(edge), using
                # For any other cell, ruling exits out comes to the same.
                if isinstance(track.cells[square], Degree) and len(using[0][place][1]) == 2:
                    yield square, line(edge), [it for it in choice if it not in using]
