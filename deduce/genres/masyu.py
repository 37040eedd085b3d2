"""Masyu."""

from collections.abc import Callable

from deduce.clues.cells import Cells, Tokens
from deduce.clues.kind import Clues, Solution
from deduce.codecs import CIRCLES, COLOURS, LINES, Janko, Layer, PuzzLink, Saved, Tatham
from deduce.core.bits import bits
from deduce.core.board import Symbol
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.cells import BlackPearl, Degree, WhitePearl
from deduce.core.constraints.loops import SingleLoop
from deduce.core.geometry import Edges, Lattice
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.frames import LoopGenre
from deduce.making import loops
from deduce.making.job import Job, Making
from deduce.making.lines import edges_in, exits_of
from deduce.making.shapes import blocks


class Pearls(Cells):
    def true_of(self, clues: Clues, solution: Solution) -> Tokens:
        lattice = Lattice(*clues.size)
        pearls = zip("wb", _pearls(lattice, edges_in(lattice, solution)), strict=True)
        return self.tidy(
            {lattice.squares[i]: colour for colour, some in pearls for i in bits(some)}
        )


PEARLS = Pearls({"b": Symbol("black"), "w": Symbol("white")})


@register
class Masyu(LoopGenre):
    id = "masyu"
    name = "Masyu"
    rules = (
        "Draw one loop through every pearl, never touching or crossing itself. It goes straight "
        "through a white pearl, and turns in the cell before or after. It turns at a black pearl, "
        "and goes straight through the cells before and after."
    )
    aliases = ("mashu", "pearl")
    clues = (PEARLS,)
    features = (
        {
            "genre": id,
            "grid": [". . . . . . .", ". w w w . . .", ". . b . w w .", *[". . . . . . ."] * 3],
        },
    )
    key_words = "I for a straight, L for a turn, and X for a cell off the loop"
    making = Making(usual=(10, 10), sides=range(4, 26))
    formats = (
        PuzzLink(
            "mashu masyu pearl",
            Layer(CIRCLES),
            saved=Saved(COLOURS, LINES),
            flags={"f": "the loop visits every cell"},
        ),
        Janko("masyu", COLOURS),
        Tatham("pearl", {"W": "w", "B": "b"}),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model, pearls = sheet.model, grid[PEARLS]
        sheet.add_edges()
        for square in sheet.lattice.squares:
            if square in pearls:
                model.add((BlackPearl if pearls[square] == "b" else WhitePearl)(sheet, square))
            else:
                model.add(Degree(sheet, square, (0, 2)))
        model.add(SingleLoop(sheet, list(pearls)))
        Cut.declare(sheet)

    def energy(self, job: Job, lattice: Lattice) -> Callable[[Edges], float]:
        symmetric, liking = loops.symmetric_part(job), job.random.uniform(0.3, 1.3)

        def energy(edges: Edges) -> float:
            white, black = _pearls(lattice, edges)
            pearls, used = symmetric(white | black), lattice.ends_of(*edges)
            gaps = blocks(lattice, lattice.full ^ used).bit_count()
            worth = 0.5 * pearls.bit_count() + liking * (pearls & black).bit_count()
            return gaps - worth - 0.2 * used.bit_count()

        return energy


def _pearls(lattice: Lattice, edges: Edges) -> tuple[int, int]:
    """The squares that could hold a white pearl, and a black one."""
    north, east, south, west = exits_of(lattice, edges)
    (across, down), cols = loops.straights(lattice, edges), lattice.cols
    turns = (east ^ west) & (north ^ south)
    white = across & (turns << 1 | turns >> 1) | down & (turns << cols | turns >> cols)
    long_arm = east & across >> 1 | west & across << 1
    return white, turns & long_arm & (south & down >> cols | north & down << cols)
