"""What follows from counting the types of a network's cells, line by line.

A *layout* is a cell's set of exits, as four bits; a set of layouts is sixteen bits.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from operator import itemgetter

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Constraint, Domains, Precondition
from deduce.core.constraints.cells import IS_OFF, IS_ON, Shape, type_of
from deduce.core.facts import BRANCH, OFF, ON, TIP, TURN, WALL
from deduce.core.geometry import DIRECTIONS, EAST, NORTH, SOUTH, WEST
from deduce.core.sheet import Sheet
from deduce.core.state import State

WITH_EXIT = [mask_of(layout for layout in range(16) if layout >> way & 1) for way in DIRECTIONS]
OF_TYPE = [
    mask_of(layout for layout in range(16) if type_of(tuple(bits(layout))) == kind)
    for kind in range(TIP + 1)
]


@cache
def layouts_within(domains: Domains) -> int:
    """The layouts that the domains of a `Shape`'s scope allow."""
    layouts = sum(OF_TYPE[kind] for kind in bits(domains[4]))
    for domain, with_exit in zip(domains, WITH_EXIT, strict=False):
        if not domain & IS_ON:
            layouts &= ~with_exit
        if not domain & IS_OFF:
            layouts &= with_exit
    return layouts


def layouts_of(state: State, shape: Shape) -> int:
    return layouts_within(shape.read(state.dom))


def of_types(state: State, cells: int, types: Iterable[int]) -> tuple[int, int]:
    """Those of the cells that surely have one of some types, and those that may."""
    possible = other = 0
    for kind, plane in enumerate(state.can):
        if kind in types:
            possible |= plane
        else:
            other |= plane
    return cells & possible & ~other, cells & possible


class Lane:
    """A row or column of a network, with the counts that it is given."""

    def __init__(self, name: str, shapes: Sequence[Shape], counts: Mapping[int, int]) -> None:
        self.name, self.shapes, self.sheet = name, shapes, shapes[0].sheet
        self.counts = dict(sorted(counts.items()))
        index = next(at for at, (line, _) in enumerate(self.sheet.lines()) if line == name)
        self.is_row = index < self.sheet.rows
        self.noun = "row" if self.is_row else "column"
        self.number = 1 + shapes[0].square[not self.is_row]
        self.back, self.ahead = (WEST, EAST) if self.is_row else (NORTH, SOUTH)
        self.sides = (NORTH, SOUTH) if self.is_row else (WEST, EAST)
        self.cells = [shape.cell for shape in shapes]
        self.edges = self.edges_towards(self.ahead)
        self.scope = list(dict.fromkeys(v for shape in shapes for v in shape.scope if v != WALL))
        # The layouts in which a stretch of line along the lane ends, and in which it runs on.
        self.ending = WITH_EXIT[self.back] ^ WITH_EXIT[self.ahead]
        self.passing = WITH_EXIT[self.back] & WITH_EXIT[self.ahead]

    def layouts(self, state: State) -> tuple[int, ...]:
        dom = state.dom
        return tuple([layouts_within(shape.read(dom)) for shape in self.shapes])

    def edges_towards(self, direction: int) -> list[int]:
        return [shape.scope[direction] for shape in self.shapes if shape.scope[direction] != WALL]


class AboutLanes(Constraint):
    implied = slow = True

    def requires(self) -> Iterator[Precondition]:
        return typed_cells(self.sheet)


def typed_cells(sheet: Sheet) -> Iterator[Precondition]:
    """What arguments about a line's counts take for granted."""
    shapes = sheet.model.on(sheet, Shape)
    yield "a type for every cell", len(shapes) == sheet.rows * sheet.cols
    yield "no dead ends", not sheet.model.domains[sheet.cell_base] >> TIP & 1


class LaneCapacity(AboutLanes):
    """Any several types of a line together fill as many cells as their counts add up to.

    Implied, as a cell has only one type.
    """

    def __init__(self, lane: Lane) -> None:
        super().__init__(f"{lane.name} counts", lane.sheet, lane.cells)
        self.lane, self.read = lane, itemgetter(*lane.cells)
        self.groups = [
            (types, sum(lane.counts[kind] for kind in types))
            for size in range(2, 5)
            for types in combinations(lane.counts, size)
            # A count of nought adds nothing, except towards knowing how many cells are empty.
            if size == 4 or all(map(lane.counts.get, types))
        ]

    def broken(self, state: State) -> bool:
        for types, total in self.groups:
            sure, possible = of_types(state, self.mask, types)
            if not sure.bit_count() <= total <= possible.bit_count():
                return True
        return False


class Totals(AboutLanes):
    """Adding up one type by rows and by columns gives the same total.

    Implied: a cell whose row and column both count the type is in both sums. So the sums of the
    given counts differ by the cells that only a row counts, less those that only a column counts.
    """

    def __init__(self, lanes: Sequence[Lane], kind: int, noun: str) -> None:
        counted = [lane for lane in lanes if kind in lane.counts]
        halves = [[lane for lane in counted if lane.is_row == side] for side in (True, False)]
        rows, cols = (mask_of(cell for lane in half for cell in lane.cells) for half in halves)
        sheet = lanes[0].sheet
        super().__init__(f"{sheet.prefix}total {noun}", sheet, bits(rows ^ cols))
        self.kind, self.by_rows, self.by_cols = kind, rows & ~cols, cols & ~rows
        others = [lane for lane in lanes if kind not in lane.counts]
        self.uncounted = [
            [lane for lane in others if lane.is_row == side] for side in (True, False)
        ]
        self.row_sum, self.col_sum = (sum(lane.counts[kind] for lane in half) for half in halves)

    def slack(self, state: State) -> tuple[int, int]:
        """How far the difference may be above the one that is needed, and how far below."""
        sure, possible = of_types(state, self.mask, (self.kind,))
        most = (possible & self.by_rows).bit_count() - (sure & self.by_cols).bit_count()
        least = (sure & self.by_rows).bit_count() - (possible & self.by_cols).bit_count()
        return most - self.row_sum + self.col_sum, self.row_sum - self.col_sum - least

    def broken(self, state: State) -> bool:
        return min(self.slack(state)) < 0


class BranchParity(AboutLanes):
    """The lines that leave a band of rows or columns have the parity of its branches.

    Implied: only a branch has an odd number of exits, and adding up the exits of the band's cells
    counts each line inside it twice, and each line that leaves it once.
    """

    def __init__(self, band: Sequence[Lane]) -> None:
        first, last = band[0], band[-1]
        self.band, joint = band, "to" if band[2:] else "and"
        several = f"{first.sheet.prefix}{first.noun}s {first.number} {joint} {last.number}"
        edges = first.edges_towards(first.sides[0]) + last.edges_towards(last.sides[1])
        super().__init__(f"lines leaving {several if band[1:] else first.name}", first.sheet, edges)
        self.branches = sum(lane.counts[BRANCH] for lane in band)

    def tally(self, state: State) -> tuple[int, int]:
        """The edges that are drawn, and those that are open."""
        drawable = state.can[ON] & self.mask
        return drawable & ~state.can[OFF], drawable & state.can[OFF]

    def broken(self, state: State) -> bool:
        drawn, unsure = self.tally(state)
        return not unsure and (drawn.bit_count() + self.branches) % 2 == 1


class LayoutParity(AboutLanes):
    """The number of cells that have one of the `chosen` layouts has the parity of `total`."""

    def __init__(self, name: str, shapes: Sequence[Shape], chosen: int, total: int) -> None:
        scope = dict.fromkeys(var for shape in shapes for var in shape.scope if var != WALL)
        super().__init__(name, shapes[0].sheet, scope)
        self.shapes, self.chosen, self.total = shapes, chosen, total

    def tally(self, state: State) -> tuple[list[Shape], list[Shape]]:
        """The cells that surely count, and the undecided ones; it stops at two of those."""
        sure: list[Shape] = []
        unsure: list[Shape] = []
        for shape in self.shapes:
            layouts = layouts_within(shape.read(state.dom))
            if layouts & self.chosen:
                (unsure if layouts & ~self.chosen else sure).append(shape)
                if len(unsure) == 2:
                    break
        return sure, unsure

    def broken(self, state: State) -> bool:
        sure, unsure = self.tally(state)
        return not unsure and (len(sure) + self.total) % 2 == 1


class StretchEnds(LayoutParity):
    """A line's turns, and its branches whose stem lies along it, are even in number.

    Implied: they are the two ends of each stretch that runs along the line. With `passing`, the
    line's other branches are counted instead; they make up the count of branches.
    """

    def __init__(self, lane: Lane, passing: bool) -> None:
        self.lane = lane
        chosen = OF_TYPE[BRANCH] & (lane.passing if passing else lane.ending)
        total = lane.counts[TURN] + (lane.counts[BRANCH] if passing else 0)
        name = f"{lane.name} {'through branches' if passing else 'stretch ends'}"
        super().__init__(name, lane.shapes, chosen, total)


class EvenBranches(LayoutParity):
    """The grid has an even number of branches, some in lines that count them and some not.

    Implied: only a branch has an odd number of exits, and every line is an exit of two cells.
    """

    def __init__(self, lanes: Sequence[Lane]) -> None:
        self.uncounted = [lane for lane in lanes if BRANCH not in lane.counts]
        shapes = [shape for lane in self.uncounted for shape in lane.shapes]
        total = sum(lane.counts.get(BRANCH, 0) for lane in lanes)
        name = f"{lanes[0].sheet.prefix}even branches by {lanes[0].noun}s"
        super().__init__(name, shapes, OF_TYPE[BRANCH], total)


def implied_by(lanes: Sequence[Lane], nouns: Mapping[int, str]) -> Iterator[Constraint]:
    """The constraints above, for a grid's rows and columns."""
    for lane in lanes:
        if (room := LaneCapacity(lane)).groups:
            yield room
        if TURN in lane.counts:
            yield StretchEnds(lane, passing=False)
            if BRANCH in lane.counts:
                yield StretchEnds(lane, passing=True)
    halves = [[lane for lane in lanes if lane.is_row == side] for side in (True, False)]
    for kind, noun in nouns.items():
        if all(any(kind in lane.counts for lane in half) for half in halves):
            yield Totals(lanes, kind, noun)
    for half in halves:
        if 0 < sum(BRANCH in lane.counts for lane in half) < len(half):
            yield EvenBranches(half)
        for first in range(len(half)):
            for last in range(first, len(half)):
                if BRANCH not in half[last].counts:
                    break
                yield BranchParity(half[first : last + 1])
