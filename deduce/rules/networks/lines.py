"""The few ways in which a row or column can still be laid out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from deduce.core.constraints.base import MEMO_LIMIT
from deduce.core.constraints.fillings import CountedLine, Filling, Layouts, Tallies, pieces
from deduce.core.constraints.tracks import WITH_EXIT, Track
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.memo import remembered, remembered_reason
from deduce.rules.networks._wording import clue_of, outcomes, title_of
from deduce.rules.registry import technique
from deduce.rules.shapes import denied_by, fewest, layout_facts
from deduce.rules.words import counted, first_that_fits, listing

MOST_CASES = 6
LONGEST = 20  # the cases of a longer line would not fit in a step's text
LETTERS = "xLIT+"
_MEANINGS = ("empty", "turn", "straight", "branch", "junction")
Case = tuple[int, ...]  # by cell: its type, or else whether a line goes on along the track


@lru_cache(maxsize=MEMO_LIMIT)
def _cases(filling: Filling, layouts: Layouts, by_type: bool) -> list[Case]:
    """The sequences of types, or of stretches, that meet the counts; none if there are many."""
    gaps, strides = filling.completable(layouts), filling.strides
    back, ahead = filling.track.back, filling.track.ahead
    cases: dict[Case, Tallies] = {(): [1, 0]}
    for cell, after in zip(layouts, gaps[1:], strict=True):
        longer: dict[Case, Tallies] = {}
        for case, tallies in cases.items():
            for into, onward, kind, _ in pieces(cell, back, ahead):
                if reached := tallies[into] << strides[kind] & after[onward]:
                    key = (*case, kind if by_type else onward)
                    longer.setdefault(key, [0, 0])[onward] |= reached
        if len(longer) > MOST_CASES:
            return []
        cases = longer
    return list(cases)


@lru_cache(maxsize=MEMO_LIMIT)
def _left(filling: Filling, layouts: Layouts, by_type: bool) -> Layouts:
    """Each cell's layouts that the cases leave; all of them, if there are too many cases."""
    if not (cases := _cases(filling, layouts, by_type)):
        return layouts
    return _in_some_filling(filling, layouts) if by_type else _along(filling.track, layouts, cases)


def _in_some_filling(filling: Filling, layouts: Layouts) -> Layouts:
    tallies, left = [1, 0], []
    for cell, after in zip(layouts, filling.completable(layouts)[1:], strict=True):
        later, kept = [0, 0], 0
        for into, onward, kind, group in pieces(cell, filling.track.back, filling.track.ahead):
            if reached := tallies[into] << filling.strides[kind] & after[onward]:
                later[onward] |= reached
                kept |= group
        tallies = later
        left.append(kept)
    return tuple(left)


def _along(track: Track, layouts: Layouts, cases: Sequence[Case]) -> Layouts:
    back, ahead = WITH_EXIT[track.back], WITH_EXIT[track.ahead]
    left = [0] * len(layouts)
    for case in cases:
        for index, (into, onward) in enumerate(zip((0, *case), case, strict=False)):
            left[index] |= (back if into else ~back) & (ahead if onward else ~ahead)
    return tuple(map(int.__and__, left, layouts))


def _common(state: State, line: CountedLine, by_type: bool) -> Iterator[Deduction]:
    layouts = line.filling.layouts(state)
    left = _left(line.filling, layouts, by_type)
    if left != layouts:
        facts = {
            fact: None
            for shape, before, after in zip(line.track.shapes, layouts, left, strict=True)
            if before != after
            for fact in layout_facts(state, shape, after)
        }
        if facts:
            size = len(_cases(line.filling, layouts, by_type))
            yield Deduction([*facts], _why_common, line, by_type, (*facts,)).sized(size)


def _is_short(line: CountedLine) -> bool:
    return len(line.track.shapes) <= LONGEST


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
@remembered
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
@remembered
def few_stretches(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A stretch ends in turns or branches and passes through straights, branches and junctions,
    so the counts limit how many stretches there are and how long. What all placings share is true.
    """
    return _common(state, line, by_type=False)


@remembered_reason
def _why_common(state: State, line: CountedLine, by_type: bool, facts: Sequence[Fact]) -> Reason:
    track, filling = line.track, line.filling
    unwanted = [denied_by(shape, facts) for shape in track.shapes]

    def suffices(trial: Sequence[int]) -> bool:
        return not any(map(int.__and__, _left(filling, tuple(trial), by_type), unwanted))

    premises, layouts = fewest(state, track.shapes, suffices)
    cases = _cases(filling, tuple(layouts), by_type)
    lead = "So" if len(cases) == 1 else "Either way," if len(cases) == 2 else "In every case,"
    needs = f"{title_of(track)} needs {clue_of(track)}."
    listed = _orders(track, cases) if by_type else _stretches(track, cases)
    text = first_that_fits(
        f"{needs} With the marks so far, {choice}. {lead} {outcome}."
        for choice in (listed, f"it can be laid out in only {counted(len(cases), 'way')}")
        for outcome in outcomes(state.model, facts, types_first=by_type)
    )
    return Reason(text, [filling], premises)


def _orders(track: Track, cases: Sequence[Case]) -> str:
    orders = listing(["".join(LETTERS[kind] for kind in case) for case in cases], "or")
    kinds = sorted({kind for case in cases for kind in case})
    key = ", ".join(f"{LETTERS[kind]} {_MEANINGS[kind]}" for kind in kinds)
    return f"it can only read {orders} from the {'left' if track.is_row else 'top'} ({key})"


def _stretches(track: Track, cases: Sequence[Case]) -> str:
    lines, places = ("horizontal", "columns") if track.is_row else ("vertical", "rows")
    options = [spans for case in cases if (spans := _spans(case))]
    if not options:
        return f"it has no {lines} line"
    proviso = ", if it has any," * (len(options) < len(cases))
    return f"its {lines} lines{proviso} can only span {places} {', or '.join(options)}"


def _spans(case: Case) -> str:
    """Where a case's stretches lie: `1-3 and 5-6`."""
    spans, place = [], 1
    for drawn, run in groupby(case):
        length = len(list(run))
        if drawn:
            spans.append(f"{place}-{place + length}")
        place += length
    return " and ".join(spans)
