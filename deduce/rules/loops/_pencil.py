"""A case pencilled in, with the marks that a solver adds to it without thinking."""

from collections.abc import Iterable, Sequence

from deduce.core.bits import bits, has
from deduce.core.constraints.base import Constraint, Local
from deduce.core.constraints.cells import LineCell
from deduce.core.constraints.detours import LineOrShade
from deduce.core.facts import WHITE, Fact, equals, unused, var_of
from deduce.core.geometry import opposite
from deduce.core.state import State
from deduce.rules.kit.cases import pencilled
from deduce.rules.kit.words import listing
from deduce.rules.loops._track import DRAWN, OPEN, Track, known, line

_LONGEST_RUN = 10  # lines that a case gains from corridors


class Pencil:
    """Some lines or shaded cells on a copy of the board, and what goes with them.

    That is the crosses by a cell or a number that has all its lines, and the dots on a line, beside
    a shaded cell and along a finished arrow. With `runs`, a line that enters a corridor or a
    straight cell is drawn through it. No added mark is followed any further.
    """

    def __init__(
        self, state: State, track: Track, facts: Iterable[Fact], runs: bool = False
    ) -> None:
        self.state, self.track, self.sketch = state, track, pencilled(state, ())
        self.written: list[Fact] = []
        self.reached: list[int] = []  # the squares in which lines come out of corridors
        self._runs: list[Fact] = []
        self._causes: dict[Fact, tuple[Constraint, Sequence[Fact]]] = {}
        self.write(facts, runs)

    def write(self, facts: Iterable[Fact], runs: bool = False) -> None:
        track, facts = self.track, list(dict.fromkeys(facts))
        self.written += facts
        for fact in facts:
            self.sketch.suppose(fact)
        for edge in map(var_of, facts) if runs else ():
            for end in track.joins[edge]:
                self._run_on(end, edge)
        for fact in facts + self._runs:
            if ends := track.joins.get(var_of(fact)):
                self._beside_line(fact, ends)
            else:
                self._beside_shade(fact, track.shades[var_of(fact) - track.sheet.cell_base])

    def _run_on(self, square: int, edge: int) -> None:
        before = len(self._runs)
        while len(self._runs) < _LONGEST_RUN:
            cell = self.track.cells[square]
            onward = self._through(cell, edge, has(self.track.straights, square))
            if not onward or self.sketch.dom[onward] != OPEN:
                break
            self._add([line(onward)], cell, [line(edge), *known(self.state, cell.scope[:4])])
            self._runs.append(line(edge := onward))
            square = self.track.beyond(square, edge)
        if len(self._runs) > before:
            self.reached.append(square)

    def _through(self, cell: LineCell, edge: int, is_straight: bool) -> int | None:
        """The way out of a cell that offered no choice even before the case was written."""
        exits = cell.read(self.state.dom)[:4]
        if is_straight:
            return cell.scope[opposite(cell.scope.index(edge))]
        if DRAWN in exits or exits.count(OPEN) != 2:
            return None
        return next(it for it in cell.scope[:4] if it != edge and self.state.dom[it] == OPEN)

    def _beside_line(self, fact: Fact, ends: Sequence[int]) -> None:
        track = self.track
        for end in ends:
            if not has(track.loop.crossings, end):
                self._if_full(track.cells[end], 2)
            if rule := track.shades.get(end):
                self._add([equals(rule.cell, WHITE)], rule, [fact])
        for number in track.numbers.get(var_of(fact), ()):
            self._if_full(number, number.count)

    def _if_full(self, rule: Local, count: int) -> None:
        edges = rule.read(self.sketch.dom)[:4]
        if edges.count(DRAWN) == count and OPEN in edges:
            lines = [line(edge) for edge in rule.scope[:4] if self.sketch.dom[edge] == DRAWN]
            self._add(map(unused, rule.scope[:4]), rule, lines)

    def _beside_shade(self, fact: Fact, rule: LineOrShade) -> None:
        self._add(map(unused, rule.scope[:4]), rule, [fact])
        self._add((equals(cell, WHITE) for cell in rule.scope[5:]), rule, [fact])
        for arrow in self.track.arrows.get(rule.cell, ()):
            if (shaded := arrow.tally(self.sketch)[0]).bit_count() == arrow.count:
                dots = (equals(cell, WHITE) for cell in arrow.scope)
                self._add(dots, arrow, self.sketch.placements(bits(shaded)))

    def _add(self, facts: Iterable[Fact], rule: Constraint, because: Sequence[Fact]) -> None:
        for fact in facts:
            if self.sketch.dom[var_of(fact)] == OPEN:
                self.sketch.suppose(fact)
                self._causes[fact] = rule, because

    @property
    def onward(self) -> str:
        """Words to follow a case's name, if its lines run on."""
        places = listing(map(self.track.called, dict.fromkeys(self.reached)))
        to = "" if self.track.sheet.on_vertices else f" to {places}"
        return f" (which forces the line on{to})" * bool(places)

    def marks(self, used: Iterable[Fact]) -> list[Fact]:
        """The case's lines and shading, and those of its other marks that an argument uses."""
        return [*self.written, *self._runs, *filter(self._causes.__contains__, used)]

    def grounds(self, used: Iterable[Fact]) -> tuple[list[Constraint], list[Fact]]:
        """What it takes, beyond what was written, for some facts to show on the sketch."""
        facts, rules = list(dict.fromkeys(used)), []
        for fact in facts:
            if fact in self._causes:
                rule, because = self._causes[fact]
                rules.append(rule)
                facts += [each for each in because if each not in facts]
        return rules, [*filter(self.state.holds, facts)]
