"""Pencil in one line or one cell's type, and count along its row or column."""

from collections.abc import Iterator

from deduce.core.bits import bits
from deduce.core.constraints.fillings import CountedLine, Layouts, fitting
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, Lane
from deduce.core.facts import Fact, differs, equals, negation, unused, used, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates, reason_by_candidates
from deduce.rules.kit.figures import clue, ghost, group
from deduce.rules.kit.shapes import denied_by, least_layouts, types_in
from deduce.rules.kit.words import claim, listing
from deduce.rules.networks._limits import (
    CountLimit,
    Limit,
    broken_limit,
    limits_of,
    named,
    pencilled,
    tally,
    written,
)
from deduce.rules.registry import technique


@technique(
    "shared-edge",
    "Shared edge",
    tier=2,
    cost=25,
    on=CountedLine,
    summary="A count has one place to spare, or one left to fill, and one edge decides two places.",
    aliases=("one-to-spare",),
)
@by_candidates
def shared_edge(state: State, line: CountedLine) -> Iterator[Deduction]:
    """The two neighbours would lose the type together, or take it together, one too many."""
    lane, layouts = line.lane, line.lane.layouts(state)
    ahead, back = WITH_EXIT[lane.ahead], WITH_EXIT[lane.back]
    for quota, sparing in _with_one_to_spare(lane, layouts):
        for place, edge in enumerate(lane.edges):
            first, second = layouts[place] & sparing, layouts[place + 1] & sparing
            if not first or not second or state.is_placed(edge):
                continue
            if not first & ahead and not second & back:
                yield Deduction([unused(edge)], _why, line, quota, place, used(edge))
            elif not first & ~ahead and not second & ~back:
                yield Deduction([used(edge)], _why, line, quota, place, unused(edge))


def _with_one_to_spare(lane: Lane, layouts: Layouts) -> Iterator[tuple[CountLimit, int]]:
    """Such counts, each with the layouts in which a cell does not use that one up."""
    for quota in limits_of(lane):
        if isinstance(quota, CountLimit):
            sure, possible = tally(lane, layouts, quota.wanted)
            if len(sure) == quota.total - 1:
                yield quota, ~quota.wanted
            if len(possible) == quota.total + 1:
                yield quota, quota.wanted


@technique(
    "knock-on",
    "Knock-on",
    tier=3,
    cost=34,
    on=CountedLine,
    probe=True,
    by_cases=True,
    summary="One type in a cell would decide its neighbours too, which the counts cannot afford.",
)
@by_candidates
def knock_on(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A cell shares an edge with each neighbour, so its type can settle three places of a row at
    once. That may be too many for a count, or give the row's lines ends that do not pair off.
    """
    lane, layouts = line.lane, line.lane.layouts(state)
    # A type that fits a whole filling breaks no limit, so it needs no trial.
    for place, fits in enumerate(fitting(line.filling, layouts)):
        for kind in bits(types_in(layouts[place]) & ~types_in(fits)):
            after, cell = pencilled(lane, layouts, {place: OF_TYPE[kind]}), lane.cells[place]
            if all(after) and (limit := broken_limit(lane, after)):
                yield Deduction([differs(cell, kind)], _why, line, limit, place, equals(cell, kind))


def _supposing(lane: Lane, layouts: Layouts, place: int, fact: Fact) -> Layouts:
    """A lane, given a cell's type or else the edge that follows the cell."""
    if var_of(fact) == lane.cells[place]:
        return pencilled(lane, layouts, {place: OF_TYPE[value_of(fact)]})
    after = [*layouts]
    for at in place, place + 1:
        after[at] &= denied_by(lane.shapes[at], [negation(fact)])
    return tuple(after)


@reason_by_candidates
def _why(state: State, line: CountedLine, limit: Limit, place: int, supposed: Fact) -> Reason:
    model, lane, var = state.model, line.lane, var_of(supposed)
    premises, before = least_layouts(
        state, lane.shapes, lambda trial: limit.fails(_supposing(lane, trial, place, supposed))
    )
    after = _supposing(lane, before, place, supposed)
    fault, causes = limit.fault(after), [limit.effect(before, after, besides=var)]
    if var == lane.cells[place]:
        case, causes = f"If {claim(model, supposed)}", [_links(lane, before, after, place), *causes]
        marks = written(state, lane, before, after)
        figure = [group([var]), ghost(marks, fault.cells or [lane.name], phrase=case)]
    else:
        case = f"{'With' if supposed == used(var) else 'Without'} a line along {model.name(var)}"
        pair = lane.cells[place : place + 2]
        parts = pair, [cell for cell in fault.cells if cell not in pair]
        figure = [group(it, hue=hue, phrase=named(lane, it)) for hue, it in enumerate(parts)]
    cause = ", so ".join(filter(None, causes))
    text = f"{case}, {f'{cause}. Then ' * bool(cause)}{fault.text}."
    text += f" So {claim(model, negation(supposed))}."
    return Reason(text, [line.filling], premises, figure=[clue(lane.name), *figure])


def _links(lane: Lane, before: Layouts, after: Layouts, place: int) -> str:
    """How a cell has changed its neighbours: `it has a line to r1c1 and no line to r1c3`."""
    sides: dict[bool, list[int]] = {True: [], False: []}
    for other, way in (place - 1, lane.back), (place + 1, lane.ahead):
        if 0 <= other < len(after) and before[other] != after[other]:
            sides[bool(after[place] & WITH_EXIT[way])].append(lane.cells[other])
    links = [f"a line to {named(lane, sides[True])}"] if sides[True] else []
    links += [f"no line to {named(lane, sides[False], 'or')}"] if sides[False] else []
    return f"it has {listing(links)}" * bool(links)
