"""Runs that can be laid in only a few ways."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import is_single
from deduce.core.combinations import Place
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Layouts, Runs, by_fit
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique
from deduce.rules.sums._cases import RunView, by_few_splits
from deduce.rules.sums._views import deductions, entries_only
from deduce.rules.sums._words import Voice, alternatives

MOST_TOGETHER = 4  # fixed runs in one step
ROOM_FOR_CASES = 190  # characters


def _around(runs: Runs, run: int, places: Sequence[Place]) -> list[int]:
    """What a run leaves to each position, if it has one of these places."""
    size, gap = runs.size, ~runs.members
    allowed = [0] * size
    for start, end, numbers, fits in places:
        rest = ~numbers if numbers.bit_count() == end - start else -1
        before = [rest if run else gap] * (start - 1) + [gap] * (start > 0)
        after = [gap] + [rest if run + 1 < len(runs.sums) else gap] * (size - end)
        allowed = list(map(int.__or__, allowed, [*before, *fits, *after]))
    return allowed


def _placed(voice: Voice, places: Sequence[Place], domains: Domains = ()) -> tuple[str, str]:
    """The ways to fill one span, and where: `3+4 or 2+5`, `r1c1 and r1c2`.

    With `domains`, it also names the cells that each way settles.
    """
    first = places[0]
    cells = voice.cells(first.cover)
    if is_single(first.cover) and first.exact:
        return f"a lone {voice.addition(first.numbers)}", cells
    if first.exact:
        pins = [voice.pins(place, domains, place.start) if domains else "" for place in places]
        ways, after = voice.ways(places, pins)
        return ways, cells + after
    if first.numbers == voice.members:
        return "", cells
    return "", f"{cells} (made from {voice.values(first.numbers, 'and')})"


def _phrase(case: tuple[str, str]) -> str:
    return " in ".join(case).lstrip()


class Placements(RunView[int]):
    """One run's places, each a case."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        return range(len(clue.sums))

    def narrow(self, runs: Runs, layouts: Layouts, domains: Domains, key: int) -> list[int] | None:
        places = layouts.places[key]
        return _around(runs, key, places) if self.is_few(runs, len(places)) else None

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: int) -> str:
        return next(self.clauses(voice, layouts, domains, key))

    def clauses(self, voice: Voice, layouts: Layouts, domains: Domains, key: int) -> Iterator[str]:
        spans: dict[int, list[Place]] = {}
        for place in layouts.places[key]:
            spans.setdefault(place.cover, []).append(place)
        for detail in (domains, ()):
            cases = [_placed(voice, places, detail) for places in spans.values()]
            if len(told := _without_repeats(cases)) < ROOM_FOR_CASES:
                yield f"{voice.others([key])}{voice.run(key)} can only be {told}"
        yield f"{voice.run(key)} can only be {told}"


def _without_repeats(cases: Sequence[tuple[str, str]]) -> str:
    """Some cases, naming once a combination that they all share."""
    way = cases[0][0]
    if way and len(cases) > 1 and all(other == way for other, _ in cases):
        return f"{way}, in {alternatives([where for _, where in cases])}"
    return alternatives(list(map(_phrase, cases)))


class Fixed(RunView[tuple[int, ...]]):
    """The runs that have one place left, taken together as a person would."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[tuple[int, ...]]:
        layouts = self.reading(clue, domains)
        fixed = [
            run
            for run, places in enumerate(layouts.places if layouts else ())
            if len(places) == 1
            and tuple(map(int.__and__, domains, _around(clue, run, places))) != domains
        ]
        if len(fixed) > MOST_TOGETHER:
            return [(run,) for run in fixed]
        return [tuple(fixed)] if fixed else []

    def narrow(
        self, runs: Runs, layouts: Layouts, domains: Domains, key: tuple[int, ...]
    ) -> list[int] | None:
        if any(len(layouts.places[run]) != 1 for run in key):
            return None
        allowed = [-1] * runs.size
        for run in key:
            allowed = list(map(int.__and__, allowed, _around(runs, run, layouts.places[run])))
        return allowed

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: tuple[int, ...]) -> str:
        cases = [_phrase(_placed(voice, layouts.places[run])) for run in key]
        if len(key) == 1:
            (place,) = layouts.places[key[0]]
            way, where = _placed(voice, [place])
            fate = f"be {cases[0]}" if way else f"fill {where}"
            if is_single(place.cover):
                fate = f"stand alone in {where}"
            return f"{voice.others(key)}{voice.run(key[0])} can only {fate}"
        parts = [
            case if layouts.places[run][0].exact else f"{voice.run(run)} {case}"
            for run, case in zip(key, cases, strict=True)
        ]
        return f"the runs fit in order only with {', '.join(parts[:-1])}, and {parts[-1]}"


def _by_entries(runs: Runs, domains: Domains) -> Layouts | None:
    return by_fit(runs, entries_only(domains, runs.members, runs.gaps))


_FIXED, _ONLY_FIT = Fixed(_by_entries), Fixed(by_fit)
_TWO_WAYS, _PLACEMENTS = Placements(by_fit, 2), Placements(by_few_splits)


@technique(
    "fixed-run",
    "Fixed run",
    tier=1,
    cost=15,
    on=RunSums,
    summary="The entries and gaps in a line leave a run one place, and one way to make its sum.",
    aliases=("run-end", "finished-run"),
)
def fixed_run(state: State, line: RunSums) -> list[Deduction]:
    """The run's cells hold exactly those numbers, so no other cell of the line does. A run is
    unbroken and complete, so there is a gap at each end of it."""
    return deductions(state, line, _FIXED)


@technique(
    "only-fit",
    "Only fit",
    tier=2,
    cost=20,
    on=RunSums,
    summary="The candidates leave a run just one place and one combination.",
)
def only_fit(state: State, line: RunSums) -> list[Deduction]:
    """Elsewhere, or with other numbers, some cell of the run lacks the candidate that the sum
    needs. So the run lies here, with a gap at each end, and no other cell has its numbers."""
    return deductions(state, line, _ONLY_FIT)


@technique(
    "two-way-run",
    "Two-way run",
    tier=2,
    cost=25,
    on=RunSums,
    summary="A run can be laid in only two ways, and they agree about a cell.",
)
def two_way_run(state: State, line: RunSums) -> list[Deduction]:
    """One of the two ways is right. Each fills some cells, puts a gap at both ends and uses up
    its numbers, so whatever both rule out is false."""
    return deductions(state, line, _TWO_WAYS)


@technique(
    "run-placements",
    "Run placements",
    tier=3,
    cost=31,
    on=RunSums,
    probe=True,
    summary="A run can be laid in at most six ways, and they agree about a cell.",
)
def run_placements(state: State, line: RunSums) -> list[Deduction]:
    """List where the run can lie and with which numbers, leaving room and numbers for the other
    runs. One of those ways is right, so whatever all of them rule out is false."""
    return deductions(state, line, _PLACEMENTS)
