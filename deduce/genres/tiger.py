"""Tiger in the Woods."""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.clues.cells import Cells
from deduce.clues.reading import square_of
from deduce.codecs import Puzzlekit
from deduce.core.bits import bits
from deduce.core.board import Symbol
from deduce.core.constraints.base import Count
from deduce.core.constraints.cells import Slide
from deduce.core.constraints.networks import SinglePath
from deduce.core.constraints.routes import declare_routes
from deduce.core.errors import InputError
from deduce.core.facts import YES
from deduce.core.geometry import (
    DIRECTIONS,
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Edges,
    Lattice,
    row_letters,
    square_name,
)
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import LineGenre
from deduce.making.job import Job, Making
from deduce.making.lines import tokens_for

TREES = Cells({"#": Symbol("block")}, board=("#",))
TRIES_PER_SQUARE = 12


@register
class Tiger(LineGenre):
    id = "tiger"
    name = "Tiger in the Woods"
    rules = (
        "Draw one path, starting anywhere, through every white cell. It goes straight on until a "
        "black cell or the border stops it, and only then turns or ends. It may cross itself, "
        "though not in its first or last cell, and never runs along itself."
    )
    clues = (TREES,)
    key_alphabet = ""
    key_words = "the first cell of the path and then its last, as in D3,A1"
    lettered_rows = True
    key_needs_marks = False
    features = ({"genre": id, "grid": [". # .", ". . ."]},)
    making = Making(
        usual=(8, 8),
        sides=range(4, 13),
        never_symmetric="a symmetric tiger is never unique: its path's image is a second path",
    )
    formats = (Puzzlekit({"x": "#"}),)

    def check(self, grid: Grid) -> None:
        if len(grid[TREES]) == grid.rows * grid.cols:
            raise InputError("grid: there is no white cell")

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model, trees = sheet.model, grid[TREES]
        white = [square for square in sheet.lattice.squares if square not in trees]
        sheet.add_edges(blocked=trees, directed=True)
        sheet.add_tips(white)
        for square in white:
            model.add(Slide(sheet, square))
        for tip, variables in sheet.tips.items():
            model.add(Count(f"{sheet.prefix}one {tip}", sheet, variables.values(), YES, 1))
        model.add(SinglePath(sheet))
        declare_routes(sheet)

    def solution(self, sheet: Sheet, state: State, grid: Grid) -> Json:
        tips = {
            tip: square_name(square)
            for tip, variables in sheet.tips.items()
            for square, var in variables.items()
            if state.value(var) == YES
        }
        return super().solution(sheet, state, grid) | tips

    def key(self, grid: Grid, solution: Json) -> str:
        squares = (square_of(solution[tip]) for tip in ("start", "end"))
        return ",".join(f"{row_letters(r)}{c + 1}" for r, c in squares)

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        """Walk at random, planting a tree wherever the path stops; keep redoing the path's tail."""
        lattice, random = Lattice(*job.size), job.random
        area = len(lattice.squares)
        start = 1 << random.randrange(area)
        best = [_Walk(start, DIRECTIONS, start, 0, 0, (0, 0))]
        wanted = area * random.uniform(0.8, 0.88)
        for _ in range(TRIES_PER_SQUARE * area):
            job.spend(1)
            walks = best[: 1 + random.randrange(len(best))]
            while slides := _slides(lattice, walks[-1]):
                # A slide that needs no new tree leaves more room for the rest of the path.
                weights = [1 if each.trees != walks[-1].trees else 6 for each in slides]
                walks += random.choices(slides, weights)
            if walks[-1].visited.bit_count() >= best[-1].visited.bit_count():
                best = walks
            if best[-1].visited.bit_count() >= wanted:
                break
        trees = {lattice.squares[index]: "#" for index in bits(lattice.full ^ best[-1].visited)}
        if len(trees) > area // 4:
            return None
        return Sketch(blank.having(TREES, trees), tokens_for(lattice, best[-1].edges))


class _Walk(NamedTuple):
    """A tiger's path, up to the end of one of its slides."""

    head: int
    ways: Sequence[int]  # where it may go next
    visited: int
    straight: int  # the squares that a later slide may cross
    trees: int
    edges: Edges


def _slides(lattice: Lattice, walk: _Walk) -> list[_Walk]:
    """Every way in which a walk can go on by one slide."""
    slides = []
    turns = walk.visited & ~walk.straight
    for way in walk.ways:
        across, passed = way in (EAST, WEST), 0
        ways = (NORTH, SOUTH) if across else (EAST, WEST)
        here = lattice.shift(walk.head, way)
        while here & ~walk.trees & ~turns:
            ahead = lattice.shift(here, way)
            if not (here | ahead) & walk.visited:
                line = passed | (walk.head if way in (EAST, SOUTH) else here)
                east, south = walk.edges
                edges = (east | line, south) if across else (east, south | line)
                visited, straight = walk.visited | passed | here, walk.straight | passed
                slides.append(_Walk(here, ways, visited, straight, walk.trees | ahead, edges))
            passed, here = passed | here, ahead
    return slides
