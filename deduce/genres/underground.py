"""Underground."""

from collections.abc import Sequence
from itertools import combinations

from deduce.clues.cells import Givens
from deduce.clues.kind import Clues
from deduce.clues.outside import OutsideCounts
from deduce.codecs import LINES, CountMargins, Layer, PuzzLink, Saved, mask
from deduce.core.bits import bits
from deduce.core.board import Board, Polyline, Stamp, Symbol
from deduce.core.constraints.base import Count
from deduce.core.constraints.cells import Shape, type_of
from deduce.core.constraints.fillings import CountedLine
from deduce.core.constraints.lanes import Lane, implied_by
from deduce.core.constraints.networks import Network
from deduce.core.facts import WALL, Fact, equals, unused, used
from deduce.core.geometry import COMPASS, NORTH, WEST, Edges, Lattice, Square
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import TYPE_LABELS, TYPE_WORDS, LineGenre, type_label, ways_of
from deduce.making.job import Job, Making
from deduce.making.lines import exits_of, tokens_for

COUNTED = {"+": "junctions", "T": "branches", "I": "straights", "L": "turns"}
_NOUNS = {TYPE_LABELS.index(label): noun for label, noun in COUNTED.items()}
_LEGEND = tuple(Symbol("track", exits) for exits in ("NESW", "ESW", "EW", "ES"))


class Exits(Givens):
    """A given cell shows all of its exits."""

    def token(self, text: str, clues: Clues) -> str | None:
        exits = "".join(letter for letter in COMPASS if letter.lower() in text)
        return exits if len(exits) == len(text) > 1 else super().token(text, clues)

    def expected(self, clues: Clues) -> list[str]:
        return ["two or more exits such as NS or ESW", *self.symbols]

    def choices(self, place: Square, clues: Clues) -> Sequence[str]:
        some = (ways for count in (2, 3, 4) for ways in combinations(COMPASS, count))
        return [*map("".join, some), *self.symbols]

    def symbol(self, token: str) -> Symbol:
        return self.symbols.get(token) or Symbol("track", token)

    def givens(self, sheet: Sheet, clues: Clues) -> list[Fact]:
        """Of two givens that disagree about an edge, the second is left a type that cannot fit."""
        facts, shown = [], {WALL}
        for square, token in clues[self].items():
            ways = ways_of(token)
            facts.append(equals(sheet.cell[square], type_of(ways)))
            for direction, edge in enumerate(sheet.exits[square]):
                if edge not in shown:
                    shown.add(edge)
                    facts.append(used(edge) if direction in ways else unused(edge))
        return facts


def _counts(line: list[str]) -> dict[str, int]:
    types = list(map(type_label, line))
    return {label: types.count(label) for label in reversed(COUNTED)}


COUNTS = OutsideCounts("".join(reversed(COUNTED)), reads=_counts)


@register
class Underground(LineGenre):
    id = "underground"
    name = "Underground"
    rules = (
        "Draw one connected network of lines with no dead end. The clues count the turns, "
        "straights, branches and four-way junctions in their row or column. Cells may stay empty."
    )
    aliases = ("U-Bahn",)
    clues = (Exits({"x": Symbol("cross")}), COUNTS)
    key_alphabet = "ILTX"
    key_words = (
        "I for a straight, L for a turn, T for a branch, "
        "and X for an empty cell or a four-way junction"
    )
    making = Making(usual=(6, 6), sides=range(3, 11), shuns_givens=True, samples=40)
    formats = (
        PuzzLink(
            "ubahn",
            CountMargins("LIT+"),
            Layer(mask("x"), optional=True),
            saved=Saved({"#": "x"}, LINES),
        ),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        model = sheet.model
        sheet.add_edges()
        sheet.add_cells("type", TYPE_LABELS[:-1], TYPE_WORDS)
        sheet.gaps_need_proof = True
        shapes = {square: model.add(Shape(sheet, square)) for square in sheet.lattice.squares}
        lanes = []
        for (line, squares), clue in zip(sheet.lines(), COUNTS.in_order(grid), strict=True):
            cells, given = sheet.cells_in(squares), clue or {}
            counts = {
                kind: given[TYPE_LABELS[kind]] for kind in _NOUNS if TYPE_LABELS[kind] in given
            }
            for kind, count in counts.items():
                model.add(Count(f"{line} {_NOUNS[kind]}", sheet, cells, kind, count, line))
            lanes.append(Lane(line, [shapes[square] for square in squares], counts))
        model.add(Network(sheet))
        for constraint in implied_by(lanes, _NOUNS):
            model.add(constraint)
        for lane in lanes:
            if lane.counts:
                model.add(CountedLine(lane))

    def draw(self, board: Board, grid: Grid) -> None:
        for place, heading in enumerate(_LEGEND, -len(_LEGEND)):
            board.add(Stamp((place, place), heading))
            if (gap := place + 0.5) < -1:
                guide = (gap, board.cols - 0.5), (gap, gap), (board.rows - 0.5, gap)
                board.add(Polyline(guide, "dotted"))

    def sketch(self, job: Job, blank: Grid) -> Sketch:
        """Take random edges out of the full grid, for as long as a network is left."""
        lattice = Lattice(*job.size)
        edges = lattice.shift(lattice.full, WEST), lattice.shift(lattice.full, NORTH)
        cuts = [(1 << i, 0) for i in bits(edges[0])] + [(0, 1 << i) for i in bits(edges[1])]
        job.random.shuffle(cuts)
        wanted = len(cuts) * job.random.uniform(0.58, 0.7)
        for east, south in cuts:
            fewer = _pruned(lattice, (edges[0] & ~east, edges[1] & ~south))
            used = lattice.ends_of(*fewer)
            enough = fewer[0].bit_count() + fewer[1].bit_count() >= wanted
            if enough and lattice.flood_along(used & -used, *fewer) == used:
                edges = fewer
        return Sketch(blank, tokens_for(lattice, edges))


def _pruned(lattice: Lattice, edges: Edges) -> Edges:
    """Edges without their dead ends."""
    while True:
        north, east, south, west = exits_of(lattice, edges)
        through = (north | south) & (east | west) | north & south | east & west
        kept = east & through & through >> 1, south & through & through >> lattice.cols
        if kept == edges:
            return edges
        edges = kept
