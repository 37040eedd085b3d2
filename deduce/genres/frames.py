"""What several genres are built on: Latin squares, shading, lines and loops."""

from collections.abc import Callable, Sequence
from typing import Any

from deduce.clues.cells import Digits
from deduce.clues.kind import Kind, Solution
from deduce.clues.reading import square_of, tokens_of
from deduce.core.board import Symbol
from deduce.core.constraints.cells import IS_OFF, type_of
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.shading import Apart, Colouring, Connected
from deduce.core.facts import BLACK, WHITE, YES, Fact, equals, unused, used
from deduce.core.geometry import COMPASS, WEST, Edges, Lattice, Square, step
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import Genre, Grid, Sketch
from deduce.making import loops
from deduce.making.job import Job
from deduce.making.lines import tokens_for

TYPE_LABELS = ("x", "L", "I", "T", "+", "end")
TYPE_WORDS = ("empty", "a turn", "a straight", "a branch", "a four-way junction", "an end")


class LatinGenre(Genre):
    """Each row and column of a square grid holds each digit once."""

    square = True
    clues: Sequence[Kind[Any]] = (Digits(),)

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        sheet.add_cells("number", ("", *map(str, range(1, grid.rows + 1))))
        declare_lines(sheet, required=(1 << grid.rows + 1) - 2)


def declare_lines(sheet: Sheet, required: int) -> list[House]:
    """Make a house of each row and column."""
    houses = [
        House(name, sheet, sheet.cells_in(squares), required, "row" if "row" in name else "column")
        for name, squares in sheet.lines()
    ]
    for part in (*houses, HouseGrid(sheet, houses)):
        sheet.model.add(part)
    return houses


class ShadingGenre(Genre):
    """Each cell is black or white."""

    key_words = "O for an unshaded cell and X for a shaded one"
    key_letters = {"w": "O", "b": "X"}
    key_alphabet = "OX"

    @staticmethod
    def sketch_of(blank: Grid, white: int) -> Sketch:
        solution = {square: "bw"[white >> i & 1] for i, square in enumerate(blank.squares)}
        return Sketch(blank, solution, white)


class WallGenre(ShadingGenre):
    """The black cells are connected, and fill no 2×2 block."""

    values = {"b": Symbol("block"), "w": Symbol("dot")}

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        sheet.add_cells("colour", ("b", "w"), ("shaded", "unshaded"))
        sheet.model.add(Colouring(sheet, bans_squares=[BLACK]))
        sheet.model.add(Connected("one wall", sheet, BLACK))


class ScatteredGenre(ShadingGenre):
    """No two black cells share a side, and the white cells are connected."""

    values = WallGenre.values

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        sheet.add_cells("colour", ("b", "w"), ("shaded", "unshaded"))
        sheet.model.add(Apart(sheet))
        sheet.model.add(Connected("unshaded cells connected", sheet, WHITE))


class LineGenre(Genre):
    """The solution is lines between cell centres."""

    key_words = "I for a straight, L for a turn, and X for any other cell"
    key_alphabet = "ILX"

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        exits = zip(COMPASS, sheet.exits[square], strict=True)
        return "".join(way for way, edge in exits if not state.dom[edge] & IS_OFF) or "x"

    def shown_by(self, sheet: Sheet, solution: Json) -> list[Fact]:
        tokens = tokens_of(solution["grid"])
        facts = [
            used(edge) if way in tokens[square] else unused(edge)
            for square, exits in sheet.exits.items()
            for way, edge in zip(COMPASS[1:3], exits[1:3], strict=True)
        ]
        return facts + [equals(at[square_of(solution[tip])], YES) for tip, at in sheet.tips.items()]

    def key_of_line(self, tokens: Sequence[str]) -> str:
        return "".join(label if label in "LIT" else "X" for label in map(type_label, tokens))


def ways_of(token: str) -> tuple[int, ...]:
    """The directions of a token such as `NS`, or none for `x`."""
    return tuple(direction for direction, letter in enumerate(COMPASS) if letter in token)


def type_label(token: str) -> str:
    return TYPE_LABELS[type_of(ways_of(token))]


class LoopGenre(LineGenre):
    """The lines are one loop. A random one is annealed towards a low `energy`."""

    sweeps = 8  # for each square of the longer side

    def energy(self, job: Job, lattice: Lattice) -> Callable[[Edges], float]:
        return lambda edges: -0.5 * lattice.ends_of(*edges).bit_count()

    def is_legal(self, lattice: Lattice, edges: Edges) -> bool:
        return loops.is_simple(lattice, edges)

    def board_for(self, blank: Grid, lattice: Lattice, edges: Edges) -> Grid | None:
        """The board that a loop needs, or None if the loop will not do."""
        return blank

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        return self._shaped(job, blank, loops.any_face(job), None)

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        return self._shaped(job, sketch.board, sketch.shape, near)

    def _shaped(self, job: Job, grid: Grid, faces: int, near: Square | None) -> Sketch | None:
        lattice = Lattice(*job.size)
        energy = self.energy(job, lattice)
        faces = loops.reshaped(job, faces, near, energy, self.is_legal, self.sweeps)
        board = self.board_for(grid, lattice, loops.outline(lattice, faces))
        return Sketch(board, self.solution_of(board, lattice, faces), faces) if board else None

    def solution_of(self, grid: Grid, lattice: Lattice, faces: int) -> Solution:
        return tokens_for(lattice, loops.outline(lattice, faces))


class OutlineGenre(LoopGenre):
    """One loop runs along the sides of cells. A solution says which cells are inside it."""

    on_vertices = True
    key_words = "O for a cell inside the loop and X for one outside"
    key_letters = {"i": "O", "o": "X"}
    key_alphabet = "OX"
    key_of_line = Genre.key_of_line

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        crossed = (sheet.sides((square[0], c))[WEST] for c in range(square[1] + 1))
        return "oi"[sum(not state.dom[side] & IS_OFF for side in crossed) % 2]

    def shown_by(self, sheet: Sheet, solution: Json) -> list[Fact]:
        tokens = tokens_of(solution["grid"])
        return [
            unused(side) if token == tokens.get(step(square, way), "o") else used(side)
            for square, token in tokens.items()
            for way, side in enumerate(sheet.sides(square))
        ]

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        return super().sketch(_on_vertices(job), blank)

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        return super().resketch(_on_vertices(job), sketch, near)

    def solution_of(self, grid: Grid, lattice: Lattice, faces: int) -> Solution:
        return {square: "oi"[faces >> lattice.index(square) & 1] for square in grid.squares}


def _on_vertices(job: Job) -> Job:
    return job._replace(size=(job.size[0] + 1, job.size[1] + 1))
