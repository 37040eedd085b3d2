"""Constraints on black and white cells."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, permutations, product
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.base import (
    Domains,
    Local,
    Part,
    Precondition,
    Restriction,
    Table,
    Wide,
)
from deduce.core.constraints.twins import Twin
from deduce.core.facts import BLACK, WHITE
from deduce.core.geometry import Square
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State

BOTH = frozenset((BLACK, WHITE))
_B, _W = 1 << BLACK, 1 << WHITE


@remembered
def _all_but(*banned: Domains) -> Table:
    return Table(colouring for colouring in product((_B, _W), repeat=4) if colouring not in banned)


class Block(Local):
    """A 2×2 block. Its scope is in reading order."""

    def __init__(self, title: str, sheet: Sheet, corner: Square, table: Table) -> None:
        r, c = corner
        cells = [sheet.cell[r + down, c + right] for down in (0, 1) for right in (0, 1)]
        super().__init__(f"{title} at {sheet.name(corner)}", sheet, cells, table)
        self.corner = corner

    @property
    def squares(self) -> int:
        return self.mask >> self.sheet.cell_base


class NoSquare(Block):
    """The block is not all of one of some colours."""

    def __init__(
        self, sheet: Sheet, corner: Square, colours: Collection[int] = BOTH, title: str = "2x2"
    ) -> None:
        self.colours = frozenset(colours)
        if self.colours != BOTH:
            title = f"{sheet.model.variables[sheet.cell_base].labels[min(colours)]} {title}"
        super().__init__(title, sheet, corner, _all_but(*((1 << it,) * 4 for it in self.colours)))


class BorrowedSquare(NoSquare):
    """Implied where the block's four cells are twins of those of a block that is not one colour."""

    implied = True

    def __init__(self, sheet: Sheet, corner: Square, lender: NoSquare) -> None:
        super().__init__(sheet, corner, lender.colours, "borrowed 2x2")
        self.lender = lender

    def requires(self) -> Iterator[Precondition]:
        twins = {frozenset(twin.scope) for twin in self.sheet.model.all(Twin)}
        pairs = map(frozenset, zip(self.scope, self.lender.scope, strict=True))
        yield "a twin for each cell, in a block that is not one colour", twins.issuperset(pairs)


class NoChecker(Block):
    """The block is not a checkerboard.

    Implied where white is connected and black is connected, perhaps round the outside: a white
    path between the two white cells, closed across the block's centre, would part the black two.
    """

    implied = True
    _TABLE = _all_but((_B, _W, _W, _B), (_W, _B, _B, _W))

    def __init__(self, sheet: Sheet, corner: Square) -> None:
        super().__init__("no checkerboard", sheet, corner, self._TABLE)

    def requires(self) -> Iterator[Precondition]:
        rules = self.sheet.model.on(self.sheet, Connected)
        yield "both colours to be connected", {rule.colour for rule in rules} == BOTH
        yield "one colour that cannot join round the outside", not all(it.outside for it in rules)


class Colouring(Part):
    """A whole grid of black and white cells. Its blocks are kept by their top left square."""

    def __init__(
        self, sheet: Sheet, *, bans_squares: Collection[int] = (), bans_checkers: bool = False
    ) -> None:
        """`bans_squares` holds the colours that may not fill a block."""
        super().__init__(sheet, sheet.cell.values())
        self.corners = {
            sheet.lattice.index(corner): corner
            for corner in product(range(sheet.rows - 1), range(sheet.cols - 1))
        }
        corners, self._banned = self.corners.items(), bans_squares
        self.no_checker = {at: NoChecker(sheet, it) for at, it in corners if bans_checkers}
        self._no_square = {
            at: NoSquare(sheet, it, bans_squares) for at, it in corners if bans_squares
        }
        self.borrowed: dict[int, BorrowedSquare] = {}

    def no_square(self, colour: int) -> dict[int, NoSquare]:
        """The rules that keep one colour from filling a block."""
        return self._no_square if colour in self._banned else {}

    def join(self, model: Model) -> None:
        for block in (*self._no_square.values(), *self.no_checker.values()):
            model.add(block)


def lend_squares(model: Model) -> None:
    """Carry the ban on one-colour blocks across twins, to a grid that has no such rule."""
    twins: dict[int, set[int]] = {}
    for first, second in (twin.scope for twin in model.all(Twin)):
        twins.setdefault(first, set()).add(second)
        twins.setdefault(second, set()).add(first)
    for lender, grid in permutations(model.all(Colouring), 2):
        own, lent = (it.no_square(BLACK) or it.no_square(WHITE) for it in (grid, lender))
        for block in () if own else lent.values():
            for cell in sorted(twins.get(block.scope[0], ())):
                at = cell - grid.sheet.cell_base
                if at in grid.corners and at not in grid.borrowed:
                    copy = BorrowedSquare(grid.sheet, grid.corners[at], block)
                    pairs = zip(copy.scope, block.scope, strict=True)
                    if all(twin in twins.get(cell, ()) for cell, twin in pairs):
                        grid.borrowed[at] = model.add(copy)


class Connected(Wide):
    """The cells of one colour form one group, or with `outside` all reach the border."""

    def __init__(
        self, name: str, sheet: Sheet, colour: int, *, outside: bool = False, needed: bool = False
    ) -> None:
        super().__init__(sheet.prefix + name, sheet, sheet.cell.values())
        self.colour, self.outside = colour, outside
        self.needed = needed  # at least one cell has the colour

    def join(self, model: Model) -> None:
        super().join(model)
        model.families[f"{self.name} through"] = self._passage_named

    def _passage_named(self, _: str, names: Sequence[str]) -> "Passage":
        return Passage(self, self.sheet.set_named(names))

    def broken(self, state: State, without: int = 0) -> bool:
        """It may be asked as if the colour could not use some undecided squares."""
        lattice = self.sheet.lattice
        possible = self.sheet.may_be(state, self.colour) & ~without
        sure = lattice.full & ~self.sheet.may_be(state, 1 - self.colour)
        reached = lattice.flood(lattice.border if self.outside else sure & -sure, possible)
        return bool(sure & ~reached) or (self.needed and not possible)


class Passage(Wide):
    """A connected colour takes each of some squares that it cannot do without.

    It says no more than the rule itself, and tells the checker which squares to try.
    """

    implied = True

    def __init__(self, rule: Connected, squares: int) -> None:
        sheet, self.rule, self.squares = rule.sheet, rule, squares
        names = " ".join(sheet.names_in(squares))
        super().__init__(f"{rule.name} through({names})", sheet, rule.scope)

    def requires(self) -> Iterator[Precondition]:
        yield "a connected colour", self.rule in self.sheet.model.on(self.sheet, Connected)

    def broken(self, state: State) -> bool:
        return self.rule.broken(state)

    def narrow(self, state: State) -> Iterator[Restriction]:
        for square in bits(self.squares & self.sheet.may_be(state, 1 - self.rule.colour)):
            if self.rule.broken(state, 1 << square):
                yield self.sheet.cell_base + square, 1 << self.rule.colour


class Apart(Wide):
    """No two black cells share a side."""

    slow = False

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(f"{sheet.prefix}shaded cells apart", sheet, sheet.cell.values())

    def _beside_black(self, state: State) -> int:
        lattice = self.sheet.lattice
        return lattice.around(lattice.full & ~self.sheet.may_be(state, WHITE))

    def broken(self, state: State) -> bool:
        return bool(self._beside_black(state) & ~self.sheet.may_be(state, WHITE))

    def narrow(self, state: State) -> Iterator[Restriction]:
        squares = self._beside_black(state) & self.sheet.may_be(state, BLACK)
        return ((self.sheet.cell_base + square, _W) for square in bits(squares))


class BorderArcs(Wide):
    """Going round the border, the colour changes at most twice.

    Implied where each colour is connected: with four changes, a black path between two black
    arcs would have the two white arcs on different sides of it.
    """

    implied = True
    slow = False

    def __init__(self, sheet: Sheet) -> None:
        bottom, right = sheet.rows - 1, sheet.cols - 1
        ring = [(0, c) for c in range(right)] + [(r, right) for r in range(bottom)]
        ring += [(bottom - r, right - c) for r, c in ring]
        super().__init__(f"{sheet.prefix}border arcs", sheet, sheet.cells_in(ring))

    def requires(self) -> Iterator[Precondition]:
        inside = {it.colour for it in self.sheet.model.on(self.sheet, Connected) if not it.outside}
        yield "both colours to be connected inside the grid", inside == BOTH
        yield "two rows and two columns", min(self.sheet.rows, self.sheet.cols) > 1

    def broken(self, state: State) -> bool:
        known = [values for cell in self.scope if (values := state.dom[cell]) != _B | _W]
        return sum(map(int.__ne__, known, known[1:])) > 2

    def narrow(self, state: State) -> Iterator[Restriction]:
        return ((cell, state.dom[arc[0]]) for arc in self.gaps(state) for cell in arc[1:-1])

    def gaps(self, state: State) -> Iterator[tuple[int, ...]]:
        """With both colours present: each undecided run between like cells, with those two."""
        dom, ring = state.dom, self.scope
        if self.mask & ~state.can[BLACK] and self.mask & ~state.can[WHITE]:
            known = [place for place, cell in enumerate(ring) if dom[cell] != _B | _W]
            for start, stop in pairwise([*known, known[0] + len(ring)]):
                if stop > start + 1 and dom[ring[start]] == dom[ring[stop % len(ring)]]:
                    yield (ring + ring)[start : stop + 1]


class Seam(NamedTuple):
    """Two neighbours on the border, and the shade of the inner point at which they meet."""

    cells: tuple[int, int]
    dark: bool


class BorderParity(Wide):
    """The border changes colour only where the line between the colours can end.

    Shade the points at which four cells meet like a chessboard, the top left one dark. If both
    sides of the grid are even, the border changes at two dark points and nowhere else. Otherwise
    it changes at one point of each shade, or not at all.

    Implied where no block is one colour or a checkerboard, and the border changes at most twice:
    each point has exactly two sides with unlike cells, and each such side joins a dark point to a
    light one or to the border. So the changes at dark points outnumber those at light ones by
    twice the surplus of dark points, which is one if both sides are even and otherwise none.
    """

    implied = True
    slow = False

    def __init__(self, border: BorderArcs) -> None:
        sheet, ring = border.sheet, border.scope
        super().__init__(f"{sheet.prefix}border parity", sheet, ring)
        self.even = sheet.rows % 2 == sheet.cols % 2 == 0
        self.seams = []
        for first, second in pairwise(ring + ring[:1]):
            r, c = divmod(min(first, second) - sheet.cell_base, sheet.cols)
            shade = min(r, sheet.rows - 2) + min(c, sheet.cols - 2)
            self.seams.append(Seam((first, second), shade % 2 == 0))

    def changes(self, state: State) -> list[Seam]:
        dom = state.dom
        return [seam for seam in self.seams if not dom[seam.cells[0]] & dom[seam.cells[1]]]

    def requires(self) -> Iterator[Precondition]:
        sheet, on = self.sheet, self.sheet.model.on
        blocks = (sheet.rows - 1) * (sheet.cols - 1)
        mixed = {it.corner for it in on(sheet, NoSquare) if it.colours == BOTH}
        yield "no 2×2 block of one colour", len(mixed) == blocks
        yield "no checkerboard", len({it.corner for it in on(sheet, NoChecker)}) == blocks
        yield "at most two changes of colour round the border", on(sheet, BorderArcs)

    def broken(self, state: State) -> bool:
        shades = [seam.dark for seam in self.changes(state)]
        if not self.even:
            return len(shades) > len(set(shades))
        lacks_a_colour = not (self.mask & state.can[BLACK] and self.mask & state.can[WHITE])
        return lacks_a_colour or len(shades) > 2 or not all(shades)
