"""Layouts that a clue may not take, each for one reason that lies outside the clue itself."""

from collections.abc import Iterator, Sequence
from itertools import product

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.constraints.shading import Colouring, Connected, Sight, totals
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.geometry import step
from deduce.core.state import State
from deduce.rules.shading._cells import coloured, named
from deduce.rules.shading._walls import cited, fence, nearest
from deduce.rules.sight._arms import WAYS, Domains, cells, choices, in_view, the
from deduce.rules.sight._cavern import Ban, Cavern, Grounds
from deduce.rules.sight._layouts import LINE, Family, every, family, meet, remainders, tightened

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

    def given(self, dom: Domains) -> Family:
        suits = remainders(self.other.count - 1, self._across(dom))
        seeing = -1 << self.distance
        if dom[self.clue.sheet.cell[self.clue.square]] != 1 << WHITE:
            # Without that premise, the other clue's run might also stop just short of this one.
            seeing &= ~(suits << 1)
        return family({self.way: seeing, LINE + self.way % 2: ~suits})

    def watched(self, state: State) -> Sequence[int]:
        lengths = self.other.lengths(state.dom)
        across = in_view(self.other, lengths, range(1 - self.way % 2, 4, 2))
        return [*across, self.clue.sheet.cell[self.clue.square]]

    def _runs(self, state: State) -> int:
        """The lengths that this clue could give the run, less one."""
        seeing = meet(every(self.clue.lengths(state.dom)), family({self.way: -1 << self.distance}))
        return tightened(seeing, self.clue.count)[LINE + self.way % 2]

    def _is_apart(self, state: State) -> bool:
        return not self._runs(state) & ~self.layouts[LINE + self.way % 2]

    def as_told(self, state: State) -> Family:
        return family({self.way: -1 << self.distance}) if self._is_apart(state) else self.layouts

    def grounds(self, state: State, brief: bool) -> Grounds:
        other, axis = self.other, self.way % 2
        line, across = _LINES[axis], self._across(state.dom) & (1 << other.count) - 1
        suits = choices(~self.layouts[LINE + axis] << 1)
        aside = f", with {choices(across)} more in its {_LINES[1 - axis]},"
        needs = f"the {other.count}{'' if brief or across == 1 else aside} needs {suits}"
        if other.count == self.clue.count:
            needs = needs.replace("the", "that", 1)
        if self._is_apart(state):
            runs = choices(self._runs(state) << 1)
            text = f"{{it}} cannot see {the(other)}: they would share a run of {runs} cells"
            text += f" in the {line}, but {needs}."
        elif lowest(self.clue.lengths(state.dom)[self.way]) >= self.distance:
            text = f"{{it}} shares its {line}'s run with {the(other)}, and {needs} cells there."
        else:
            text = f"If {{it}} sees {the(other)}, they share a run, where {needs} cells."
        return Grounds(text, [other], [])


def shared_runs(state: State, cavern: Cavern, clue: Sight, layouts: Family) -> Iterator[Ban]:
    for way, arm in enumerate(clue.arms):
        for distance, cell in enumerate(arm[: layouts[way].bit_length() - 1], 1):
            if cell in cavern.clues:
                yield SharedRun(state.dom, clue, way, distance, cavern.clues[cell])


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
            f"{{it}} cannot see exactly {cells(self.length)} {WAYS[self.way]}: {cause} would make "
            f"a checkerboard with {name(shaded)} and {name(cave)}."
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
        reach, name = f"{cells(self.arm.bit_count())} {WAYS[self.way]}", named(sheet, cell)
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
