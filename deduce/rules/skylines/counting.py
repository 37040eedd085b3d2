"""Counting the buildings that must be seen, and those that can be."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from deduce.core.bits import bits, highest, interval, is_single, lowest, union
from deduce.core.cache import remembered
from deduce.core.constraints.skylines import Skyline
from deduce.core.facts import Fact, differs, equals
from deduce.core.skylines import (
    Line,
    Sighting,
    crowded,
    miscount,
    places_of,
    possibly_seen,
    supported,
    surely_seen,
)
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit import figures
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.premises import least_known, limited, narrowing, stated, widest
from deduce.rules.kit.words import conclusion, listing, names, spelled
from deduce.rules.registry import breach, technique
from deduce.rules.skylines._words import in_view, shows, sighted


def _is_worth_a_look(line: Line, count: int) -> bool:
    return supported(line, count) != line and not crowded(line)


def _losses(state: State, clue: Skyline, narrowed: Callable[[Line, int], Line]) -> list[Fact]:
    line = clue.read(state.dom)
    left = narrowed(line, clue.count) if _is_worth_a_look(line, clue.count) else line
    return narrowing(clue.scope, line, left) if all(left) else []


def _as_shown(
    state: State, clue: Skyline, holds: Callable[[Line], bool]
) -> tuple[Line, list[Fact]]:
    """The line with no more crossed out than an argument needs, and the premises that say so.

    Outside a what-if every placed height is on the board anyway, and the words should match it.
    """
    if state.base:
        return least_known(state, clue.scope, holds)
    shown = []
    for cell in clue.scope:
        taken = union(state.dom[it] for it in bits(state.model.peers[cell] & state.placed))
        shown.append(state.dom[cell] | clue.house.required & ~taken * (not state.is_placed(cell)))
    line = widest(clue.read(state.dom), [(*shown,)], holds)
    return line, stated(state, clue.scope, line)


def _below(height: int) -> int:
    return interval(1, height)


@remembered
def _all_seen(line: Line, count: int) -> Line:
    """The candidates that are left if there are just enough buildings that can be seen."""
    if len(seen := possibly_seen(line)) != count:
        return line
    left = list(line)
    cells = [each.first for each in seen if each.first == each.last]
    for at in cells[1:]:
        left[at] &= -2 << max(0, *map(lowest, left[:at]))
    for at in reversed(cells):
        left[:at] = [heights & _below(highest(left[at])) for heights in left[:at]]
    for first, last, height in (each for each in seen if each.first < each.last):
        left[: first + 1] = [heights & 2 * height - 1 for heights in left[: first + 1]]
        taller = (places_of(line, it)[-1] for it in range(height.bit_length(), len(line) + 1))
        for at in range(min(taller, default=len(line)), last + 1):
            left[at] &= ~height
    return tuple(left)


@technique(
    "all-in-view",
    "All in view",
    tier=2,
    cost=20,
    on=Skyline,
    summary="Only as many buildings can still be seen as a clue asks for.",
    aliases=("rising-run",),
)
@by_candidates
def all_in_view(state: State, clue: Skyline) -> Iterator[Deduction]:
    """Every one of them has to be seen, so each is taller than all that stand before it."""
    if facts := _losses(state, clue, _all_seen):
        yield Deduction(facts, _why_all_seen, clue, facts)


def _grounds(
    state: State, clue: Skyline, narrowed: Callable[[Line, int], Line], facts: Sequence[Fact]
) -> tuple[Line, list[Fact]]:
    """The least that has to be known of a line, for an argument to give some facts."""
    line = clue.read(state.dom)
    # A cell that is left with one height must lose all the others, and not only those that it has.
    banned = [
        ~new if equals(cell, lowest(new)) in facts else old & ~new
        for cell, old, new in zip(clue.scope, line, narrowed(line, clue.count), strict=True)
    ]
    return _as_shown(
        state, clue, lambda it: not any(map(int.__and__, banned, narrowed(it, clue.count)))
    )


def _why_all_seen(state: State, clue: Skyline, facts: Sequence[Fact]) -> Reason:
    line, premises = _grounds(state, clue, _all_seen, facts)
    those, marks = in_view(state, clue, possibly_seen(line))
    outcome = next(conclusion(state.model, facts))
    text = (
        f"{shows(clue)}, and only {those} can be seen. "
        f"So each is taller than all before it: {outcome}."
    )
    return Reason(text, [clue], premises, figure=[figures.clue(clue), *marks])


def _hiding(line: Line, seen: Sequence[Sighting]) -> Iterator[tuple[int, range]]:
    """Each cell in view, with the cells after it that come before the next building in view."""
    is_plain = all(one.first == one.last < other.first for one, other in pairwise(seen))
    if is_plain and seen[-1].heights == 1 << len(line):
        yield from ((one.first, range(one.first + 1, other.first)) for one, other in pairwise(seen))


@remembered
def _rest_hidden(line: Line, count: int) -> Line:
    """The candidates that are left if enough buildings are sure to be seen."""
    left, seen = list(line), surely_seen(line)
    for front, behind in _hiding(line, seen) if len(seen) == count else ():
        left[front] &= -2 << max([0, *(lowest(line[at]) for at in behind), behind.stop - 1])
        for at in behind:
            left[at] &= _below(highest(line[front]))
        if behind.stop == seen[-1].first < seen[-1].last:
            left[behind.stop] &= _below(highest(line[front])) | seen[-1].heights
    return tuple(left)


@technique(
    "view-complete",
    "View complete",
    tier=2,
    cost=21,
    on=Skyline,
    summary="A clue's buildings are all accounted for: for a 2, the first and the tallest.",
    aliases=("two-clue",),
)
@by_candidates
def view_complete(state: State, clue: Skyline) -> Iterator[Deduction]:
    """No other may be seen, so any that stands between two of them is lower than the first."""
    if facts := _losses(state, clue, _rest_hidden):
        yield Deduction(facts, _why_rest_hidden, clue, facts)


def _why_rest_hidden(state: State, clue: Skyline, facts: Sequence[Fact]) -> Reason:
    model, (line, premises) = state.model, _grounds(state, clue, _rest_hidden, facts)
    seen, left, now = surely_seen(line), _rest_hidden(line, clue.count), clue.read(state.dom)
    those, marks = in_view(state, clue, seen)
    clauses = []
    for front, behind in _hiding(line, seen):
        cells = [clue.scope[at] for at in behind]
        hidden = (
            [names(model, cells)] if any(now[at] & ~left[at] for at in (front, *behind)) else []
        )
        if behind.stop == seen[-1].first and now[behind.stop] & ~left[behind.stop]:
            cells.append(clue.scope[behind.stop])
            last = model.name(cells[-1])
            hidden.append(f"{last} (unless {last} is itself the {len(line)})")
        if hidden := [it for it in hidden if it]:
            who = sighted(clue, Sighting(front, front, line[front]))
            if not is_single(line[front]) and not now[front] & ~left[front]:
                who += f", which is at most {min(highest(line[front]), len(line) - 1)},"
            clauses.append(f"{who} must hide {', and '.join(hidden)}")
            marks.append(figures.group(cells, hue=3, phrase=hidden[0].partition(" (")[0]))
    outcome = next(conclusion(model, facts))
    text = f"{shows(clue)}, and {those} are sure to be seen. So {'; '.join(clauses)}: {outcome}."
    return Reason(text, [clue], premises, figure=[figures.clue(clue), *marks])


def _with(line: Line, at: int, heights: int) -> Line:
    """The line with some heights pencilled in one cell."""
    taken = heights * is_single(heights)
    return tuple(heights if place == at else it & ~taken for place, it in enumerate(line))


@remembered
def _excess(line: Line, count: int) -> int:
    """1 if too many are plainly seen, -1 if too few, and otherwise 0."""
    seen = None if crowded(line) else miscount(line, count)
    return 0 if seen is None else 1 if len(seen) > count else -1


def _misfits(state: State, clue: Skyline, excess: int) -> Iterator[Deduction]:
    line, count = clue.read(state.dom), clue.count
    for at, kept in enumerate(supported(line, count) if _is_worth_a_look(line, count) else ()):
        doubtful = (1 << it for it in bits(line[at] & ~kept))
        wrong = [it for it in doubtful if _excess(_with(line, at, it), count) == excess]
        if wrong[1:] and _excess(_with(line, at, union(wrong)), count) == excess:
            wrong = [union(wrong)]
        for heights in (it for it in wrong if it != line[at]):
            facts = [differs(clue.scope[at], it) for it in bits(heights)]
            yield Deduction(facts, _why_misfit, clue, at, heights, excess)


@technique(
    "too-few-seen",
    "Too few seen",
    tier=2,
    cost=24,
    on=Skyline,
    summary="A height in one cell would hide so much that a clue fell short.",
)
@by_candidates
def too_few_seen(state: State, clue: Skyline) -> Iterator[Deduction]:
    """Pencil it in, and count the buildings that could still be seen."""
    return _misfits(state, clue, -1)


@technique(
    "too-many-seen",
    "Too many seen",
    tier=2,
    cost=25,
    on=Skyline,
    summary="A height in one cell would leave more buildings in view than a clue allows.",
)
@by_candidates
def too_many_seen(state: State, clue: Skyline) -> Iterator[Deduction]:
    """Pencil it in, and count the buildings that nothing could hide."""
    return _misfits(state, clue, 1)


def _why_misfit(state: State, clue: Skyline, at: int, heights: int, excess: int) -> Reason:
    line, premises = _as_shown(
        state, clue, lambda it: _excess(_with(it, at, heights), clue.count) == excess
    )
    line, cell = _with(line, at, heights), clue.scope[at]
    seen = miscount(line, clue.count) or []
    those, marks = in_view(state, clue, seen)
    name, wrong = state.model.name(cell), listing(bits(heights), "or")
    view = (
        f"{spelled(len(seen))} would be seen: {those}"
        if excess > 0
        else f"only {those} could be seen"
    )
    text = f"{shows(clue)}. With {wrong} in {name}, {view}. So {name} is not {wrong}."
    return Reason(text, [clue], premises, figure=[figures.clue(clue), *marks])


@breach(Skyline)
def _miscounted(state: State, clue: Skyline) -> Reason:
    if places := crowded(line := clue.read(state.dom)):
        cells, heights = (
            [clue.scope[at] for at in bits(places)],
            union(line[at] for at in bits(places)),
        )
        text = f"{names(state.model, cells)} have only {listing(bits(heights))} between them."
        premises = [fact for cell in cells for fact in limited(state, cell, heights)]
        return Reason(text, [clue], premises, figure=[figures.group(cells)])
    excess = _excess(line, clue.count)
    line, premises = _as_shown(state, clue, lambda it: _excess(it, clue.count) == excess)
    seen = miscount(line, clue.count) or []
    those, marks = in_view(state, clue, seen)
    view = (
        f"{those} {'are' if seen[1:] else 'is'} seen" if excess > 0 else f"only {those} can be seen"
    )
    return Reason(
        f"{shows(clue)}, but {view}.", [clue], premises, figure=[figures.clue(clue), *marks]
    )
