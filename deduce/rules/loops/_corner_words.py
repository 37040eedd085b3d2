"""Telling how a count of lines passes from corner to corner."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.constraints.outlines import Surround
from deduce.core.facts import WALL, Fact, equals, var_of
from deduce.core.geometry import CORNERS
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.cases import Flaw
from deduce.rules.kit.figures import clue, group, note
from deduce.rules.kit.premises import fewest, newest_first
from deduce.rules.kit.words import capitalised, conclusion, first_that_fits, listing, spelled
from deduce.rules.loops._corner_lines import (
    NOWHERE,
    UNKNOWN,
    Counts,
    Hop,
    across,
    away_from,
    clash,
    lines_of,
    outlook_of,
)
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, Track, known, line, track_of
from deduce.rules.loops.numbers import sides_named, sides_used

_SAID = {
    0b001: ("no line", "0"),
    0b010: ("exactly one line", "1"),
    0b100: ("two lines", "2"),
    0b011: ("at most one line", "≤1"),
    0b110: ("at least one line", "≥1"),
    0b101: ("two lines or none", "0/2"),
}


def cornered(sketch: State, around: Surround) -> Flaw:
    """A corner at which a number needs lines that the loop cannot have there."""
    if (corner := clash(around.clue.count, around.read(sketch.dom))) == NOWHERE:
        return None
    return partial(_why_cornered, sketch, around, corner)


def _why_cornered(sketch: State, around: Surround, corner: int) -> Reason:
    number, track, chain = around.clue, track_of(around), [Hop(around, corner, NOWHERE)]
    marks = known(sketch, [*number.scope, *around.scope[away_from(corner)]])
    premises = fewest(marks, lambda some: not _follow(chain, some)[0])
    arriving = around.read(sketch.dom)[away_from(corner)].count(DRAWN)
    needs = ("just one line", "both sides", "a line")[arriving]
    text = (
        f"{capitalised(number.noun)} needs {needs} at its {CORNERS[corner]} corner, where the loop "
        f"would {'branch' if arriving else 'end'}."
    )
    cell = track.cells[track.lattice.index(around.corners[corner])]
    gist = f"{number.noun} would make a {'branch' if arriving else 'loose end'}."
    figure = [group([cell.place]), clue(number.place)]
    return Reason(text, [number, cell], premises, figure=figure, gist=gist)


def _follow(chain: Sequence[Hop], premises: Sequence[Fact]) -> tuple[list[Counts], list[Fact]]:
    """From just some premises: each number's lines where it is entered and left, and the result."""
    dom = {WALL: CROSSED} | {
        var_of(it): DRAWN if it == line(var_of(it)) else CROSSED for it in premises
    }
    steps: list[Counts] = []
    for around, entry, corner in chain:
        edges = tuple(dom.get(edge, OPEN) for edge in around.scope)
        outside = steps[-1] if steps else lines_of(*edges[away_from(entry % 4)])
        counts = UNKNOWN if entry == NOWHERE else across(outside)
        if not (outlook := outlook_of(around.clue.count, edges, entry, counts)):
            return steps, []
        steps += [counts, outlook.counts[corner]]
    assert outlook
    places = range(4) if corner == NOWHERE else range(12)[away_from(corner)]
    return steps, [
        equals(around.scope[at], outlook.edges[at] - 1)
        for at in places
        if outlook.edges[at] != OPEN
    ]


def why_chain(state: State, track: Track, chain: list[Hop], facts: list[Fact]) -> Reason:
    ends = (chain[0].around, chain[0].entry), (chain[-1].around, chain[-1].exit)
    edges = [side for hop in chain for side in hop.around.clue.scope]
    edges += [edge for it, at in ends if at != NOWHERE for edge in it.scope[away_from(at)]]
    premises = fewest(
        newest_first(state, known(state, edges)),
        lambda some: {*facts} <= {*_follow(chain, some)[1]},
    )
    counts = _follow(chain, premises)[0]
    corners = [chain[0].around.corners[chain[0].entry]] * (chain[0].entry != NOWHERE)
    corners += [hop.around.corners[hop.exit] for hop in chain if hop.exit != NOWHERE]
    cited = [track.cells[track.lattice.index(corner)] for corner in corners]
    text = first_that_fits(
        " ".join(_sentences(state, chain, counts, premises, facts, brevity)) for brevity in range(3)
    )
    told = counts[: chain[0].entry != NOWHERE] + counts[1::2]
    notes = (
        note([track.sheet.name(at)], _SAID[it][1], phrase=_SAID[it][0])
        for at, it in zip(corners, told, strict=False)
        if it in _SAID
    )
    figure = [clue(*(hop.around.clue.place for hop in chain)), *notes]
    return Reason(text, [*(hop.around.clue for hop in chain), *cited], premises, figure=figure)


def _sentences(
    state: State,
    chain: Sequence[Hop],
    counts: Sequence[Counts],
    premises: Sequence[Fact],
    facts: Sequence[Fact],
    brevity: int,
) -> Iterator[str]:
    """With `brevity`, the numbers in the middle are left to the figure."""
    cited = set(map(var_of, premises))
    for at, (around, entry, corner) in enumerate(chain):
        number, (coming, going) = around.clue, counts[2 * at : 2 * at + 2]
        marks = [
            f"{sides_named(number, sides)} {word}"
            for domain, word in ((DRAWN, "drawn"), (CROSSED, "crossed"))
            if (sides := [it for it in number.scope if it in cited and state.dom[it] == domain])
        ]
        given = f"with its {' and '.join(marks)}" * (bool(marks) and brevity < 2)
        if corner == NOWHERE:
            result = sides_used(number, facts)
        else:
            result = f"has {_SAID[going][0]} at its {CORNERS[corner]}"
        there = f"the {CORNERS[entry]} corner of {number.noun}"
        if entry == NOWHERE:
            yield capitalised(f"{given}, " * bool(given) + f"{number.noun} {result} corner.")
        elif brevity and 0 < at < len(chain) - 1:
            middle = listing(hop.around.clue.place for hop in chain[1:-1])
            yield from [f"The count passes diagonally through {middle}, as marked."] * (at == 1)
        elif brevity > 1:
            lead = f"{_arriving(state, around, entry, cited).format(there)}, so it"
            yield f"{f'So {number.noun}' if at else lead} {result}."
        else:
            has = f"has {_SAID[coming][0]}"
            if not at:
                arriving = _arriving(state, around, entry, cited).format(there)
                yield f"{arriving}, so the {number.count} {has} there."
            elif brevity:
                yield f"Then {number.noun} {has} at its {CORNERS[entry]}."
            else:
                yield f"Across that corner, {number.noun} {has}."
            total = "to make {} in all" if number.count > 1 else "having just {} in all"
            causes = total.format(spelled(number.count)) * (not brevity), given
            cause = ", ".join(filter(None, causes))
            yield f"{capitalised(f'{cause},') if cause else 'So'} it {result}."
    if chain[-1].exit != NOWHERE:
        yield _beyond(state, chain[-1], cited, facts)


def _arriving(state: State, around: Surround, corner: int, cited: set[int]) -> str:
    away = [
        state.dom[edge] for edge in around.scope[away_from(corner)] if edge in cited or edge == WALL
    ]
    if DRAWN not in away:
        return "No outside line can reach {}"
    return "Just one line reaches {}" if CROSSED in away else "A line reaches {}"


def _beyond(state: State, last: Hop, cited: set[int], facts: Sequence[Fact]) -> str:
    """What the lines at the last number's corner mean for the sides that lead away."""
    away = [
        state.dom[it] for it in last.around.scope[away_from(last.exit)] if it in cited or it == WALL
    ]
    outcome = next(conclusion(state.model, facts)).replace("the line", "the loop")
    if DRAWN in away:
        cause = "Another line reaches that corner, which takes two lines or none"
    elif line(var_of(facts[0])) in facts:
        cause = "That line has only one way on"
    else:
        cause = "A line leading away from that corner would end or branch there"
    return f"{cause}, so {outcome}."
