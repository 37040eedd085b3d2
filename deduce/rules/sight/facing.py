"""Counting a clue's cells within the limits that the clues in its lines set."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.core.constraints.shading import Colouring
from deduce.core.facts import BLACK, Fact, equals, var_of
from deduce.core.geometry import DIRECTIONS, opposite
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import cues
from deduce.rules.kit.words import HEADINGS, first_that_fits, names
from deduce.rules.registry import technique
from deduce.rules.sight._runs import LINES, Facing, facings
from deduce.rules.sight._view import (
    SightLayout,
    clues_of,
    ends,
    jump,
    lit,
    open_clues,
    tally,
    the,
    verdict,
    view,
    within,
)


@technique(
    "shared-sight",
    "Shared sight",
    tier=3,
    cost=32,
    on=Colouring,
    when=clues_of,
    summary="Two clues in one row or column could see each other.",
    aliases=("facing-clues",),
)
def shared_sight(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Clues that see each other count the same run of cells along their line. So one clue limits
    how long the other's run can be, or shows that the two must be kept apart."""
    for clue, lengths in open_clues(state, grid):
        for facing in facings(state, grid, clue, lengths):
            if facing.is_barred and facing.short == facing.mine.least[facing.way]:
                yield Deduction([equals(facing.arm[facing.short], BLACK)], _why_apart, facing)
            yield from _reaching(state, [facing])
            yield from _stopping(facing) if facing.sees else ()


@technique(
    "two-limits",
    "Two limits",
    tier=3,
    cost=38,
    on=Colouring,
    when=clues_of,
    summary="A large clue is hemmed in by two smaller ones in its lines.",
)
def two_limits(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Each of them alone leaves the clue a choice, but it has to make its number within both."""
    for clue, lengths in open_clues(state, grid):
        for pair in combinations(facings(state, grid, clue, lengths), 2):
            for found in _reaching(state, pair):
                if all(found.facts != it.facts for one in pair for it in _reaching(state, [one])):
                    yield found


def _why_apart(state: State, facing: Facing) -> Reason:
    stop, seen = equals(facing.arm[facing.short], BLACK), facing.arm[: facing.short]
    return _told(state, [facing.why_short()], Reason("So", (), state.placements(seen)), [stop])


def _reaching(state: State, limits: Sequence[Facing]) -> Iterator[Deduction]:
    """What the free arms must supply, when others stop short or a whole line is capped."""
    mine, run, free = limits[0].mine, 0, {*DIRECTIONS}
    most = list(mine.most)
    for it in limits:
        if it.is_barred:
            most[it.way], free = min(most[it.way], it.short), free - {it.way}
    for it in limits:
        if not it.is_barred:
            most[it.way] = most[opposite(it.way)] = 0
            run, free = it.longest, free & {*it.mine.across}
    room = (run or 1) + sum(most)
    for way in sorted(free) if mine.clue.count <= room <= sum(mine.most) else ():
        if facts := lit(state, mine.clue.arms[way], max(0, mine.clue.count - room + most[way])):
            others = [0 if it == way else most[it] for it in DIRECTIONS]
            yield Deduction(facts, _why_reaching, limits, run, others, way, facts)


def _why_reaching(
    state: State, limits: Sequence[Facing], run: int, room: SightLayout, way: int, facts: list[Fact]
) -> Reason:
    clue, it, back = limits[0].mine.clue, _it(limits), opposite(way)
    text = f"That leaves {it} room for only {tally(room)} without looking {HEADINGS[way]}, so"
    if run:
        rest = f"has room for only {room[back]} looking {HEADINGS[back]}"
        text = f"Then {it} needs {clue.count - run} more, and "
        text += f"{rest if room[back] else f'can only look {HEADINGS[way]}'}, so"
    counted = [back] if run else [each for each in DIRECTIONS if each != way]
    stops = list(filter(state.holds, ends(clue, room, counted)))
    count = Reason(text, (), stops, figure=[view(clue, room)] * any(room))
    return _told(state, [each.why_short() for each in limits], count, facts)


def _stopping(facing: Facing) -> Iterator[Deduction]:
    """The arms across the run that cannot grow, since the other clue needs it long."""
    mine, spare = facing.mine, facing.mine.longest - facing.theirs.shortest
    grown = list(mine.least)
    for way in mine.across if spare >= 0 and facing.theirs.shortest > facing.span else ():
        if (further := jump(mine.lengths[way], grown[way])) > grown[way] + spare:
            grown[way] = further
    if ways := [way for way in mine.across if grown[way] > mine.least[way]]:
        facts = [equals(mine.clue.arms[way][mine.least[way]], BLACK) for way in ways]
        yield Deduction(facts, _why_stopping, facing, spare, grown if spare else mine.least, facts)


def _why_stopping(
    state: State, facing: Facing, spare: int, counted: SightLayout, facts: list[Fact]
) -> Reason:
    mine, it = facing.mine, _it([facing])
    seen, gates = mine.clue.count - mine.longest, names(state.model, map(var_of, facts), "or")
    that = f"With the {seen} more in its {LINES[mine.across[0]]}, that" if seen else "That"
    text = f"{that} completes {it}, so"
    if spare:
        text = f"{that} leaves {it} at most {spare} to find, and {gates} would add more, so"
    premises = state.placements(filter(state.is_placed, within(mine.clue, counted, mine.across)))
    return _told(state, [facing.why_long()], Reason(text, (), premises), facts)


def _it(limits: Sequence[Facing]) -> str:
    clue = limits[0].mine.clue
    has_namesake = any(it.theirs.clue.count == clue.count for it in limits)
    return the(clue) if has_namesake else f"the {clue.count}"


def _told(state: State, causes: Sequence[Reason], count: Reason, facts: list[Fact]) -> Reason:
    """The limits and then the count. If that is long, the asides in brackets go."""
    parts = [*causes, count]
    text = f"{' '.join(it.text for it in parts)} {verdict(state, facts)}."
    return Reason(
        first_that_fits([text, re.sub(r" \(.*?\)", "", text)]),
        [rule for it in parts for rule in it.constraints],
        [fact for it in parts for fact in it.premises],
        figure=[cue for it in parts for cue in cues(it.figure)],
    )
