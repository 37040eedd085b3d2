"""Yin-Yang."""

from deduce.clues.cells import Givens
from deduce.codecs import CIRCLES, COLOURS, Entries, Janko, Layer, PuzzLink, Saved
from deduce.core.board import Symbol
from deduce.core.constraints.shading import BorderArcs, BorderParity, Colouring, Connected
from deduce.core.facts import BLACK, WHITE
from deduce.core.geometry import Lattice
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import ShadingGenre
from deduce.making.job import Job, Making
from deduce.making.shapes import annealed, blocks, cooling, flips_near, is_connected

DISCS = {"b": Symbol("black"), "w": Symbol("white")}
ROUNDS = 400  # of mending the 2×2 blocks that are left in a random colouring


@register
class YinYang(ShadingGenre):
    id = "yin-yang"
    name = "Yin-Yang"
    rules = (
        "Colour every cell black or white. The cells of each colour form one connected group, "
        "and no 2×2 block is all of one colour."
    )
    clues = (Givens(DISCS),)
    values = DISCS
    key_words = "O for white and X for black"
    making = Making(usual=(10, 10), sides=range(4, 17))
    formats = (
        PuzzLink(
            "yinyang", Layer(CIRCLES), saved=Saved(COLOURS, [Entries({"1": "=w", "2": "=b"})])
        ),
        Janko("yinyang", COLOURS),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model = sheet.model
        sheet.add_cells("colour", ("b", "w"), ("black", "white"))
        model.add(Colouring(sheet, bans_squares=(BLACK, WHITE), bans_checkers=True))
        if sheet.rows > 1 and sheet.cols > 1:
            model.add(BorderParity(model.add(BorderArcs(sheet))))
        model.add(Connected("black connected", sheet, BLACK))
        model.add(Connected("white connected", sheet, WHITE))

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        lattice = Lattice(*job.size)
        full = lattice.full

        def faults(white: int) -> int:
            return blocks(lattice, white) | blocks(lattice, full ^ white)

        def energy(white: int) -> float:
            return faults(white).bit_count()

        def is_legal(white: int) -> bool:
            return is_connected(lattice, white) and is_connected(lattice, full ^ white)

        white = 1 << job.random.randrange(len(lattice.squares))
        heats = cooling(1.0, 0.2, 6 * max(job.size))
        white = annealed(job, white, flips_near(lattice, full), energy, is_legal, heats)
        for _ in range(ROUNDS):
            if not (left := flips_near(lattice, faults(white))):
                return self.sketch_of(blank, white ^ job.random.choice((0, full)))
            near = lattice.squares[job.random.choice(left).bit_length() - 1]
            flips = flips_near(lattice, full, near)
            white = annealed(job, white, flips, energy, is_legal, cooling(0.8, 0.1, 10))
        return None
