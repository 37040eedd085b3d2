"""Sudoku, and the frame that its variants add their rules to."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

from deduce.clues.cells import Digits
from deduce.clues.kind import Kind, Placed, Solution
from deduce.clues.labels import Regions, Tiles, is_rectangle, tile_name
from deduce.codecs import Entries, FPuzzles, Janko, Layer, PuzzLink, Saved, Solo, SudokuWiki
from deduce.core.board import Board, Patch
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.leftovers import declare_leftovers
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Size, Square, square_name
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre, Grid, Rules, Sketch
from deduce.genres.catalogue import register
from deduce.making.job import Job, Making

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
REGIONS, OWN_REGIONS, TILES = Regions(), Regions(required=True), Tiles()
FEWEST_GIVENS = {(4, 4): 4, (6, 6): 8, (9, 9): 17}  # each was shown by exhaustive search


class Variant(Rules):
    """One extra rule. Any number of them may apply to a grid."""

    digits: int | None = None  # how many, where that is not the grid's size
    making = Making(usual=(9, 9), sides=tuple(BOXES))  # it counts only with `own_board`
    sides: Container[int] = range(17)  # those at which its rule can be kept at all
    shuns_givens = False  # see `Making`

    def lay_out(self, job: Job, grid: Grid) -> Grid | None:
        """Add what the board needs before a solution is sought; None gives this attempt up."""
        return grid

    def finish(self, job: Job, grid: Grid, solution: Solution) -> Grid:
        """Change the board, once there is a solution."""
        return grid

    @property
    def is_read_off(self) -> bool:
        """Whether its clues are read off a solution, and so have no say in finding one."""
        return any(isinstance(kind, Placed) and kind.is_read_off for kind in self.clues)

    def as_genre(self) -> Genre:
        return Sudoku([self])


class Classic(Variant):
    id = "sudoku"
    name = "Sudoku"
    rules = "Each row, column and box holds each digit once."
    aliases = ("classic",)
    formats = (
        PuzzLink("sudoku", Layer(), sizes=(4, 6, 9, 16), saved=Saved(work=[Entries(numbers=True)])),
        FPuzzles(),
        Janko("sudoku", areas=True),
        Solo(),
        SudokuWiki("sudoku"),
    )


class Sudoku(Genre):
    square = True

    def __init__(self, variants: Sequence[Variant]) -> None:
        self._variants = variants
        named = [variant for variant in variants if not variant.is_style]
        extras = [variant for variant in named if not isinstance(variant, Classic)]
        self.id = named[0].id if named else Classic.id
        self.name = " + ".join(variant.name for variant in extras) or Classic.name
        self.rules = " ".join([Classic.rules, *(variant.rules for variant in extras)])
        self._digits = next((variant.digits for variant in variants if variant.digits), None)
        self.clues = (Digits(self._digits), REGIONS, *(k for each in variants for k in each.clues))
        self.formats = [codec for variant in variants for codec in variant.formats]
        board = next((variant for variant in variants if variant.own_board), Variant)
        self.own_board, self.square = board.own_board, TILES not in self.clues
        is_regular = self.square and not any(variant.is_read_off for variant in variants)
        self.making = board.making._replace(
            sides=[n for n in board.making.sides if all(n in each.sides for each in variants)],
            symmetry="rotational" if is_regular else "none",
            fewest_clues=FEWEST_GIVENS if all(isinstance(it, Classic) for it in variants) else {},
            shuns_givens=any(variant.shuns_givens for variant in variants),
        )

    @property
    def parts(self) -> Sequence[Variant]:
        return self._variants

    @property
    def family(self) -> str:
        return Classic.id

    def combined(self, others: Sequence[Genre]) -> Genre:
        parts = (part for genre in (self, *others) for part in genre.parts)
        variants = [part for part in parts if isinstance(part, Variant)]
        if len({variant.digits for variant in variants if variant.digits}) > 1:
            raise InputError("the variants use different sets of digits")
        users: dict[str, tuple[Variant, Kind[Any]]] = {}
        for variant, kind in ((each, kind) for each in variants for kind in each.clues):
            for name in kind.fields:
                first, same = users.setdefault(name, (variant, kind))
                if same is not kind:
                    raise InputError(f"{first.id} and {variant.id} each have their own {name!r}")
        return Sudoku(variants)

    def lesser(self) -> Iterable[Genre]:
        for variant in self._variants:
            if not (variant.own_board or isinstance(variant, Classic)):
                yield Sudoku([other for other in self._variants if other is not variant])

    def check_size(self, size: Size, fields: Container[str]) -> None:
        rows, cols = size
        if not self.square:
            return
        if rows != cols:
            raise InputError(f"a Sudoku is square, but this has {rows} rows of {cols} cells")
        if not 4 <= rows <= 16:
            raise InputError(f"a Sudoku has 4 to 16 rows, not {rows}")
        if rows not in BOXES and "regions" not in fields:
            raise InputError(f"a {rows}x{rows} Sudoku has no standard boxes, so needs 'regions'")

    def check(self, grid: Grid) -> None:
        if grid[REGIONS]:
            _check_houses(grid, self._digits or grid.rows)
        for variant in self._variants:
            variant.check(grid)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        digits = self._digits or grid.rows
        labels = ("", *map(str, range(1, digits + 1)))
        sheet.add_cells("number", labels, tiles=list(_tiles(grid).values()))
        every = (1 << digits + 1) - 2
        houses = [
            sheet.model.add(House(name, sheet, sheet.cells_in(squares), every, name.split()[0]))
            for name, squares in [*_boxes(grid), *sheet.lines()]
        ]
        declare_leftovers(sheet.model.add(HouseGrid(sheet, houses)))

    def fill_in(self, sheet: Sheet, grid: Grid) -> None:
        self.declare(sheet, grid)
        for variant in self._variants:
            variant.declare(sheet, grid)
            for kind in variant.clues:
                kind.declare(sheet, grid)

    def draw(self, board: Board, grid: Grid) -> None:
        if not grid[REGIONS]:
            board.add(*(Patch(tuple(squares), "region") for _, squares in _boxes(grid)))
        for variant in self._variants:
            variant.draw(board, grid)

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        grid = blank.under(Sudoku([each for each in self._variants if not each.is_read_off]))
        for variant in sorted(self._variants, key=lambda variant: not variant.own_board):
            if not (laid_out := variant.lay_out(job, grid)):
                return None
            grid = laid_out
        if not (solution := job.fill(grid)):
            return None
        grid = grid.under(self)
        for variant in self._variants:
            grid = variant.finish(job, grid, solution)
        return Sketch(grid, solution)


def touching(sheet: Sheet, *offsets: Square) -> dict[tuple[int, int], None]:
    """The pairs of different cells with squares at one of these offsets, in reading order."""
    pairs = (
        (cell, sheet.cell.get((r + down, c + right), cell))
        for (r, c), cell in sorted(sheet.cell.items())
        for down, right in offsets
    )
    return dict.fromkeys((min(pair), max(pair)) for pair in pairs if pair[0] != pair[1])


def neighbours(sheet: Sheet) -> dict[tuple[int, int], None]:
    return touching(sheet, (0, 1), (1, 0))


def _tiles(grid: Grid) -> dict[str, list[Square]]:
    return grid[TILES].groups or {square_name(square): [square] for square in grid.squares}


def _boxes(grid: Grid) -> Iterator[tuple[str, list[Square]]]:
    """The boxes, numbered in the reading order of their first squares."""
    if not (boxes := list(grid[REGIONS].groups.values())):
        high, wide = BOXES[grid.rows]
        boxes = [
            [(top + r, left + c) for r in range(high) for c in range(wide)]
            for top in range(0, grid.rows, high)
            for left in range(0, grid.rows, wide)
        ]
    noun = "box" if all(map(is_rectangle, boxes)) else "region"
    return ((f"{noun} {number}", squares) for number, squares in enumerate(boxes, 1))


def _check_houses(grid: Grid, digits: int) -> None:
    """Every house has one cell for each digit, and each cell lies in one region."""
    regions, givens = grid[REGIONS], grid[grid.genre.cells]
    sizes: Counter[str] = Counter()
    for label, squares in _tiles(grid).items():
        if len({regions[square] for square in squares}) > 1:
            raise InputError(f"regions: {tile_name(label, squares)} lies in more than one region")
        if len({givens[square] for square in squares if square in givens}) > 1:
            raise InputError(f"grid: {tile_name(label, squares)} has two different givens")
        sizes.update({f"tiles: row {r + 1}" for r, _ in squares})
        sizes.update({f"tiles: column {c + 1}" for _, c in squares})
        sizes[f"regions: region {quoted(regions[squares[0]])}"] += 1
    for house, size in sorted(sizes.items(), reverse=True):
        if size != digits:
            raise InputError(f"{house} has {size} cells, but there are {digits} digits")


register(Classic)
