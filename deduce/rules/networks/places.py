"""The few ways in which a row or column can place what it still needs of one type."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import union
from deduce.core.constraints.fillings import CountedLine, Layouts, fitting
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, Lane
from deduce.core.facts import Fact, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.cases import few
from deduce.rules.kit.figures import clue, ghost, group
from deduce.rules.kit.shapes import denied_by, least_layouts
from deduce.rules.kit.words import HEADINGS, capitalised, counted, first_that_fits
from deduce.rules.networks._limits import (
    Limit,
    broken_limit,
    lane_facts,
    named,
    pencilled,
    tally,
    written,
)
from deduce.rules.networks._wording import TYPE_NOUNS, name_of, outcomes
from deduce.rules.registry import technique

MOST_WAYS = 4  # more would not fit in a step


class Placing(NamedTuple):
    """The cells that take the type, the lane with those pencilled in, and the limit that breaks."""

    cells: Sequence[int]
    after: Layouts
    flaw: Limit | None


def _ways(lane: Lane, layouts: Layouts, kind: int) -> list[Placing]:
    wanted, ways = OF_TYPE[kind], []
    sure, possible = tally(lane, layouts, wanted)
    unsure, needed = [cell for cell in possible if cell not in sure], lane.counts[kind] - len(sure)
    for cells in few(combinations(unsure, needed), MOST_WAYS) if 0 < needed < len(unsure) else ():
        chosen = {lane.cells.index(it): wanted if it in cells else ~wanted for it in unsure}
        after = pencilled(lane, layouts, chosen)
        ways.append(Placing(cells, after, broken_limit(lane, after)))
    return ways


def _left(ways: Sequence[Placing]) -> list[int]:
    return [*map(union, zip(*(way.after for way in ways if not way.flaw), strict=True))]


@technique(
    "counted-layouts",
    "Few places",
    tier=3,
    cost=35,
    on=CountedLine,
    by_cases=True,
    summary="A row has at most four ways to place what it still needs of one type.",
    aliases=("type-orders",),
)
@by_candidates
def few_places(state: State, line: CountedLine) -> Iterator[Deduction]:
    """Pencil each way in. Some leave two neighbours that do not fit, or break another count, or
    give the row's lines an odd number of ends. What the others share is true.
    """
    lane, layouts = line.lane, line.lane.layouts(state)
    for kind in lane.counts if fitting(line.filling, layouts) != layouts else ():
        ways = _ways(lane, layouts, kind)
        if facts := lane_facts(state, lane, layouts, _left(ways) or layouts):
            yield Deduction(facts, _why_few_places, line, kind, ways, facts).sized(len(ways))


def _course(lane: Lane, layouts: int) -> str:
    """What some layouts of a cell agree on along its lane, to follow "goes"."""
    back, ahead = (WITH_EXIT[way] & layouts for way in (lane.back, lane.ahead))
    exits = {HEADINGS[lane.back]: back, HEADINGS[lane.ahead]: ahead}
    sure = " and ".join(way for way, some in exits.items() if some == layouts)
    never = [way for way, some in exits.items() if not some]
    if sure:
        return f"goes {sure}" + "".join(f", not {way}" for way in never)
    if never:
        return f"does not go {' or '.join(never)}"
    if back ^ ahead == layouts:
        return f"goes {' or '.join(exits)}, not both"
    return f"goes both {' and '.join(exits)}, or neither" if back == ahead else ""


def _courses(lane: Lane, layouts: Layouts, cells: Sequence[int], wanted: int, lead: str) -> str:
    """`As a turn, r1c4 goes down, not up; r2c4 goes up or down, not both. `"""
    alike: dict[str, list[int]] = {}
    for cell in cells:
        if course := _course(lane, layouts[lane.cells.index(cell)] & wanted):
            alike.setdefault(course, []).append(cell)
    parts = [
        f"{'each of ' * (len(some) > 1)}{named(lane, some)} {course}"
        for course, some in alike.items()
    ]
    return f"{lead}, {'; '.join(parts)}. " if parts else ""


def _why_few_places(
    state: State, line: CountedLine, kind: int, actual: Sequence[Placing], facts: Sequence[Fact]
) -> Reason:
    lane, unwanted = line.lane, [denied_by(shape, facts) for shape in line.lane.shapes]

    def suffices(trial: Layouts) -> bool:
        ways = _ways(lane, trial, kind)
        is_same = [it[::2] for it in ways] == [it[::2] for it in actual]
        return is_same and not any(map(int.__and__, _left(ways), unwanted))

    premises, layouts = least_layouts(state, lane.shapes, suffices)
    ways = _ways(lane, layouts, kind)
    unsure = sorted({cell for way in ways for cell in way.cells})
    more = "more " * (len(ways[0].cells) < lane.counts[kind])
    needs = counted(len(ways[0].cells), more + TYPE_NOUNS[kind])
    opening = f"{capitalised(name_of(lane))} needs {needs}, among {named(lane, unsure)}."

    def name(way: Placing) -> str:
        others = [cell for cell in unsure if cell not in way.cells]
        return f"all but {named(lane, others)}" if way.cells[2:] else named(lane, way.cells)

    faults = {name(way): way.flaw.fault(way.after) for way in ways if way.flaw}
    standing = [name(way) for way in ways if not way.flaw]
    rest = "In every other case," if standing[1:] else f"That leaves {standing[0]}, so"
    rests = [rest]
    if not faults:
        wanted, noun = OF_TYPE[kind], TYPE_NOUNS[kind]
        lead = f"As {'a' if kind else 'an'} {noun}"
        told = _courses(lane, layouts, unsure, wanted, lead)
        chosen = [{lane.cells.index(it): wanted for it in way.cells} for way in ways]
        onward = dict.fromkeys(map(lane.cells.index, unsure), -1)
        drawn = (pencilled(lane, pencilled(lane, layouts, it), onward) for it in chosen)
        if any(any(map(int.__and__, it, unwanted)) for it in drawn):
            told += _courses(lane, layouts, unsure, ~wanted, "Otherwise")
        rests = [f"{told}Whichever {'are' if ways[0].cells[1:] else 'is'} chosen,"] * bool(told)
        rests.append(
            f"Pencil in each choice ({'; '.join(standing)}) with its lines: in every case,"
        )
    text = first_that_fits(
        " ".join([opening, *failures, rest, f"{outcome}."])
        for outcome in outcomes(state.model, facts)
        for rest in rests
        for failures in (
            [f"With {case}, {fault.text}." for case, fault in faults.items()],
            [f"With {case}, {fault.brief}." for case, fault in faults.items()],
        )
    )
    figure = [clue(lane.name), group(unsure, phrase=named(lane, unsure))]
    for way in ways:
        marks = [equals(cell, kind) for cell in way.cells] + written(
            state, lane, layouts, way.after
        )
        breaks = faults[name(way)].cells or lane.cells if way.flaw else ()
        figure.append(ghost(marks, breaks, label=name(way), phrase=name(way)))
    return Reason(text, [line.filling], premises, figure=figure)
