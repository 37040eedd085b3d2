"""How many lines a number has at one corner, and what that says across the corner.

A corner has no line or two. So if the two sides of one cell there have just one line, so have the
two of the cell diagonally opposite; and if they have at least one, those have at most one.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.core.bits import bits, has, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.loops import SingleLoop
from deduce.core.constraints.outlines import Surround, sides_table
from deduce.core.facts import WALL, Fact, equals, var_of
from deduce.core.geometry import CORNERS, DIRECTIONS, opposite
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import Flaw, union
from deduce.rules.kit.figures import clue, group, note
from deduce.rules.kit.premises import fewest, newest_first
from deduce.rules.kit.words import capitalised, conclusion, first_that_fits, spelled
from deduce.rules.loops._drawing import Drawing
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, Track, known, line, track_of
from deduce.rules.loops.numbers import sides_named, sides_used
from deduce.rules.registry import technique

# The numbers of lines that two edges may have, as a set.
Counts = int
UNKNOWN = 0b111
_SAID = {
    0b001: ("no line", "0"),
    0b010: ("exactly one line", "1"),
    0b100: ("two lines", "2"),
    0b011: ("at most one line", "≤1"),
    0b110: ("at least one line", "≥1"),
    0b101: ("two lines or none", "0/2"),
}
_LONGEST = 5  # numbers in a chain
NOWHERE = -1  # in place of a corner


def _counts(one: int, other: int) -> Counts:
    return mask_of(a + b for a in bits(one) for b in bits(other))


def _across(counts: Counts) -> Counts:
    return counts & 0b010 | 0b101 * has(counts, 0) | has(counts, 2)


def _away(corner: int) -> slice:
    """The edges that lead away from a corner, in a `Surround`."""
    return slice(4 + 2 * corner, 6 + 2 * corner)


def _at(sides: Sequence[int], corner: int) -> tuple[int, int]:
    return sides[corner], sides[(corner + 1) % 4]


class _Outlook(NamedTuple):
    """What a number allows, given the lines at one of its corners."""

    counts: Domains  # by corner
    edges: Domains  # as in its `Surround`


@remembered
def _outlook(count: int, edges: Domains, entry: int, counts: Counts) -> _Outlook | None:
    live = sides_table(count).live(edges[:4])
    if not (ways := [way for way in live if _counts(*_at(way, entry)) & counts]):
        return None
    corners = union([_counts(*_at(way, corner)) for corner in DIRECTIONS] for way in ways)
    left = union(ways)
    for corner in DIRECTIONS:
        one, other = away = edges[_away(corner)]
        pairs = [(1 << a, 1 << b) for a in bits(one) for b in bits(other)]
        left += union(it for it in pairs if _counts(*it) & _across(corners[corner])) or away
    return _Outlook(corners, left)


class _Finds(NamedTuple):
    settled: list[tuple[int, list[tuple[int, int]]]]  # by corner or NOWHERE: places and values
    onward: list[tuple[int, Counts]]  # by corner: what the cell beyond has there


@remembered
def _finds(count: int, edges: Domains, entry: int, counts: Counts) -> _Finds:
    """What the lines at one corner add to what the number says by itself."""
    finds, alone = _Finds([], []), _outlook(count, edges, NOWHERE, UNKNOWN)
    if (
        not alone
        or alone.edges[:4] != edges[:4]
        or not (now := _outlook(count, edges, entry, counts))
    ):
        return finds

    def news(places: range) -> list[tuple[int, int]]:
        return [(at, now.edges[at] - 1) for at in places if now.edges[at] != edges[at]]

    if own := news(range(4)):
        return _Finds([(NOWHERE, own)], [])
    for corner in DIRECTIONS:
        is_new = entry == NOWHERE or now.counts[corner] != alone.counts[corner]
        if is_new and corner != entry and _at(edges, corner) == (OPEN, OPEN):
            if beyond := news(range(12)[_away(corner)]):
                finds.settled.append((corner, beyond))
            elif edges[_away(corner)] == (OPEN, OPEN) and _across(now.counts[corner]) != UNKNOWN:
                finds.onward.append((corner, _across(now.counts[corner])))
    return finds


@remembered
def _openings(count: int, edges: Domains) -> list[tuple[int, _Finds]]:
    """What follows from the number itself, and from the edges known at each of its corners."""
    found = [(NOWHERE, _finds(count, edges, NOWHERE, UNKNOWN))]
    for corner in DIRECTIONS:
        counts = _across(_counts(*edges[_away(corner)]))
        if counts != UNKNOWN and _at(edges, corner) == (OPEN, OPEN):
            found.append((corner, _finds(count, edges, corner, counts)))
    return [(corner, finds) for corner, finds in found if any(finds)]


class Hop(NamedTuple):
    """A number of a chain, and the corners by which the argument comes and goes."""

    around: Surround
    entry: int
    exit: int


def _diagonals(model: Model) -> dict[tuple[Surround, int], Surround]:
    at = {(it.sheet, it.corners[k], k): it for it in model.all(Surround) for k in DIRECTIONS}
    pairs = ((it, k, at.get((sheet, corner, opposite(k)))) for (sheet, corner, k), it in at.items())
    return {(it, k): other for it, k, other in pairs if other}


def _deductions(
    state: State, before: Sequence[Hop], around: Surround, entry: int, finds: _Finds
) -> Iterator[Deduction]:
    for corner, news in finds.settled:
        facts = [equals(around.scope[at], value) for at, value in news]
        chain = [*before, Hop(around, entry, corner)]
        drawing = Drawing(state, track_of(around), facts).seal()
        yield drawing.explained(_why, chain, facts).sized(2 * len(before))


@technique(
    "number-corner",
    "Corner of a number",
    tier=2,
    cost=21,
    on=Surround,
    when=lambda around: around.clue.count in (1, 3),
    summary="A corner of a 1 or a 3 is closed off, or a line arrives there.",
    aliases=("corner-three", "corner-one", "line-into-a-three"),
)
def number_corner(state: State, around: Surround) -> Sequence[Deduction]:
    """A line cannot end or branch at a corner, which limits the two sides that meet there.

    A closed corner takes both or neither, so a 3 uses both and a 1 neither. A line that arrives
    takes at most one, so a 3 uses its other two.
    """
    return _at_one_number(state, around, is_plain=True)


@technique(
    "number-diagonal",
    "Across a number",
    tier=2,
    cost=29,
    on=Surround,
    summary="A number's lines are limited at one corner, which settles a side at another.",
    aliases=("corner-two", "line-through-a-two"),
)
def number_diagonal(state: State, around: Surround) -> Sequence[Deduction]:
    """What a number does not have at one corner, it has at the opposite one.

    So a 2 passes a count along its diagonal. A line cannot end or branch at a corner, so the count
    there settles the sides that lead away.
    """
    return _at_one_number(state, around, is_plain=False)


def _at_one_number(state: State, around: Surround, is_plain: bool) -> list[Deduction]:
    """The plain ones are those that settle the sides of a 1 or a 3 itself."""
    count = around.clue.count
    return [
        deduction
        for entry, finds in _openings(count, around.read(state.dom))
        if finds.settled and is_plain == (count != 2 and finds.settled[0][0] == NOWHERE)
        for deduction in _deductions(state, (), around, entry, finds)
    ]


def _chains(state: State, starts: Sequence[Surround], most: int) -> Iterator[Deduction]:
    """Those of two or more numbers, shortest first."""
    dom, diagonals = state.dom, state.model.derived(_diagonals)
    reached: list[tuple[list[Hop], Surround, int, _Finds]] = [
        ([], around, entry, finds)
        for around in starts
        for entry, finds in _openings(around.clue.count, around.read(dom))
        if finds.onward
    ]
    for before, around, entry, finds in reached:
        for corner, counts in finds.onward if len(before) < most - 1 else ():
            other = diagonals.get((around, corner))
            if other and all(hop.around is not other for hop in before):
                chain, back = [*before, Hop(around, entry, corner)], opposite(corner)
                found = _finds(other.clue.count, other.read(dom), back, counts)
                yield from _deductions(state, chain, other, back, found)
                reached.append((chain, other, back, found))


def _diagonal_threes(model: Model) -> list[Surround]:
    pairs = model.derived(_diagonals).items()
    return [*{one: 0 for (one, _), other in pairs if one.clue.count == other.clue.count == 3}]


@technique(
    "diagonal-threes",
    "Diagonal 3s",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.derived(_diagonal_threes),
    probe=False,  # it rests on the numbers alone, so it is spent before any what-if
    summary="Two 3s touch at a corner.",
)
def diagonal_threes(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Each needs a line at the corner that they share, so neither can have two there.

    Each therefore uses the two sides at its far corner.
    """
    diagonals = state.model.derived(_diagonals)
    for one in state.model.derived(_diagonal_threes):
        for corner in (1, 2):
            if (other := diagonals.get((one, corner))) and other.clue.count == 3:
                far = *_at(one.scope, opposite(corner)), *_at(other.scope, corner)
                if any(state.dom[side] == OPEN for side in far):
                    drawing = Drawing(state, track_of(loop), map(line, far)).seal()
                    yield drawing.explained(_why_threes, one, other, corner)


def _why_threes(state: State, track: Track, one: Surround, other: Surround, corner: int) -> Reason:
    shared = track.cells[track.lattice.index(one.corners[corner])]
    text = (
        f"The 3s at {one.clue.place} and {other.clue.place} each need a line at the corner that "
        "they share. A corner takes only two lines, so each has just one there, and uses both "
        "sides at its far corner."
    )
    figure = [clue(one.clue.place, other.clue.place)]
    return Reason(text, [one.clue, other.clue, shared], [], figure=figure)


@technique(
    "corner-chain",
    "Corner to corner",
    tier=3,
    cost=30,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.derived(_diagonals),
    probe=True,
    summary="Numbers touch at their corners, and one has a limit on its lines at such a corner.",
    aliases=("sectors", "diagonal-twos"),
)
def corner_chain(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A corner has two lines or none, so a count on one side of it limits the other side.

    Exactly one line means exactly one across the corner, and at least one means at most one. The
    number there turns that into a count at another of its corners, and so on.
    """
    track = track_of(loop)
    # A number with a side still open has an open edge at its top left or its bottom right corner.
    east, south = track.undecided(state)
    starts = bits((east | south | east >> track.lattice.cols) & track.numbered)
    return _chains(state, [track.surrounds[at] for at in starts], _LONGEST)


def cornered(sketch: State, around: Surround) -> Flaw:
    """A corner at which a number needs lines that the loop cannot have there."""
    if (corner := _clash(around.clue.count, around.read(sketch.dom))) == NOWHERE:
        return None
    return partial(_why_cornered, sketch, around, corner)


@remembered
def _clash(count: int, edges: Domains) -> int:
    outside = ((at, _across(_counts(*edges[_away(at)]))) for at in DIRECTIONS)
    return next((at for at, it in outside if not _outlook(count, edges, at, it)), NOWHERE)


def _why_cornered(sketch: State, around: Surround, corner: int) -> Reason:
    number, track, chain = around.clue, track_of(around), [Hop(around, corner, NOWHERE)]
    marks = known(sketch, [*number.scope, *around.scope[_away(corner)]])
    premises = fewest(marks, lambda some: not _follow(chain, some)[0])
    arriving = around.read(sketch.dom)[_away(corner)].count(DRAWN)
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
        outside = steps[-1] if steps else _counts(*edges[_away(entry % 4)])
        counts = UNKNOWN if entry == NOWHERE else _across(outside)
        if not (outlook := _outlook(around.clue.count, edges, entry, counts)):
            return steps, []
        steps += [counts, outlook.counts[corner]]
    assert outlook
    places = range(4) if corner == NOWHERE else range(12)[_away(corner)]
    return steps, [
        equals(around.scope[at], outlook.edges[at] - 1)
        for at in places
        if outlook.edges[at] != OPEN
    ]


def _why(state: State, track: Track, chain: list[Hop], facts: list[Fact]) -> Reason:
    ends = (chain[0].around, chain[0].entry), (chain[-1].around, chain[-1].exit)
    edges = [side for hop in chain for side in hop.around.clue.scope]
    edges += [edge for it, at in ends if at != NOWHERE for edge in it.scope[_away(at)]]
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
    told = (
        counts[chain[0].entry == NOWHERE :: 2]
        if chain[0].entry == NOWHERE
        else [counts[0], *counts[1::2]]
    )
    notes = (
        note([track.sheet.name(at)], _SAID[it][1])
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
    """With `brevity`, less is said of the numbers in the middle."""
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
        if entry == NOWHERE:
            yield capitalised(f"{given}, " * bool(given) + f"{number.noun} {result} corner.")
        elif brevity and at and corner != NOWHERE:
            yield f"So {number.noun} {result}."
        else:
            has = f"has {_SAID[coming][0]}"
            if at:
                opening = f"Across that corner, {number.noun} {has}"
            else:
                there = f"the {CORNERS[entry]} corner of {number.noun}"
                arriving = _arriving(state, around, entry, cited).format(there)
                opening = f"{arriving}, so the {number.count} {has} there"
            total = (
                f"to make {spelled(number.count)} in all"
                if number.count > 1
                else "having just one in all"
            )
            cause = ", ".join(filter(None, [total * (not brevity), given]))
            yield f"{opening}. {capitalised(f'{cause},') if cause else 'So'} it {result}."
    if chain[-1].exit != NOWHERE:
        yield _beyond(state, chain[-1], cited, facts)


def _arriving(state: State, around: Surround, corner: int, cited: set[int]) -> str:
    away = [
        state.dom[edge] for edge in around.scope[_away(corner)] if edge in cited or edge == WALL
    ]
    if DRAWN not in away:
        return "No line can reach {} from outside"
    return "Just one line reaches {}" if CROSSED in away else "A line reaches {}"


def _beyond(state: State, last: Hop, cited: set[int], facts: Sequence[Fact]) -> str:
    """What the lines at the last number's corner mean for the sides that lead away."""
    away = [
        state.dom[it] for it in last.around.scope[_away(last.exit)] if it in cited or it == WALL
    ]
    outcome = next(conclusion(state.model, facts)).replace("the line", "the loop")
    if DRAWN in away:
        cause = "A line from outside reaches that corner, where there can be no end or branch"
    elif line(var_of(facts[0])) in facts:
        cause = "That line has only one way on"
    else:
        cause = "A line leading away from that corner would end or branch there"
    return f"{cause}, so {outcome}."
