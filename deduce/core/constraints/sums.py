"""Clues that give sums along a line."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from deduce.core.bits import bits
from deduce.core.constraints.base import MEMO_LIMIT, Constraint, Domains
from deduce.core.facts import EMPTY
from deduce.core.sheet import Sheet
from deduce.core.state import State

Progress = tuple[int, int]  # how far through its clue a line is: a stage, and a running sum
SEARCH_LIMIT = 30_000  # partial lines tried before `broken` gives up and answers no


class LineSum(Constraint):
    """A line of different numbers, and perhaps empty cells, that matches a clue when read along."""

    slow = True

    def __init__(
        self, line: str, sheet: Sheet, cells: Iterable[int], numbers: Sequence[int]
    ) -> None:
        super().__init__(f"{line} clue", sheet, cells)
        self.line = line
        self.numbers = numbers  # by value: the number that it stands for
        self._read = itemgetter(*self.scope, self.scope[0])  # always a tuple, even for one cell
        self._verdicts: dict[Domains, bool] = {}

    def advance(self, progress: Progress, value: int) -> Progress | None:
        """The progress after one more cell; None if the clue no longer fits."""
        raise NotImplementedError

    def complete(self, progress: Progress) -> bool:
        raise NotImplementedError

    def broken(self, state: State) -> bool:
        domains = self._read(state.dom)[:-1]
        if domains not in self._verdicts:
            if len(self._verdicts) > MEMO_LIMIT:
                self._verdicts.clear()
            self._verdicts[domains] = not self._may_fill(domains)
        return self._verdicts[domains]

    def _may_fill(self, domains: Domains) -> bool:
        stack = [(0, (0, 0), 0)]
        seen = set(stack)
        while stack and len(seen) < SEARCH_LIMIT:
            position, progress, taken = stack.pop()
            if position == len(domains):
                if self.complete(progress):
                    return True
                continue
            for after, value in self._moves(progress, domains[position] & ~taken):
                node = position + 1, after, (taken | 1 << value) & ~(1 << EMPTY)
                if node not in seen:
                    seen.add(node)
                    stack.append(node)
        return bool(stack)

    def _moves(self, progress: Progress, values: int) -> Iterator[tuple[Progress, int]]:
        for value in bits(values):
            if (after := self.advance(progress, value)) is not None:
                yield after, value


class RunSums(LineSum):
    """The maximal runs of `members` have these sums, in order; None is a run of any sum."""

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

    def advance(self, progress: Progress, value: int) -> Progress | None:
        run, total = progress
        if not self.members >> value & 1:
            if not total:
                return progress
            return (run + 1, 0) if self.sums[run] in (None, total) else None
        if run == len(self.sums):
            return None
        if (target := self.sums[run]) is None:
            return run, 1
        total += self.numbers[value]
        return (run, total) if total <= target else None

    def complete(self, progress: Progress) -> bool:
        return self.advance(progress, EMPTY) == (len(self.sums), 0)


class BetweenSum(LineSum):
    """The line has exactly two empty cells, and the numbers between them add up to `total`."""

    def __init__(self, line: str, sheet: Sheet, cells: Sequence[int], total: int) -> None:
        super().__init__(line, sheet, cells, range(len(cells) - 1))
        self.total = total

    def advance(self, progress: Progress, value: int) -> Progress | None:
        blocks, total = progress
        if value == EMPTY:
            return (blocks + 1, 0) if blocks == 0 or progress == (1, self.total) else None
        if blocks != 1:
            return progress
        return (1, total + value) if total + value <= self.total else None

    def complete(self, progress: Progress) -> bool:
        return progress[0] == 2
