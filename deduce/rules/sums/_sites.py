"""The sites of a line's runs, for trials."""

from collections.abc import Sequence

from deduce.core.bits import has, interval, is_single, union
from deduce.core.cache import remembered
from deduce.core.combinations import SumLayout, fitted, positions
from deduce.core.constraints.base import Domains
from deduce.core.runs import Runs, by_sharing
from deduce.core.sites import Site
from deduce.core.trace import MOST_CASES
from deduce.rules.kit.sums.trials import ClueKind
from deduce.rules.kit.sums.words import LineWords, cell_count
from deduce.rules.kit.words import listing


def cover_of(layouts: Sequence[SumLayout]) -> int:
    return union([interval(start, end) for start, end, _, _ in layouts])


def room_for_others(words: LineWords, run: int) -> str:
    """` (leaving room for the 5)`, to follow where one run lies."""
    rest = [words.run(other) for other in range(len(words.line.sums)) if other != run]
    return f" (leaving room for {listing(rest) if len(rest) < 3 else 'the others'})" if rest else ""


def around(runs: Runs, run: int, layouts: Sequence[SumLayout]) -> list[int]:
    """What a run leaves to each position, if it has one of these layouts."""
    size, gap = runs.size, ~runs.members
    allowed = [0] * size
    for layout in layouts:
        start, end, numbers, fits = layout
        rest = ~numbers if layout.exact else -1
        before = [rest if run else gap] * (start - 1) + [gap] * (start > 0)
        after = [gap] + [rest if run + 1 < len(runs.sums) else gap] * (size - end)
        allowed = list(map(int.__or__, allowed, [*before, *fits, *after]))
    return allowed


@remembered
def _usable(runs: Runs, domains: Domains) -> Sequence[int]:
    if not (room := by_sharing(runs, domains)):
        return [0] * runs.size
    usable = [~runs.members if has(room.gaps, at) else 0 for at in range(runs.size)]
    for layouts in room.places:
        for start, _, _, fits in layouts:
            for at, values in enumerate(fits, start):
                usable[at] |= values
    for run, layouts in enumerate(room.places):
        if len(layouts) <= MOST_CASES:
            usable = list(map(int.__and__, usable, around(runs, run, layouts)))
    return usable


class RunSites(ClueKind[Runs]):
    def usable(self, clue: Runs, domains: Domains) -> Sequence[int]:
        return _usable(clue, domains)

    def around(self, clue: Runs, domains: Domains, site: Site, ways: Sequence[int]) -> list[int]:
        cells = domains[site.start : site.end]
        if ways and site.exact and (fits := fitted(cells, ways[0])):
            return around(clue, site.run, [SumLayout(site.start, site.end, ways[0], fits)])
        return around(
            clue, site.run, [SumLayout(site.start, site.end, 0, (clue.members,) * len(cells))]
        )

    def subject(self, words: LineWords, clue: Runs, run: int, full: bool) -> str:
        room = room_for_others(words, run)
        if len(clue.sums) == 2 and (least := min(clue.combinations[1 - run], default=1)) > 1:
            room = f" (leaving {cell_count([least])} or more for {words.run(1 - run)})"
        return words.its(words.label(run)) + room * full

    def where(self, words: LineWords, site: Site) -> tuple[str, str]:
        return "alone in" if is_single(site.cover) else "at", words.cells(site.cover)

    def no_room(self, words: LineWords, clue: Runs, domains: Domains) -> str:
        line, kinds = interval(0, clue.size), words.kinds
        known = [
            f"{words.cells(cells)} {word}"
            for values, word in ((clue.gaps, kinds.member), (clue.members, kinds.gap))
            if (cells := line & ~positions(domains, values))
        ]
        given = f", with {' and '.join(known)}" if known else ""
        if not clue.sums:
            return f"{words.name} cannot be free of runs{given}"
        runs = [
            words.run(run) + (f" ({cell_count(lengths)})" if total and lengths else "")
            for run, (total, lengths) in enumerate(zip(clue.sums, clue.combinations, strict=True))
        ]
        if len(runs) == 1:
            return f"{words.name} cannot have {runs[0]} as its only run{given}"
        told = listing(runs) if len(runs) <= 3 else "its runs"
        return f"{words.name} cannot hold just {told}, in order and apart{given}"


RUN_SITES = RunSites()
