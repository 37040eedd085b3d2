"""An empty cell that must be visited, and that may not use certain pairs of its exits."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import Degree
from deduce.core.facts import Fact, unused, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.loops._strands import lines_of, short_loop
from deduce.rules.loops._stroke import Stroke, concluding
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, line

Pair = tuple[int, int]  # of edges


class Bar(NamedTuple):
    """Why a cell cannot use two of its exits together."""

    words: str
    constraint: Constraint
    premises: list[Fact]


def closing_bar(state: State, track: Track, square: int, pair: Pair) -> Bar | None:
    if short := short_loop(state, track, pair[0], pair):
        missed, premises = short.left_out(state, track)
        return Bar(f"close a loop without {missed}", track.loop, lines_of(state, short) + premises)
    return None


def fork(
    state: State, track: Track, square: int, bar: Callable[[State, Track, int, Pair], Bar | None]
) -> Iterator[Deduction]:
    """An exit that is in every pair that is not barred, or in none."""
    cell = track.cells[square]
    if not isinstance(cell, Degree) or DRAWN in cell.read(state.dom):
        return
    exits = [edge for edge in cell.scope if state.dom[edge] == OPEN]
    if len(exits) < 3:
        return
    bars = {pair: bar(state, track, square, pair) for pair in combinations(exits, 2)}
    for edge in exits:
        for fact, wrong in ((line(edge), False), (unused(edge), True)):
            against = [pair for pair in bars if (edge in pair) == wrong]
            ruled_out = {pair: why for pair in against if (why := bars[pair])}
            if len(ruled_out) == len(against):
                stroke = concluding(state, track, [fact])
                yield Deduction(stroke.facts, _why_fork, stroke, square, ruled_out)


def _why_fork(state: State, stroke: Stroke, square: int, bars: dict[Pair, Bar]) -> Reason:
    track, fact = stroke.track, stroke.facts[0]
    cell, name = track.cells[square], track.name(square)

    def neighbour(edge: int) -> str:
        return track.name(track.beyond(square, edge))

    cases = [f"{neighbour(a)} to {neighbour(b)} would {bar.words}" for (a, b), bar in bars.items()]
    verb = "is" if fact == line(var_of(fact)) else "is not"
    text = (
        f"{name} must link two of its neighbours, but linking {'; '.join(cases)}. "
        f"So {name} {verb} joined to {neighbour(var_of(fact))}."
    )
    premises = [premise for bar in bars.values() for premise in bar.premises]
    cited = [cell, *(bar.constraint for bar in bars.values())]
    return stroke.reason(state, text, cited, known(state, cell.scope) + premises)
