"""Anti-Diagonal Sudoku."""

from deduce.core.board import Board, Polyline
from deduce.core.constraints.houses import House
from deduce.core.constraints.relations import FewDigits, FullShare
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.reading import field, read_list, size_of
from deduce.genres.sudoku import Variant

BOTH = ("main", "anti")


class AntiDiagonal(Variant):
    id = "anti-diagonal"
    name = "Anti-Diagonal Sudoku"
    rules = "Each marked diagonal holds exactly three different digits."
    fields = ("diagonals",)

    def read(self, data: Json) -> None:
        rows, cols = size_of(data)
        if rows != cols:
            raise InputError(f"grid: a {rows}x{cols} grid has no long diagonals")
        if "diagonals" in data:
            with field("diagonals"):
                names = [str(name).lower() for name in read_list(data["diagonals"], "names")]
                for name in names:
                    if name not in BOTH:
                        raise InputError(f"{quoted(name)} is neither 'main' nor 'anti'")
            data["diagonals"] = list(dict.fromkeys(names))

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        model, last = sheet.model, sheet.rows - 1
        for name in puzzle.get("diagonals", BOTH):
            squares = [(r, r if name == "main" else last - r) for r in range(sheet.rows)]
            diagonal = model.add(FewDigits(f"{name} diagonal", sheet, sheet.cells_in(squares), 3))
            for house in model.all(House):
                if (house.mask & diagonal.mask).bit_count() == diagonal.count:
                    model.add(FullShare(diagonal, house))

    def draw(self, board: Board, puzzle: Json) -> None:
        near, far = -0.5, board.rows - 0.5
        ends = {"main": ((near, near), (far, far)), "anti": ((near, far), (far, near))}
        board.add(*(Polyline(ends[name], "dashed") for name in puzzle.get("diagonals", BOTH)))
