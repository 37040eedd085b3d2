"""Clues that give sums along a line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter

from deduce.core.blocks import Between, by_filling
from deduce.core.cache import remembered
from deduce.core.combinations import crossed, merged
from deduce.core.constraints.base import Constraint, Domains, Part, Precondition, Restriction
from deduce.core.model import Model
from deduce.core.runs import Runs, by_sharing, is_small, whole_lines
from deduce.core.sheet import Sheet
from deduce.core.state import State

# Lines with the same clue share one object, and so share what is remembered about it.
_runs = lru_cache(maxsize=256)(Runs)
_between = lru_cache(maxsize=256)(Between)


class LineSum(Constraint):
    """A line of different numbers, and perhaps empty cells, that matches a clue when read along."""

    slow = True

    def __init__(
        self, line: str, sheet: Sheet, cells: Iterable[int], numbers: Sequence[int]
    ) -> None:
        super().__init__(f"{line} clue", sheet, cells)
        self.line = line
        self.numbers = tuple(numbers)  # by value: the number that it stands for
        scope = self.scope
        self._read: Callable[[list[int]], Domains] = (
            itemgetter(*scope) if len(scope) > 1 else lambda dom: (dom[scope[0]],)
        )

    def read(self, state: State) -> Domains:
        """The line's candidates, by position."""
        return self._read(state.dom)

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


@remembered
def _no_layout(runs: Runs, domains: Domains) -> bool:
    layouts = by_sharing(runs, domains)
    return not layouts or (is_small(layouts) and not any(whole_lines(runs, domains, layouts)))


class BetweenSum(LineSum):
    """The line has exactly two empty cells, and the numbers between them add up to `total`."""

    def __init__(self, line: str, sheet: Sheet, cells: Sequence[int], total: int) -> None:
        super().__init__(line, sheet, cells, range(len(cells) - 1))
        self.total = total
        self.clue = _between(len(cells), total)

    def rules_out(self, domains: Domains) -> bool:
        return not by_filling(self.clue, domains)

    def narrow(self, state: State) -> Iterable[Restriction]:
        fits = [place.fits for place in by_filling(self.clue, crossed(self.read(state)))]
        return zip(self.scope, merged(fits), strict=False)


class CompletedSums(RunSums):
    """A line's clue with its ? filled in, that being the grid's only one and every line clued.

    Implied because the sums of the rows and those of the columns add up the same numbers.
    """

    implied = True

    def __init__(self, clue: RunSums, missing: int) -> None:
        sums = [missing if total is None else total for total in clue.sums]
        super().__init__(clue.line, clue.sheet, clue.scope, clue.numbers, clue.members, sums)
        self.name = f"{clue.line} total"

    def requires(self) -> Iterator[Precondition]:
        clues = self.sheet.model.on(self.sheet, RunSums)
        yield "a clue on every line", len(clues) == self.sheet.rows + self.sheet.cols
        yield "only one unknown sum", sum(clue.sums.count(None) for clue in clues) == 1
        yield "rows and columns to add up the same numbers", len({it.members for it in clues}) == 1


class GrandTotal(Part):
    """Offers a `CompletedSums` to be cited, without every technique reading it as a plain clue."""

    def __init__(self, clue: RunSums, whole: int, missing: int) -> None:
        super().__init__(clue.sheet, clue.scope)
        self.line, self.whole, self.missing = CompletedSums(clue, missing), whole, missing

    def join(self, model: Model) -> None:
        self.line.join(model)

    @staticmethod
    def declare(sheet: Sheet, clues: Sequence[RunSums]) -> None:
        """Add one if the clues, which list the rows first, allow it."""
        unknown = [clue for clue in clues for total in clue.sums if total is None]
        if len(clues) == sheet.rows + sheet.cols and len(unknown) == 1:
            sides = sorted(
                (clues[: sheet.rows], clues[sheet.rows :]), key=lambda s: unknown[0] in s
            )
            whole, part = (sum(total or 0 for c in side for total in c.sums) for side in sides)
            if whole > part:
                sheet.model.add(GrandTotal(unknown[0], whole, whole - part))
