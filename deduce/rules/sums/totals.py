"""Adding sums up: those of one line, and those of the whole grid."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, has, intersection, is_single, union
from deduce.core.combinations import making, positions, settled
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import GrandTotal, RunSums
from deduce.core.runs import Runs
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.sums.arguments import Argument, deductions
from deduce.rules.kit.sums.trials import Trial
from deduce.rules.kit.sums.words import LineWords
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import technique
from deduce.rules.sums._sites import RUN_SITES
from deduce.rules.sums.combinations import CELLS
from deduce.rules.sums.lengths import SQUEEZES


def _shortfalls(runs: Runs) -> list[int]:
    """The sets of numbers that make up the difference between a line's sums and all the numbers."""
    return making(sum(runs.numbers) - sum(filter(None, runs.sums)), runs.numbers, runs.members)


def _left_out(runs: Runs, domains: Domains) -> list[int]:
    """Those that the line may leave out; none if there are many."""
    present, absent = settled(domains), runs.members & ~union(domains)
    ways = [way for way in _shortfalls(runs) if not way & present and not absent & ~way]
    return ways if len(ways) <= MOST_CASES else []


class Missing(Argument[Runs, int]):
    """The key is a number to place, or 0 for the numbers that are left out."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        if not (ways := _left_out(clue, domains)):
            return ()
        return [0, *[1 << value for value in bits(clue.members & ~union(ways) & ~settled(domains))]]

    def allows(self, clue: Runs, domains: Domains, key: int) -> Sequence[int] | None:
        if not (ways := _left_out(clue, domains)):
            return None
        if not key:
            return [~intersection(ways)] * clue.size
        if key & union(ways) or not is_single(home := positions(domains, key)):
            return None
        return [key if has(home, at) else -1 for at in range(clue.size)]

    def tell(self, words: LineWords, clue: Runs, domains: Domains, key: int) -> Iterator[str]:
        ways, whole = _left_out(clue, domains), sum(clue.numbers)
        short, home = words.total(ways[0]), positions(domains, key)
        total = f"{words.its('sums')} total" if clue.sums[1:] else f"{words.its('only sum')} is"
        total += f" {whole - short}"
        ending = (
            f" It must hold {words.values(key)}, whose only place is {words.cells(home)}."
            if key
            else ""
        )
        if not short:
            yield f"{total}, which takes every number.{ending}"
            return
        total += f", which is {short} short of the full {whole}."
        telling = union(way ^ ways[0] for way in _shortfalls(clue) if way not in ways)
        lone = len(ways) == 1 and is_single(ways[0])
        missing = f"it leaves out {f'the {short}' if lone else words.additions(ways)}."
        yield f"{total} {capitalised(words.given(domains, telling) + missing)}{ending}"
        yield f"{total} {capitalised(missing)}{ending}"
        yield f"{total}{ending}"


_MISSING = Missing()
# Those whose words are short, since the sum has to be worked out in the same text.
_ONCE_KNOWN = *SQUEEZES[:2], CELLS, Trial(RUN_SITES, 2)


@technique(
    "missing-total",
    "Missing total",
    tier=2,
    cost=20,
    on=RunSums,
    when=lambda line: None not in line.sums and not line.clue.full,
    summary="Add up a line's sums, and see which numbers it can leave out.",
)
@by_candidates
def missing_total(state: State, line: RunSums) -> Iterator[Deduction]:
    """The numbers that a line leaves out make up the difference between its sums and the total of
    all the numbers. One that is in every such set is not in the line; one that is in none must
    find a place there."""
    return deductions(state, line, _MISSING)


@technique(
    "unknown-sum",
    "Unknown sum",
    tier=3,
    cost=34,
    on=GrandTotal,
    summary="Every line has a clue and only one sum is a ?, so the two totals give it away.",
)
def unknown_sum(state: State, total: GrandTotal) -> Iterator[Deduction]:
    """The row clues and the column clues both add up all the numbers in the grid. What one side
    falls short by is its unknown sum, which then works like any other."""
    here, across = ("rows", "columns") if total.is_row else ("columns", "rows")
    lead = (
        f"The {across} add up to {total.whole} and the {here} to {total.whole - total.missing}, "
        f"so the ? is {total.missing}. "
    )
    return deductions(state, total.line, *_ONCE_KNOWN, lead=lead)
