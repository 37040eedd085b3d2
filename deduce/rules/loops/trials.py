"""A shaded cell puts its neighbours on the loop, and those with little room have only one way."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.constraints.detours import ArrowCount, room_in
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import BLACK, WHITE, Fact, equals, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason, explained
from deduce.rules.kit.cases import failures, few
from deduce.rules.kit.figures import cues
from deduce.rules.kit.words import (
    capitalised,
    claim,
    counted,
    first_that_fits,
    listing,
    uncapitalised,
)
from deduce.rules.loops._flaws import Inspector, is_one_step
from deduce.rules.loops._layout_words import headings
from deduce.rules.loops._pencil import Pencil
from deduce.rules.loops._track import CROSSED, OPEN, Track, known, line, track_of
from deduce.rules.loops.arrows import pointed, wants
from deduce.rules.registry import technique

Squares = tuple[int, ...]
_MOST_AGAINST = 3  # cases in one step


class ShadingTrial:
    """Some cells shaded, and the lines of those of their neighbours that then have no choice."""

    def __init__(
        self, state: State, track: Track, squares: Sequence[int], among: Sequence[int] | None = None
    ) -> None:
        """With `among`, only those neighbours are drawn."""
        self.state, self.track, self.squares = state, track, squares
        self.pencil = Pencil(state, track, (equals(track.shades[at].cell, BLACK) for at in squares))
        beside = bits(track.lattice.around(mask_of(squares)) & track.squares)
        dom = self.pencil.sketch.dom
        self.passes: dict[int, list[int]] = {}  # by neighbour: the lines that it gains
        self._crosses: list[Fact] = []
        for square in beside if among is None else among:
            crosses = [edge for edge in track.exits(square) if dom[edge] == CROSSED]
            if len(crosses) == 2 and (new := [it for it in track.exits(square) if dom[it] == OPEN]):
                self.passes[square] = new
                self._crosses += known(self.pencil.sketch, crosses)
        self.pencil.write(line(edge) for edges in self.passes.values() for edge in edges)

    def plainest(self, inspector: Inspector) -> "ShadingTrial":
        """Of a trial with a flaw: the same, with the fewest lines that show one."""
        sizes = range(len(self.passes) + 1)
        some = (among for size in sizes for among in combinations(self.passes, size))
        trials = (ShadingTrial(self.state, self.track, self.squares, among) for among in some)
        return next(trial for trial in trials if inspector.flaw(trial.pencil.sketch))

    @property
    def lines(self) -> str:
        cells = self.track.cells
        ways = (
            f"{cells[at].noun} going {headings(cells[at], it)}" for at, it in self.passes.items()
        )
        return ", and ".join(ways)

    def failure(self, inspector: Inspector, phrase: str) -> Reason:
        """What it breaks, with all that shows it."""
        fault = inspector.failure(self.pencil, phrase, self._crosses)
        cells = (self.track.shades[at] for at in (*self.squares, *self.passes))
        return fault._replace(constraints=[*fault.constraints, *cells])


@technique(
    "squeezed-neighbours",
    "Squeezed neighbours",
    tier=3,
    cost=33,
    on=SingleLoop,
    when=lambda loop: track_of(loop).shades,
    by_cases=True,
    summary="Shading a cell would leave its neighbours just two exits, and those lines do not fit.",
)
def squeezed_neighbours(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """The neighbours of a shaded cell are on the loop, and cannot use the exit towards it.

    Pencil in those that have just two exits left. If that breaks a rule, the cell is unshaded.
    """
    track = track_of(loop)
    inspector, sheet = Inspector(state, track), track.sheet
    for square in bits(sheet.may_be(state, BLACK) & sheet.may_be(state, WHITE)):
        state.mind_the_clock()
        if inspector.flaw((trial := ShadingTrial(state, track, [square])).pencil.sketch):
            fact, size = equals(track.shades[square].cell, WHITE), len(trial.passes)
            if is_one_step(reason := _why_squeezed(state, track, square)):
                yield explained([fact], reason).sized(size)


def _why_squeezed(state: State, track: Track, square: int) -> Reason:
    inspector, name = Inspector(state, track), track.name(square)
    trial, case = ShadingTrial(state, track, [square]).plainest(inspector), f"Shading {name}"
    effect = "put its neighbours on the loop"
    if trial.passes:
        who = "its neighbours" if len(trial.passes) > 1 else "a neighbour"
        effect = f"put {who} on the loop with just two exits: {trial.lines}"
    fault = trial.failure(inspector, case)
    text = f"{case} would {effect}. Then {uncapitalised(fault.text)} So {name} is unshaded."
    return fault._replace(text=text)


@technique(
    "arrow-layouts",
    "Ways to fill an arrow",
    tier=3,
    cost=36,
    on=SingleLoop,
    when=lambda loop: track_of(loop).arrows,
    by_cases=True,
    summary="An arrow has few ways to place its shaded cells, and some leave the loop no room.",
)
def arrow_layouts(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Pencil each way in, with the lines of the neighbours that it leaves no choice.

    Leave out those that break a rule. The arrow is filled in one of the rest.
    """
    track = track_of(loop)
    inspector = Inspector(state, track)

    @cache
    def fails(way: Squares) -> bool:
        return bool(inspector.flaw(ShadingTrial(state, track, way).pencil.sketch))

    for arrow in loop.sheet.model.on(loop.sheet, ArrowCount):
        state.mind_the_clock()
        shaded, possible = arrow.tally(state)
        cells, wanted = (
            (possible ^ shaded) >> loop.sheet.cell_base,
            arrow.count - shaded.bit_count(),
        )
        for square in bits(cells) if wanted > 1 else ():
            for colour in WHITE, BLACK:
                own = (square,) * (colour == WHITE)
                rest = cells & ~(1 << square | track.lattice.around(mask_of(own)))
                ways = few(_spaced(rest, wanted - len(own), arrow.stride), _MOST_AGAINST)
                ways = [tuple(sorted(way + own)) for way in ways]
                if ways and all(map(fails, ways)):
                    fact = equals(track.shades[square].cell, colour)
                    if is_one_step(reason := _why_arrow(state, arrow, fact, ways)):
                        yield explained([fact], reason).sized(3 * len(ways))


def _spaced(squares: int, count: int, stride: int) -> Iterator[Squares]:
    """The ways to choose so many squares of a line, no two side by side."""
    if not count:
        yield ()
    while count and room_in(squares, stride) >= count:
        first = lowest(squares)
        squares ^= 1 << first
        for rest in _spaced(squares & ~(1 << first + stride), count - 1, stride):
            yield first, *rest


def _why_arrow(state: State, arrow: ArrowCount, fact: Fact, ways: list[Squares]) -> Reason:
    track, model = track_of(arrow), state.model
    inspector, faults = Inspector(state, track), {}
    for way in ways:
        trial = ShadingTrial(state, track, way).plainest(inspector)
        case = f"{listing(track.places(way))} shaded"
        lines = f" (which leaves {trial.lines})" * bool(trial.passes)
        faults[case + lines] = trial.failure(inspector, case)
    lone = "With" if fact == equals(var_of(fact), WHITE) else "Without"
    left = f"{lone} {model.name(var_of(fact))} among them, there {'are' if ways[1:] else 'is only'}"
    opening = f"{capitalised(wants(arrow))}. {left} {counted(len(ways), 'way')} to place them."
    text = first_that_fits(f"{opening} {it} So {claim(model, fact)}." for it in failures(faults))
    reasons = faults.values()
    constraints = [arrow, *(rule for it in reasons for rule in it.constraints)]
    premises = state.placements(bits(arrow.mask & state.placed))
    premises += (premise for it in reasons for premise in it.premises)
    figure = [pointed(arrow), *(cue for it in reasons for cue in cues(it.figure))]
    return Reason(text, constraints, premises, figure=figure)
