"""One stroke of the pencil: some lines, and the crosses beside the cells that they fill."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from deduce.core.constraints.base import MEMO_LIMIT, Constraint, Domains, Table
from deduce.core.constraints.cells import Degree, LineCell
from deduce.core.facts import Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.loops._track import CROSSED, DRAWN, MOST_CITED, OPEN, Track

_IN_STEP, _BEFORE, _SUPPOSED = range(3)  # what it costs a step to rely on an edge


class Stroke:
    """Conclusions in the order of their proof, each remembered with the cell that forces it."""

    __slots__ = ("_dom", "_new", "_stages", "facts", "track")

    def __init__(self, state: State, track: Track) -> None:
        self.track, self._dom = track, state.dom
        self.facts: list[Fact] = []
        self._new: dict[int, int] = {}
        self._stages: list[tuple[LineCell, Domains, Domains]] = []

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

    def run(self, square: int) -> list[int]:
        """Carry a line's end on while it has one way to go. Gives the squares that it enters."""
        track, entered = self.track, []
        while len(self._stages) < MOST_CITED:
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
        new, base, premises = self._new, (state.base or state).dom, []
        for cell, before, after in self._stages:
            scope = cell.scope
            prices = tuple(
                [
                    _IN_STEP if not e or e in new else _SUPPOSED if base[e] == OPEN else _BEFORE
                    for e in scope
                ]
            )
            needed = _support(cell.table, before, after, prices)
            premises += [equals(scope[at], before[at] - 1) for at in needed]
        return premises

    def reason(
        self,
        state: State,
        text: str,
        constraints: Sequence[Constraint] = (),
        premises: Sequence[Fact] = (),
    ) -> Reason:
        cited = [*constraints, *(cell for cell, _, _ in self._stages)]
        return Reason(text, cited, [*premises, *self.premises(state)])

    def worded(self, words: Callable[..., str], *args: object) -> Deduction:
        """The deduction whose text is `words(track, premises, *args)`."""
        return Deduction(self.facts, self._why, words, args)

    def _why(self, state: State, words: Callable[..., str], args: Sequence[object]) -> Reason:
        premises = self.premises(state)
        cited = [cell for cell, _, _ in self._stages]
        return Reason(words(self.track, premises, *args), cited, premises)


def concluding(state: State, track: Track, facts: Iterable[Fact]) -> Stroke:
    """A sealed stroke of those of the facts whose edges are still open."""
    stroke = Stroke(state, track)
    for fact in facts:
        if state.dom[var_of(fact)] == OPEN:
            stroke.mark(var_of(fact), 1 << value_of(fact))
    return stroke.seal()


@lru_cache(maxsize=MEMO_LIMIT)
def _sealed(table: Table, before: Domains) -> Domains:
    narrowed = table.narrowed(before)
    if before[:4].count(DRAWN) != 2 or not narrowed or narrowed[:4].count(DRAWN) != 2:
        return before
    return narrowed[:4] + before[4:]


@lru_cache(maxsize=MEMO_LIMIT)
def _support(table: Table, before: Domains, after: Domains, prices: Domains) -> list[int]:
    """The places in a scope whose edges must be cited for the table to force a change."""
    changed = [at for at, domain in enumerate(after) if domain != before[at]]
    trial, kept = list(before), []
    for at in sorted(range(len(before)), key=lambda at: -prices[at]):
        if prices[at] != _IN_STEP and before[at] != OPEN:
            trial[at] = OPEN
            narrowed = table.narrowed(tuple(trial))
            if any(narrowed[place] != after[place] for place in changed):
                trial[at] = before[at]
                kept.append(at)
    return sorted(kept)
