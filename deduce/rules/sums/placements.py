"""Runs that can be laid in only a few ways."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import is_single
from deduce.core.combinations import SumLayout
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Runs, by_entries
from deduce.core.sites import MOST_CAUSES
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.sums.arguments import Argument, deductions
from deduce.rules.kit.sums.trials import OnlySite, Trial
from deduce.rules.kit.sums.words import LineWords
from deduce.rules.registry import technique
from deduce.rules.sums._sites import RUN_SITES, around, room_for_others

MOST_TOGETHER = 4  # fixed runs in one step


class Fixed(Argument[Runs, tuple[int, ...]]):
    """The runs that the entries leave one layout, taken together as a person would."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[tuple[int, ...]]:
        room = by_entries(clue, domains)
        fixed = [
            run
            for run, layouts in enumerate(room.places if room else ())
            if len(layouts) == 1
            and tuple(map(int.__and__, domains, around(clue, run, layouts))) != domains
        ]
        if len(fixed) > MOST_TOGETHER:
            return [(run,) for run in fixed]
        return [tuple(fixed)] if fixed else []

    def allows(self, clue: Runs, domains: Domains, key: tuple[int, ...]) -> Sequence[int] | None:
        room = by_entries(clue, domains)
        if not room or any(len(room.places[run]) != 1 for run in key):
            return None
        allowed = [-1] * clue.size
        for run in key:
            allowed = list(map(int.__and__, allowed, around(clue, run, room.places[run])))
        return allowed

    def tell(
        self, words: LineWords, clue: Runs, domains: Domains, key: tuple[int, ...]
    ) -> Iterator[str]:
        room = by_entries(clue, domains)
        assert room
        parts = [_laid(words, run, room.places[run][0]) for run in key]
        others = "" if key[1:] else room_for_others(words, key[0])
        yield f"In {words.name}, {'; '.join(parts)}{others}."
        yield f"In {words.name}, the runs fit in order only where they are marked."


def _laid(words: LineWords, run: int, layout: SumLayout) -> str:
    words.draw_extent(run, layout.cover, words.run(run))
    start, cells = f"{words.run(run)} can only", words.cells(layout.cover)
    if is_single(layout.cover):
        return f"{start} stand alone in {cells}"
    if layout.exact:
        return f"{start} be {words.addition(layout.numbers)} in {cells}"
    return f"{start} fill {cells}"


_FIXED, _ONLY_FIT = Fixed(), OnlySite(RUN_SITES, 2)
_MISFIT = Trial(RUN_SITES, 2, kinds=False)
_PLACEMENTS = OnlySite(RUN_SITES, MOST_CAUSES), Trial(RUN_SITES, MOST_CAUSES)
_COMPETING = Trial(RUN_SITES, MOST_CAUSES, sharing=True)


@technique(
    "fixed-run",
    "Fixed run",
    tier=1,
    cost=15,
    on=RunSums,
    summary="The entries and gaps in a line leave a run one place, and one way to make its sum.",
    aliases=("run-end", "finished-run"),
)
@by_candidates
def fixed_run(state: State, line: RunSums) -> Iterator[Deduction]:
    """The run's cells hold exactly those numbers, so no other cell of the line does. A run is
    unbroken and complete, so there is a gap at each end of it."""
    return deductions(state, line, _FIXED)


@technique(
    "only-fit",
    "Only fit",
    tier=2,
    cost=20,
    on=RunSums,
    summary="The candidates leave a run just one place, or one combination there.",
)
@by_candidates
def only_fit(state: State, line: RunSums) -> Iterator[Deduction]:
    """Elsewhere, or with other numbers, some cell of the run lacks the candidate that the sum
    needs. So the run lies here, with a gap at each end, and no other cell has its numbers."""
    return deductions(state, line, _ONLY_FIT)


@technique(
    "misfit-number",
    "Misfit number",
    tier=2,
    cost=25,
    on=RunSums,
    by_cases=True,
    summary="A candidate leaves a run one or two places, where the rest cannot make its sum.",
    formerly=("two-way-run",),
)
@by_candidates
def misfit_number(state: State, line: RunSums) -> Iterator[Deduction]:
    """Take the candidate from the sum, and see what the run's other cells would have to be. If
    they lack those numbers wherever the run lies, the candidate goes."""
    return deductions(state, line, _MISFIT)


@technique(
    "run-placements",
    "Run placements",
    tier=3,
    cost=31,
    on=RunSums,
    by_cases=True,
    summary="A run has a few places, and those that a candidate would leave it all fail.",
    formerly=("line-layouts",),
)
@by_candidates
def run_placements(state: State, line: RunSums) -> Iterator[Deduction]:
    """List where the run can lie, leaving room for the others. A place fails if its cells lack a
    number that the sum needs there. A candidate that would leave only such places goes, and a
    last place is right."""
    return deductions(state, line, *_PLACEMENTS)


@technique(
    "competing-sums",
    "Competing sums",
    tier=3,
    cost=32,
    on=RunSums,
    when=lambda line: sum(map(bool, line.sums)) > 1,
    by_cases=True,
    summary="A candidate would make one run take numbers that another cannot do without.",
    aliases=("competition", "partition"),
)
@by_candidates
def competing_sums(state: State, line: RunSums) -> Iterator[Deduction]:
    """No number repeats in a line, so a combination that leaves another run no way to make its
    sum is out, and with it a candidate that has no other use."""
    return deductions(state, line, _COMPETING)
