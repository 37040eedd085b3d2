"""One cell, or two that are close, can be drawn in few ways, and some are plainly wrong."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains, Table
from deduce.core.constraints.cells import IS_OFF, BlackPearl, Degree
from deduce.core.constraints.loops import SingleLoop, four_way
from deduce.core.constraints.outlines import Sides
from deduce.core.facts import WHITE, Fact, unused
from deduce.core.geometry import Square
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cases import few
from deduce.rules.loops._cases import ruling_out
from deduce.rules.loops._flaws import Inspector, is_one_step
from deduce.rules.loops._layout_words import LineLayout, Spot, edges_of
from deduce.rules.loops._track import OPEN, Track, line, track_of
from deduce.rules.registry import technique

Choice = Sequence[LineLayout]  # layouts of the same squares, of which the loop takes one
_AT_A_GLANCE = 6  # the size of a step that need not wait to see if there is a plainer one
_FURTHEST = 3  # steps between two cells that are looked at together
_FURTHEST_SIDES = 2  # along sides, where the spots lie twice as thick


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
    cells = map(track.cells.__getitem__, bits(track.unsettled(state) & ~roomy))
    return _ruled_out(state, track, (it for at in cells for it in _choices(state, track, at)), 3)


@technique(
    "number-layouts",
    "Ways round a number",
    tier=3,
    cost=35,
    on=SingleLoop,
    when=lambda loop: track_of(loop).numbered,
    by_cases=True,
    summary="A number has few ways to take its lines, and some of them spoil something next to it.",
)
def number_layouts(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Pencil each way in, with the crosses that it brings.

    Leave out those that strand a line, spoil a neighbour or close the loop early. The loop takes
    one of the rest.
    """
    track = track_of(loop)
    numbers = (each.clue for each in track.surrounds.values())
    return _ruled_out(state, track, (it for at in numbers for it in _choices(state, track, at)), 3)


@technique(
    "neighbour-layouts",
    "Neighbouring layouts",
    tier=3,
    cost=37,
    on=SingleLoop,
    by_cases=True,
    summary="Two nearby pearls, stations, numbers or line ends fit together in at most six ways.",
    aliases=("pearl-pair", "parallel-whites"),
)
def neighbour_layouts(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Close neighbours get in each other's way, so few of their layouts fit together.

    Leave out those that close the loop early or wall something in. The loop takes one of the rest.
    """
    track = track_of(loop)
    spots: list[Spot] = [
        track.cells[at] for at in bits(track.needed(state) & track.unsettled(state))
    ]
    spots += (each.clue for each in track.surrounds.values())
    choices = {_centre(spot): found for spot in spots if (found := _choices(state, track, spot))}
    together = (
        _together(one, other)
        for distance in range(1, (_FURTHEST_SIDES if track.numbered else _FURTHEST) + 1)
        for first in choices
        for second in _later(first, 2 * distance)
        for one, other in product(choices[first], choices.get(second, ()))
    )
    return _ruled_out(state, track, together, 2)


def _centre(spot: Spot) -> Square:
    """In half steps, since a number lies between four squares."""
    r, c = spot.cell if isinstance(spot, Sides) else spot.square
    return 2 * r + isinstance(spot, Sides), 2 * c + isinstance(spot, Sides)


def _later(centre: Square, distance: int) -> list[Square]:
    """The places so far from one that come after it in reading order."""
    ring = {(down, side * (distance - down)) for down in range(distance + 1) for side in (-1, 1)}
    return [(centre[0] + down, centre[1] + right) for down, right in sorted(ring)[1:]]


def _choices(state: State, track: Track, spot: Spot) -> list[Choice]:
    """What a spot's own rule allows. A black pearl's two arms are also chosen one at a time."""
    drawn = [
        tuple(spot.scope[at] for at in places) for places in _new(spot.table, spot.read(state.dom))
    ]
    if track.shades and isinstance(spot, Degree) and state.is_placed(track.sheet.cell[spot.square]):
        # An unshaded cell has a line, and a shaded one has no choice.
        drawn = [*filter(None, drawn)] * (state.value(track.sheet.cell[spot.square]) == WHITE)
    choices: list[Choice] = [[((spot, edges),) for edges in drawn]] if len(drawn) > 1 else []
    if isinstance(spot, BlackPearl) and len(drawn) == 4:
        arms = [((spot, spot.scope[way::4]),) for way in range(4)]
        return [arms[::2], arms[1::2], *choices]
    return choices


@remembered
def _new(table: Table, domains: Domains) -> list[tuple[int, ...]]:
    """For each case that is left: the places of the lines that it would add."""
    places = [at for at, domain in enumerate(domains) if domain == OPEN]
    return [
        *{tuple(at for at in places if not case[at] & IS_OFF): 0 for case in table.live(domains)}
    ]


def _together(one: Choice, other: Choice) -> Choice:
    """Neighbours must agree on an edge between them that both can draw."""
    shared = _drawable(one) & _drawable(other)
    return few(
        first + second
        for first, second in product(one, other)
        if shared.isdisjoint({*edges_of(first)} ^ {*edges_of(second)})
    )


def _drawable(choice: Choice) -> set[int]:
    return {edge for ((spot, edges),) in choice for edge in edges if edge in spot.scope[:4]}


def _ruled_out(
    state: State, track: Track, choices: Iterable[Choice], most: int
) -> Iterator[Deduction]:
    """What only flawed layouts deny, if there are at `most` so many. The plainest come first."""
    inspector, later = Inspector(state, track), []
    for choice in choices:
        state.mind_the_clock()
        sound: set[LineLayout] = set()
        for spot, fact, against in _denials(choice):
            if 0 < len(against) <= most and sound.isdisjoint(against):
                # Two layouts from opposite ends of the list, if sound, settle the most questions.
                order = against[::-1] if sound else against
                if standing := next((it for it in order if inspector.allows(edges_of(it))), None):
                    sound.add(standing)
                    continue
                deduction = ruling_out(state, track, spot, fact, against)
                if not is_one_step(reason := deduction.explain(state)):
                    continue
                size = 3 * len(against) + len(reason.premises) // 4
                if deduction.sized(size).size > _AT_A_GLANCE:
                    later.append(deduction)
                else:
                    yield deduction
    yield from sorted(later, key=lambda deduction: deduction.size)


def _denials(choice: Choice) -> Iterator[tuple[Spot, Fact, Choice]]:
    """Each fact that could be learnt about a spot's edge, with the layouts against it."""
    for place, (spot, _) in enumerate(choice[0] if choice else ()):
        for edge in spot.scope[:4]:
            if using := [layout for layout in choice if edge in layout[place][1]]:
                yield spot, unused(edge), using
                # For any other spot, ruling edges out comes to the same.
                if isinstance(spot, Degree | Sides) and len(using[0][place][1]) > 1:
                    yield spot, line(edge), [it for it in choice if it not in using]
