"""What the rules of a loop imply about the lines that leave an area."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Precondition, Restriction, Table
from deduce.core.constraints.cells import IS_OFF, IS_ON, LineCell
from deduce.core.facts import OFF, ON, WALL
from deduce.core.geometry import Lattice, step
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State


def rectangles(lattice: Lattice, area: int) -> list[tuple[int, int]]:
    """A set of squares as a few rectangles, each given by its first and last square."""
    found, cols = [], lattice.cols
    while area:
        first = lowest(area)
        rest = area >> first
        width = min(lowest(~rest), cols - first % cols)
        row, last = ((1 << width) - 1) << first, first + width - 1 - cols
        while area & row == row:
            area ^= row
            row, last = row << cols, last + cols
        found.append((first, last))
    return found


def _area_named(sheet: Sheet, names: Sequence[str]) -> int:
    area = 0
    for name in names:
        first, _, last = name.partition("..")
        (top, left), (bottom, right) = map(sheet.square_named, (first, last or first))
        if top > bottom or left > right:
            raise ValueError(name)
        for r in range(top, bottom + 1):
            area |= ((1 << right - left + 1) - 1) << r * sheet.cols + left
    return area


def _name(family: str, sheet: Sheet, area: int) -> str:
    """`cut(r1c1..r2c3 r3c1)`."""
    squares = sheet.lattice.squares
    blocks = (
        "..".join(sheet.name(squares[corner]) for corner in dict.fromkeys(block))
        for block in rectangles(sheet.lattice, area)
    )
    return f"{sheet.prefix}{family}({' '.join(blocks)})"


def edges_leaving(sheet: Sheet, area: int, squares: int = -1) -> list[int]:
    """The edges that leave an area; if `squares` are given, only from those."""
    lattice = sheet.lattice
    rim = area & squares & lattice.around(lattice.full & ~area)
    return [
        edge
        for square in map(lattice.squares.__getitem__, bits(rim))
        for direction, edge in enumerate(sheet.exits[square])
        if edge != WALL and not area >> lattice.index(step(square, direction)) & 1
    ]


def dark_squares(lattice: Lattice) -> int:
    """The squares that a chessboard would colour like r1c1."""
    return mask_of(index for index, (r, c) in enumerate(lattice.squares) if (r + c) % 2 == 0)


def _degrees(model: Model) -> list[list[set[int]]]:
    """By sheet and square: the numbers of lines that the cell's own rules allow."""
    found = []
    for sheet in model.sheets:
        degrees = {
            square: set(range(5) if any(exits) else [0]) for square, exits in sheet.exits.items()
        }
        for cell in model.on(sheet, LineCell):
            degrees[cell.square] &= _line_counts(cell.table)
        found.append(list(degrees.values()))
    return found


@remembered
def _line_counts(table: Table) -> set[int]:
    return {sum(not exit & IS_OFF for exit in case[:4]) for case in table.cases}


class Cut(Constraint):
    """An even number of lines leave a set of squares.

    Implied where every cell has an even number of lines: adding those numbers up over the set
    counts each line inside it twice, and each line that leaves it once.
    """

    implied = True

    def __init__(self, sheet: Sheet, area: int) -> None:
        super().__init__(_name("cut", sheet, area), sheet, edges_leaving(sheet, area))

    @staticmethod
    def declare(sheet: Sheet) -> None:
        """Let steps on this sheet cite cuts."""
        family = f"{sheet.prefix}cut"
        sheet.model.unverified.append(Cut(sheet, 0))
        sheet.model.families[family] = lambda _, names: Cut(sheet, _area_named(sheet, names))

    def _tally(self, state: State) -> tuple[int, list[int]]:
        unsure = [e for e in self.scope if state.dom[e] & IS_OFF and state.dom[e] & IS_ON]
        return sum(not state.dom[edge] & IS_OFF for edge in self.scope) % 2, unsure

    def requires(self) -> Iterator[Precondition]:
        degrees = self.sheet.model.derived(_degrees)[self.sheet.index]
        yield "an even number of lines in every cell", all(it <= {0, 2, 4} for it in degrees)

    def broken(self, state: State) -> bool:
        odd, unsure = self._tally(state)
        return bool(odd) and not unsure

    def narrow(self, state: State) -> Iterable[Restriction]:
        odd, unsure = self._tally(state)
        return [(unsure[0], IS_ON if odd else IS_OFF)] if len(unsure) == 1 else ()


class ChessboardBalance(Constraint):
    """On a chessboard, the lines that leave an area make up for its surplus of one colour.

    Implied where every cell has two lines, and a crossing four. A line inside the area joins a
    dark cell to a light one. So the lines that its dark cells need, less those that its light
    cells need, are the lines that leave it from dark cells, less those that leave from light ones.
    """

    implied = True

    def __init__(self, sheet: Sheet, area: int, crossings: int) -> None:
        dark, visited = dark_squares(sheet.lattice), area & ~sheet.blocked
        self.crossings = crossings
        self.sides = edges_leaving(sheet, area, dark), edges_leaving(sheet, area, ~dark)
        self.visits = [
            (visited & colour).bit_count() + (visited & colour & crossings).bit_count()
            for colour in (dark, ~dark)
        ]
        super().__init__(_name("balance", sheet, area), sheet, [*self.sides[0], *self.sides[1]])

    @staticmethod
    def declare(sheet: Sheet, crossings: int) -> None:
        """Add the balance of the whole sheet, and let steps cite that of any area."""
        sheet.model.add(ChessboardBalance(sheet, sheet.lattice.full, crossings))
        sheet.model.families[f"{sheet.prefix}balance"] = lambda _, names: ChessboardBalance(
            sheet, _area_named(sheet, names), crossings
        )

    def requires(self) -> Iterator[Precondition]:
        degrees = enumerate(self.sheet.model.derived(_degrees)[self.sheet.index])
        lines = (
            it <= {4 if self.crossings >> at & 1 else 2} or self.sheet.blocked >> at & 1
            for at, it in degrees
        )
        yield "two lines in every cell, and four at a crossing", all(lines)

    def broken(self, state: State) -> bool:
        dom = state.dom
        least = [sum(not dom[edge] >> OFF & 1 for edge in side) for side in self.sides]
        most = [sum(dom[edge] >> ON & 1 for edge in side) for side in self.sides]
        return not least[0] - most[1] <= 2 * (self.visits[0] - self.visits[1]) <= most[0] - least[1]
