"""Layouts that a clue may not take, each for one reason that lies outside the clue itself."""

from collections.abc import Iterator, Sequence
from itertools import product

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.constraints.shading import Colouring, Connected
from deduce.core.constraints.sight import Sight, totals
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.geometry import step
from deduce.core.state import State
from deduce.rules.shading._cells import coloured, named
from deduce.rules.shading._walls import cited, fence, nearest
from deduce.rules.sight._arms import TOWARDS, Domains, cells, choices, in_view, the
from deduce.rules.sight._cavern import Ban, Cavern, Grounds
from deduce.rules.sight._layouts import (
    ANY,
    LINE,
    Family,
    every,
    family,
    meet,
    remainders,
    tightened,
)

_LINES = ("column", "row")
_SHADED_THEN_CAVE = 1 << BLACK, 1 << WHITE


class Diagonal(Ban):
    """Two neighbouring arms are both shut, with a cave cell in the corner between them."""

    __slots__ = ("clue", "corner", "grid", "way")

    def __init__(self, grid: Colouring, clue: Sight, way: int, corner: int) -> None:
        self.grid, self.clue, self.way, self.corner = grid, clue, way, corner
        self.layouts = family({way: 1, (way + 1) % 4: 1})

    def grounds(self, state: State, brief: bool) -> Grounds:
        name, sheet = state.model.name, self.grid.sheet
        own = sheet.cell[self.clue.square]
        first, second = sorted(self.clue.arms[(self.way + turn) % 4][0] for turn in (0, 1))
        either = f"{name(first)} or {name(second)}"
        text = f"{{it}} touches the cave cell {name(self.corner)} at a corner, so it sees {either}"
        if brief:
            text = f"{{it}} sees {either}"
        block = self.grid.no_checker[min(own, first, self.corner) - sheet.cell_base]
        premises = [equals(own, WHITE), equals(self.corner, WHITE)]
        return Grounds(f"{text}: shading both would make a checkerboard.", [block], premises)


def diagonals(state: State, cavern: Cavern, clue: Sight, layouts: Family) -> Iterator[Ban]:
    own = clue.sheet.cell[clue.square]
    for way in range(4):
        first, second = clue.arms[way], clue.arms[(way + 1) % 4]
        if first and second and layouts[way] & layouts[(way + 1) % 4] & 1:
            corner = first[0] + second[0] - own
            if state.dom[corner] == state.dom[own] == 1 << WHITE:
                yield Diagonal(cavern.grid, clue, way, corner)


class SharedRun(Ban):
    """The clue sees another, along a run whose length does not suit that one."""

    __slots__ = ("clue", "distance", "other", "way")

    def __init__(self, dom: Domains, clue: Sight, way: int, distance: int, other: Sight) -> None:
        self.clue, self.way, self.distance, self.other = clue, way, distance, other
        self.layouts = self.given(dom)

    def _across(self, dom: Domains) -> int:
        """How many cells the other clue may see off the shared line."""
        return totals(self.other.lengths(dom)[1 - self.way % 2 :: 2])

    def _seeing(self, lines: int) -> Family:
        return family({self.way: -1 << self.distance, LINE + self.way % 2: lines})

    def given(self, dom: Domains) -> Family:
        return self._seeing(~remainders(self.other.count - 1, self._across(dom)))

    def watched(self, state: State) -> Sequence[int]:
        return in_view(self.other, self.other.lengths(state.dom), range(1 - self.way % 2, 4, 2))

    def _runs(self, state: State) -> tuple[int, int]:
        """The lengths of the shared run that would suit this clue, and the other one."""
        line, own = LINE + self.way % 2, every(self.clue.lengths(state.dom))
        runs = tightened(meet(own, self._seeing(ANY)), self.clue.count)[line]
        return runs << 1, ~self.layouts[line] << 1

    def _demand(self, state: State) -> tuple[int, str, str]:
        """The plainest true limit on the run: the lengths it allows, in words, and its cause."""
        (runs, suits), across = self._runs(state), self._across(state.dom)
        line = _LINES[1 - self.way % 2]
        if not runs & ~suits & (short := (1 << suits.bit_length()) - 1):
            cause = f", with {lowest(across)} more in its {line} already," * (lowest(across) > 0)
            return short, f"limits it to {cells(suits.bit_length() - 1)}", cause
        if not runs & ~suits & (long := -1 << lowest(suits)):
            room = across.bit_length() - 1
            cause = f", with room for {f'only {room}' if room else 'no'} more in its {line},"
            return long, f"needs at least {cells(lowest(suits))} in it", cause
        across &= (1 << self.other.count) - 1
        return (
            suits,
            f"needs {choices(suits)} cells in it",
            f", with {choices(across)} more in its {line},",
        )

    def _own_cause(self, state: State, runs: int, suits: int) -> str:
        """The cells that this clue sees off the run, unless the run's own cells settle it."""
        along = meet(every(self.clue.lengths(state.dom)), self._seeing(ANY))[self.way % 2 : 4 : 2]
        if not totals(along) << 1 & suits:
            return ""
        across = remainders(self.clue.count, runs)
        more = choices(across) if across > 1 else "no"
        return f"it would have {more} more in its {_LINES[1 - self.way % 2]}, so "

    def as_told(self, state: State) -> Family:
        runs, suits = self._runs(state)
        return self._seeing(~(self._demand(state)[0] >> 1) if runs & suits else ANY)

    def grounds(self, state: State, brief: bool) -> Grounds:
        other, (runs, suits) = self.other, self._runs(state)
        _, demand, cause = self._demand(state)
        who = f"{'that' if other.count == self.clue.count else 'the'} {other.count}"
        demand = f"{who}{'' if brief else cause} {demand}"
        if not runs & suits:
            length = choices(runs)
            if lowest(runs) >= suits.bit_length():
                length = f"at least {lowest(runs)}"
            elif runs.bit_length() <= lowest(suits):
                length = f"at most {runs.bit_length() - 1}"
            run = f"the run that both count would be {length} long"
            own = "" if brief else self._own_cause(state, runs, suits)
            text = f"{{it}} cannot see {the(other)}: {own}{run}, but {demand}."
        elif lowest(self.clue.lengths(state.dom)[self.way]) >= self.distance:
            text = f"{{it}} sees {the(other)}, so both count the same run, and {demand}."
        else:
            text = f"If {{it}} sees {the(other)}, both count the same run, and {demand}."
        sheet = self.clue.sheet
        return Grounds(text, [other], [equals(sheet.cell[self.clue.square], WHITE)])


def shared_runs(state: State, cavern: Cavern, clue: Sight, layouts: Family) -> Iterator[Ban]:
    for way, arm in enumerate(clue.arms):
        for distance, cell in enumerate(arm[: layouts[way].bit_length() - 1], 1):
            if (other := cavern.clues.get(cell)) and not other.broken(state):
                yield SharedRun(state.dom, clue, way, distance, other)


class CheckeredEnd(Ban):
    """An arm stops where its last cell and the shaded one after it would make a checkerboard."""

    __slots__ = ("clue", "grid", "length", "side", "way")

    def __init__(self, grid: Colouring, clue: Sight, way: int, length: int, side: int) -> None:
        self.grid, self.clue, self.way, self.length, self.side = grid, clue, way, length, side
        self.layouts = family({way: 1 << length})

    def grounds(self, state: State, brief: bool) -> Grounds:
        name = state.model.name
        last, end = self.clue.arms[self.way][self.length - 1 : self.length + 1]
        shaded, cave = last + self.side, end + self.side
        block = self.grid.no_checker[min(last, end, shaded, cave) - self.grid.sheet.cell_base]
        cause = "that" if brief else f"cave at {name(last)} and shading at {name(end)}"
        text = (
            f"{{it}} cannot see exactly {cells(self.length)} {TOWARDS[self.way]}: {cause} "
            f"would make a checkerboard with {name(shaded)} and {name(cave)}."
        )
        return Grounds(text, [block], [equals(shaded, BLACK), equals(cave, WHITE)])


def sides(clue: Sight, way: int) -> list[int]:
    """What to add to a cell of an arm to get each of the cells beside it."""
    sheet = clue.sheet
    squares = step(clue.square, (way + 1) % 4), step(clue.square, (way + 3) % 4)
    return [sheet.cell[it] - sheet.cell[clue.square] for it in squares if it in sheet.cell]


def checkered_ends(state: State, cavern: Cavern, clue: Sight, layouts: Family) -> Iterator[Ban]:
    dom = state.dom
    for way, arm in enumerate(clue.arms):
        lengths = bits(layouts[way] & (1 << len(arm)) - 1 & ~1)
        for length, side in product(lengths, sides(clue, way) if lengths else ()):
            if (dom[arm[length - 1] + side], dom[arm[length] + side]) == _SHADED_THEN_CAVE:
                yield CheckeredEnd(cavern.grid, clue, way, length, side)


class Enclosure(Ban):
    """An arm is so long that it walls in shading: a known cell, or the one that stops it."""

    __slots__ = ("arm", "lost", "rule", "stop", "way")

    def __init__(self, rule: Connected, way: int, arm: int, lost: int, stop: bool) -> None:
        self.rule, self.way, self.arm, self.lost, self.stop = rule, way, arm, lost, stop
        self.layouts = family({way: (1 if stop else -1) << arm.bit_count()})

    def grounds(self, state: State, brief: bool) -> Grounds:
        rule, sheet = self.rule, self.rule.sheet
        cell = self.lost if self.stop else nearest(state, rule, self.lost, self.arm)
        wall = fence(rule, cell, coloured(state, sheet, WHITE) | self.arm, 0) & ~self.arm
        reach, name = f"{cells(self.arm.bit_count())} {TOWARDS[self.way]}", named(sheet, cell)
        if self.stop:
            text = f"exactly {reach}: the shaded {name} that stopped it could not reach the border."
        else:
            text = f"as many as {reach}: that would cut the shaded {name} off from the border."
        premises = cited(rule, 0 if self.stop else cell, wall)
        return Grounds(f"{{it}} cannot see {text}", [rule], premises)


def enclosures(state: State, cavern: Cavern, clue: Sight, layouts: Family) -> Iterator[Ban]:
    sheet, lattice, rule = clue.sheet, clue.sheet.lattice, cavern.shading
    shaded, possible = coloured(state, sheet, BLACK), sheet.may_be(state, BLACK)
    for way, arm in enumerate(clue.arms):
        squares = [cell - sheet.cell_base for cell in arm]
        longest = mask_of(squares[: layouts[way].bit_length() - 1])
        for length in bits(layouts[way]) if longest & possible else ():
            seen = mask_of(squares[:length])
            if not seen & possible:
                continue
            lost = possible & ~seen & ~lattice.flood(lattice.border, possible & ~seen)
            if lost & shaded:
                yield Enclosure(rule, way, seen, lost & shaded, stop=False)
                break
            if length < len(arm) and lost >> squares[length] & 1:
                yield Enclosure(rule, way, seen, 1 << squares[length], stop=True)
