"""Clues that give sums along a line."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter

from deduce.core.blocks import Between, by_filling
from deduce.core.combinations import crossed, union
from deduce.core.constraints.base import MEMO_LIMIT, Constraint, Domains, Restriction
from deduce.core.runs import Runs, by_sharing, is_small, whole_lines
from deduce.core.sheet import Sheet
from deduce.core.state import State

# Lines with the same clue share one object, and so share what is remembered about it.
_runs = lru_cache(maxsize=256)(Runs)


class LineSum(Constraint):
    """A line of different numbers, and perhaps empty cells, that matches a clue when read along."""

    slow = True

    def __init__(
        self, line: str, sheet: Sheet, cells: Iterable[int], numbers: Sequence[int]
    ) -> None:
        super().__init__(f"{line} clue", sheet, cells)
        self.line = line
        self.numbers = tuple(numbers)  # by value: the number that it stands for
        self._read = itemgetter(*self.scope, self.scope[0])  # always a tuple, even for one cell

    def read(self, state: State) -> Domains:
        """The line's candidates, by position."""
        domains: Domains = self._read(state.dom)
        return domains[:-1]

    def rules_out(self, domains: Domains) -> bool:
        """`broken`, for candidates that are already `crossed`."""
        raise NotImplementedError

    def broken(self, state: State) -> bool:
        return self.rules_out(crossed(self.read(state)))


class RunSums(LineSum):
    """The maximal runs of `members` have these sums, in order; None is a run of any sum.

    Either every number is a member and the other cells are empty, or the line holds every number.
    """

    def __init__(
        self,
        line: str,
        sheet: Sheet,
        cells: Iterable[int],
        numbers: Sequence[int],
        members: int,
        sums: Sequence[int | None],
    ) -> None:
        super().__init__(line, sheet, cells, numbers)
        self.members, self.sums = members, tuple(sums)

    @cached_property
    def clue(self) -> Runs:
        return _runs(len(self.scope), self.numbers, self.members, self.sums)

    def rules_out(self, domains: Domains) -> bool:
        return _no_layout(self.clue, domains)


@lru_cache(maxsize=MEMO_LIMIT)
def _no_layout(runs: Runs, domains: Domains) -> bool:
    layouts = by_sharing(runs, domains)
    return not layouts or (is_small(layouts) and not any(whole_lines(runs, domains, layouts)))


class BetweenSum(LineSum):
    """The line has exactly two empty cells, and the numbers between them add up to `total`."""

    def __init__(self, line: str, sheet: Sheet, cells: Sequence[int], total: int) -> None:
        super().__init__(line, sheet, cells, range(len(cells) - 1))
        self.total = total
        self.clue = Between(len(cells), total)

    def rules_out(self, domains: Domains) -> bool:
        return not by_filling(self.clue, domains)

    def narrow(self, state: State) -> Iterable[Restriction]:
        fits = [place.fits for place in by_filling(self.clue, crossed(self.read(state)))]
        return zip(self.scope, map(union, zip(*fits, strict=True)), strict=False)
