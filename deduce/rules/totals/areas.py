"""Areas of a crossword that hang on to the rest by only one or two empty cells."""

from collections.abc import Iterator

from deduce.core.bits import bits, union
from deduce.core.cache import remembered
from deduce.core.constraints.balances import Balance, Crossword
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique
from deduce.rules.totals._every import consequences

MOST_RUNS = 14
MOST_DOORS = 3


@technique(
    "area-sums",
    "Area sums",
    tier=3,
    cost=30,
    on=Crossword,
    summary="An area's runs across and its runs down cover the same empty cells, but for a few.",
    aliases=("cross-referencing", "across-minus-down"),
)
def area_sums(state: State, crossword: Crossword) -> Iterator[Deduction]:
    """Both sets of runs add up the cells that they share, so the difference of their totals is
    made by the few that only one set covers.
    """
    for runs in _areas(crossword, crossword.mask & ~state.placed):
        yield from consequences(state, _balance(crossword, runs))


@remembered
def _balance(crossword: Crossword, runs: int) -> Balance:
    chosen = [crossword.runs[at] for at in bits(runs)]
    across = [run for run in chosen if run in crossword.across]
    return Balance(across, [run for run in chosen if run not in across])


def _areas(crossword: Crossword, empty: int) -> list[int]:
    """Sets of runs, those with the fewest doors first. A door is an empty cell in just one of them.

    From each run, an area grows by the runs that leave it fewest doors.
    """
    cells = [run.mask & empty for run in crossword.runs]
    through = crossword.through
    found: dict[int, int] = {}
    seen = set()
    waiting = [(1 << at, own) for at, own in enumerate(cells) if own]
    while waiting:
        runs, doors = waiting.pop()
        if runs in seen:
            continue
        seen.add(runs)
        if runs.bit_count() > 2 and 0 < doors.bit_count() <= MOST_DOORS:
            found[runs] = doors.bit_count()
        onward = bits(union([through[cell] for cell in bits(doors)]) & ~runs)
        if onward and runs.bit_count() < MOST_RUNS:
            fewest = min((doors ^ cells[at]).bit_count() for at in onward)
            best = [at for at in onward if (doors ^ cells[at]).bit_count() == fewest]
            waiting += [(runs | 1 << at, doors ^ cells[at]) for at in best]
    return sorted(found, key=lambda runs: (found[runs], runs.bit_count(), runs))
