"""Constraints on the lines through one cell. Each scope starts with the cell's four exits."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from deduce.core.constraints.base import ANY, Local, Restriction, Table
from deduce.core.facts import (
    BACKWARD,
    BRANCH,
    FORWARD,
    JUNCTION,
    NO,
    OFF,
    STRAIGHT,
    TIP,
    TURN,
    UNUSED,
    WALL,
    YES,
)
from deduce.core.geometry import DIRECTIONS, EAST, SOUTH, Square, opposite, step
from deduce.core.sheet import Sheet
from deduce.core.state import State

IS_OFF, IS_ON = 1 << OFF, 1 << FORWARD | 1 << BACKWARD
Ways = tuple[int, ...]  # directions
LAYOUTS: list[Ways] = [ways for size in range(5) for ways in combinations(DIRECTIONS, size)]


def type_of(ways: Ways) -> int:
    """The type of a cell with these exits."""
    if len(ways) == 2:
        return STRAIGHT if opposite(ways[0]) == ways[1] else TURN
    return {0: UNUSED, 1: TIP, 3: BRANCH, 4: JUNCTION}[len(ways)]


def _masks(ways: Ways) -> list[int]:
    return [IS_ON if direction in ways else IS_OFF for direction in DIRECTIONS]


def _layouts(*types: int) -> list[Ways]:
    return [ways for ways in LAYOUTS if type_of(ways) in types]


class LineCell(Local):
    def __init__(
        self, title: str, sheet: Sheet, square: Square, table: Table, more: Iterable[int] = ()
    ) -> None:
        scope = (*sheet.exits[square], *more)
        super().__init__(f"{title} {sheet.name(square)}", sheet, scope, table)
        self.title, self.square, self.place = title, square, sheet.name(square)

    @property
    def noun(self) -> str:
        """What a sentence calls the cell."""
        return self.sheet.called(self.square)

    def at_a_glance(self, state: State) -> Iterable[Restriction]:
        """A cell whose line has come in and gone out takes no other."""
        domains = self.read(state.dom)
        if sum(not values & IS_OFF for values in domains[:4]) < 2:
            return ()
        left = zip(self.scope[:4], self.table.narrowed(domains), strict=False)
        return [(edge, values) for edge, values in left if values == IS_OFF]


class Degree(LineCell):
    """The cell has one of the allowed numbers of lines."""

    def __init__(self, sheet: Sheet, square: Square, allowed: tuple[int, ...]) -> None:
        super().__init__(sheet.noun, sheet, square, _degree_table(allowed))
        self.allowed = allowed


@cache
def _degree_table(allowed: tuple[int, ...]) -> Table:
    return Table(_masks(ways) for ways in LAYOUTS if len(ways) in allowed)


class Station(LineCell):
    """The line goes straight through the cell."""

    _TABLE = Table(map(_masks, _layouts(STRAIGHT)))

    def __init__(self, sheet: Sheet, square: Square, number: int) -> None:
        super().__init__("station", sheet, square, self._TABLE)
        self.number = number

    @property
    def noun(self) -> str:
        return f"station {self.number} at {super().noun}"


class Pearl(LineCell):
    """The scope goes on with the four edges that continue the exits straight on."""

    def __init__(self, colour: str, sheet: Sheet, square: Square, table: Table) -> None:
        beyond = [sheet.edge(step(square, direction), direction) for direction in DIRECTIONS]
        super().__init__(f"{colour} pearl", sheet, square, table, beyond)

    @property
    def noun(self) -> str:
        return f"the {self.title} at {super().noun}"


class WhitePearl(Pearl):
    """The line goes straight through, and does not go straight through both next cells."""

    _TABLE = Table(
        _masks(ways) + [IS_OFF if direction == turn else ANY for direction in DIRECTIONS]
        for ways in _layouts(STRAIGHT)
        for turn in ways
    )

    def __init__(self, sheet: Sheet, square: Square) -> None:
        super().__init__("white", sheet, square, self._TABLE)


class BlackPearl(Pearl):
    """The line turns, and goes straight through both next cells."""

    _TABLE = Table(
        _masks(ways) + [IS_ON if direction in ways else ANY for direction in DIRECTIONS]
        for ways in _layouts(TURN)
    )

    def __init__(self, sheet: Sheet, square: Square) -> None:
        super().__init__("black", sheet, square, self._TABLE)


class Shape(LineCell):
    """The cell's type, which ends the scope, is that of its exits."""

    _TABLE = Table([*_masks(ways), 1 << type_of(ways)] for ways in LAYOUTS)

    def __init__(self, sheet: Sheet, square: Square) -> None:
        super().__init__("shape of", sheet, square, self._TABLE, [sheet.cell[square]])
        self.cell = sheet.cell[square]
        self.edges = [edge for edge in sheet.exits[square] if edge != WALL]


def leaving(direction: int) -> int:
    """The value of a directed edge along which the path leaves a cell in this direction."""
    return FORWARD if direction in (EAST, SOUTH) else BACKWARD


def entering(direction: int) -> int:
    """The value of a directed edge by which the path enters a cell from this side."""
    return leaving(opposite(direction))


class Slide(LineCell):
    """A path visits the cell, and turns or ends only in front of a wall.

    The scope ends with whether the path starts here, and whether it ends here.
    """

    def __init__(self, sheet: Sheet, square: Square) -> None:
        self.walls = tuple(d for d in DIRECTIONS if sheet.exits[square][d] == WALL)
        table = _slide_table(self.walls)
        tips = sheet.tips["start"][square], sheet.tips["end"][square]
        super().__init__("cell", sheet, square, table, tips)


@cache
def _slide_table(walls: Ways) -> Table:
    def case(entries: Ways, exits: Ways) -> list[int]:
        edges = [
            1 << (entering(d) if d in entries else leaving(d) if d in exits else OFF)
            for d in DIRECTIONS
        ]
        return [*edges, 1 << (NO if entries else YES), 1 << (NO if exits else YES)]

    return Table(case(*visit) for visit in _visits(walls))


def _visits(walls: Ways) -> Iterator[tuple[Ways, Ways]]:
    """The sides by which the path may enter and leave a cell."""
    free = [direction for direction in DIRECTIONS if direction not in walls]
    for side in free:
        yield (), (side,)
        if opposite(side) in free:
            yield (side,), (opposite(side),)
        else:
            yield (side,), ()
            yield from (((side,), (other,)) for other in free if other != side)
    if not walls:
        for entries in _layouts(TURN):
            yield entries, tuple(map(opposite, entries))
