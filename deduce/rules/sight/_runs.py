"""Two clues that see each other count the same run of cells along their line."""

from collections.abc import Iterable, Iterator

from deduce.core.bits import highest
from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Lengths, Sight
from deduce.core.facts import WHITE, Fact, equals
from deduce.core.geometry import opposite
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.words import capitalised
from deduce.rules.sight._view import (
    bounds,
    cells,
    clues_of,
    ends,
    jump,
    pointed_at,
    the,
    up_to,
    within,
)

LINES = ("column", "row")  # by the parity of a direction


def facings(state: State, grid: Colouring, clue: Sight, lengths: Lengths) -> Iterator["Facing"]:
    clues = clues_of(grid)
    for way, arm in enumerate(clue.arms):
        for gap, other in enumerate(map(clues.get, arm[: highest(lengths[way])])):
            if other and state.holds(equals(other.cell, WHITE)):
                yield Facing(_End(state, clue, way), _End(state, other, way), way, gap)


class _End:
    """One of the clues, and what its two arms across the run say of the run's length."""

    def __init__(self, state: State, clue: Sight, way: int) -> None:
        self.clue, self.lengths = clue, clue.lengths(state.dom)
        self.least, self.most = bounds(self.lengths)
        first, second = self.across = 1 - way % 2, 3 - way % 2
        self.longest = clue.count - self.least[first] - self.least[second]
        self.shortest = clue.count - self.most[first] - self.most[second]

    def filled(self) -> tuple[str, list[Fact]]:
        """Its name, with why the run can be no longer."""
        more, line = self.clue.count - self.longest, LINES[self.across[0]]
        aside = f" (which sees {more} more in its {line})" if more else ""
        return the(self.clue) + aside, _white(within(self.clue, self.least, self.across))

    def cramped(self) -> tuple[str, list[Fact]]:
        """Its name, with why the run can be no shorter."""
        more, line = self.clue.count - self.shortest, LINES[self.across[0]]
        aside = f" (with room for {f'only {more}' if more else 'no'} more in its {line})"
        return the(self.clue) + aside, ends(self.clue, self.most, self.across)


class Facing:
    """A clue, and what another asks of it that stands `gap` cells along one of its arms."""

    def __init__(self, mine: _End, theirs: _End, way: int, gap: int) -> None:
        self.mine, self.theirs, self.way, self.gap = mine, theirs, way, gap
        self.arm, self.back, back = mine.clue.arms[way], [opposite(way)], opposite(way)
        self.short = highest(mine.lengths[way] & up_to(gap))  # the most that stops short, or -1
        self.through = jump(mine.lengths[way], gap)  # the least that takes the other in
        self.span = 1 + mine.least[back] + self.through
        self.sees = self.short < 0
        self.is_barred = not self.sees and (
            max(self.span, mine.shortest) > theirs.longest or theirs.shortest > mine.longest
        )
        # The longest run that the clue can have, whether or not it sees the other.
        self.longest = max(theirs.longest, 0 if self.sees else 1 + self.short + mine.most[back])

    def why_short(self) -> Reason:
        """Why it cannot see the other, or else why its run can be no longer."""
        mine, theirs, (other, seen) = self.mine, self.theirs, self.theirs.filled()
        it, most, line = the(mine.clue), cells(self.longest), LINES[self.way % 2]
        if self.sees:
            return self._reason(f"{it} sees {other}, so their shared run has at most {most}.", seen)
        if not self.is_barred:
            text = f"{it} has at most {most} in its {line}: a longer run gives {other} too many."
            return self._reason(text, seen + ends(mine.clue, mine.most, self.back))
        if self.span > theirs.longest:
            text = f"{it} cannot see {other}: they would share a run of {cells(self.span)}."
            run = [*within(mine.clue, mine.least, self.back), *self.arm[self.gap : self.through]]
            return self._reason(text, seen + _white(run))
        large, small = (mine, theirs) if mine.shortest > theirs.longest else (theirs, mine)
        (first, stops), (second, seen) = large.cramped(), small.filled()
        text = (
            f"{first} needs a run of at least {cells(large.shortest)} in its {line}, too long for "
            f"{second}, so they cannot see each other."
        )
        return self._reason(text, stops + seen)

    def why_long(self) -> Reason:
        (other, stops), least = self.theirs.cramped(), cells(self.theirs.shortest)
        text = f"{the(self.mine.clue)} sees {other}, so their shared run has at least {least}."
        return self._reason(text, stops)

    def _reason(self, text: str, premises: list[Fact]) -> Reason:
        clue, other = self.mine.clue, self.theirs.clue
        joined = _white([clue.cell, *self.arm[self.short + 1 : self.gap + 1]])
        run = [clue.cell, *within(clue, self.mine.least, self.back), *self.arm[: self.through]]
        figure = [pointed_at(clue), pointed_at(other), group(run, hue=1, phrase="run")]
        return Reason(capitalised(text), [clue, other], joined + premises, figure=figure)


def _white(seen: Iterable[int]) -> list[Fact]:
    return [equals(cell, WHITE) for cell in seen]
