"""One stroke of the pencil: some lines, and the crosses beside the cells that they fill."""

from collections.abc import Callable, Iterable, Sequence

from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Domains, Table
from deduce.core.constraints.cells import Degree, LineCell
from deduce.core.facts import WALL, Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import pared
from deduce.rules.loops._track import CROSSED, DRAWN, MOST_CITED, OPEN, Track

_FREE, _KNOWN, _SUPPOSED = range(3)  # what it costs a step to rely on an edge


class Stroke:
    """Conclusions in the order of their proof, each remembered with the cell that forces it."""

    __slots__ = ("_dom", "_new", "_stages", "facts", "track")

    def __init__(self, state: State, track: Track) -> None:
        self.track, self._dom = track, state.dom
        self.facts: list[Fact] = []
        self._new: dict[int, int] = {}
        self._stages: list[tuple[LineCell, Domains, Domains]] = []

    @property
    def cells(self) -> list[LineCell]:
        return [cell for cell, _, _ in self._stages]

    def read(self, cell: LineCell) -> Domains:
        new, dom = self._new, self._dom
        return tuple([new.get(edge) or dom[edge] for edge in cell.scope])

    def mark(self, edge: int, domain: int) -> None:
        """Conclude something whose reason the technique gives itself."""
        self._new[edge] = domain
        self.facts.append(equals(edge, domain - 1))

    def force(self, cell: LineCell, before: Domains, after: Domains) -> None:
        """Conclude something that a cell's own rule forces."""
        self._stages.append((cell, before, after))
        for edge, old, new in zip(cell.scope, before, after, strict=True):
            if old != new:
                self.mark(edge, new)

    def seal(self) -> "Stroke":
        """Cross off the spare exits of every cell to which this stroke gives a second line."""
        joins = self.track.joins
        for edge in [edge for edge, domain in self._new.items() if domain == DRAWN]:
            for square in joins[edge]:
                self._seal(square)
        return self

    def _seal(self, square: int) -> None:
        cell = self.track.cells[square]
        before = self.read(cell)
        after = _sealed(cell.table, before)
        if after != before and len(self._stages) < MOST_CITED - 8:
            self.force(cell, before, after)

    def run(self, square: int, most: int = MOST_CITED) -> list[int]:
        """Carry a line's end on while it has one way to go. Gives the squares that it enters."""
        track, entered = self.track, []
        while len(self._stages) < most:
            cell = track.cells[square]
            before = self.read(cell)
            if not isinstance(cell, Degree) or before.count(CROSSED) != 2 or OPEN not in before:
                break
            if DRAWN not in before or square in track.crossings:
                break
            self.force(cell, before, cell.table.narrowed(before))
            square = track.beyond(square, cell.scope[before.index(OPEN)])
            entered.append(square)
        self._seal(square)
        return entered

    def premises(self, state: State) -> list[Fact]:
        free, base, premises = {WALL, *self._new}, (state.base or state).dom, []
        for cell, before, after in self._stages:
            scope = cell.scope
            prices = [
                _FREE if e in free else _SUPPOSED if base[e] == OPEN else _KNOWN for e in scope
            ]
            needed, implied = _support(cell.table, before, after, tuple(prices))
            premises += [equals(scope[at], before[at] - 1) for at in needed]
            free.update([scope[at] for at in implied])
        return premises

    def reason(
        self, state: State, text: str, constraints: Sequence[Constraint], premises: Sequence[Fact]
    ) -> Reason:
        """With the constraints and premises of the technique's own argument."""
        cited = [*constraints, *self.cells]
        return Reason(text, *pared(state, self.facts, cited, [*premises, *self.premises(state)]))

    def worded(self, words: Callable[..., str], *args: object) -> Deduction:
        """The deduction whose text is `words(track, premises, *args)`."""
        return Deduction(self.facts, self._why, words, args)

    def _why(self, state: State, words: Callable[..., str], args: Sequence[object]) -> Reason:
        premises = self.premises(state)
        return Reason(words(self.track, premises, *args), self.cells, premises)


def concluding(state: State, track: Track, facts: Iterable[Fact]) -> Stroke:
    """A sealed stroke of those of the facts whose edges are still open."""
    stroke = Stroke(state, track)
    for fact in facts:
        if state.dom[var_of(fact)] == OPEN:
            stroke.mark(var_of(fact), 1 << value_of(fact))
    return stroke.seal()


@remembered
def _sealed(table: Table, before: Domains) -> Domains:
    narrowed = table.narrowed(before)
    if before[:4].count(DRAWN) != 2 or not narrowed or narrowed[:4].count(DRAWN) != 2:
        return before
    return narrowed[:4] + before[4:]


@remembered
def _support(
    table: Table, before: Domains, after: Domains, prices: Domains
) -> tuple[list[int], list[int]]:
    """The places in a scope whose edges must be cited for the table to force a change.

    Then the places of the known edges that follow from those.
    """
    changed = [at for at, domain in enumerate(after) if domain != before[at]]
    trial, kept = list(before), []
    for at in sorted(range(len(before)), key=lambda at: -prices[at]):
        if prices[at] != _FREE and before[at] != OPEN:
            trial[at] = OPEN
            narrowed = table.narrowed(tuple(trial))
            if any(narrowed[place] != after[place] for place in changed):
                trial[at] = before[at]
                kept.append(at)
    narrowed = table.narrowed(tuple(trial))
    return sorted(kept), [at for at, domain in enumerate(trial) if narrowed[at] != domain]
