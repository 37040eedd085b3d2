"""Which cells the runs must cover, and which they cannot reach."""

from collections.abc import Iterable, Sequence

from deduce.core.bits import bits
from deduce.core.combinations import Place, positions, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Layouts, Runs, by_fit, by_length, fitting, in_order
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction
from deduce.rules.kit.words import listing
from deduce.rules.registry import technique
from deduce.rules.sums._cases import ROOM_FOR_ARGUMENT, K, RunView, cover_of
from deduce.rules.sums._views import View, deductions
from deduce.rules.sums._words import Voice, cell_count


def _core(places: Sequence[Place]) -> int:
    """The positions that all the places cover."""
    start, end = max(places)[0], min([place[1] for place in places])
    return (1 << end) - (1 << start) if start < end else 0


def _extent(voice: Voice, places: Sequence[Place]) -> str:
    cover = cover_of(places)
    if cover == _core(places):
        return f"fills exactly {voice.cells(cover)}"
    return f"takes {cell_count(p.end - p.start for p in places)} {voice.within(cover)}"


class Overlap(RunView[int]):
    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        layouts = self.reading(clue, domains)
        doubt = positions(domains, ~clue.members) & ~layouts.gaps if layouts else 0
        return range(len(clue.sums)) if doubt else ()

    def narrow(self, runs: Runs, layouts: Layouts, domains: Domains, key: int) -> list[int]:
        core = _core(layouts.places[key])
        return [runs.members if core >> at & 1 else -1 for at in range(runs.size)]

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: int) -> str:
        places = layouts.places[key]
        cover, core = cover_of(places), _core(places)
        room = voice.others([key])
        always = "" if core in (0, cover) else f", and always covers {voice.cells(core)}"
        return f"{room}{voice.run(key)} {_extent(voice, places)}{always}"


class Reach(RunView[None]):
    def keys(self, clue: Runs, domains: Domains) -> Iterable[None]:
        return (None,)

    def narrow(self, runs: Runs, layouts: Layouts, domains: Domains, key: None) -> list[int]:
        cover = union([cover_of(places) for places in layouts.places])
        return [-1 if cover >> at & 1 else ~runs.members for at in range(runs.size)]

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: None) -> str:
        parts = [f"{voice.run(n)} {_extent(voice, each)}" for n, each in enumerate(layouts.places)]
        if not parts:
            return "the clue allows no run at all"
        if len(told := "; ".join(parts)) < 230:
            return f"{told}; no run reaches any other cell"
        cover = union([cover_of(places) for places in layouts.places])
        return f"the runs, kept in order and apart, can reach only {voice.cells(cover)}"


class Squeezed(View[Runs, K]):
    """An argument from lengths, once the spans in which a run cannot make its sum are struck."""

    def __init__(self, view: RunView[K]) -> None:
        self.view = view

    def keys(self, clue: Runs, domains: Domains) -> Iterable[K]:
        return self.view.keys(clue, domains)

    def allows(self, clue: Runs, domains: Domains, key: K) -> Sequence[int] | None:
        return self.view.allows(clue, domains, key)

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: K) -> str:
        struck, layouts = self._fewest_struck(voice.about, clue, domains, key)
        clause = self.view.clause(voice, layouts, domains, key)
        if not struck:
            return f"In {voice.name}, {clause}."
        by_run: dict[int, list[str]] = {}
        for run, span in struck:
            by_run.setdefault(run, []).append(f"in {voice.cells(span.cover)}")
        parts = [f"{voice.run(run)} {listing(spans, 'or')}" for run, spans in by_run.items()]
        text = f"In {voice.name}, the candidates cannot make {', nor '.join(parts)}. Then {clause}."
        if len(struck) <= MOST_CASES and len(text) <= ROOM_FOR_ARGUMENT:
            return text
        runs = listing(map(voice.run, by_run), most=4)
        return f"In {voice.name}, going by where the candidates can make {runs}, {clause}."

    def _fewest_struck(
        self, about: int, runs: Runs, domains: Domains, key: K
    ) -> tuple[list[tuple[int, Place]], Layouts]:
        """The struck spans that the conclusion needs, by run, and the layouts without them."""
        rough, goal = by_length(runs, domains), self.allows(runs, domains, key)
        assert rough and goal
        spans = list(enumerate(rough.places))

        def without(struck: Sequence[tuple[int, Place]]) -> Layouts:
            places = [[span for span in each if (run, span) not in struck] for run, each in spans]
            layouts = in_order(places, rough.gaps, runs.size)
            assert layouts
            return layouts

        struck = [
            (run, span)
            for run, each in spans
            for span in each
            if not fitting(runs.combinations[run], [span], domains)
        ]
        for spare in struck[::-1]:
            fewer = [each for each in struck if each != spare]
            allowed = self.view.narrow(runs, without(fewer), domains, key)
            if allowed and all(allowed[at] == goal[at] for at in bits(about)):
                struck = fewer
        return struck, without(struck)


_OVERLAP, _REACH = Overlap(by_length), Reach(by_length)
_SQUEEZE = Squeezed(Overlap(by_fit)), Squeezed(Reach(by_fit))


@technique(
    "run-overlap",
    "Run overlap",
    tier=1,
    cost=16,
    on=RunSums,
    summary="A run is so long, or has so little room, that it covers some cells wherever it lies.",
    aliases=("overlap",),
)
def run_overlap(state: State, line: RunSums) -> list[Deduction]:
    """A sum of different numbers needs a certain number of cells, and the runs keep their order
    with a gap between each two. Cells that a run covers both at its earliest and at its latest
    are in it."""
    return deductions(state, line, _OVERLAP)


@technique(
    "beyond-the-runs",
    "Beyond the runs",
    tier=1,
    cost=17,
    on=RunSums,
    summary="No run of the clue can reach a cell.",
)
def beyond_the_runs(state: State, line: RunSums) -> list[Deduction]:
    """A sum of different numbers can be only so long, and the clue lists every run of its line.
    A cell that none of them can cover is a gap."""
    return deductions(state, line, _REACH)


@technique(
    "squeezed-run",
    "Squeezed run",
    tier=2,
    cost=24,
    on=RunSums,
    summary="The candidates let a run make its sum in only part of its line.",
)
def squeezed_run(state: State, line: RunSums) -> list[Deduction]:
    """A run can lie only where the cells can add up to its sum, and that pushes the runs beside
    it along. Cells that a run then always covers are in it, and those out of reach are gaps."""
    return deductions(state, line, *_SQUEEZE)
