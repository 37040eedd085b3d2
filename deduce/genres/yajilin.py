"""Yajilin."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

from deduce.clues.cells import Cells, Tokens
from deduce.clues.kind import Clues, Solution
from deduce.clues.reading import tokens_of
from deduce.codecs import LINES, SHADING, Code, Janko, Layer, PuzzLink, Saved, skips
from deduce.core.bits import bits
from deduce.core.board import Symbol
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.cells import Degree
from deduce.core.constraints.detours import ArrowCount, ArrowGap, LineOrShade, UnshadedLoop
from deduce.core.facts import BLACK, WHITE, Fact, equals
from deduce.core.geometry import COMPASS, Edges, Lattice, Square, step
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import LoopGenre
from deduce.making.job import Job, Making
from deduce.making.shapes import blocks

BLANK = "#"
_WAYS = str.maketrans("↑→↓←^>v<urdl", "nesw" * 3)


class Pointer(NamedTuple):
    number: int
    way: str

    def __str__(self) -> str:
        return f"{self.number}{self.way}"


def _ahead(clues: Clues, square: Square, way: str) -> list[Square]:
    line = (step(square, COMPASS.index(way), far) for far in range(1, max(clues.size)))
    return [(r, c) for r, c in line if 0 <= r < clues.rows and 0 <= c < clues.cols]


class ArrowCells(Cells):
    """An arrow that is taken away leaves a blank clue cell."""

    signs = COMPASS

    def token(self, text: str, clues: Clues) -> Any:
        text = BLANK if text == "?" else text
        found = re.fullmatch("([0-9]{1,3})([nesw])", text.translate(_WAYS))
        return Pointer(int(found[1]), found[2].upper()) if found else super().token(text, clues)

    def expected(self, clues: Clues) -> list[str]:
        return ["a number with N, E, S or W, such as 2N", BLANK]

    def symbol(self, token: Any) -> Symbol:
        return super().symbol(token) if token == BLANK else Symbol("text", *map(str, token))

    def choices(self, place: Square, clues: Clues) -> Sequence[Any]:
        most = {way: (len(_ahead(clues, place, way)) + 1) // 2 for way in COMPASS}
        return [*(Pointer(n, way) for way in COMPASS for n in range(most[way] + 1)), BLANK]

    def keeping(self, clues: Clues, names: Container[str]) -> Tokens:
        return dict.fromkeys(clues[self], BLANK) | dict(super().keeping(clues, names))

    def givens(self, sheet: Sheet, clues: Clues) -> Iterable[Fact]:
        return [equals(sheet.cell[square], WHITE) for square in clues[self]]

    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> Pointer | None:
        """A blank points where it says most: at many shaded cells, and failing that at many."""
        if (token := clues[self].get(place)) is None:
            return None
        ways = COMPASS if token == BLANK else token.way
        seen = {way: [solution[at] for at in _ahead(clues, place, way)] for way in ways}
        way = max(ways, key=lambda it: 2 * seen[it].count("b") + len(seen[it]) / 2)
        return Pointer(seen[way].count("b"), way)

    def additions(self, clues: Clues, solution: Solution) -> Iterator[tuple[Square, Tokens]]:
        for square in (square for square, token in clues[self].items() if token == BLANK):
            yield square, self.put(clues, square, self.clue_at(square, clues, solution))


def _link_words() -> dict[str, str]:
    arrows = {
        f"{first + 5 * (width - 1)}{number:0{width}x}": f"{number}{way}"
        for width in (1, 2)
        for first, way in enumerate("NSWE", 1)
        for number in range(16**width)
    }
    # A number with no direction is read, so as to be refused with its place.
    bare = {f"0{number:x}": str(number) for number in range(16)}
    return arrows | {f"{first}.": BLANK for first in range(5)} | {"+": BLANK} | bare | skips("a")


class SavedArrows(Saved):
    def given(self, token: str) -> str:
        """`direction,number`, where a number that is not known is `-`."""
        if not (found := re.fullmatch("([0-4]),(-?[0-9]*)", token)):
            return token
        return found[2] + " NSWE"[int(found[1])].strip() if found[2].isdigit() else BLANK


ARROWS = ArrowCells({BLANK: Symbol("text", "?")}, board=(BLANK,))


@register
class Yajilin(LoopGenre):
    id = "yajilin"
    name = "Yajilin"
    rules = (
        "Shade some empty cells, no two side by side, and draw one loop through all the others, "
        "never touching or crossing itself. A number counts the shaded cells in the direction of "
        "its arrow, as far as the border. Clue cells are neither shaded nor on the loop."
    )
    aliases = ("yajirin", "arrow ring")
    clues = (ARROWS,)
    values = {"b": Symbol("block"), "w": Symbol("dot")}
    making = Making(usual=(10, 10), sides=range(5, 16), symmetries=("none",))
    formats = (
        PuzzLink(
            "yajilin yajirin",
            Layer(Code(_link_words)),
            saved=SavedArrows(work=[SHADING, *LINES]),
            flags={"b": "", **dict.fromkeys(("o", "ob"), "shaded cells are outside the loop")},
        ),
        Janko("yajilin", {"x": BLANK, "@": BLANK}),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model, tokens = sheet.model, grid[ARROWS]
        sheet.add_cells("colour", ("b", "w"), ("shaded", "unshaded"))
        sheet.add_edges(blocked=tokens)
        for square in (square for square in grid.squares if square not in tokens):
            model.add(Degree(sheet, square, (0, 2)))
            model.add(LineOrShade(sheet, square))
        model.add(UnshadedLoop(sheet))
        Cut.declare(sheet)
        lanes: dict[tuple[str, int], list[ArrowCount]] = {}
        for square, token in tokens.items():
            if token != BLANK:
                seen = [at for at in _ahead(grid, square, token.way) if at not in tokens]
                arrow = model.add(ArrowCount(sheet, [square], seen, token.number))
                lanes.setdefault((token.way, square[token.way in "NS"]), []).append(arrow)
        for (way, _), arrows in lanes.items():
            for behind, ahead in pairwise(arrows if way in "ES" else arrows[::-1]):
                model.add(ArrowGap(behind, ahead))

    def token(self, sheet: Sheet, state: State, square: Square) -> str:
        is_shaded = state.value(sheet.cell[square]) == BLACK
        return "b" if is_shaded else super().token(sheet, state, square)

    def shown_by(self, sheet: Sheet, solution: Json) -> list[Fact]:
        tokens = tokens_of(solution["grid"])
        colours = (
            equals(it, BLACK if tokens[at] == "b" else WHITE) for at, it in sheet.cell.items()
        )
        return [*super().shown_by(sheet, solution), *colours]

    def energy(self, job: Job, lattice: Lattice) -> Callable[[Edges], float]:
        liking = job.random.uniform(0.1, 0.4)

        def energy(edges: Edges) -> float:
            """Where the loop fills a 2×2 block, it can often be rewired and meet the same clues."""
            used = lattice.ends_of(*edges)
            crowded = ~used & lattice.around_twice(lattice.full ^ used)
            return (crowded | blocks(lattice, used)).bit_count() - liking * used.bit_count()

        return energy

    def board_for(self, blank: Grid, lattice: Lattice, edges: Edges) -> Grid:
        """A cell that the loop leaves is shaded if it can be, unless it holds a clue already."""
        left, shaded = lattice.full ^ lattice.ends_of(*edges), 0
        for square in bits(left & ~lattice.set_of(list(blank[ARROWS]))):
            shaded |= 1 << square & ~lattice.around(shaded)
        return blank.having(ARROWS, {lattice.squares[at]: BLANK for at in bits(left ^ shaded)})

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        """Mostly the loop stays, and a shaded cell gives way to one more clue."""
        shaded = [
            at for at, token in sketch.solution.items() if token == "b" and dist(at, near) < 2
        ]
        if not shaded or job.random.random() < 0.3:
            return super().resketch(job, sketch, near)
        square = job.random.choice(shaded)
        board = sketch.board.having(ARROWS, ARROWS.put(sketch.board, square, BLANK))
        return Sketch(board, {**sketch.solution, square: "x"}, sketch.shape)

    def solution_of(self, grid: Grid, lattice: Lattice, faces: int) -> Solution:
        tokens = super().solution_of(grid, lattice, faces).items()
        return {at: "b" if it == "x" and at not in grid[ARROWS] else it for at, it in tokens}
