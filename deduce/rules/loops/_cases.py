"""The step that rules out some layouts of a cell or two."""

from collections.abc import Sequence

from deduce.core.bits import has
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import BlackPearl, Degree, LineCell
from deduce.core.constraints.outlines import Sides
from deduce.core.facts import Fact, unused, var_of
from deduce.core.geometry import EAST, NORTH, SOUTH, WEST, opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import failures
from deduce.rules.kit.figures import clue, cues
from deduce.rules.kit.words import AXES, HEADINGS, capitalised, first_that_fits, listing, spelled
from deduce.rules.loops._drawing import Drawing
from deduce.rules.loops._flaws import Inspector, broken, failed
from deduce.rules.loops._pencil import Pencil
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, line
from deduce.rules.loops.numbers import sides_named

Spot = LineCell | Sides  # a cell or a number: its scope starts with its own four edges
Layout = tuple[tuple[Spot, tuple[int, ...]], ...]  # some spots, each with the edges that it draws


def edges_of(layout: Layout) -> list[int]:
    return [edge for _, edges in layout for edge in edges]


def ruling_out(
    state: State,
    track: Track,
    spot: Spot,
    fact: Fact,
    against: Sequence[Layout],
    rules: Sequence[Constraint] = (),
) -> Deduction:
    """A fact about a spot's edge. Each layout against it has a flaw, or breaks one of the rules."""
    drawing = Drawing(state, track, [fact])
    if isinstance(spot, LineCell):
        drawing.settle(spot, var_of(fact))
    return drawing.seal().explained(_why, spot, drawing.facts, against, rules)


def _why(
    state: State,
    track: Track,
    spot: Spot,
    facts: Sequence[Fact],
    against: Sequence[Layout],
    rules: Sequence[Constraint],
) -> Reason:
    text, constraints, premises = _grounds(state, track, spot, against)
    figure, faults = [clue(*(it.place for it, _ in against[0]))], {}
    for layout in against:
        lines, name = [*map(line, edges_of(layout))], _named(layout, spot)
        pencil = Pencil(state, track, lines)
        if flaw := broken(pencil.sketch, rules):
            fault = failed(pencil, flaw(), name)
        else:
            if not (inspector := Inspector(state, track)).flaw(pencil.sketch):
                pencil = Pencil(state, track, lines, runs=True)
            fault = inspector.failure(pencil, name)
        faults[name + pencil.onward] = fault
        constraints += fault.constraints
        premises += fault.premises
        figure += cues(fault.figure)
    outcome = _outcome(spot, facts)
    text = first_that_fits(f"{text} {told} So {outcome}.".lstrip() for told in failures(faults))
    return Reason(text, constraints, premises, figure=figure)


def _grounds(
    state: State, track: Track, spot: Spot, against: Sequence[Layout]
) -> tuple[str, list[Constraint], list[Fact]]:
    """Why no other layout is against the conclusion. It speaks of the spot that they vary."""
    spots = [it for it, _ in against[0]]
    place = spots.index(spot) - 1
    cell, ways = spots[place], [_ways(*it[place]) for it in against]
    if isinstance(cell, Sides):
        text = f"{capitalised(cell.noun)} needs {_lacking(state, cell)}."
    elif isinstance(cell, Degree) and len(against[0][place][1]) == 2:
        is_needed = has(track.loop.visited(state), track.index(cell))
        who = "{} must use" if is_needed else "A line through {} uses"
        text = f"{who.format(cell.noun)} two of its exits."
    elif ways[0] == ways[-1]:
        both = capitalised(listing(it.noun for it in spots))
        text = f"{both} are side by side, and must fit together." if spots[1:] else ""
    elif isinstance(cell, Degree):
        exits = [edge for edge in cell.scope if state.dom[edge] == OPEN]
        text = f"The line at {cell.noun} must go {listing(_ways(cell, exits), 'or')}."
    elif isinstance(cell, BlackPearl):
        varied = [it for it in HEADINGS if (it in ways[0]) != (it in ways[1])]
        text = f"{capitalised(cell.noun)} has an arm {listing(varied, 'or')}."
    else:
        text = f"The line runs one way or the other through {cell.noun}."
    cells: list[Constraint] = [*spots]
    premises = known(state, (edge for cell in cells for edge in cell.scope))
    for at in (track.index(it) for it in spots if track.shades and isinstance(it, LineCell)):
        if DRAWN not in track.cells[at].read(state.dom) and has(track.loop.visited(state), at):
            cells.append(track.shades[at])
            premises += state.knowledge(track.shades[at].cell)
    return text, cells, premises


def _lacking(state: State, number: Sides) -> str:
    drawn = number.read(state.dom).count(DRAWN)
    left = [side for side in number.scope if state.dom[side] == OPEN]
    among = sides_named(number, left) if len(left) < 4 else "sides"
    return f"{spelled(number.count - drawn)}{' more' * bool(drawn)} of its {among}"


def _ways(spot: Spot, edges: Sequence[int]) -> list[str]:
    return [HEADINGS[way] for way in (NORTH, SOUTH, WEST, EAST) if spot.scope[way] in edges]


def going(cell: LineCell, edges: Sequence[int]) -> str:
    return f"going {listing(_ways(cell, edges))}"


def _named(layout: Layout, first: Spot) -> str:
    """Words to follow "with"."""
    doing: dict[str, list[str]] = {}
    for spot, edges in sorted(layout, key=lambda part: part[0] is not first):
        name = spot.place
        if isinstance(spot, Sides):
            name = spot.noun if layout[1:] else f"the {spot.count}"
            words = f"using its {sides_named(spot, edges)}"
        elif isinstance(spot, Degree):
            words = going(spot, edges)
            if spot.sheet.on_vertices:
                name = "the line" + f" at {spot.noun}" * bool(layout[1:])
        elif isinstance(spot, BlackPearl):
            words = f"pointing {listing(_ways(spot, edges))}"
        else:
            words = f"passed {AXES[HEADINGS.index(_ways(spot, edges)[0]) % 2]}"
        doing.setdefault(words, []).append(name)
    return listing(f"{listing(names)} {words}" for words, names in doing.items())


def _outcome(spot: Spot, facts: Sequence[Fact]) -> str:
    edge = var_of(facts[0])
    way = spot.scope.index(edge)
    if isinstance(spot, Sides):
        uses = "uses" if facts[0] == line(edge) else "does not use"
        return f"{spot.noun} {uses} its {sides_named(spot, [edge])}"
    if isinstance(spot, BlackPearl):
        return f"{spot.noun} points {HEADINGS[opposite(way)]}"
    if not isinstance(spot, Degree):
        return f"the line runs {AXES[1 - way % 2]} through {spot.noun}"
    if drawn := _ways(spot, [edge for edge in spot.scope if line(edge) in facts]):
        return f"the line goes {listing(drawn)} from {spot.noun}"
    if sum(unused(edge) in facts for edge in spot.scope) > 1:
        return f"{spot.noun} stays empty"
    return f"no line goes {HEADINGS[way]} from {spot.noun}"
