"""The step that rules out some layouts of a cell or two."""

from collections.abc import Sequence

from deduce.core.bits import has
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import LineCell
from deduce.core.facts import Fact, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import failures
from deduce.rules.kit.figures import clue, cues
from deduce.rules.kit.words import first_that_fits, uncapitalised
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._flaws import Inspector, broken, failed
from deduce.rules.loops._layout_words import LineLayout, SideWords, Spot, ThroughWords, edges_of
from deduce.rules.loops._pencil import Pencil
from deduce.rules.loops._track import DRAWN, Track, known, line


def ruling_out(
    state: State,
    track: Track,
    spot: Spot,
    fact: Fact,
    against: Sequence[LineLayout],
    rules: Sequence[Constraint] = (),
) -> Deduction:
    """A fact about a spot's edge. Each layout against it has a flaw, or breaks one of the rules."""
    drawing = LoopDrawing(state, track, [fact])
    if isinstance(spot, LineCell):
        drawing.settle(spot, var_of(fact))
    return drawing.seal().explained(_why, spot, drawing.facts, against, rules)


def _why(
    state: State,
    track: Track,
    spot: Spot,
    facts: Sequence[Fact],
    against: Sequence[LineLayout],
    rules: Sequence[Constraint],
) -> Reason:
    spots = [it for it, _ in against[0]]
    constraints, premises = _grounds(state, track, spots)
    words = (SideWords if track.sheet.on_vertices else ThroughWords)(
        state, track, spot, facts, against
    )
    figure, faults = [clue(*(it.place for it in spots))], {}
    for layout in against:
        lines, name = [*map(line, edges_of(layout))], words.name(layout)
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
    opening, outcome = words.opening(), words.outcome()
    told = list(failures(faults))
    if isinstance(words, SideWords) and words.is_one_case:
        then = "That forces the line on, and" if pencil.onward else "Then"
        told = [f"{then} {uncapitalised(it)}" for it in (fault.text, fault.gist) if it]
    text = first_that_fits(f"{opening} {it} So {outcome}.".lstrip() for it in told)
    return Reason(text, constraints, premises, figure=figure)


def _grounds(
    state: State, track: Track, spots: Sequence[Spot]
) -> tuple[list[Constraint], list[Fact]]:
    """What shows that some spots have no other layouts."""
    cells: list[Constraint] = [*spots]
    premises = known(state, (edge for cell in cells for edge in cell.scope))
    for at in (track.index(it) for it in spots if track.shades and isinstance(it, LineCell)):
        if DRAWN not in track.cells[at].read(state.dom) and has(track.loop.visited(state), at):
            cells.append(track.shades[at])
            premises += state.knowledge(track.shades[at].cell)
    return cells, premises
