"""What one step draws: some lines, and the crosses beside the cells that they fill."""

from collections.abc import Callable, Iterable

from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains, Table
from deduce.core.constraints.cells import BlackPearl, Degree, LineCell
from deduce.core.facts import WALL, WHITE, Fact, allowed_by, equals, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import widest
from deduce.rules.loops._track import CROSSED, DRAWN, MOST_CITED, OPEN, Track


class LoopDrawing:
    """Conclusions in the order of their proof, each remembered with the cell that forces it."""

    __slots__ = ("_dom", "_new", "_stages", "facts", "track")

    def __init__(self, state: State, track: Track, facts: Iterable[Fact] = ()) -> None:
        self.track, self._dom = track, state.dom
        self.facts: list[Fact] = []
        self._new: dict[int, int] = {}
        self._stages: list[tuple[LineCell, Domains, Domains]] = []
        for fact in facts:
            self.add(fact)

    def add(self, fact: Fact) -> None:
        """Conclude something whose reason the technique gives itself, if it is new."""
        if self._dom[var_of(fact)] == OPEN:
            self._new[var_of(fact)] = OPEN & allowed_by(fact)
            self.facts.append(fact)

    def can_leave(self, square: int, edge: int) -> bool:
        """Whether a line ends in a square, and could go on along an edge."""
        exits = self.read(self.track.cells[square])[:4]
        return exits.count(DRAWN) == 1 and self._new.get(edge, self._dom[edge]) == OPEN

    def read(self, cell: LineCell) -> Domains:
        new, dom = self._new, self._dom
        return tuple([new.get(edge) or dom[edge] for edge in cell.scope])

    def force(self, cell: LineCell, places: range = range(4)) -> "LoopDrawing":
        """Conclude what a cell's own rule forces, at some places of its scope."""
        before = self.read(cell)
        if (after := _forced(cell.table, before, places)) != before:
            self._stages.append((cell, before, after))
            for edge, old, new in zip(cell.scope, before, after, strict=True):
                if old != new:
                    self._new[edge] = new
                    self.facts.append(equals(edge, new - 1))
        return self

    def settle(self, cell: LineCell, edge: int) -> "LoopDrawing":
        """Conclude what one of a cell's exits settles: the others, or a black pearl's arm."""
        axis = range(cell.scope.index(edge) % 2, 8, 2)
        return self.force(cell, axis if isinstance(cell, BlackPearl) else range(4))

    def seal(self) -> "LoopDrawing":
        """Cross off the spare exits of every cell to which this gives a second line."""
        joins = self.track.joins
        for edge in self._lines():
            for square in joins[edge]:
                self._seal(square)
        return self

    def _seal(self, square: int) -> None:
        cell = self.track.cells[square]
        exits = self.read(cell)[:4]
        if OPEN in exits and exits.count(DRAWN) == 2 and len(self._stages) < MOST_CITED - 8:
            self.force(cell)

    def run(self, square: int, most: int = MOST_CITED) -> list[int]:
        """Carry a line's end on while it has one way to go. Gives the squares that it enters."""
        track, entered = self.track, []
        while len(self._stages) < most:
            cell = track.cells[square]
            exits = self.read(cell)
            if not isinstance(cell, Degree) or 2 not in cell.allowed or exits.count(CROSSED) != 2:
                break
            if DRAWN not in exits or OPEN not in exits:
                break
            self.force(cell)
            square = track.beyond(square, cell.scope[exits.index(OPEN)])
            entered.append(square)
        self._seal(square)
        return entered

    def explained(self, why: Callable[..., Reason], *args: object) -> Deduction:
        """The deduction whose own argument is `why(state, track, *args)`."""
        self._unshade()

        def reason(state: State) -> Reason:
            own = why(state, self.track, *args)
            constraints = dict.fromkeys([*own.constraints, *self._cells()])
            premises = dict.fromkeys([*own.premises, *self._premises(state)])
            return own._replace(constraints=list(constraints), premises=list(premises))

        return Deduction(self.facts, reason)

    def worded(self, words: Callable[..., str], *args: object) -> Deduction:
        """The deduction that only cells force. Its text is `words(track, premises, *args)`."""
        self._unshade()

        def reason(state: State) -> Reason:
            premises = self._premises(state)
            return Reason(words(self.track, premises, *args), self._cells(), premises)

        return Deduction(self.facts, reason)

    def _unshade(self) -> None:
        """Where cells may be shaded, it goes without saying that those on a new line are not."""
        if shades := self.track.shades:
            ends = (end for edge in self._lines() for end in self.track.joins[edge])
            cells = dict.fromkeys(shades[end].cell for end in ends)
            self.facts = self.facts + [equals(it, WHITE) for it in cells if self._dom[it] == OPEN]

    def _lines(self) -> list[int]:
        return [edge for edge, domain in self._new.items() if domain == DRAWN]

    def _cells(self) -> list[LineCell]:
        track, cells = self.track, [cell for cell, _, _ in self._stages]
        if not track.shades:
            return cells
        # These rules say more than the cells' own, and one at either end of a line unshades both.
        squares = dict.fromkeys(map(track.index, cells))
        for one, other in map(track.joins.__getitem__, self._lines()):
            squares.setdefault(other if other in squares else one)
        return [track.shades[square] for square in squares]

    def _premises(self, state: State) -> list[Fact]:
        free, base, premises = {WALL, *self._new}, (state.base or state).dom, []
        for cell, before, after in self._stages:
            scope = cell.scope
            older = tuple([base[edge] if edge not in free else 0 for edge in scope])
            needed, implied = _support(cell.table, before, after, older)
            premises += [equals(scope[at], before[at] - 1) for at in needed]
            free.update([scope[at] for at in implied])
        return premises


@remembered
def _forced(table: Table, before: Domains, places: range) -> Domains:
    after = table.narrowed(before) or before
    return tuple(after[at] if at in places else old for at, old in enumerate(before))


@remembered
def _support(
    table: Table, before: Domains, after: Domains, older: Domains
) -> tuple[list[int], list[int]]:
    """The places in a scope to cite for the table to force a change, and those that then follow.

    `older` is what was known before the what-if, and 0 for an edge that needs no premise.
    """
    changed = [at for at, domain in enumerate(after) if domain != before[at]]

    def forces(domains: Domains) -> bool:
        return all(table.narrowed(domains)[at] == after[at] for at in changed)

    kept = widest(before, (older, tuple(domain and OPEN for domain in older)), forces)
    cited = [at for at, domain in enumerate(kept) if older[at] and domain != OPEN]
    return cited, [at for at, domain in enumerate(table.narrowed(kept)) if domain != kept[at]]
