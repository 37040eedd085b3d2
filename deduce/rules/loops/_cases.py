"""The step that rules out some layouts of a cell or two."""

from collections.abc import Sequence

from deduce.core.bits import has
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import BlackPearl, Degree
from deduce.core.facts import Fact, unused, var_of
from deduce.core.geometry import EAST, NORTH, SOUTH, WEST, opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import failing, failures
from deduce.rules.kit.figures import clue
from deduce.rules.kit.words import AXES, HEADINGS, capitalised, first_that_fits, listing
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
    return drawing.explained(_why, square, drawing.facts, against, rules)


def _why(
    state: State,
    track: Track,
    square: int,
    facts: Sequence[Fact],
    against: Sequence[Layout],
    rules: Sequence[Constraint],
) -> Reason:
    text, constraints, premises = _grounds(state, track, square, against)
    figure, faults = [clue(*(track.name(at) for at, _ in against[0]))], {}
    for layout in against:
        lines = [*map(line, dict.fromkeys(edges_of(layout)))]
        sketch, name = pencil(track, state, lines), _named(track, layout, square)
        flaw = broken(sketch, rules) if rules else Inspector(state, track).flaw(sketch)
        assert flaw
        fault = faults[name] = flaw()
        crosses = [fact for fact in state.news(fault.premises) if fact not in lines]
        ends = (track.joins[var_of(cross)] for cross in crosses)
        full = [one if is_full(sketch, track, one) else other for one, other in ends]
        constraints += [*fault.constraints, *(track.cells[at] for at in full)]
        beside = (line(edge) for at in full for edge in track.exits(at))
        premises += filter(state.holds, [*fault.premises, *beside])
        figure += failing(lines + crosses, fault, name)
    outcome = _outcome(track, square, facts)
    text = first_that_fits(f"{text} {told} So {outcome}.".lstrip() for told in failures(faults))
    return Reason(text, constraints, premises, figure=figure)


def _grounds(
    state: State, track: Track, square: int, against: Sequence[Layout]
) -> tuple[str, list[Constraint], list[Fact]]:
    """Why no other layout is against the conclusion. It speaks of the cell that they vary."""
    squares = [at for at, _ in against[0]]
    place = squares.index(square) - 1
    cell, ways = track.cells[squares[place]], [_ways(track, *it[place]) for it in against]
    if isinstance(cell, Degree) and len(against[0][place][1]) == 2:
        is_needed = has(track.loop.visited(state), squares[place])
        who = "{} must use" if is_needed else "A line through {} uses"
        text = f"{who.format(cell.noun)} two of its exits."
    elif ways[0] == ways[-1]:
        both = capitalised(listing(map(track.noun, squares)))
        text = f"{both} are side by side, and must fit together." if squares[1:] else ""
    elif isinstance(cell, Degree):
        exits = [edge for edge in cell.scope if state.dom[edge] == OPEN]
        onward = listing(_ways(track, squares[place], exits), "or")
        text = f"The line at {cell.noun} must go {onward}."
    elif isinstance(cell, BlackPearl):
        varied = [it for it in HEADINGS if (it in ways[0]) != (it in ways[1])]
        text = f"{capitalised(cell.noun)} has an arm {listing(varied, 'or')}."
    else:
        text = f"The line runs one way or the other through {cell.noun}."
    cells: list[Constraint] = [track.cells[at] for at in squares]
    premises = known(state, (edge for cell in cells for edge in cell.scope))
    for at in squares if track.shades else ():
        if DRAWN not in track.cells[at].read(state.dom) and has(track.loop.visited(state), at):
            cells.append(track.shades[at])
            premises += state.knowledge(track.shades[at].cell)
    return text, cells, premises


def _ways(track: Track, square: int, edges: Sequence[int]) -> list[str]:
    return [
        HEADINGS[way] for way in (NORTH, SOUTH, WEST, EAST) if track.exits(square)[way] in edges
    ]


def _named(track: Track, layout: Layout, first: int) -> str:
    """Words to follow "with"."""
    doing: dict[str, list[str]] = {}
    for square, edges in sorted(layout, key=lambda part: part[0] != first):
        cell, ways = track.cells[square], _ways(track, square, edges)
        if isinstance(cell, Degree | BlackPearl):
            words = f"{'going' if isinstance(cell, Degree) else 'pointing'} {listing(ways)}"
        else:
            words = f"passed {AXES[HEADINGS.index(ways[0]) % 2]}"
        doing.setdefault(words, []).append(track.called(square))
    if track.sheet.on_vertices and len(layout) == 1:
        return f"the line {words}"
    return listing(f"{listing(names)} {words}" for words, names in doing.items())


def _outcome(track: Track, square: int, facts: Sequence[Fact]) -> str:
    cell, way = track.cells[square], track.exits(square).index(var_of(facts[0]))
    if isinstance(cell, BlackPearl):
        return f"{cell.noun} points {HEADINGS[opposite(way)]}"
    if not isinstance(cell, Degree):
        return f"the line runs {AXES[1 - way % 2]} through {cell.noun}"
    if drawn := _ways(track, square, [edge for edge in cell.scope if line(edge) in facts]):
        return f"the line goes {listing(drawn)} from {cell.noun}"
    if sum(unused(edge) in facts for edge in cell.scope) > 1:
        return f"{cell.noun} stays empty"
    return f"no line goes {HEADINGS[way]} from {cell.noun}"
