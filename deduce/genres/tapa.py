"""Tapa."""

import re
from collections.abc import Sequence
from itertools import product

from deduce.clues.cells import UNKNOWN, Unshaded
from deduce.clues.kind import Clues, Solution
from deduce.codecs import SHADING, Code, Janko, Layer, Overlaid, PuzzLink, skips
from deduce.codecs.codes import BASE_36
from deduce.core.bits import mask_of
from deduce.core.board import Symbol
from deduce.core.constraints.rings import Ring, ring_of, runs_in
from deduce.core.geometry import Lattice, Square
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import WallGenre
from deduce.making.job import Job, Making
from deduce.making.shapes import annealed, cooling, flips_near, is_connected


class RingClues(Unshaded):
    """A token is its runs between commas, shortest first. No run has two digits, so `12` is two."""

    signs = ",?"

    def token(self, text: str, clues: Clues) -> str | None:
        if not re.fullmatch(r"0|[1-9?](,?[1-9?]){0,7}", text):
            return None
        return ",".join(sorted(text.replace(",", "")))

    def expected(self, clues: Clues) -> list[str]:
        return ["runs such as 3 or 1,2,?", "0"]

    def symbol(self, token: str) -> Symbol:
        return Symbol("text", token.replace(",", " "))

    def choices(self, place: Square, clues: Clues) -> Sequence[str]:
        return ()

    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> str | None:
        black = mask_of(at for at, it in enumerate(ring_of(place)) if solution.get(it) == "b")
        return ",".join(map(str, runs_in(black) or [0])) if solution[place] == "w" else None

    def declare(self, sheet: Sheet, clues: Clues) -> None:
        for square, token in clues[self].items():
            sheet.model.add(Ring(sheet, square, token))


def _link_code() -> dict[str, str]:
    """Two, three and four runs are the digits of a number, which is written in base 36."""
    words = {str(run): str(run) for run in range(9)} | {"9": "1,1,1,1", ".": UNKNOWN} | skips("g")
    for first, base, count in (360, 6, 2), (396, 4, 3), (460, 2, 4):
        for value, runs in enumerate(product("?12345"[:base], repeat=count), first):
            words[BASE_36[value // 36] + BASE_36[value % 36]] = ",".join(runs)
    return words


def _nine_is_unknown(data: Json) -> Json:
    return data | {"grid": [row.replace("9", UNKNOWN) for row in data["grid"]]}


@register
class Tapa(WallGenre):
    id = "tapa"
    name = "Tapa"
    rules = (
        "Shade some cells to make one connected wall that fills no 2×2 block. A clue is unshaded, "
        "and lists the lengths of the shaded runs in the ring of eight cells around it, in any "
        "order. A ? is one run of any length."
    )
    clues = (RingClues(),)
    making = Making(usual=(10, 10), sides=range(4, 21), mending_tier=2)
    formats = (
        PuzzLink("tapa", Layer(Code(_link_code)), unknown=True, saved=Overlaid(SHADING)),
        Janko("tapa", finish=_nine_is_unknown),
    )

    def sketch(self, job: Job, blank: Grid) -> Sketch:
        lattice = Lattice(*job.size)

        def energy(black: int) -> float:
            return 2 * lattice.blocks(lattice.full ^ black).bit_count() - black.bit_count()

        def is_legal(black: int) -> bool:
            return not lattice.blocks(black) and is_connected(lattice, black)

        start = 1 << job.random.randrange(len(lattice.squares))
        flips, heats = flips_near(lattice, lattice.full), cooling(1.5, 0.8, 4 * max(job.size))
        black = annealed(job, start, flips, energy, is_legal, heats)
        return self.sketch_of(blank, lattice.full ^ black)
