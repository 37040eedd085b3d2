"""Phrases about a line with a sum clue."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from deduce.core.bits import bits, is_single, lowest
from deduce.core.combinations import Place, shortest_first
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import LineSum, RunSums
from deduce.core.facts import EMPTY
from deduce.core.trace import MAX_STEP_TEXT
from deduce.rules.kit.words import line_name, listing, spelled

_ORDINALS = ("first", "second", "third")


@lru_cache(maxsize=4096)
def addition(numbers: tuple[int, ...], combination: int) -> str:
    """`1+2+4`."""
    return "+".join([str(numbers[value]) for value in bits(combination)])


def owned(line: str, thing: str) -> str:
    """`row 3's sum 7`; in a pair, `the sum 7 in row 3 of grid A`."""
    name = line_name(line)
    return f"{name}'s {thing}" if name == line else f"the {thing} in {name}"


def cell_count(lengths: Iterable[int]) -> str:
    """`one cell`, `two or four cells`, `two to five cells`."""
    sizes = sorted(set(lengths))
    if len(sizes) > 2 and sizes[-1] - sizes[0] < len(sizes):
        return f"{spelled(sizes[0])} to {spelled(sizes[-1])} cells"
    return f"{listing(map(spelled, sizes), 'or', 16)} cell{'' if sizes == [1] else 's'}"


class Voice:
    def __init__(self, line: LineSum, about: int = 0) -> None:
        self.line, self.name, self.model = line, line_name(line.line), line.sheet.model
        self.about = about  # the positions of which the step concludes something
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

    def its(self, thing: str) -> str:
        return owned(self.line.line, thing)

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

    def within(self, where: int) -> str:
        """`at r1c1`, `within r1c1 to r1c4`."""
        return f"{'at' if is_single(where) else 'within'} {self.cells(where)}"

    def values(self, values: int, joint: str = "or") -> str:
        words = [self.line.numbers[value] for value in bits(values & ~(1 << EMPTY))]
        return listing([*words, *([self.gap] if values >> EMPTY & 1 else [])], joint, 17)

    def addition(self, combination: int) -> str:
        return addition(self.line.numbers, combination)

    def additions(self, combinations: Iterable[int]) -> str:
        """`3+4 or 1+2+4`."""
        ordered = sorted(set(combinations), key=shortest_first)
        return listing(map(self.addition, ordered), "or")

    def pins(self, place: Place, domains: Domains, first: int) -> str:
        """` (with 5 in r2c3)`: cells that the candidates settle, given a place's combination.

        `first` is the position that the place's `fits` start at.
        """
        pins = [
            f"{self.values(values)} in {self.cell(at)}"
            for at, values in enumerate(place.fits, first)
            if is_single(values) and values & self.members and values != domains[at]
            if place.cover != 1 << at
        ]
        return f" (with {listing(pins[:2])})" if pins else ""

    def ways(self, places: Sequence[Place], pins: Sequence[str]) -> tuple[str, str]:
        """The combinations of one span, and the pins that read better after its cells."""
        sums = [self.addition(place.numbers) for place in places]
        if len(places) == 1:
            return sums[0], pins[0]
        return listing(map(str.__add__, sums, pins), "or"), ""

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

    def others(self, runs: Collection[int]) -> str:
        """`with room left for the 5, `: the opening of a clause about some of the runs."""
        rest = [self.run(run) for run in range(len(self.sums)) if run not in runs]
        if not rest:
            return ""
        return f"with room left for {listing(rest) if len(rest) < 3 else 'the other runs'}, "

    def concluded(
        self, argument: str, before: Domains, after: Domains, allowed: Sequence[int]
    ) -> str:
        """An argument and what follows, in as much detail as a step has room for."""
        groups: dict[tuple[str, str], int] = {}
        for at in sorted(range(len(after)), key=lambda at: (allowed[at] & self.full).bit_count()):
            if before[at] != after[at]:
                verbs = self._verbs(before[at], after[at], allowed[at] & self.full)
                groups[verbs] = groups.get(verbs, 0) | 1 << at
        clauses = [f"{self.cells(at)} {verbs[not is_single(at)]}" for verbs, at in groups.items()]
        endings = (
            f"So {'; '.join(clauses) if len(clauses) > 2 else ', and '.join(clauses)}.",
            f"That settles or narrows {self.cells(sum(groups.values()))}.",
        )
        for ending in endings:
            if len(argument) + len(ending) < MAX_STEP_TEXT:
                return f"{argument} {ending}"
        return argument

    def _verbs(self, old: int, new: int, allowed: int) -> tuple[str, str]:
        """What has been learned of a cell, said of one and of several."""
        gaps = self.full & ~self.members
        if is_single(new) and not is_single(allowed):
            if allowed == gaps:
                left = f"{self.gap}, which leaves {self.values(new)}"
                return f"is {left}", f"are {left}"
            return (f"can now only be {self.values(new)}",) * 2
        if allowed == gaps or (new == old & gaps and not is_single(new)):
            return f"is {self.gap}", f"are {self.gaps}"
        if allowed == self.members or (new == old & self.members and not is_single(new)):
            return f"is {self.inside}", f"are {self.insides}"
        if allowed.bit_count() <= 3 or (old & ~new & gaps and not allowed & gaps):
            return f"is {self.values(allowed)}", f"are {self.values(allowed)}"
        lost = f"cannot be {self.values(old & ~new)}"
        return lost, lost


def alternatives(cases: Sequence[str]) -> str:
    """A choice between phrases that may have an "and" or an "or" of their own."""
    return ", or ".join(cases) if len(cases) < 3 else f"{'; '.join(cases[:-1])}; or {cases[-1]}"
