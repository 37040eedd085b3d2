"""Heyawake."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from deduce.clues.cells import FROM_ONE, UNKNOWN, Cells
from deduce.clues.kind import Clues, Solution
from deduce.clues.labels import Partition, Regions
from deduce.codecs import SHADING, Janko, NumberedRooms, PuzzLink, Saved
from deduce.codecs.grids import split_rooms
from deduce.core.bits import union
from deduce.core.board import Symbol
from deduce.core.constraints.base import Count
from deduce.core.constraints.rooms import LARGEST_PACKED, Packing, RoomRun
from deduce.core.errors import InputError
from deduce.core.facts import BLACK
from deduce.core.geometry import Lattice, Square, square_name
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import ScatteredGenre
from deduce.making.job import Job, Making
from deduce.making.shapes import flips_near, halves, rectangles, scattered

ROOMS = Regions(required=True)


class Counts(Cells):
    """At most one in a room, in any of its cells."""

    def check(self, clues: Clues) -> None:
        for room in clues[ROOMS].groups.values():
            if (numbered := [square_name(it) for it in room if it in clues[self]])[1:]:
                both = " and ".join(numbered[:2])
                raise InputError(f"grid: {both} are in the same room, which may have one number")

    def clue_at(self, place: Square, clues: Clues, solution: Solution) -> int | None:
        room = clues[ROOMS].groups[clues[ROOMS][place]]
        if place != next((square for square in room if square in clues[self]), room[0]):
            return None
        return sum(solution[square] == "b" for square in room)

    def declare(self, sheet: Sheet, clues: Clues) -> None:
        for square, number in clues[self].items():
            if number != UNKNOWN:
                at, room = sheet.name(square), clues[ROOMS].groups[clues[ROOMS][square]]
                holder = f"the room with the {number} at {at}"
                count = Count(f"clue {at}", sheet, sheet.cells_in(room), BLACK, number, holder)
                sheet.model.add(count)
                if number and len(room) <= LARGEST_PACKED:
                    sheet.model.add(Packing(count, sheet.cell[square]))


def spans(grid: Grid) -> Iterator[list[Square]]:
    """The shortest straight runs that cross two borders."""
    rows = [[(r, c) for c in range(grid.cols)] for r in range(grid.rows)]
    for line in *rows, *zip(*rows, strict=True):
        parts = [[*part] for _, part in groupby(line, grid[ROOMS].get)]
        for before, middle, after in zip(parts, parts[1:], parts[2:], strict=False):
            yield [before[-1], *middle, after[0]]


@register
class Heyawake(ScatteredGenre):
    id = "heyawake"
    name = "Heyawake"
    rules = (
        "Shade some cells so that no two share a side, and the unshaded cells are connected. A "
        "number counts the shaded cells of its room, and may be shaded itself. No straight run of "
        "unshaded cells crosses two borders of rooms."
    )
    aliases = ("heyawacky",)
    clues = (Counts({UNKNOWN: Symbol("text", UNKNOWN)}, range(FROM_ONE.stop)), ROOMS)
    making = Making(
        usual=(8, 8),
        sides=range(4, 15),
        redraws=4,
        mending_tier=2,
        symmetries=("none",),
        never_symmetric="its numbers belong to rooms of any shape",
    )
    formats = (
        PuzzLink("heyawake heyawacky", NumberedRooms(), unknown=True, saved=Saved(work=[SHADING])),
        Janko("heyawake", areas=True, blank=True, finish=split_rooms),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        super().declare(sheet, grid)
        for squares in spans(grid):
            sheet.model.add(RoomRun(sheet, squares))

    def sketch(self, job: Job, blank: Grid) -> Sketch | None:
        return self._shaded(job, _with_rooms(blank, rectangles(job, blank.squares)), 0, None)

    def resketch(self, job: Job, sketch: Sketch, near: Square) -> Sketch | None:
        """Half of the time, the room there is cut in two first."""
        grid, black = sketch.board, Lattice(*job.size).full ^ sketch.shape
        rooms = {**grid[ROOMS].groups}
        if len(room := rooms.pop(grid[ROOMS][near])) > 2 and job.random.random() < 0.5:
            grid = _with_rooms(grid, [*rooms.values(), *halves(job, room)])
        return self._shaded(job, grid, black, near)

    def _shaded(self, job: Job, grid: Grid, black: int, near: Square | None) -> Sketch | None:
        """Full rooms say the most, so the shading is dense."""
        lattice = Lattice(*job.size)
        flips = union(flips_near(lattice, lattice.full, near))
        runs = [run for run in map(lattice.set_of, spans(grid)) if not run & black & ~flips]

        def unbroken(black: int) -> int:
            return [run & black for run in runs].count(0)

        black = scattered(
            job, lattice, black, lambda it: 3 * unbroken(it) - it.bit_count() / 2, near
        )
        return None if unbroken(black) else self.sketch_of(grid, lattice.full ^ black)


def _with_rooms(grid: Grid, rooms: Iterable[list[Square]]) -> Grid:
    numbered = enumerate(sorted(rooms), 1)
    labels = sorted((square, str(number)) for number, room in numbered for square in room)
    return grid.having(ROOMS, Partition(labels))
