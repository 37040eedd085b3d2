"""Two clues that see each other count the same run of cells along their line."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import highest
from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Lengths, Sight
from deduce.core.facts import WHITE, Fact, equals
from deduce.core.geometry import opposite
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import group
from deduce.rules.sight._bars import Limit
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


def shared_runs(state: State, grid: Colouring, clue: Sight, lengths: Lengths) -> Iterator[Limit]:
    """What the clues in a clue's lines ask of it."""
    clues = clues_of(grid)
    for way, arm in enumerate(clue.arms):
        for gap, other in enumerate(map(clues.get, arm[: highest(lengths[way])])):
            if other and state.holds(equals(other.cell, WHITE)) and not other.broken(state):
                yield from _Facing(_End(state, clue, way), _End(state, other, way), gap).limits()


class _End:
    """One of the clues, and what its other two arms say of the run's length."""

    def __init__(self, state: State, clue: Sight, way: int) -> None:
        self.clue, self.way, self.lengths = clue, way, clue.lengths(state.dom)
        self.least, self.most = bounds(self.lengths)
        self.across = 1 - way % 2, 3 - way % 2
        self.longest = clue.count - sum(self.least[self.across[0] :: 2])
        self.shortest = clue.count - sum(self.most[self.across[0] :: 2])

    def seen(self, ways: Iterable[int] = ()) -> list[int]:
        return within(self.clue, self.least, ways or self.across)

    def ends(self, ways: Iterable[int] = ()) -> list[Fact]:
        return ends(self.clue, self.most, ways or self.across)

    def filled(self) -> str:
        """Its name, and why the run can be no longer."""
        more = self.clue.count - self.longest
        aside = f" (which sees {more} more in its {LINES[self.across[0]]})"
        return the(self.clue) + aside * (more > 0)

    def cramped(self) -> str:
        """Its name, and why the run can be no shorter."""
        more = self.clue.count - self.shortest
        room = f"only {more} more" if more else "nothing more"
        return f"{the(self.clue)} (with room for {room} in its {LINES[self.across[0]]})"


class _Facing:
    """A clue, and another that stands `gap` cells along one of its arms."""

    def __init__(self, mine: _End, theirs: _End, gap: int) -> None:
        self.mine, self.theirs, self.gap = mine, theirs, gap
        self.way, self.back = mine.way, opposite(mine.way)
        self.arm, lengths = mine.clue.arms[self.way], mine.lengths[self.way]
        self.short = highest(lengths & up_to(gap))  # the most that stops short of it, or -1
        self.through = jump(lengths, gap)  # the least that takes it in
        self.span = 1 + mine.least[self.back] + self.through
        alone = 1 + self.short + mine.most[self.back] if self.short >= 0 else 0
        self.longest = max(theirs.longest, alone)

    @property
    def it(self) -> str:
        return the(self.mine.clue)

    def limits(self) -> Iterator[Limit]:
        mine, theirs, way, apart = self.mine, self.theirs, self.way, self.short >= 0
        if apart and self.span > theirs.longest:
            yield Limit(self.too_far, way, up_to(self.gap))
        elif apart and (mine.shortest > theirs.longest or theirs.shortest > mine.longest):
            yield Limit(self.unlike, way, up_to(self.gap))
        else:
            if self.longest <= mine.most[way] + mine.most[self.back]:
                yield Limit(self.capped, way, cap=self.longest - 1)
            if not apart and theirs.shortest > self.span:
                yield Limit(self.floored, way, floor=theirs.shortest - 1)

    def too_far(self, _: State) -> Reason:
        theirs = self.theirs
        text = (
            f"{self.it} cannot see {theirs.filled()}: they would share a run of {cells(self.span)}."
        )
        run = [*self.mine.seen([self.back]), *self.arm[self.gap + 1 : self.through]]
        return self._reason(text, run + theirs.seen())

    def unlike(self, _: State) -> Reason:
        large, small = self.mine, self.theirs
        if large.shortest <= small.longest:
            large, small = small, large
        text = (
            f"{large.cramped()} needs a run of at least {cells(large.shortest)} in its "
            f"{LINES[self.way % 2]}, too long for {small.filled()}, so they cannot see each other."
        )
        return self._reason(text, small.seen(), large.ends())

    def capped(self, _: State) -> Reason:
        other, most = self.theirs.filled(), f"at most {cells(self.longest)}"
        text = f"{self.it} sees {other}, so their shared run has {most}."
        stop = []
        if self.short >= 0:
            line, stop = LINES[self.way % 2], self.mine.ends([self.back])
            text = f"{self.it} has {most} in its {line}: a longer run would give {other} too many."
        between = self.arm[self.short + 1 : self.gap + 1]
        return self._reason(text, [*between, *self.theirs.seen()], stop)

    def floored(self, _: State) -> Reason:
        theirs = self.theirs
        least = f"at least {cells(theirs.shortest)}"
        text = f"{self.it} sees {theirs.cramped()}, so their shared run has {least}."
        return self._reason(text, self.arm[: self.gap + 1], theirs.ends())

    def _reason(self, text: str, whites: Sequence[int], stops: Sequence[Fact] = ()) -> Reason:
        own, other = self.mine.clue.cell, self.theirs.clue
        premises = [*(equals(cell, WHITE) for cell in (own, *whites)), *stops]
        run = [own, *self.mine.seen([self.back]), *self.arm[: self.through]]
        figure = [pointed_at(other), group(run, hue=1, phrase="run")]
        return Reason(text, [other], premises, figure=figure)
