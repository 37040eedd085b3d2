"""All that can be said of a total that a step has first to derive."""

from collections.abc import Iterator

from deduce.core.constraints.totals import Total
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.totals import _sums, _ways


def consequences(state: State, rule: Total) -> Iterator[Deduction]:
    """The easiest first."""
    tally = rule.tally(state)
    faults = _ways.misfits(tally)
    if tally.narrowed != tally.domains:
        yield from _sums.last_cell(state, rule)
        yield from (plainest := [*_ways.by_entries(state, rule)])
        yield from _sums.bounds(state, rule)
        yield from () if plainest else _sums.partners(state, rule)
        yield from _ways.unused_digits(state, rule, faults)
        yield from _ways.only_places(state, rule, faults)
    yield from _ways.needed_digits(state, rule, faults)
    yield from _sums.trials(state, rule)
