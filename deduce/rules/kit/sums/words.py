"""Phrases and marks about a line with a sum clue. Cells are sets of positions along it."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, has, interval, is_single, lowest, union
from deduce.core.combinations import shortest_first
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.constraints.sums import LineSum
from deduce.core.facts import EMPTY, Fact, differs, equals
from deduce.core.runs import Runs
from deduce.rules.kit.figures import area, clue, ghost, group
from deduce.rules.kit.words import line_name, listing, spelled

_ORDINALS = ("first", "second", "third")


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


def alternatives(cases: Sequence[str]) -> str:
    """A choice between phrases that may have an "and" or an "or" of their own."""
    return ", or ".join(cases) if len(cases) < 3 else f"{'; '.join(cases[:-1])}; or {cases[-1]}"


class LineWords:
    """Words one step, and collects its figure meanwhile."""

    def __init__(self, line: LineSum, about: int = 0) -> None:
        self.line, self.name, self.model = line, line_name(line.line), line.sheet.model
        self.about = about  # the positions of which the step concludes something
        self.full = self.model.domains[line.scope[0]]
        self.kinds = line.words
        self.figure = [clue(line)]

    def its(self, thing: str) -> str:
        return owned(self.line.line, thing)

    def cell(self, position: int) -> str:
        return self.model.name(self.line.scope[position])

    def cells(self, where: int, joint: str = "and") -> str:
        """Three or more in a row are given by their ends."""
        parts = []
        while where:
            start = lowest(where)
            end = lowest(~where & ~interval(0, start))
            where &= ~interval(start, end)
            if end - start > 2 and joint == "and":
                parts.append(f"{self.cell(start)} to {self.cell(end - 1)}")
            else:
                parts += map(self.cell, range(start, end))
        return listing(parts, joint, 8)

    def within(self, where: int) -> str:
        """`at r1c1`, `within r1c1 to r1c4`."""
        return f"{'at' if is_single(where) else 'within'} {self.cells(where)}"

    def values(self, values: int, joint: str = "or") -> str:
        numbers = [self.line.numbers[value] for value in bits(values & NUMBERS)]
        return listing([*numbers, *[self.kinds.gap] * has(values, EMPTY)], joint, 17)

    def total(self, combination: int) -> int:
        return sum(self.line.numbers[value] for value in bits(combination))

    def addition(self, combination: int) -> str:
        """`1+2+4`."""
        return "+".join([str(self.line.numbers[value]) for value in bits(combination)])

    def additions(self, combinations: Iterable[int]) -> str:
        """`a lone 7, 3+4 or 1+2+4`."""
        ordered = sorted(set(combinations), key=shortest_first)
        return listing(("a lone " * is_single(it) + self.addition(it) for it in ordered), "or")

    def label(self, run: int) -> str:
        """`7`, `second 5`."""
        sums = self.line.sums
        label, earlier = "?" if sums[run] is None else str(sums[run]), sums[:run].count(sums[run])
        if sums.count(sums[run]) == 1:
            return label
        return f"{_ORDINALS[earlier] if earlier < 3 else f'{earlier + 1}th'} {label}"

    def run(self, run: int) -> str:
        return f"the {self.label(run)}"

    def given(self, domains: Domains, numbers: int) -> str:
        """`With 4 in r1c2 and no place for 9, `: what a glance shows of some numbers."""
        numbers &= self.line.members
        entries = [at for at, left in enumerate(domains) if is_single(left) and left & numbers]
        parts = [f"{self.values(domains[at])} in {self.cell(at)}" for at in entries]
        if parts[3:]:
            parts = [f"{self.values(union(domains[at] for at in entries), 'and')} placed"]
        if lacking := numbers & ~union(domains):
            parts.append(f"no place for {self.values(lacking)}")
        return f"with {listing(parts)}, " if parts else ""

    def variables(self, where: int) -> list[int]:
        return [self.line.scope[at] for at in bits(where)]

    def facts(self, where: int, values: int) -> list[Fact]:
        """That some cells hold one of some values."""
        if is_single(values):
            return [equals(cell, lowest(values)) for cell in self.variables(where)]
        others = bits(self.full & ~values)
        return [differs(cell, value) for cell in self.variables(where) for value in others]

    def draw_extent(self, run: int, where: int, phrase: str = "") -> None:
        """Outline the cells within which a sum lies."""
        label = str(self.line.sums[run] if self.line.sums[run] is not None else "?")
        self.figure.append(area(self.variables(where), run, label, phrase))

    def draw_number(self, where: int, number: int) -> None:
        """Pick out a number's places."""
        self.figure.append(group(facts=self.facts(where, number)))

    def draw_case(self, facts: Iterable[Fact], breaks: int = 0, phrase: str = "") -> None:
        self.figure.append(ghost(facts, self.variables(breaks), phrase=phrase))

    def conclusions(
        self, shown: Domains, before: Domains, after: Domains, allowed: Sequence[int]
    ) -> Iterator[str]:
        """What follows from an argument that allows some values, in ever less detail."""
        groups: dict[tuple[str, str], int] = {}
        for at in sorted(range(len(after)), key=lambda at: (allowed[at] & self.full).bit_count()):
            if before[at] != after[at]:
                verbs = self._verbs(shown[at], before[at], after[at], allowed[at] & self.full)
                groups[verbs] = groups.get(verbs, 0) | 1 << at
        clauses = [f"{self.cells(at)} {verbs[not is_single(at)]}" for verbs, at in groups.items()]
        yield f"So {'; '.join(clauses) if len(clauses) > 2 else ', and '.join(clauses)}."
        yield f"That settles or narrows {self.cells(union(groups.values()))}."

    def _verbs(self, shown: int, old: int, new: int, allowed: int) -> tuple[str, str]:
        """What has been learned of a cell, said of one and of several."""
        members, kinds = self.line.members, self.kinds
        gaps = self.full & ~members
        if is_single(new) and not is_single(allowed):
            left = f", which leaves {self.values(new)}"
            if allowed == gaps:
                return f"is {kinds.gap}{left}", f"are {kinds.gaps}{left}"
            if allowed == members:
                return f"is {kinds.member}{left}", f"are {kinds.members}{left}"
            return (f"can now only be {self.values(new)}",) * 2
        if allowed == gaps or (new == old & gaps and not is_single(new)):
            return f"is {kinds.gap}", f"are {kinds.gaps}"
        if allowed == members or (new == old & members and not is_single(new)):
            return f"is {kinds.member}", f"are {kinds.members}"
        # The reader's board may keep a candidate whose removal no step needed.
        whole = not shown & ~allowed & ~old or is_single(new)
        if whole and (allowed.bit_count() <= 3 or (old & ~new & gaps and not allowed & gaps)):
            return f"is {self.values(allowed)}", f"are {self.values(allowed)}"
        return (f"cannot be {self.values(old & ~new)}",) * 2


def shared_out(words: LineWords, runs: Runs) -> str:
    """Where a line holds every number, and so its runs rule some combinations out: the rest."""
    kept = [[way for ways in each.values() for way in ways] for each in runs.combinations]
    losers = [run for run, ways in enumerate(runs.unshared) if len(ways) > len(kept[run])]
    if not losers:
        return ""
    start = f"To use each {words.kinds.member} digit once,"
    if all(len(ways) == 1 for ways in kept):
        return f"{start} {words.its('runs')} are {listing(words.addition(it[0]) for it in kept)}."
    parts = [f"{words.run(run)} is {words.additions(kept[run])}" for run in losers]
    return f"{start} {'; '.join(parts)}."
