"""The unbroken lines that run along a row or column, and the ends that they need."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.core.bits import narrowed_at, union
from deduce.core.cache import remembered
from deduce.core.constraints.fillings import CountedLine, Filling, Layouts, Tallies, fitting, pieces
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, Lane
from deduce.core.facts import BRANCH, TURN, Fact, equals, unused, used
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates, reason_by_candidates
from deduce.rules.kit.figures import clue, ghost, group
from deduce.rules.kit.shapes import denied_by, layout_facts, least_layouts
from deduce.rules.kit.words import capitalised, counted, first_that_fits, listing, spelled
from deduce.rules.networks._limits import EvenEnds, StretchLimit, lane_facts, tally
from deduce.rules.networks._wording import amounts, name_of, outcomes
from deduce.rules.registry import technique

MOST_ENDS = 3  # a second stretch would need a fourth
LONGEST = 20  # the placings in a longer lane would not fit in a step
Placing = tuple[int, ...]  # by cell: whether a line goes on from it along the lane


@technique(
    "stretch-ends",
    "Stretch ends",
    tier=2,
    cost=26,
    on=CountedLine,
    when=lambda line: TURN in line.lane.counts,
    summary="Pair off a row's turns and sideways branches as the ends of the lines along it.",
    aliases=("segment-ends", "turn-parity"),
)
@by_candidates
def stretch_ends(state: State, line: CountedLine) -> Iterator[Deduction]:
    """Each line along a row has two ends, and an end is a turn or a branch that goes both up and
    down. So the count of turns tells whether such branches are odd or even in number.
    """
    lane, ends, layouts = line.lane, EvenEnds(line.lane), line.lane.layouts(state)
    least, most = ends.branches(layouts)
    for place, shape in enumerate(lane.shapes) if most - least == 1 else ():
        ending, passing = OF_TYPE[BRANCH] & lane.ending, OF_TYPE[BRANCH] & lane.passing
        for odd in ending, ~ending, passing, ~passing:
            left = layouts[place] & ~odd
            is_odd = 0 != left != layouts[place] and ends.fails(narrowed_at(layouts, place, odd))
            if is_odd and (facts := layout_facts(state, shape, left)):
                yield Deduction(facts, _why_stretch_ends, line, place, odd, (*facts,))


@reason_by_candidates
def _why_stretch_ends(
    state: State, line: CountedLine, place: int, odd: int, facts: Sequence[Fact]
) -> Reason:
    lane, ends, shape = line.lane, EvenEnds(line.lane), line.lane.shapes[place]
    unwanted = denied_by(shape, facts) & ~odd
    premises, layouts = least_layouts(
        state,
        lane.shapes,
        lambda it: not it[place] & unwanted and ends.fails(narrowed_at(it, place, odd)),
    )
    number = lane.counts[TURN] + ends.branches(after := narrowed_at(layouts, place, odd))[1]
    which, cells = ends.most(after)
    kind = "such a branch"
    if OF_TYPE[BRANCH] & lane.passing in (odd, ~odd):
        kind = f"a branch that goes both {'left and right' if lane.is_row else 'up and down'}"
    case = f"{'Unless' if odd < 0 else 'If'} {state.model.name(shape.cell)} is {kind}"
    argument = f"{ends.rule} {case}, they come to {spelled(number)}, an odd number: {which}."
    text = first_that_fits(f"{argument} So {it}." for it in outcomes(state.model, facts))
    others = group(cell for cell in cells if cell != shape.cell)
    figure = [clue(lane.name), others, group([shape.cell], hue=1, phrase=case)]
    return Reason(text, [line.filling], premises, figure=figure)


def _lone_stretch(lane: Lane, layouts: Layouts) -> list[Fact]:
    """What is known of each edge along a lane that has a cell on its only stretch."""
    if lane.counts[TURN] + StretchLimit(lane).branches(layouts)[1] > MOST_ENDS:
        return []
    ahead, back, edges = WITH_EXIT[lane.ahead], WITH_EXIT[lane.back], lane.edges
    on_it = [place for place, cell in enumerate(layouts) if not cell & ~(ahead | back)]
    if not on_it:
        return []
    gaps = [at for at in range(len(edges)) if not layouts[at] & ahead or not layouts[at + 1] & back]
    first = max((gap for gap in gaps if gap < on_it[0]), default=0)
    last = min((gap for gap in gaps if gap >= on_it[-1]), default=len(edges))
    beyond = edges[:first] + edges[last + 1 :]
    return [*map(used, edges[on_it[0] : on_it[-1]]), *map(unused, beyond)]


@technique(
    "one-stretch",
    "One stretch",
    tier=2,
    cost=27,
    on=CountedLine,
    when=lambda line: TURN in line.lane.counts and line.lane.counts[TURN] <= MOST_ENDS,
    summary="A row has too few turns for two lines along it, as on a border with just two turns.",
    aliases=("two-turns",),
)
@by_candidates
def one_stretch(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A line along a row ends in a turn, or in a branch that goes both up and down. With fewer
    than four such ends, all that runs along the row is one unbroken line.
    """
    if facts := state.news(_lone_stretch(line.lane, line.lane.layouts(state))):
        yield Deduction(facts, _why_one_stretch, line, (*facts,))


@reason_by_candidates
def _why_one_stretch(state: State, line: CountedLine, facts: Sequence[Fact]) -> Reason:
    lane, ends, wanted = line.lane, StretchLimit(line.lane), set(facts)
    premises, layouts = least_layouts(
        state, lane.shapes, lambda trial: wanted <= {*_lone_stretch(lane, trial)}
    )
    on_it = tally(lane, layouts, WITH_EXIT[lane.ahead] | WITH_EXIT[lane.back])[0]
    tips = listing(map(state.model.name, dict.fromkeys([on_it[0], on_it[-1]])))
    most = spelled(lane.counts[TURN] + ends.branches(layouts)[1])
    argument = (
        f"{ends.rule} There are at most {most} ({ends.most(layouts)[0]}), so there is just one "
        f"such line, which takes in {tips}."
    )
    text = first_that_fits(f"{argument} So {it}." for it in outcomes(state.model, facts))
    figure = [clue(lane.name), group([on_it[0], on_it[-1]], phrase=tips)]
    return Reason(text, [line.filling], premises, figure=figure)


@remembered
def placings(filling: Filling, layouts: Layouts) -> list[Placing]:
    """The ways to place a lane's stretches that meet its counts; none if there are many."""
    gaps, lane = filling.completable(layouts), filling.lane
    found: dict[Placing, Tallies] = {(): [1, 0]}
    for cell, after in zip(layouts, gaps[1:], strict=True):
        longer: dict[Placing, Tallies] = {}
        for placing, tallies in found.items():
            for into, onward, kind, _ in pieces(cell, lane.back, lane.ahead):
                if reached := filling.tallied(tallies[into], kind) & after[onward]:
                    longer.setdefault((*placing, onward), [0, 0])[onward] |= reached
        if len(found := longer) > MOST_CASES:
            return []
    return [*found]


def _left(lane: Lane, layouts: Layouts, found: Sequence[Placing]) -> Layouts:
    """Each cell's layouts that suit one of some placings."""
    back, ahead = WITH_EXIT[lane.back], WITH_EXIT[lane.ahead]
    return tuple(
        cell
        & union(
            (back if place and it[place - 1] else ~back) & (ahead if it[place] else ~ahead)
            for it in found
        )
        for place, cell in enumerate(layouts)
    )


@technique(
    "few-stretches",
    "Few stretches",
    tier=3,
    cost=36,
    on=CountedLine,
    when=lambda line: len(line.lane.cells) <= LONGEST,
    probe=True,
    by_cases=True,
    summary="A row's counts leave at most six ways to place the lines that run along it.",
    aliases=("stretch-overlap",),
)
@by_candidates
def few_stretches(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A line along a row ends in turns or branches and passes through straights, branches and
    junctions, so the counts limit how many such lines there are, and how long. What all of their
    placings share is true.
    """
    lane, layouts = line.lane, line.lane.layouts(state)
    if fitting(line.filling, layouts) != layouts and (found := placings(line.filling, layouts)):
        facts = lane_facts(state, lane, layouts, _left(lane, layouts, found))
        if facts:
            yield Deduction(facts, _why_few_stretches, line, (*facts,)).sized(len(found))


@reason_by_candidates
def _why_few_stretches(state: State, line: CountedLine, facts: Sequence[Fact]) -> Reason:
    lane, filling = line.lane, line.filling
    unwanted = [denied_by(shape, facts) for shape in lane.shapes]
    # A reader checks the placings against the board, so those that it rules out are not listed.
    actual = placings(filling, lane.layouts(state))

    def suffices(trial: Layouts) -> bool:
        is_same = len(placings(filling, trial)) == len(actual)
        return is_same and not any(map(int.__and__, _left(lane, trial, actual), unwanted))

    premises, _ = least_layouts(state, lane.shapes, suffices)
    spans = [_spans(lane, placing) for placing in actual]
    opening = (
        f"{capitalised(name_of(lane))} needs {amounts(lane, [*lane.counts])}. With the marks so "
        f"far, that leaves {counted(len(actual), 'way')} to place its {StretchLimit(lane).lines}s"
    )
    lead = ("So", "Either way,", "In every case,")[min(len(actual), 3) - 1]
    text = first_that_fits(
        f"{rule}{opening}{ways}. {lead} {outcome}."
        for rule in (f"{StretchLimit(lane).rule} " * (TURN in lane.counts), "")
        for ways in (f": {'; or '.join(spans)}", ", as drawn")
        for outcome in outcomes(state.model, facts)
    )
    ghosts = (
        ghost(map(equals, lane.edges, placing), phrase=words)
        for placing, words in zip(actual, spans, strict=True)
    )
    figure = [clue(lane.name), group([lane.name]), *ghosts]
    return Reason(text, [filling], premises, figure=figure)


def _spans(lane: Lane, placing: Placing) -> str:
    """`r1c1 to r1c3 and r1c5 to r1c6`."""
    spans, name = [], lane.sheet.model.name
    for is_drawn, run in groupby(range(len(placing)), placing.__getitem__):
        if is_drawn:
            places = [*run]
            spans.append(f"{name(lane.cells[places[0]])} to {name(lane.cells[places[-1] + 1])}")
    return listing(spans) or "none at all"
