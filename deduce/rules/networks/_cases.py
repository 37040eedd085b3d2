"""Listing the ways to meet a line's counts, while they are few."""

from collections.abc import Sequence

from deduce.core.cache import remembered
from deduce.core.constraints.fillings import Filling, Layouts, Tallies, pieces
from deduce.core.constraints.lanes import WITH_EXIT, Lane
from deduce.core.trace import MOST_CASES

Case = tuple[int, ...]  # by cell: its type, or else whether a line goes on along the lane


@remembered
def cases_of(filling: Filling, layouts: Layouts, by_type: bool) -> list[Case]:
    """The sequences of types, or of stretches, that meet the counts; none if there are many."""
    gaps, strides = filling.completable(layouts), filling.strides
    back, ahead = filling.lane.back, filling.lane.ahead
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


@remembered
def layouts_left(filling: Filling, layouts: Layouts, by_type: bool) -> Layouts:
    """Each cell's layouts that the cases leave; all of them, if there are too many cases."""
    if not (cases := cases_of(filling, layouts, by_type)):
        return layouts
    return _in_some_filling(filling, layouts) if by_type else _along(filling.lane, layouts, cases)


def _in_some_filling(filling: Filling, layouts: Layouts) -> Layouts:
    tallies, left = [1, 0], []
    for cell, after in zip(layouts, filling.completable(layouts)[1:], strict=True):
        later, kept = [0, 0], 0
        for into, onward, kind, group in pieces(cell, filling.lane.back, filling.lane.ahead):
            if reached := tallies[into] << filling.strides[kind] & after[onward]:
                later[onward] |= reached
                kept |= group
        tallies = later
        left.append(kept)
    return tuple(left)


def _along(lane: Lane, layouts: Layouts, cases: Sequence[Case]) -> Layouts:
    back, ahead = WITH_EXIT[lane.back], WITH_EXIT[lane.ahead]
    left = [0] * len(layouts)
    for case in cases:
        for index, (into, onward) in enumerate(zip((0, *case), case, strict=False)):
            left[index] |= (back if into else ~back) & (ahead if onward else ~ahead)
    return tuple(map(int.__and__, left, layouts))
