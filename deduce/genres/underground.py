"""Underground."""

from deduce.core.board import Board, Polyline, Stamp, Symbol
from deduce.core.constraints.base import Count
from deduce.core.constraints.cells import Shape, type_of
from deduce.core.constraints.fillings import CountedLine
from deduce.core.constraints.lanes import Lane, implied_by
from deduce.core.constraints.networks import Network
from deduce.core.errors import InputError
from deduce.core.facts import WALL, Fact, equals, unused, used
from deduce.core.geometry import COMPASS
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import TYPE_LABELS, TYPE_WORDS, LineGenre, draw_line_clues, ways_of
from deduce.genres.reading import (
    clues_of,
    field,
    line_clues,
    read_grid,
    read_line_clues,
    read_number,
    read_object,
)

COUNTED = {"+": "junctions", "T": "branches", "I": "straights", "L": "turns"}
_NOUNS = {TYPE_LABELS.index(label): noun for label, noun in COUNTED.items()}
_LEGEND = tuple(Symbol("track", exits) for exits in ("NESW", "ESW", "EW", "ES"))


class Underground(LineGenre):
    id = "underground"
    name = "Underground"
    rules = (
        "Draw one connected network of lines with no dead end. The clues count the turns, "
        "straights, branches and four-way junctions in their row or column. Cells may stay empty."
    )
    fields = ("rows", "cols")
    grid_shapes_model = False
    key_alphabet = "ILTX"

    def read(self, data: Json) -> None:
        read_grid(data, _given, "two or more exits such as NS or ESW, x or .")
        read_line_clues(data, _counts)

    def declare(self, sheet: Sheet, puzzle: Json) -> None:
        model = sheet.model
        sheet.add_edges()
        sheet.add_cells("type", TYPE_LABELS[:-1], TYPE_WORDS)
        sheet.gaps_need_proof = True
        shapes = {square: model.add(Shape(sheet, square)) for square in sheet.lattice.squares}
        lanes = []
        for (line, squares), clue in zip(sheet.lines(), line_clues(puzzle), strict=True):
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

    def givens(self, sheet: Sheet, puzzle: Json) -> list[Fact]:
        facts = []
        for square, token in clues_of(puzzle).items():
            ways = ways_of(token)
            facts.append(equals(sheet.cell[square], type_of(ways)))
            for direction, edge in enumerate(sheet.exits[square]):
                if edge != WALL:
                    facts.append(used(edge) if direction in ways else unused(edge))
        return facts

    def draw(self, board: Board, puzzle: Json) -> None:
        for square, token in clues_of(puzzle).items():
            board.add(Stamp(square, Symbol("cross") if token == "x" else Symbol("track", token)))
        for place, heading in enumerate(_LEGEND, -len(_LEGEND)):
            board.add(Stamp((place, place), heading))
            if (gap := place + 0.5) < -1:
                guide = (gap, board.cols - 0.5), (gap, gap), (board.rows - 0.5, gap)
                board.add(Polyline(guide, "dotted"))
        clues = [clue or {} for clue in line_clues(puzzle)]
        draw_line_clues(board, [tuple(str(c.get(label, "")) for label in COUNTED) for c in clues])


def _given(token: str) -> str | None:
    exits = "".join(letter for letter in COMPASS if letter.lower() in token)
    if len(exits) == len(token) > 1:
        return exits
    return token if token == "x" else None


def _counts(clue: object) -> Json:
    if isinstance(clue, dict):
        upper = {str(label).upper(): count for label, count in clue.items()}
        if len(upper) < len(clue):
            raise InputError("a type is counted twice")
        clue = upper
    counts = {}
    for label, count in read_object(clue, COUNTED).items():
        if count is not None:
            with field(label):
                counts[label] = read_number(count)
    return counts
