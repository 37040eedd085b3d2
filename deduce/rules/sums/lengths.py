"""Which cells the runs must cover, and which they cannot reach."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from deduce.core.bits import has, interval, union
from deduce.core.combinations import SumLayout, positions
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Leeway, Runs, by_entries, by_length
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.sums.arguments import Argument, deductions
from deduce.rules.kit.sums.trials import Trial
from deduce.rules.kit.sums.words import LineWords, cell_count
from deduce.rules.registry import technique
from deduce.rules.sums._sites import RUN_SITES, cover_of, room_for_others

Reading = Callable[[Runs, Domains], Leeway | None]


def core_of(layouts: Sequence[SumLayout]) -> int:
    """The positions that all the layouts cover."""
    return interval(max(layouts).start, min([layout.end for layout in layouts]))


def _extent(words: LineWords, run: int, layouts: Sequence[SumLayout]) -> str:
    cover = cover_of(layouts)
    words.draw_extent(run, cover, words.run(run))
    if cover == core_of(layouts):
        return f"{words.run(run)} fills exactly {words.cells(cover)}"
    lengths = cell_count(it.end - it.start for it in layouts)
    return f"{words.run(run)} takes {lengths} {words.within(cover)}"


class _ByLength(Argument[Runs, int]):
    def __init__(self, reading: Reading) -> None:
        self.reading = reading

    def opening(self, words: LineWords, clue: Runs, domains: Domains) -> str:
        given = words.given(domains, clue.members) if self.reading is by_entries else ""
        return f"In {words.name}, {given}"


class Overlap(_ByLength):
    """The key is a run."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        room = self.reading(clue, domains)
        doubt = positions(domains, ~clue.members) & ~room.gaps if room else 0
        return range(len(clue.sums)) if doubt else ()

    def allows(self, clue: Runs, domains: Domains, key: int) -> Sequence[int] | None:
        if not (room := self.reading(clue, domains)):
            return None
        core = core_of(room.places[key])
        return [clue.members if has(core, at) else -1 for at in range(clue.size)]

    def tell(self, words: LineWords, clue: Runs, domains: Domains, key: int) -> Iterator[str]:
        room = self.reading(clue, domains)
        assert room
        layouts = room.places[key]
        core, extent = core_of(layouts), _extent(words, key, layouts)
        always = "" if core == cover_of(layouts) else f", and always covers {words.cells(core)}"
        yield f"{self.opening(words, clue, domains)}{extent}{room_for_others(words, key)}{always}."
        yield f"In {words.name}, {extent}{always}."


class OutOfReach(_ByLength):
    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        return (0,)

    def allows(self, clue: Runs, domains: Domains, key: int) -> Sequence[int] | None:
        if not (room := self.reading(clue, domains)):
            return None
        cover = union(map(cover_of, room.places))
        return [-1 if has(cover, at) else ~clue.members for at in range(clue.size)]

    def tell(self, words: LineWords, clue: Runs, domains: Domains, key: int) -> Iterator[str]:
        room, opening = self.reading(clue, domains), self.opening(words, clue, domains)
        assert room
        if not room.places:
            yield f"{opening}the clue allows no run at all."
            return
        parts = [_extent(words, *each) for each in enumerate(room.places)]
        yield f"{opening}{'; '.join(parts)}. No run reaches any other cell."
        cover = words.cells(union(map(cover_of, room.places)))
        yield f"In {words.name}, the runs, kept in order and apart, can reach only {cover}."


_OVERLAP, _REACH = Overlap(by_length), OutOfReach(by_length)
SQUEEZES = Overlap(by_entries), OutOfReach(by_entries), Trial(RUN_SITES, 2, numbers=False)


@technique(
    "run-overlap",
    "Run overlap",
    tier=1,
    cost=16,
    on=RunSums,
    summary="A run is so long, or has so little room, that it covers some cells wherever it lies.",
    aliases=("overlap",),
)
@by_candidates
def run_overlap(state: State, line: RunSums) -> Iterator[Deduction]:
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
@by_candidates
def beyond_the_runs(state: State, line: RunSums) -> Iterator[Deduction]:
    """A sum of different numbers can be only so long, and the clue lists every run of its line.
    A cell that none of them can cover is a gap."""
    return deductions(state, line, _REACH)


@technique(
    "squeezed-run",
    "Squeezed run",
    tier=2,
    cost=24,
    on=RunSums,
    summary="The numbers let a run make its sum in only part of its line.",
)
@by_candidates
def squeezed_run(state: State, line: RunSums) -> Iterator[Deduction]:
    """A run can lie only where the cells can add up to its sum, and that pushes the runs beside
    it along. Cells that a run then always covers are in it, and those out of reach are gaps."""
    return deductions(state, line, *SQUEEZES)
