"""Clues that give sums along a line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from deduce.core.blocks import BlockSum, by_filling
from deduce.core.cache import recent, remembered
from deduce.core.combinations import crossed, merged
from deduce.core.constraints.base import Constraint, Domains, Part, Precondition, Restriction
from deduce.core.model import Model
from deduce.core.runs import Runs, by_sharing, has_filling, is_small
from deduce.core.sheet import Sheet
from deduce.core.sites import SumClue, refutation
from deduce.core.state import State

# Lines with the same clue share one object, and so share what is remembered about it.
_runs = recent(Runs)
_between = recent(BlockSum)


class CellWords(NamedTuple):
    """What a cell is called if its number counts towards a sum, and if not; then several cells."""

    member: str
    gap: str
    members: str
    gaps: str


class LineSum(Constraint):
    """A line of different numbers, and perhaps empty cells, that matches a clue when read along."""

    slow = True
    members: int  # the values that count towards a sum
    sums: tuple[int | None, ...]
    words: CellWords

    def __init__(
        self, line: str, sheet: Sheet, cells: Iterable[int], numbers: Sequence[int]
    ) -> None:
        super().__init__(f"{line} clue", sheet, cells)
        self.line = line
        self.numbers = tuple(numbers)  # by value: the number that it stands for
        scope = self.scope
        # From `state.dom` to the line's candidates, by position.
        self.read: Callable[[list[int]], Domains] = (
            itemgetter(*scope) if len(scope) > 1 else lambda dom: (dom[scope[0]],)
        )

    @property
    def clue(self) -> SumClue:
        raise NotImplementedError

    def broken(self, state: State) -> bool:
        """Only for causes that a step can give. `narrow` sees further, for the checker."""
        return refutation(self.clue, crossed(self.read(state.dom)), True) is not None


class RunSums(LineSum):
    """The maximal runs of `members` have these sums, in order; None is a run of any sum.

    Either every number is a member and the other cells are empty, or the line holds every number
    and the odd ones are members.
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
        some = members.bit_count() < len(numbers) - 1
        self.words = CellWords(*(("odd", "even") if some else ("filled", "empty")) * 2)

    @cached_property
    def clue(self) -> Runs:
        return _runs(len(self.scope), self.numbers, self.members, self.sums)

    def narrow(self, state: State) -> Iterable[Restriction]:
        return [(self.scope[0], 0)] * _no_layout(self.clue, crossed(self.read(state.dom)))


@remembered
def _no_layout(runs: Runs, domains: Domains) -> bool:
    room = by_sharing(runs, domains)
    return not room or (is_small(room) and not has_filling(runs, domains, room))


class BetweenSum(LineSum):
    """The line has exactly two empty cells, and the numbers between them add up to `total`."""

    words = CellWords("a number", "a block", "numbers", "blocks")

    def __init__(self, line: str, sheet: Sheet, cells: Sequence[int], total: int) -> None:
        super().__init__(line, sheet, cells, range(len(cells) - 1))
        self.total, self.sums = total, (total,)
        self.members = self.clue.members

    @cached_property
    def clue(self) -> BlockSum:
        return _between(len(self.scope), self.total)

    def narrow(self, state: State) -> Iterable[Restriction]:
        fits = [place.fits for place in by_filling(self.clue, crossed(self.read(state.dom)))]
        return zip(self.scope, merged(fits) or [0], strict=False)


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

    def __init__(self, clue: RunSums, whole: int, missing: int, is_row: bool) -> None:
        super().__init__(clue.sheet, clue.scope)
        self.is_row = is_row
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
                is_row = unknown[0] in clues[: sheet.rows]
                sheet.model.add(GrandTotal(unknown[0], whole, whole - part, is_row))
