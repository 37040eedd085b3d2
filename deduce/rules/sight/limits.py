"""Counting a clue's cells within limits that its surroundings set."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import is_single, lowest
from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Lengths, Sight, fitting
from deduce.core.facts import BLACK, Fact, equals, var_of
from deduce.core.geometry import DIRECTIONS
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import cues
from deduce.rules.kit.words import HEADINGS, capitalised, first_that_fits, listing
from deduce.rules.registry import technique
from deduce.rules.sight._bars import NO_CAP, Limit, barred_lengths
from deduce.rules.sight._runs import LINES, shared_runs
from deduce.rules.sight._view import (
    Layout,
    arms_in_words,
    bounds,
    cells,
    clues_of,
    grounds,
    limited,
    lit,
    open_clues,
    other_than,
    pointed_at,
    the,
    verdict,
    view,
)


class _Count(NamedTuple):
    """Some cells of a clue, where a limit on a whole line stands in for that line's two arms."""

    arms: Layout
    runs: tuple[int, int] = (0, 0)  # by line; 0 where its arms are counted

    @property
    def total(self) -> int:
        return 1 + sum(self.arms) + sum(self.runs)

    def __str__(self) -> str:
        runs = [
            f"{run + 1} in its {line}" for run, line in zip(self.runs, LINES, strict=True) if run
        ]
        if len(runs) == 1 and not any(self.arms):
            return f"the {cells(self.total)} in its {LINES[not self.runs[0]]}"
        return f"{cells(self.total)} ({listing((runs or ['itself']) + arms_in_words(self.arms))})"


class _Leeway(NamedTuple):
    """A clue's lengths within some limits, and the fewest and most cells for each of its lines."""

    lengths: Lengths
    floors: Sequence[int]
    caps: Sequence[int]

    def room_without(self, way: int) -> _Count:
        most = list(bounds(self.lengths)[1])
        most[way] = 0
        line = 1 - way % 2
        return _by_lines(
            most, {line: self.caps[line]} if self.caps[line] < sum(most[line::2]) else {}
        )

    def seen(self, way: int = 0, allowed: int = -1) -> _Count | None:
        """The fewest cells, with one arm held to some lengths; None if it has none of them."""
        lengths = limited(self.lengths, way, allowed)
        least = list(bounds(lengths)[0])
        floors = {line: it for line, it in enumerate(self.floors) if it > sum(least[line::2])}
        return _by_lines(least, floors) if all(lengths) else None


def _by_lines(arms: Layout, runs: dict[int, int]) -> _Count:
    rest = [0 if way % 2 in runs else length for way, length in enumerate(arms)]
    return _Count(rest, (runs.get(0, 0), runs.get(1, 0)))


def _within(lengths: Lengths, limits: Sequence[Limit]) -> _Leeway:
    floors, caps = [0, 0], [NO_CAP, NO_CAP]
    for _, way, allowed, floor, cap in limits:
        lengths, line = limited(lengths, way, allowed), way % 2
        floors[line], caps[line] = max(floors[line], floor), min(caps[line], cap)
    return _Leeway(lengths, floors, caps)


class _Finding(NamedTuple):
    """That one arm is at least so long, or that it `stops` there."""

    way: int
    length: int
    stops: bool

    def follows(self, leeway: _Leeway, count: int) -> bool:
        if not self.stops:
            return leeway.room_without(self.way).total + self.length <= count
        further = leeway.seen(self.way, other_than(self.length))
        return further is None or further.total > count

    def facts(self, state: State, clue: Sight) -> list[Fact]:
        arm = clue.arms[self.way]
        return [equals(arm[self.length], BLACK)] if self.stops else lit(state, arm, self.length)


def _findings(clue: Sight, lengths: Lengths, limits: Sequence[Limit]) -> Iterator[_Finding]:
    """What the limits force that the clue alone does not."""
    leeway, fits = _within(lengths, limits), fitting(lengths, clue.count)
    for way in (way for way in DIRECTIONS if not is_single(fits[way])):
        need = clue.count - leeway.room_without(way).total
        if lowest(fits[way]) < need < lengths[way].bit_length():
            yield _Finding(way, need, stops=False)
        elif (stop := _Finding(way, lowest(lengths[way]), stops=True)).follows(leeway, clue.count):
            yield stop


def _deductions(
    state: State, clue: Sight, lengths: Lengths, limits: Sequence[Limit], size: int = 1
) -> Iterator[Deduction]:
    if len(limits) < size or not any(_findings(clue, lengths, limits)):
        return
    # What fewer limits would show belongs to an easier technique.
    told = {it for some in combinations(limits, size - 1) for it in _findings(clue, lengths, some)}
    for chosen in combinations(limits, size):
        found = [it for it in _findings(clue, lengths, chosen) if it not in told]
        told.update(found)
        seen = _within(lengths, chosen).seen()
        is_full = found and seen and seen.total == clue.count and all(it.stops for it in found)
        for together in [found] if is_full else [[it] for it in found]:
            facts = [fact for it in together for fact in it.facts(state, clue)]
            yield Deduction(facts, _why, clue, chosen, together, facts)


def _why(
    state: State, clue: Sight, limits: Sequence[Limit], found: list[_Finding], facts: list[Fact]
) -> Reason:
    def holds(lengths: Lengths) -> bool:
        return all(it.follows(_within(lengths, limits), clue.count) for it in found)

    lengths, premises = grounds(state, clue, holds)
    leeway, (way, length, stops) = _within(lengths, limits), found[0]
    causes = [limit.why(state) for limit in limits]
    it, count = f"the {clue.count}", leeway.seen()
    if any(
        isinstance(rule, Sight) and rule.count == clue.count
        for each in causes
        for rule in each.constraints
    ):
        it = the(clue)
    if not stops:
        count = leeway.room_without(way)
        ending = f"That leaves {it} room for only {count} without looking {HEADINGS[way]}, so"
    elif count and count.total == clue.count:
        ending = f"That gives {it} {count}, all that it may see, so"
    elif count := leeway.seen(way, other_than(length)):
        cell = state.model.name(var_of(facts[0]))
        ending = f"Seeing {cell} would then give {it} at least {count}, so"
    else:
        ending = "So"
    text = (
        f"{' '.join(capitalised(each.text) for each in causes)} {ending} {verdict(state, facts)}."
    )
    figure = [pointed_at(clue), *(cue for each in causes for cue in cues(each.figure))]
    if count and any(count.arms):
        figure.append(view(clue, count.arms))
    return Reason(
        first_that_fits([text, re.sub(r" \(.*?\)", "", text)]),
        [clue, *(rule for each in causes for rule in each.constraints)],
        premises + [fact for each in causes for fact in each.premises],
        figure=figure,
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
        yield from _deductions(state, clue, lengths, [*shared_runs(state, grid, clue, lengths)])


@technique(
    "barred-length",
    "Barred length",
    tier=3,
    cost=33,
    on=Colouring,
    when=clues_of,
    by_cases=True,
    summary="A line of sight would spoil another clue, cut something off or make a checkerboard.",
)
def barred_length(state: State, grid: Colouring) -> Iterator[Deduction]:
    """That direction cannot have that length, and the clue must make its number without it."""
    for clue, bars in barred_lengths(state, grid).items():
        yield from _deductions(state, clue, clue.lengths(state.dom), bars)


@technique(
    "two-limits",
    "Two limits",
    tier=3,
    cost=38,
    on=Colouring,
    when=clues_of,
    by_cases=True,
    summary="A clue is hemmed in twice: by clues in its lines, or by lengths that break a rule.",
)
def two_limits(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Each limit alone leaves the clue a choice, but it has to make its number within both."""
    for clue, bars in barred_lengths(state, grid).items():
        lengths = clue.lengths(state.dom)
        limits = [*shared_runs(state, grid, clue, lengths), *bars]
        yield from _deductions(state, clue, lengths, limits, 2)
