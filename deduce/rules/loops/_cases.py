"""The step that rules out some layouts of a cell or two."""

from collections.abc import Sequence
from functools import partial

from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import BlackPearl, Degree
from deduce.core.facts import Fact, unused, var_of
from deduce.core.geometry import opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import Split, Way
from deduce.rules.kit.figures import Cue, clue, cues
from deduce.rules.kit.words import AXES, HEADINGS, capitalised, listing
from deduce.rules.loops._drawing import Drawing
from deduce.rules.loops._flaws import Inspector, broken, is_full, pencil
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, line

Layout = tuple[tuple[int, tuple[int, ...]], ...]  # some squares, each with the edges that it draws


def edges_of(layout: Layout) -> list[int]:
    return [edge for _, edges in layout for edge in edges]


def ruling_out(
    state: State,
    track: Track,
    square: int,
    fact: Fact,
    against: Sequence[Layout],
    rules: Sequence[Constraint] = (),
) -> Deduction:
    """A fact about a cell's exit. Each layout against it has a flaw, or breaks one of the rules."""
    drawing = Drawing(state, track, [fact]).settle(track.cells[square], var_of(fact)).seal()
    return drawing.explained(_why, square, drawing.facts, against, rules).sized(3 * len(against))


def _why(
    state: State,
    track: Track,
    square: int,
    facts: Sequence[Fact],
    against: Sequence[Layout],
    rules: Sequence[Constraint],
) -> Reason:
    shown: list[Cue] = []

    def fault(sketch: State) -> Reason:
        """With the full cells whose crosses it relies on."""
        flaw = broken(sketch, rules) if rules else Inspector(state, track).flaw(sketch)
        assert flaw
        found = flaw()
        shown.extend(cues(found.figure))
        crosses = [var_of(it) for it in state.news(found.premises) if it == unused(var_of(it))]
        full = [next(at for at in track.joins[it] if is_full(sketch, track, at)) for it in crosses]
        lines = [line(it) for at in full for it in track.exits(at) if state.dom[it] == DRAWN]
        cells = [track.cells[at] for at in full]
        return Reason(
            found.text, [*found.constraints, *cells], [*found.premises, *lines], figure=found.figure
        )

    ways = [Way(it, [*map(line, dict.fromkeys(edges_of(it)))]) for it in against]
    split = Split(state, ways, lambda sketch: partial(fault, sketch), partial(pencil, track))
    grounds, outcome = _grounds(state, track, square, against), _outcome(track, square, facts)
    reason = split.reason(state, facts[:1], grounds, partial(_named, track), outcome)
    return reason._replace(figure=[*cues(reason.figure), *shown])


def _grounds(state: State, track: Track, square: int, against: Sequence[Layout]) -> Reason:
    """Why no other layout is against the conclusion. It speaks of the cell that they vary."""
    squares = [at for at, _ in against[0]]
    place = squares.index(square) - 1
    cell, ways = track.cells[squares[place]], [_ways(track, *it[place]) for it in against]
    if isinstance(cell, Degree) and len(against[0][place][1]) == 2:
        text = f"A line through {cell.noun} uses two of its exits."
    elif not against[1:]:
        text = ""
    elif isinstance(cell, Degree):
        exits = [edge for edge in cell.scope if state.dom[edge] == OPEN]
        text = (
            f"The line at {cell.noun} must go {listing(_ways(track, squares[place], exits), 'or')}."
        )
    elif isinstance(cell, BlackPearl):
        varied = [it for it in HEADINGS if (it in ways[0]) != (it in ways[1])]
        text = f"{capitalised(cell.noun)} has an arm {listing(varied, 'or')}."
    else:
        text = f"The line runs one way or the other through {cell.noun}."
    cells = [track.cells[at] for at in squares]
    premises = known(state, (edge for cell in cells for edge in cell.scope))
    return Reason(text, cells, premises, figure=[clue(*track.places(squares))])


def _ways(track: Track, square: int, edges: Sequence[int]) -> list[str]:
    return [way for way, edge in zip(HEADINGS, track.exits(square), strict=True) if edge in edges]


def _named(track: Track, layout: Layout) -> str:
    """Words to follow "with"."""

    def part(square: int, edges: Sequence[int]) -> str:
        cell, ways = track.cells[square], _ways(track, square, edges)
        if isinstance(cell, Degree | BlackPearl):
            verb = "going" if isinstance(cell, Degree) else "pointing"
            return f"{track.name(square)} {verb} {listing(ways)}"
        return f"{track.name(square)} passed {AXES[HEADINGS.index(ways[0]) % 2]}"

    return listing(part(*each) for each in layout)


def _outcome(track: Track, square: int, facts: Sequence[Fact]) -> str:
    cell, way = track.cells[square], track.exits(square).index(var_of(facts[0]))
    if isinstance(cell, BlackPearl):
        return f"{cell.noun} points {HEADINGS[opposite(way)]}"
    if not isinstance(cell, Degree):
        return f"the line runs {AXES[1 - way % 2]} through {cell.noun}"
    if drawn := _ways(track, square, [edge for edge in cell.scope if line(edge) in facts]):
        return f"the line goes {listing(drawn)} from {cell.noun}"
    return f"no line goes {HEADINGS[way]} from {cell.noun}"
