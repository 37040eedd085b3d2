"""The few ways in which a row or column can still be laid out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.core.constraints.fillings import CountedLine
from deduce.core.constraints.lanes import Lane
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates, reason_by_candidates
from deduce.rules.kit.words import first_that_fits, listing
from deduce.rules.networks._cases import Case, cases_of, layouts_left
from deduce.rules.networks._wording import clue_of, outcomes, title_of
from deduce.rules.registry import technique
from deduce.rules.shapes import denied_by, fewest, layout_facts

LONGEST = 20  # the cases of a longer line would not fit in a step's text
LETTERS = "xLIT+"
_MEANINGS = ("empty", "turn", "straight", "branch", "junction")


def _common(state: State, line: CountedLine, by_type: bool) -> Iterator[Deduction]:
    layouts = line.filling.layouts(state)
    left = layouts_left(line.filling, layouts, by_type)
    if left != layouts:
        facts = {
            fact: None
            for shape, before, after in zip(line.lane.shapes, layouts, left, strict=True)
            if before != after
            for fact in layout_facts(state, shape, after)
        }
        if facts:
            size = len(cases_of(line.filling, layouts, by_type))
            yield Deduction([*facts], _why_common, line, by_type, (*facts,)).sized(size)


def _is_short(line: CountedLine) -> bool:
    return len(line.lane.shapes) <= LONGEST


@technique(
    "counted-layouts",
    "Counted layouts",
    tier=3,
    cost=35,
    on=CountedLine,
    when=_is_short,
    probe=True,
    summary="A line's counts can be put in order in at most six ways that join up.",
    aliases=("type-orders",),
)
@by_candidates
def counted_layouts(state: State, line: CountedLine) -> Iterator[Deduction]:
    """One of the layouts is right, so whatever they all share is true."""
    return _common(state, line, by_type=True)


@technique(
    "few-stretches",
    "Few stretches",
    tier=3,
    cost=36,
    on=CountedLine,
    when=_is_short,
    probe=True,
    summary="A line's counts leave at most six ways to place the stretches that run along it.",
    aliases=("stretch-overlap",),
)
@by_candidates
def few_stretches(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A stretch ends in turns or branches and passes through straights, branches and junctions,
    so the counts limit how many stretches there are and how long. What all placings share is true.
    """
    return _common(state, line, by_type=False)


@reason_by_candidates
def _why_common(state: State, line: CountedLine, by_type: bool, facts: Sequence[Fact]) -> Reason:
    lane, filling = line.lane, line.filling
    unwanted = [denied_by(shape, facts) for shape in lane.shapes]

    settled = line.read(state.dom) == line.read((state.base or state).dom)
    left = len(cases_of(filling, filling.layouts(state), by_type))

    def suffices(trial: Sequence[int]) -> bool:
        # A reader checks the cases against the board, so those that it rules out are not listed.
        # If a what-if has changed the line, though, each mark cited for that would cost a step.
        if settled and len(cases_of(filling, tuple(trial), by_type)) != left:
            return False
        return not any(map(int.__and__, layouts_left(filling, tuple(trial), by_type), unwanted))

    premises, layouts = fewest(state, lane.shapes, suffices)
    cases = cases_of(filling, tuple(layouts), by_type)
    lead = "So" if len(cases) == 1 else "Either way," if len(cases) == 2 else "In every case,"
    marks = "With the marks so far" if len(cases) == left else "Even ignoring some marks"
    needs = f"{title_of(lane)} needs {clue_of(lane)}.", f"{title_of(lane)} must meet its counts."
    choices = [_orders(lane, cases)] if by_type else [_stretches(lane, cases), _gaps(lane, cases)]
    text = first_that_fits(
        f"{need} {marks}, {choice}. {lead} {outcome}."
        for choice in choices
        for need in needs
        for outcome in outcomes(state.model, facts, types_first=by_type)
    )
    return Reason(text, [filling], premises)


def _orders(lane: Lane, cases: Sequence[Case]) -> str:
    orders = listing(["".join(LETTERS[kind] for kind in case) for case in cases], "or")
    kinds = sorted({kind for case in cases for kind in case})
    key = ", ".join(f"{LETTERS[kind]} {_MEANINGS[kind]}" for kind in kinds)
    return f"it can only read {orders} from the {'left' if lane.is_row else 'top'} ({key})"


def _stretches(lane: Lane, cases: Sequence[Case]) -> str:
    lines, places = ("horizontal", "columns") if lane.is_row else ("vertical", "rows")
    options = [spans for case in cases if (spans := _spans(case))]
    if not options:
        return f"it has no {lines} line"
    proviso = ", if it has any," * (len(options) < len(cases))
    return f"its {lines} lines{proviso} can only span {places} {', or '.join(options)}"


def _gaps(lane: Lane, cases: Sequence[Case]) -> str:
    """The same cases as `_stretches`, in a form that is short however many stretches they have."""
    orders = listing(["".join(map(str, case[:-1])) for case in cases], "or")
    side = "left" if lane.is_row else "top"
    return f"the edges between its cells can only read {orders} from the {side} (1 drawn, 0 unused)"


def _spans(case: Case) -> str:
    """Where a case's stretches lie: `1-3 and 5-6`."""
    spans, place = [], 1
    for drawn, run in groupby(case):
        length = len(list(run))
        if drawn:
            spans.append(f"{place}-{place + length}")
        place += length
    return " and ".join(spans)
