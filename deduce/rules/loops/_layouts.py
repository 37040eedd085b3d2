"""The few ways in which one cell, or two neighbours, can be drawn."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import cast

from deduce.core.bits import bits
from deduce.core.constraints.cells import IS_ON, BlackPearl, Degree, LineCell, WhitePearl
from deduce.core.facts import Fact, unused, var_of
from deduce.core.geometry import step
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import pared
from deduce.rules.kit.words import listing
from deduce.rules.loops._flaws import Flaw, Inspector
from deduce.rules.loops._layout_words import Case, Group, Layout, sentence
from deduce.rules.loops._straight import white_turning
from deduce.rules.loops._stroke import Stroke
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, Track, known, line

_MOST_FLAWS = 4  # the other layouts have lines that clash


def choosers(state: State, track: Track) -> int:
    """The squares that the loop must visit, and whose exits are not all settled."""
    lattice = track.lattice
    return (track.loop.required | track.loose_ends(state)) & lattice.ends_of(
        *track.undecided(state)
    )


def _ways(state: State, cell: LineCell) -> list[tuple[int, ...]]:
    domains = cell.read(state.dom)
    ways = (
        tuple(
            e
            for e, now, then in zip(cell.scope, domains, case, strict=True)
            if (now, then) == (OPEN, IS_ON)
        )
        for case in cell.table.live(domains)
    )
    return list(dict.fromkeys(ways))


def _sketch(state: State, track: Track, group: Group, layout: Layout) -> State | None:
    """The state with a layout pencilled in, if its lines fit together."""
    sketch = state.branch()
    dom, edges = sketch.dom, {edge for way in layout for edge in way}
    for edge in edges:
        sketch.restrict(edge, DRAWN)
    for square in {end for edge in edges for end in track.joins[edge]}:
        exits = track.cells[square].scope[:4]
        lines = [dom[edge] for edge in exits].count(DRAWN)
        if lines > 2:
            return None
        for edge in exits if lines == 2 else ():
            if dom[edge] == OPEN:
                sketch.restrict(edge, CROSSED)
    return None if any(cell.broken(sketch) for cell in group) else sketch


def _flaw(inspector: Inspector, sketch: State) -> Flaw | None:
    """A sketch's flaw, once each white pearl that it runs straight past turns on its other side."""
    track, turns = inspector.track, {}
    for index in bits(sketch.touched & track.white_parts):
        pearl = cast(WhitePearl, sketch.model.parts[index])
        if OPEN not in pearl.read(sketch.dom)[:4] and (turn := white_turning(sketch, pearl, 2)):
            stroke, way, _ = turn
            turns[pearl.sheet.name(step(pearl.square, way))] = stroke
    for stroke in turns.values():
        if not all(map(sketch.apply, stroke.facts)):
            return None
    if not (flaw := inspector.flaw(sketch)):
        return None
    made = {at: turn for at, turn in turns.items() if not set(turn.facts).isdisjoint(flaw.premises)}
    if not made:
        return flaw
    cause = f"force the line to turn at {listing(made, most=3)}, beside a white pearl"
    words = f"{cause}, and so {flaw.words}"
    cells = [cell for stroke in made.values() for cell in stroke.cells]
    return flaw._replace(
        words=words, brief=f"force a turn and {flaw.brief}", cited=[*flaw.cited, *cells]
    )


def by_layouts(state: State, track: Track, groups: Iterable[Group]) -> Iterator[Deduction]:
    """An exit that every sound layout of a group uses, or that none does."""
    inspector = Inspector(state, track)
    ways: dict[LineCell, list[tuple[int, ...]]] = {}
    for group in groups:
        state.mind_the_clock()
        ways.update((cell, _ways(state, cell)) for cell in group if cell not in ways)
        layouts = list(product(*map(ways.__getitem__, group)))
        verdicts: dict[Layout, Flaw | bool] = {}
        for place, cell in enumerate(group):
            for fact in _choices(state, cell):
                edge = var_of(fact)
                against = [
                    each for each in layouts if (edge in each[place]) != (fact == line(edge))
                ]
                if (cases := _cases(inspector, group, against, verdicts)) is not None:
                    stroke = _conclusion(state, track, cell, fact)
                    deduction = Deduction(stroke.facts, _why, stroke, group, place, against, cases)
                    yield deduction.sized(len(cases) + sum(len(f.premises) for _, f in cases) // 8)


def _choices(state: State, cell: LineCell) -> list[Fact]:
    exits = [edge for edge in cell.scope[:4] if state.dom[edge] == OPEN]
    if not isinstance(cell, Degree):
        return list(map(unused, exits if isinstance(cell, BlackPearl) else exits[:2]))
    visited = cell.allowed == (2,) or DRAWN in cell.read(state.dom)
    return [*map(unused, exits), *map(line, exits if visited and exits[2:] else ())]


def _cases(
    inspector: Inspector, group: Group, layouts: list[Layout], verdicts: dict[Layout, Flaw | bool]
) -> list[Case] | None:
    """The flaw of each layout that fits, or None if one is sound or there are too many."""
    if len(layouts) > MOST_CASES or any(verdicts.get(layout) is True for layout in layouts):
        return None
    cases = []
    for layout in layouts:
        if layout not in verdicts:
            sketch = _sketch(inspector.state, inspector.track, group, layout)
            verdicts[layout] = sketch is not None and (_flaw(inspector, sketch) or True)
        if isinstance(verdict := verdicts[layout], Flaw):
            cases.append((layout, verdict))
        if verdict is True or len(cases) > _MOST_FLAWS:
            return None
    return cases


def _conclusion(state: State, track: Track, cell: LineCell, fact: Fact) -> Stroke:
    stroke, edge = Stroke(state, track), var_of(fact)
    stroke.mark(edge, DRAWN if fact == line(edge) else CROSSED)
    before = stroke.read(cell)
    if (after := cell.table.narrowed(before)) and after != before:
        stroke.force(
            cell, before, after if isinstance(cell, BlackPearl) else after[:4] + before[4:]
        )
    return stroke.seal()


def _why(
    state: State, stroke: Stroke, group: Group, place: int, against: list[Layout], cases: list[Case]
) -> Reason:
    track = stroke.track
    edges = sorted({edge for layout in against for way in layout for edge in way})
    cells = [*group, *(track.cells[end] for edge in edges for end in track.joins[edge])]
    cells += [each for _, flaw in cases for each in flaw.cited if isinstance(each, LineCell)]
    premises = known(state, (edge for cell in cells for edge in cell.scope))
    premises += [fact for _, flaw in cases for fact in flaw.premises if state.holds(fact)]
    cited = [*cells, *(each for _, flaw in cases for each in flaw.cited)]
    split = [*group, *(flaw.neck for _, flaw in cases if flaw.neck)]
    cited, premises = pared(state, stroke.facts[:1], cited, premises, split)
    return stroke.reason(
        state, sentence(track, stroke.facts[0], group, place, against, cases), cited, premises
    )
