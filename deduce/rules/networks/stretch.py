"""A line with only two ends to give has only one stretch along it."""

from collections.abc import Iterator, Sequence

from deduce.core.constraints.fillings import CountedLine
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, Lane
from deduce.core.facts import BRANCH, TURN, Fact, unused, used
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.words import counted, first_that_fits
from deduce.rules.networks._wording import ends_of_stretches, outcomes
from deduce.rules.registry import technique
from deduce.rules.shapes import fewest, type_amount

MOST_ENDS = 3  # a second stretch would need a fourth


def _ending_branches(lane: Lane, layouts: Sequence[int]) -> int:
    """At most this many branches end a stretch."""
    places = sum(bool(cell & lane.ending & OF_TYPE[BRANCH]) for cell in layouts)
    return min(places, lane.counts.get(BRANCH, places))


def _lone_stretch(lane: Lane, layouts: Sequence[int]) -> list[Fact]:
    """What is known of each edge along a lane that has a cell on its only stretch."""
    if lane.counts[TURN] + _ending_branches(lane, layouts) > MOST_ENDS:
        return []
    ahead, back = WITH_EXIT[lane.ahead], WITH_EXIT[lane.back]
    on_it = [place for place, cell in enumerate(layouts) if not cell & ~(ahead | back)]
    if not on_it:
        return []
    edges = [shape.scope[lane.ahead] for shape in lane.shapes[:-1]]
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
    when=lambda line: line.lane.counts.get(TURN, MOST_ENDS + 1) <= MOST_ENDS,
    summary="A line has too few turns for two stretches, as on a border with just two turns.",
    aliases=("two-turns",),
)
@by_candidates
def one_stretch(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A stretch along a row ends in a turn, or in a branch that runs both up and down. With fewer
    than four such ends, all that runs along the row is one unbroken stretch.
    """
    if facts := state.news(_lone_stretch(line.lane, line.filling.layouts(state))):
        yield Deduction(facts, _why_one_stretch, line, facts)


def _why_one_stretch(state: State, line: CountedLine, facts: Sequence[Fact]) -> Reason:
    lane, wanted = line.lane, set(facts)
    premises, layouts = fewest(state, lane.shapes, lambda t: wanted <= {*_lone_stretch(lane, t)})
    branches = _ending_branches(lane, layouts)
    ends = (
        f"at most {counted(branches, 'such branch', 'such branches')}"
        if branches
        else "no such branch"
    )
    argument = (
        f"{ends_of_stretches(lane)} With {type_amount(TURN, lane.counts[TURN])} and {ends}, "
        "there is only one stretch."
    )
    text = first_that_fits(f"{argument} So {outcome}." for outcome in outcomes(state.model, facts))
    return Reason(text, [line.filling], premises)
