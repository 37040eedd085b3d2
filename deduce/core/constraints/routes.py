"""Where a sliding path can get to, and what that implies.

A *move* leaves one square in one direction. A set of moves is one integer: four sets of squares,
one after another, north first.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deduce.core.bits import first_of, mask_of, singles
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Count, Domains, Precondition, Table, Wide
from deduce.core.constraints.cells import Slide, leaving
from deduce.core.constraints.networks import SinglePath
from deduce.core.facts import BACKWARD, FORWARD, NO, WALL, YES
from deduce.core.geometry import DIRECTIONS, Square, opposite
from deduce.core.sheet import Sheet
from deduce.core.state import State

TIPS = ("start", "end")


class Routes:
    """The moves of one sheet, and which of them may follow which."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, lattice = sheet, sheet.lattice
        self.size, self.cols, self.full = len(lattice.squares), lattice.cols, lattice.full
        self.free = lattice.full & ~sheet.blocked
        # By direction: the squares that have a wall on that side.
        self.walled = [self.free & ~lattice.shift(self.free, opposite(way)) for way in DIRECTIONS]
        self.every = self.pack(*(self.free & ~walled for walled in self.walled))
        north, east, south, west = (self.every & self.full << way * self.size for way in DIRECTIONS)
        self._upright, self._level = (north, south), (east, west)
        # Between two black squares, tip variables lie one shift away from their squares.
        self._stretches: dict[str, list[tuple[int, int]]] = {}
        for tip, at in sheet.tips.items():
            shifts = groupby(at.items(), lambda item: item[1] - lattice.index(item[0]))
            self._stretches[tip] = [(by, mask_of(var for _, var in run)) for by, run in shifts]
        self.tip_masks = {tip: mask_of(at.values()) for tip, at in sheet.tips.items()}

    def pack(self, north: int, east: int, south: int, west: int) -> int:
        size = self.size
        return ((west << size | south) << size | east) << size | north

    def unpack(self, moves: int) -> tuple[int, int, int, int]:
        size, full = self.size, self.full
        return moves & full, moves >> size & full, moves >> 2 * size & full, moves >> 3 * size

    def place(self, move: int) -> tuple[Square, int]:
        """The square that a move leaves, and its direction."""
        return self.sheet.lattice.squares[move % self.size], move // self.size

    def edge_value(self, move: int) -> tuple[int, int]:
        square, way = self.place(move)
        return self.sheet.exits[square][way], leaving(way)

    def _moves(self, forward: int, backward: int) -> int:
        east, south, full = self.sheet.east_base, self.sheet.south_base, self.full
        north, west = (backward >> south & full) << self.cols, (backward >> east & full) << 1
        return self.pack(north, forward >> east & full, forward >> south & full, west)

    def unbarred(self, state: State) -> int:
        return self._moves(state.can[FORWARD], state.can[BACKWARD])

    def possible(self, state: State) -> int:
        return self.usable(self.unbarred(state))

    def usable(self, allowed: int) -> int:
        """Those of the moves from which the slide can go on, all the way to the wall."""
        lost, before = self.every & ~allowed, None
        upright, level = self._upright, self._level
        while lost != before:
            before = lost
            lost |= lost << self.cols & upright[0] | lost >> self.cols & upright[1]
            lost |= lost >> 1 & level[0] | lost << 1 & level[1]
        return allowed & ~lost

    def to_the_wall(self, moves: int) -> int:
        """Some moves, and the rest of their slides."""
        upright, level, before = self._upright, self._level, None
        while moves != before:
            before = moves
            north, south, east, west = (moves & part for part in (*upright, *level))
            moves |= (north >> self.cols | south << self.cols | east << 1 | west >> 1) & self.every
        return moves

    def made(self, state: State) -> int:
        off, forward, backward = state.can[:3]
        return self._moves(forward & ~off & ~backward, backward & ~off & ~forward)

    def places(self, state: State, tip: str, sure: bool = False) -> int:
        """The squares in which the path may start, or end; or those in which it surely does."""
        variables = self.tip_masks[tip] & (~state.can[NO] if sure else state.can[YES])
        squares = 0
        for shift, stretch in self._stretches[tip]:
            squares |= (variables & stretch) >> shift
        return squares

    def out_of(self, squares: int) -> int:
        return self.pack(squares, squares, squares, squares) & self.every

    def into(self, squares: int, stopping: bool = False) -> int:
        """The moves that enter some squares; if `stopping`, only with a wall ahead."""
        north, east, south, west = (squares & w for w in self.walled) if stopping else [squares] * 4
        full, cols = self.full, self.cols
        moves = self.pack(north << cols & full, east >> 1, south >> cols, west << 1 & full)
        return moves & self.every

    def tails(self, moves: int) -> int:
        north, east, south, west = self.unpack(moves)
        return north | east | south | west

    def heads(self, moves: int, stopping: bool = False) -> int:
        north, east, south, west = self.unpack(moves)
        heads = north >> self.cols, east << 1, south << self.cols, west >> 1
        north, east, south, west = map(int.__and__, heads, self.walled) if stopping else heads
        return north | east | south | west

    def visited(self, moves: int) -> int:
        return self.tails(moves) | self.heads(moves)

    def following(self, moves: int) -> int:
        """The moves that can come just after some."""
        north, east, south, west = self.unpack(moves)
        wall_n, wall_e, wall_s, wall_w = self.walled
        up, right, down, left = north >> self.cols, east << 1, south << self.cols, west >> 1
        across, upright = up & wall_n | down & wall_s, right & wall_e | left & wall_w
        return self.pack(up | upright, right | across, down | upright, left | across) & self.every

    def preceding(self, moves: int) -> int:
        """The moves that can come just before some."""
        north, east, south, west = self.unpack(moves)
        wall_n, wall_e, wall_s, wall_w = self.walled
        across, upright, full = east | west, north | south, self.full
        return self.every & self.pack(
            (north | across & wall_n) << self.cols & full,
            (east | upright & wall_e) >> 1,
            (south | across & wall_s) >> self.cols,
            (west | upright & wall_w) << 1 & full,
        )

    def after(self, seeds: int, allowed: int) -> int:
        """The allowed seeds, and the allowed moves that can come after them."""
        north, east, south, west = self.unpack(seeds & allowed)
        may_n, may_e, may_s, may_w = self.unpack(allowed)
        wall_n, wall_e, wall_s, wall_w = self.walled
        cols, leaps, last = self.cols, self._leaps(may_w, may_s, may_n), None
        while last != (east, west):
            east |= (east + may_e ^ may_e) & may_e
            for by, _, mask, _, _ in leaps:
                west |= west >> by & mask
            turns = east << 1 & wall_e | west >> 1 & wall_w
            north, south = north | turns & may_n, south | turns & may_s
            for _, by, _, rising, falling in leaps:
                south, north = south | south << by & rising, north | north >> by & falling
            last, turns = (east, west), north >> cols & wall_n | south << cols & wall_s
            east, west = east | turns & may_e, west | turns & may_w
        return self.pack(north, east, south, west)

    def before(self, seeds: int, allowed: int) -> int:
        """The allowed seeds, and the allowed moves that can come before them."""
        north, east, south, west = self.unpack(seeds & allowed)
        may_n, may_e, may_s, may_w = self.unpack(allowed)
        wall_n, wall_e, wall_s, wall_w = self.walled
        cols, leaps, last = self.cols, self._leaps(may_e, may_n, may_s), None
        while last != (east, west):
            west |= (west + may_w ^ may_w) & may_w
            for by, _, mask, _, _ in leaps:
                east |= east >> by & mask
            north |= ((east | west) & wall_n) << cols & may_n
            south |= ((east | west) & wall_s) >> cols & may_s
            for _, by, _, rising, falling in leaps:
                north, south = north | north << by & rising, south | south >> by & falling
            last, turns = (east, west), north | south
            east, west = east | (turns & wall_e) >> 1 & may_e, west | (turns & wall_w) << 1 & may_w
        return self.pack(north, east, south, west)

    def _leaps(self, level: int, rising: int, falling: int) -> list[tuple[int, int, int, int, int]]:
        """Shifts of 1, 2, 4 … squares, each with the moves that an unbroken run that long reaches.

        Most of a solve is spent in floods, and with these one round covers whole slides. In the
        fourth direction, the carry of an addition does the same.
        """
        leaps, by, cols = [], 1, self.cols
        while level or rising or falling:
            leaps.append((by, down := by * cols, level, rising, falling))
            level &= level >> by
            rising &= rising << down
            falling &= falling >> down
            by *= 2
        return leaps


class Destination(NamedTuple):
    """A square and the moves that link it to the path; or no square, and one move."""

    square: int
    moves: int


class AboutTheRoute(Wide):
    implied = True

    def requires(self) -> Iterator[Precondition]:
        sheet, on = self.sheet, self.sheet.model.on
        free = sheet.lattice.full & ~sheet.blocked
        yield (
            "a path that slides through every free cell",
            len(on(sheet, Slide)) == free.bit_count(),
        )
        yield "a single path", on(sheet, SinglePath)
        once = {count.mask for count in on(sheet, Count) if (count.value, count.count) == (YES, 1)}
        yield (
            "one start and one end",
            all(mask_of(at.values()) in once for at in sheet.tips.values()),
        )


class SlideReach(AboutTheRoute):
    """Slides lead from the start to every square and every move made; or from those to the end.

    Implied: the path itself is such a series of slides.
    """

    def __init__(self, routes: Routes, tip: str) -> None:
        sheet, self.routes, self.tip = routes.sheet, routes, tip
        name = f"{sheet.prefix}routes {'from the start' if tip == 'start' else 'to the end'}"
        super().__init__(name, sheet, [*sheet.edges(), *sheet.tips[tip].values()])
        floods = routes.after, routes.before
        self.away, self.towards = floods if tip == "start" else floods[::-1]
        self.nearer = routes.preceding if tip == "start" else routes.following

    def tip_moves(self, squares: int) -> int:
        """The moves that could be the path's first (or last), with its tip in these squares."""
        routes = self.routes
        return routes.out_of(squares) if self.tip == "start" else routes.into(squares, True)

    def tip_squares(self, moves: int) -> int:
        """Where the tip would be, if one of these moves were the first (or last)."""
        return self.routes.tails(moves) if self.tip == "start" else self.routes.heads(moves, True)

    def links(self, squares: int) -> int:
        """The moves that touch some squares on the side nearer to the tip."""
        return self.routes.into(squares) if self.tip == "start" else self.routes.out_of(squares)

    def tips_for(self, goal: Destination, allowed: int) -> int:
        """Where the tip can be, if a route is to join it to a goal."""
        return goal.square | self.tip_squares(self.towards(goal.moves, allowed))

    def missed(self, place: int, allowed: int, made: int = 0) -> Destination | None:
        """A square, or else a move made, that no route joins to a tip in this place."""
        reached = self.away(self.tip_moves(place), allowed)
        if squares := self.routes.free & ~place & ~self.routes.visited(reached):
            return Destination(first_of(squares), self.links(first_of(squares)))
        moves = made & ~reached
        return Destination(0, first_of(moves)) if moves else None

    def obstacles(self, places: int, allowed: int, made: int = 0) -> list[Destination] | None:
        """Goals that none of the places is joined to all of; None, if one place serves for all."""
        goals = []
        while places:
            if (goal := self.missed(first_of(places), allowed, made)) is None:
                return None
            goals.append(goal)
            places &= self.tips_for(goal, allowed)
        return goals

    def broken(self, state: State) -> bool:
        routes = self.routes
        sure = routes.places(state, self.tip, sure=True)
        places = sure or routes.places(state, self.tip)
        found = self.obstacles(places, routes.possible(state), routes.made(state))
        return found is not None or sure.bit_count() > 1


class VisitOrder(AboutTheRoute):
    """Every square is visited either before or after each move that the path makes.

    Implied: the path visits them all, and gets from each of its moves to the next by sliding.
    """

    def __init__(self, routes: Routes, edge: int) -> None:
        sheet, self.routes = routes.sheet, routes
        name = sheet.model.name(edge).removeprefix(sheet.prefix)
        super().__init__(f"{sheet.prefix}order({name})", sheet, sheet.edges())
        first, second = (1 << sheet.lattice.index(s) for s in sheet.model.variables[edge].squares)
        self.moves = routes.out_of(first | second) & routes.into(first | second)

    def broken(self, state: State) -> bool:
        routes, allowed = self.routes, self.routes.possible(state)
        return any(
            routes.free
            & ~routes.visited(routes.before(move, allowed) | routes.after(move, allowed))
            for move in singles(self.moves & routes.made(state))
        )


@remembered
def _is_impassable(table: Table, domains: Domains) -> bool:
    *edges, start, end = domains
    return not table.narrowed((*edges, start & 1 << NO, end & 1 << NO))


class TwoTips(AboutTheRoute):
    """At most two squares are a tip, or cannot be passed through, which makes them one.

    Implied: the path visits every square, and has one start and one end.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.cells = sheet.model.all(Slide)
        scope = dict.fromkeys(var for cell in self.cells for var in cell.scope if var != WALL)
        super().__init__(f"{sheet.prefix}two endpoints", sheet, scope)
        self.tip_mask = mask_of(var for at in sheet.tips.values() for var in at.values())

    def tips(self, state: State) -> list[Slide]:
        dom = state.dom
        return [cell for cell in self.cells if _is_impassable(cell.table, cell.read(dom))]

    def broken(self, state: State) -> bool:
        return len(self.tips(state)) > 2


def declare_routes(sheet: Sheet) -> None:
    """Add the constraints above to a sheet whose path has been declared."""
    model, routes = sheet.model, Routes(sheet)
    for tip in TIPS:
        model.add(SlideReach(routes, tip))
    model.add(TwoTips(sheet))

    def order(_: str, names: Sequence[str]) -> Constraint:
        edges = {model.name(edge): edge for edge in sheet.edges()}
        return VisitOrder(routes, edges[sheet.prefix + " ".join(names)])

    model.families[f"{sheet.prefix}order"] = order
