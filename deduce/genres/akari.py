"""Akari."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from deduce.clues.cells import Cells, Tokens
from deduce.clues.kind import Clues, Placed, Solution
from deduce.clues.runs import runs_of
from deduce.codecs import SHADING, Janko, Layer, LightUp, Overlaid, PuzzLink, small_numbers
from deduce.core.board import Symbol
from deduce.core.constraints.objects import Lit, Quota, Spacing
from deduce.core.errors import InputError
from deduce.core.geometry import DIRECTIONS, Square, step
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import Genre, Grid, Sketch
from deduce.genres.catalogue import register
from deduce.making.job import Job, Making
from deduce.making.symmetry import orbit

WALL = "#"
WALL_SHARE = 0.22


class Walls(Cells):
    """A wall whose number is taken away is still a wall."""

    def token(self, text: str, clues: Clues) -> Any:
        return super().token(WALL if text == "x" else text, clues)

    def symbol(self, token: Any) -> Symbol:
        return Symbol("block", str(token).strip(WALL))

    def check(self, clues: Clues) -> None:
        if len(clues[self]) == clues.rows * clues.cols:
            raise InputError("grid: it has no white cell")

    def keeping(self, clues: Clues, names: Container[str]) -> Tokens:
        return dict.fromkeys(clues[self], WALL) | {**super().keeping(clues, names)}

    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> int | None:
        around = [solution.get(step(place, way)) for way in DIRECTIONS]
        return around.count("b") if solution[place] == WALL else None

    def additions(self, clues: Clues, solution: Solution) -> Iterator[tuple[Square, Tokens]]:
        return Placed.additions(self, clues, solution)

    def fuller(self, shown: Any, whole: Any) -> list[Any]:
        return [whole] * (shown == WALL)


WALLS = Walls({WALL: Symbol("block")}, range(5), board=(WALL,))


@register
class Akari(Genre):
    id = "akari"
    name = "Akari"
    rules = (
        "Put lamps in some white cells. A lamp lights its row and its column as far as the walls. "
        "Every white cell is lit, and no lamp lights another. A number counts the lamps that share "
        "a side with its wall."
    )
    aliases = ("light up", "lightup", "bijutsukan")
    clues = (WALLS,)
    values = {"b": Symbol("lamp"), "w": Symbol("dot")}
    key_words = "the number of lamps (its last digit)"
    making = Making(usual=(10, 10), sides=range(4, 21), redraws=0.5)
    formats = (
        PuzzLink("akari lightup", Layer(small_numbers(WALL)), saved=Overlaid(SHADING, WALL)),
        Janko("akari", {"x": WALL}),
        LightUp(WALL),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        white = [[square] for square in grid.squares if square not in grid[WALLS]]
        sheet.add_cells("colour", ("b", "w"), ("a lamp", "empty"), tiles=white)
        corridors = (sheet.cells_in(run.squares) for run in runs_of(grid.size, grid[WALLS]))
        spacing = sheet.model.add(Spacing("lamps apart", sheet, corridors, "lamp", "light"))
        for square, number in grid[WALLS].items():
            if number != WALL:
                at, around = sheet.name(square), (step(square, way) for way in DIRECTIONS)
                cells = sorted(sheet.cell[it] for it in around if it in sheet.cell)
                sheet.model.add(
                    Quota(f"clue {at}", spacing, cells, number, f"the {number} at {at}")
                )
        for cell in spacing.scope:
            sheet.model.add(Lit(spacing, cell))

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        return super().token(sheet, state, square) if square in sheet.cell else WALL

    def key_of_line(self, tokens: Sequence[str]) -> str:
        return str(tokens.count("b"))[-1]

    def sketch(self, job: Job, blank: Grid) -> Sketch:
        walls: set[Square] = set()
        while len(walls) < WALL_SHARE * len(blank.squares):
            walls.update(_images(job, job.random.choice(blank.squares)))
        return _lit(job, blank, walls, [])

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch:
        """A lamp there, or else a wall."""
        walls = {*sketch.board[WALLS], *_images(job, near) * (job.random.random() < 0.3)}
        lamps = [square for square, token in sketch.solution.items() if token == "b"]
        return _lit(job, sketch.board, walls, [near, *lamps])


def _images(job: Job, square: Square) -> list[Square]:
    """The walls are symmetric, even where their numbers are not."""
    return orbit(square, "rotational" if job.symmetry == "none" else job.symmetry, job.size)


def _lit(job: Job, grid: Grid, walls: set[Square], wanted: list[Square]) -> Sketch:
    """A lamp in each square that is still dark: first in those wanted, then at random."""
    solution = dict.fromkeys(walls, WALL)
    rest, squares = job.random.sample(grid.squares, len(grid.squares)), {*grid.squares}
    for square in (it for it in (*wanted, *rest) if it not in solution):
        solution[square] = "b"
        for way in DIRECTIONS:
            at = square
            while (at := step(at, way)) in squares and at not in walls:
                solution[at] = "w"
    return Sketch(grid.having(WALLS, dict.fromkeys(sorted(walls), WALL)), solution)
