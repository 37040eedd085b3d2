"""What the signs of a pearl pattern stand for, and the step that a match makes.

B W    a pearl              - |    a line                       o    the edge that it crosses off
.      not a black pearl    x      a crossed edge, or the border
"""

from collections.abc import Callable, Iterable, Iterator

from deduce.core.bits import bits
from deduce.core.constraints.cells import BlackPearl, Pearl
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import OFF, ON, var_of
from deduce.core.geometry import opposite
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, clue, ghost
from deduce.rules.kit.pictures import Match, Patterns, Picture, Sign
from deduce.rules.kit.words import AXES, HEADINGS, listing
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import Track, line, track_of


class PearlPatterns:
    def __init__(self, *pictures: Picture) -> None:
        self.pictures = pictures

    def on(self, loop: SingleLoop) -> Patterns:
        return loop.sheet.model.derived(self._by_loop)[loop]

    def _by_loop(self, model: Model) -> dict[SingleLoop, Patterns]:
        legends = model.derived(_legends).items()
        return {loop: Patterns(loop.sheet, self.pictures, legend) for loop, legend in legends}

    def deductions(self, state: State, loop: SingleLoop) -> Iterator[Deduction]:
        """The crosses, and what they settle at once: a white pearl's exits, a black one's arm."""
        for match in self.on(loop).matches(state):
            track = track_of(loop)
            drawing, settled = LoopDrawing(state, track, match.conclusions), {}
            for edge in map(var_of, match.conclusions):
                for pearl in (track.cells[end] for end in track.joins[edge]):
                    if isinstance(pearl, Pearl) and pearl in match.constraints:
                        settled[pearl] = pearl.scope.index(edge)
                        drawing.settle(pearl, edge)
            yield drawing.seal().explained(_why, match, settled)


def _legends(model: Model) -> dict[SingleLoop, dict[str, Sign]]:
    return {loop: _legend(track_of(loop)) for loop in model.all(SingleLoop)}


def _legend(track: Track) -> dict[str, Sign]:
    def cells(squares: int, is_clue: bool = True) -> Sign:
        return Sign("cell", rules={at: track.cells[at] for at in bits(squares)}, is_clue=is_clue)

    return {
        "B": cells(track.blacks),
        "W": cells(track.whites),
        ".": cells(track.squares & ~track.blacks, is_clue=False),
        "-": Sign("edge", known=ON),
        "x": Sign("edge", known=OFF),
        "o": Sign("edge", becomes=OFF),
    }


def _why(state: State, track: Track, match: Match, settled: dict[Pearl, int]) -> Reason:
    """`settled` has the direction of each pearl's cross."""
    outcomes, whites = [], []
    for pearl, way in sorted(settled.items(), key=lambda each: each[0].square):
        name = track.sheet.name(pearl.square)
        if isinstance(pearl, BlackPearl):
            outcomes.append(f"{name} points {HEADINGS[opposite(way)]}")
        else:
            whites.append(name)
    if whites:
        outcomes.append(f"the line runs {AXES[1 - way % 2]} through {listing(whites)}")
    reason = match.reason()
    return reason._replace(text=f"{reason.text} So {listing(outcomes)}.")


def tried(phrase: str, *lines: str, breaks: str) -> Callable[[Match], Iterable[Cue]]:
    """A figure: the pearls, and the lines that they rule out, each as the cells that it passes."""

    def figure(match: Match) -> list[Cue]:
        track = track_of(match.constraints[0])
        runs = [[track.lattice.index(match.square(at)) for at in run.split()] for run in lines]
        facts = [line(edge) for run in runs for edge in track.edges_along(run)]
        pearls = [it.sheet.name(it.square) for it in match.constraints if isinstance(it, Pearl)]
        broken = map(match.name, breaks.split())
        return [clue(*pearls), ghost(facts, broken, phrase=match.words(phrase))]

    return figure
