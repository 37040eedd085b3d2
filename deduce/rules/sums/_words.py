"""Phrases about a line with a sum clue."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import LineSum, RunSums
from deduce.core.facts import EMPTY
from deduce.core.trace import MAX_STEP_TEXT
from deduce.rules.words import listing, spelled

_ORDINALS = ("first", "second", "third")


@lru_cache(maxsize=4096)
def addition(numbers: tuple[int, ...], combination: int) -> str:
    """`1+2+4`."""
    return "+".join([str(numbers[value]) for value in bits(combination)])


def cell_count(lengths: Iterable[int]) -> str:
    """`one cell`, `two or four cells`, `two to five cells`."""
    sizes = sorted(set(lengths))
    if len(sizes) > 2 and sizes[-1] - sizes[0] < len(sizes):
        return f"{spelled(sizes[0])} to {spelled(sizes[-1])} cells"
    return f"{listing(map(spelled, sizes), 'or', 16)} cell{'' if sizes == [1] else 's'}"


class Voice:
    def __init__(self, line: LineSum) -> None:
        self.line, self.name, self.model = line, line.line, line.sheet.model
        self.full = self.model.domains[line.scope[0]]
        self.sums = line.sums if isinstance(line, RunSums) else ()
        self.members = self.full & (line.members if isinstance(line, RunSums) else ~(1 << EMPTY))
        # What a cell is, in a run and out of one; then the same of several cells.
        if not self.full >> EMPTY & 1:
            self.inside, self.gap = self.insides, self.gaps = "odd", "even"
        elif isinstance(line, RunSums):
            self.inside, self.gap = self.insides, self.gaps = "filled", "empty"
        else:
            self.inside, self.gap = "a number", "a block"
            self.insides, self.gaps = "numbers", "blocks"

    def cell(self, position: int) -> str:
        return self.model.name(self.line.scope[position])

    def cells(self, where: int, joint: str = "and") -> str:
        """Some positions, with three or more in a row given by their ends."""
        parts = []
        while where:
            start = lowest(where)
            end = start + lowest(~where >> start)
            where &= -1 << end
            if end - start > 2 and joint == "and":
                parts.append(f"{self.cell(start)} to {self.cell(end - 1)}")
            else:
                parts += map(self.cell, range(start, end))
        return listing(parts, joint, 8)

    def values(self, values: int, joint: str = "or") -> str:
        words = [self.line.numbers[value] for value in bits(values & ~(1 << EMPTY))]
        return listing([*words, *([self.gap] if values >> EMPTY & 1 else [])], joint, 17)

    def addition(self, combination: int) -> str:
        return addition(self.line.numbers, combination)

    def additions(self, combinations: Iterable[int]) -> str:
        """`3+4 or 1+2+4`."""
        ordered = sorted(set(combinations), key=lambda each: (each.bit_count(), bits(each)))
        return listing(map(self.addition, ordered), "or")

    def run(self, run: int) -> str:
        """`the 7`, `the second 5`."""
        total = self.sums[run]
        label = "?" if total is None else str(total)
        if self.sums.count(total) == 1:
            return f"the {label}"
        earlier = self.sums[:run].count(total)
        return f"the {_ORDINALS[earlier] if earlier < 3 else f'{earlier + 1}th'} {label}"

    def clue(self) -> str:
        return listing(["?" if total is None else total for total in self.sums], most=8)

    def concluded(self, argument: str, before: Domains, after: Domains) -> str:
        """An argument and what follows, in as much detail as a step has room for."""
        clauses = self._clauses(before, after)
        changed = sum(1 << at for at, values in enumerate(before) if values != after[at])
        endings = (
            f"So {'; '.join(clauses) if len(clauses) > 2 else ', and '.join(clauses)}.",
            f"That settles or narrows {self.cells(changed)}.",
        )
        for ending in endings:
            if len(argument) + len(ending) < MAX_STEP_TEXT:
                return f"{argument} {ending}"
        return argument

    def _clauses(self, before: Domains, after: Domains) -> list[str]:
        groups: dict[Sequence[str], int] = {}
        for position in sorted(range(len(after)), key=lambda at: not is_single(after[at])):
            if before[position] != after[position]:
                verbs = self._verbs(before[position], after[position])
                groups[verbs] = groups.get(verbs, 0) | 1 << position
        return [f"{self.cells(at)} {verbs[not is_single(at)]}" for verbs, at in groups.items()]

    def _verbs(self, old: int, new: int) -> tuple[str, str]:
        """What has been learned of a cell, said of one and of several."""
        if new == 1 << EMPTY or (new == old & ~self.members and not is_single(new)):
            return f"is {self.gap}", f"are {self.gaps}"
        if new == old & self.members and not is_single(new):
            return f"is {self.inside}", f"are {self.insides}"
        if new.bit_count() <= max(1, (old & ~new).bit_count()):
            return f"is {self.values(new)}", f"are {self.values(new)}"
        return (f"cannot be {self.values(old & ~new)}",) * 2
