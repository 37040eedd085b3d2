"""Railway."""

from collections.abc import Callable, Iterable

from deduce.clues.cells import FROM_ONE, Cells, Tokens
from deduce.clues.kind import Clues, Solution
from deduce.codecs import LINES, NUMBERS, Layer, Puzzlekit, PuzzLink, Saved, mask
from deduce.core.bits import bits
from deduce.core.board import Symbol
from deduce.core.constraints.areas import ChessboardBalance, Cut
from deduce.core.constraints.cells import Degree, Station
from deduce.core.constraints.loops import SingleLoop, StationOrder
from deduce.core.errors import InputError
from deduce.core.facts import WALL, Fact, used
from deduce.core.geometry import Edges, Lattice, Square, square_name
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.frames import LoopGenre
from deduce.making import loops
from deduce.making.job import Job, Making
from deduce.making.lines import edges_in


class Stations(Cells):
    noun = "a station number"

    def in_order(self, tokens: Tokens) -> list[Square]:
        numbered = (square for square, token in tokens.items() if token not in self.board)
        return sorted(numbered, key=tokens.__getitem__)

    def check(self, clues: Clues) -> None:
        stations = self.in_order(clues[self])
        for expected, square in enumerate(stations, 1):
            if (number := clues[self][square]) < expected:
                places = f"{square_name(stations[expected - 2])} and {square_name(square)}"
                raise InputError(f"grid: station {number} appears twice, at {places}")
            if number > expected:
                raise InputError(f"grid: station {expected} is missing, but there is a {number}")

    def tidy(self, value: Tokens) -> Tokens:
        """The stations that are left are numbered from 1 again."""
        return super().tidy({**value, **{at: n for n, at in enumerate(self.in_order(value), 1)}})

    def givens(self, sheet: Sheet, clues: Clues) -> Iterable[Fact]:
        crossings = (square for square, token in clues[self].items() if token == "+")
        return [used(edge) for square in crossings for edge in sheet.exits[square] if edge != WALL]

    def true_of(self, clues: Clues, solution: Solution) -> Tokens:
        lattice = Lattice(*clues.size)
        tour = (lattice.squares[at] for at in loops.tour(lattice, edges_in(lattice, solution)))
        stations = [square for square in tour if solution[square] in ("NS", "EW")]
        # Stations that the board has already keep their order.
        known = self.in_order(clues[self])
        for _ in range(2 if known else 0):
            first = stations.index(known[0])
            stations = stations[first:] + stations[:first]
            if [square for square in stations if square in known] != known:
                stations.reverse()
        return self.tidy({**clues[self], **{square: n for n, square in enumerate(stations, 1)}})


STATIONS = Stations(
    {"+": Symbol("track", "NESW"), "#": Symbol("block")}, FROM_ONE, board=("#", "+")
)
SAVED = Saved({"*": "#", "-": "?", "0": "+"}, LINES)


@register
class Railway(LoopGenre):
    id = "railway"
    name = "Railway"
    rules = (
        "Draw one loop through every white cell. It crosses itself at the marked crossings and "
        "nowhere else. It goes straight through each numbered station, and meets them in order."
    )
    aliases = ("train stations", "simple loop")
    clues = (STATIONS,)
    key_words = "I for a straight, L for a turn, and X for a crossing or a black cell"
    making = Making(usual=(8, 8), sides=range(4, 15), samples=2)
    sweeps = 14
    formats = (
        PuzzLink("simpleloop", Layer(mask("#")), saved=SAVED),
        PuzzLink(
            "trainstations",
            Layer(NUMBERS.renamed({"0": "+"})),
            Layer(mask("#"), optional=True),
            saved=SAVED,
        ),
        Puzzlekit({"x": "#"}),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model, tokens, stations = sheet.model, grid[STATIONS], STATIONS.in_order(grid[STATIONS])
        crossings = [square for square, token in tokens.items() if token == "+"]
        sheet.add_edges(blocked={square for square, token in tokens.items() if token == "#"})
        white = [square for square in sheet.lattice.squares if tokens.get(square) != "#"]
        for square in white:
            token = tokens.get(square, ".")
            if isinstance(token, int):
                model.add(Station(sheet, square, token))
            else:
                model.add(Degree(sheet, square, (4,) if token == "+" else (2,)))
        model.add(SingleLoop(sheet, white, crossings))
        if len(stations) > 3:  # Any loop meets three stations in order, one way round or the other.
            model.add(StationOrder(sheet, stations, crossings))
        Cut.declare(sheet)
        ChessboardBalance.declare(sheet, sheet.lattice.set_of(crossings))

    def energy(self, job: Job, lattice: Lattice) -> Callable[[Edges], float]:
        symmetric = loops.symmetric_part(job)
        # A winding loop is the best one to solve, but symmetric stations need many straights.
        liking = -0.1 if job.symmetry == "none" else 0.25
        wanted = round(len(lattice.squares) * job.random.uniform(0.05, 0.09))

        def energy(edges: Edges) -> float:
            stations = symmetric(sum(loops.straights(lattice, edges))).bit_count()
            amiss = abs(loops.crossings(lattice, edges).bit_count() - wanted)
            return amiss - 1.1 * lattice.ends_of(*edges).bit_count() - liking * stations

        return energy

    def is_legal(self, lattice: Lattice, edges: Edges) -> bool:
        return len(loops.tour(lattice, edges)) == edges[0].bit_count() + edges[1].bit_count()

    def board_for(self, blank: Grid, lattice: Lattice, edges: Edges) -> Grid | None:
        unused = bits(lattice.full ^ lattice.ends_of(*edges))
        tokens = {lattice.squares[index]: "#" for index in unused}
        tokens |= {lattice.squares[index]: "+" for index in bits(loops.crossings(lattice, edges))}
        tidy = len(unused) <= 1 + len(lattice.squares) // 16
        return blank.having(STATIONS, STATIONS.tidy(tokens)) if tidy else None
