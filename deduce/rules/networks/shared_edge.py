"""A count with one to spare, and two neighbours that stand or fall together."""

from collections.abc import Iterator

from deduce.core.constraints.fillings import CountedLine, Layouts
from deduce.core.constraints.lanes import WITH_EXIT, Lane
from deduce.core.facts import negation, unused, used
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates, reason_by_candidates
from deduce.rules.kit.figures import clue, group
from deduce.rules.kit.shapes import least_layouts
from deduce.rules.kit.words import claim
from deduce.rules.networks._limits import Quota, limits_of, named, tally
from deduce.rules.registry import technique


def _joined(lane: Lane, layouts: Layouts, place: int, is_drawn: bool) -> Layouts:
    """A lane, with the edge after one of its cells decided."""
    after = [*layouts]
    for at, way in (place, lane.ahead), (place + 1, lane.back):
        after[at] &= WITH_EXIT[way] if is_drawn else ~WITH_EXIT[way]
    return tuple(after)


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
                yield Deduction([unused(edge)], _why_shared_edge, line, quota, place, True)
            elif not first & ~ahead and not second & ~back:
                yield Deduction([used(edge)], _why_shared_edge, line, quota, place, False)


def _with_one_to_spare(lane: Lane, layouts: Layouts) -> Iterator[tuple[Quota, int]]:
    """Such counts, each with the layouts in which a cell does not use that one up."""
    for quota in limits_of(lane):
        if isinstance(quota, Quota):
            sure, possible = tally(lane, layouts, quota.wanted)
            if len(sure) == quota.total - 1:
                yield quota, ~quota.wanted
            if len(possible) == quota.total + 1:
                yield quota, quota.wanted


@reason_by_candidates
def _why_shared_edge(
    state: State, line: CountedLine, quota: Quota, place: int, is_drawn: bool
) -> Reason:
    lane, model, edge = line.lane, state.model, line.lane.edges[place]
    premises, before = least_layouts(
        state, lane.shapes, lambda trial: quota.fails(_joined(lane, trial, place, is_drawn))
    )
    after = _joined(lane, before, place, is_drawn)
    supposed, fault = (used if is_drawn else unused)(edge), quota.fault(after)
    case = f"{'With' if is_drawn else 'Without'} a line along {model.name(edge)}"
    effect = quota.effect(before, after)
    fault_text = f"{effect}. Then {fault.text}" if effect else fault.text
    text = f"{case}, {fault_text}. So {claim(model, negation(supposed))}."
    pair = lane.cells[place : place + 2]
    others = [cell for cell in fault.cells if cell not in pair]
    figure = [
        clue(lane.name),
        *(group(it, hue=hue, phrase=named(lane, it)) for hue, it in enumerate([pair, others])),
    ]
    return Reason(text, [line.filling], premises, figure=figure)
