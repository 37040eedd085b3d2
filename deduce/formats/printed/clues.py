"""The clues that a printed board's marks stand for. Each kind takes its own; none may be left."""

import re
from collections.abc import Callable
from math import ceil, floor
from typing import Any

from deduce.clues.corners import CornerDigits
from deduce.clues.edges import OnEdges
from deduce.clues.kind import Clues, Kind
from deduce.clues.labels import Regions, Tiles
from deduce.clues.marks import Candidates, CellMarks
from deduce.clues.outside import Outside
from deduce.clues.settings import Diagonals
from deduce.clues.shapes import Areas, Lines
from deduce.clues.totals import Cages, SummedDiagonals
from deduce.clues.twins import Twins
from deduce.clues.writing import rows_of
from deduce.codecs.grids import box_numbers, usual_box
from deduce.core.board import Board, Point, between
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import COMPASS, DIRECTIONS, Edge, Square, square_name, step
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU_SIZES
from deduce.formats.printed import lines
from deduce.formats.printed.printout import Printout
from deduce.formats.typed import margins
from deduce.formats.typed.areas import copies_in, pieces_of
from deduce.formats.typed.notation import Notation
from deduce.genres.persistence import HIGHLIGHT

_TAG = re.compile(r"([a-z░╲╱╳◦▫○●]?)(.*)")
_SHADES = {"round-shade": "◦", "square-shade": "▫"}
_EMPTY = ("", "·", "∘")


class Reading:
    def __init__(self, printout: Printout, notation: Notation) -> None:
        self.printout, self.notation, self.size = printout, notation, printout.size
        self.squares = Clues(printout.size).squares
        self.warnings: list[str] = []
        self.faces: dict[Square, str] = {}
        self.tags: dict[Square, str] = {}
        self.signs: dict[Point, str] = {}
        self.margins = list(printout.outside())
        self.caged: dict[Square, Square] = {}
        for point, text in printout.inside():
            self._file(point, text)

    def _file(self, point: Point, text: str) -> None:
        square, is_between = (ceil(point[0]), ceil(point[1])), bool(point[0] % 1 or point[1] % 1)
        is_tiled = any(isinstance(kind, Tiles) for kind in self.notation.kinds)
        if not (-1 < point[0] <= self.size[0] - 1 and -1 < point[1] <= self.size[1] - 1):
            self.signs |= {} if text in _EMPTY else {point: text}
            return
        if is_between and is_tiled and min(point) >= 0 and text[-1].isdigit():
            square = floor(point[0]), floor(point[1])
        elif is_between and point[0] % 1 and re.fullmatch("[a-z▫]", text):
            self.tags[square] = text  # Among lines, a cell's letter stands above its corner.
            return
        elif is_between and not (self.printout.is_ruled and text.isdigit() and not point[0] % 1):
            self.signs |= {} if text in _EMPTY and point[1] % 1 else {point: text}
            return
        tag, face = _TAG.findall(text)[0] if not self.notation.knows(text) else ("", text)
        self.tags |= {square: tag} if tag else {}
        if face not in _EMPTY:
            self.faces[square] = self.faces.get(square, "") + face.strip("▐▌")

    def fields(self) -> Json:
        readers: dict[type, Callable[[Any], Json]] = {
            Outside: self._outside,
            OnEdges: self._edges,
            Tiles: self._tiles,
            Cages: self._cages,
            Areas: self._areas,
            Lines: lambda kind: lines.read(kind, self.tags, self.signs, self.printout.legend),
            CornerDigits: self._corners,
            SummedDiagonals: self._summed,
            Diagonals: self._diagonals,
            CellMarks: self._shades,
            Candidates: self._candidates,
        }
        kinds = self.notation.kinds
        if sum(isinstance(kind, Lines) for kind in kinds) > 1:
            raise InputError("lines of two kinds look alike here; use `convert --to text`")
        if sum(isinstance(it, Lines | Diagonals | CellMarks | Twins | OnEdges) for it in kinds) > 1:
            self.warnings.append("on a board with several rules, one mark may hide another")
        found: Json = {}
        for kind in (*kinds, HIGHLIGHT):
            if read := next((it for sort, it in readers.items() if isinstance(kind, sort)), None):
                found |= read(kind)
        if any(type(kind) is Regions for kind in kinds):
            found |= self._regions("tiles" in found)
        else:
            self._tracks()
        for place, text in (*self.tags.items(), *self.signs.items(), *self._unused_margins()):
            near = square_name((max(0, floor(place[0])), max(0, floor(place[1]))))
            raise InputError(f"the {quoted(text)} at {near} is no clue of {self.notation.name}")
        tokens = {square: self.notation.spelled(face) for square, face in self.faces.items()}
        return {"grid": rows_of(self.size, tokens)} | found

    def _unused_margins(self) -> list[tuple[Point, str]]:
        return [(square, text) for square, _, text in self.margins]

    def _outside(self, kind: Outside[Any]) -> Json:
        rows, cols = self.size
        words: dict[str, margins.Words] = {
            side: [[] for _ in range(rows if side in ("left", "right") else cols)]
            for side in kind.margins.values()
        }
        types = {
            place: text.translate(margins.TYPES)
            for (r, c), x, text in self.margins
            for place in ((r, None), (None, x))
            if max(r, c) < 0
        }
        rest = []
        for (r, c), x, text in (it for it in self.margins if max(it[0]) >= 0):
            is_row = 0 <= r < rows
            side = ("left", "right")[c > 0] if is_row else ("top", "bottom")[r > 0]
            if side not in words or not (is_row or 0 <= c < cols):
                rest.append(((r, c), x, text))
                continue
            label = types.get((None, x + len(text) - 1) if is_row else (r, None), "")
            words[side][r if is_row else c].append(label + text)
        self.margins = rest
        return margins.fields_of(kind, words)

    def _summed(self, kind: Kind[Any]) -> Json:
        clues = []
        for (r, c), _, text in self.margins:
            down, right = lines.HEADINGS.get(text[-1], (0, 0))
            ray = dict.fromkeys((r + n * down, c + n * right) for n in range(2 * max(self.size)))
            cells = [square_name(square) for square in ray if square in self.squares]
            clues.append({"cells": cells, "sum": text[:-1]})
        self.margins = []
        return {kind.fields[0]: clues}

    def _neighbours(self) -> list[Edge]:
        pairs = ((it, (it[0] + n, it[1] + 1 - n)) for it in self.squares for n in (0, 1))
        return [(a, b) for a, b in pairs if b[0] < self.size[0] and b[1] < self.size[1]]

    def _edges(self, kind: OnEdges[Any]) -> Json:
        found: Json = {key: [] for key in kind.fields}
        for edge in self._neighbours():
            if sign := self.notation.sign(self.signs.get(between(*edge), ""), kind):
                del self.signs[between(*edge)]
                key, item = kind.from_sign(sign, *edge)
                found[key].append(item)
        return found

    def _corners(self, kind: Kind[Any]) -> Json:
        clues = []
        for r, c in [at for at, text in self.signs.items() if text[0] == "(" and at[0] % 1]:
            cells = [square_name((way(r), way(c))) for way in (floor, ceil)]
            clues.append({"cells": cells, "digits": self.signs.pop((r, c)).strip("()")})
        return {kind.fields[0]: clues}

    def _tagged(self, tags: str) -> list[Square]:
        squares = [square for square, tag in self.tags.items() if tag in tags]
        self.tags = {square: tag for square, tag in self.tags.items() if tag not in tags}
        return squares

    def _diagonals(self, kind: Diagonals) -> Json:
        drawn = [name for name, tag in zip(kind.default, "╲╱", strict=True) if self._tagged(tag)]
        self._tagged("╳")
        return {kind.fields[0]: drawn} if len(drawn) == 1 else {}

    def _shades(self, kind: CellMarks) -> Json:
        found = {}
        for name in kind.fields:
            kind.draw(board := Board("", 1, 1), Clues((1, 1)).having(kind, {(0, 0): name}))
            tag = _SHADES.get(board.stamps()[0].symbol.shape, "")
            found[name] = list(map(square_name, self._tagged(tag)))
        return found

    def _candidates(self, kind: Kind[Any]) -> Json:
        noted = {at: face for at, face in self.faces.items() if face[1:] and self.size[0] < 10}
        noted |= {at: face for at, face in self.faces.items() if {*face} & {*",?"}}
        self.faces = {at: face for at, face in self.faces.items() if at not in noted}
        return {
            kind.fields[0]: rows_of(
                self.size, {at: it.strip("?").replace(",", "/") for at, it in noted.items()}
            )
        }

    def _areas(self, kind: Areas) -> Json:
        areas: list[list[Square]] = []
        are_twins = isinstance(kind, Twins) or kind is HIGHLIGHT
        for tag in sorted(set(re.findall("[a-z░]", "".join(self.tags.values())))):
            pieces = pieces_of(squares := self._tagged(tag), self.size)
            areas += copies_in(pieces) if are_twins else pieces if tag == "░" else [squares]
        named = [list(map(square_name, area)) for area in areas]
        return {kind.fields[0]: named} if named or kind is not HIGHLIGHT else {}

    def _weight(self, edge: Edge) -> int | None:
        """Of the border between two squares. None if a mark stands in its place."""
        drawn = self.printout.between(*edge)
        heavy, light = "┃│" if edge[0][0] == edge[1][0] else "━─"
        if heavy in drawn or light in drawn:
            return 1 + (heavy in drawn)
        is_hidden = drawn.strip() if light == "─" else re.search(r"\s\S+\s", drawn)
        return None if is_hidden and not self.printout.is_ruled else 0

    def _parts(self, joins: Callable[[Edge], bool]) -> dict[Square, Square]:
        """The first square of the part that each square is in."""
        parts = {square: [square] for square in self.squares}
        for one, other in filter(joins, self._neighbours()):
            small, large = sorted((parts[one], parts[other]), key=len)
            if small is not large:
                large += small
                parts |= dict.fromkeys(small, large)
        firsts = {id(part): min(part) for part in {id(it): it for it in parts.values()}.values()}
        return {square: firsts[id(part)] for square, part in parts.items()}

    def _numbered(self, parts: dict[Square, Square]) -> list[str]:
        numbers = {first: n for n, first in enumerate(dict.fromkeys(parts.values()), 1)}
        return rows_of(self.size, {square: numbers[first] for square, first in parts.items()})

    def _tiles(self, kind: Kind[Any]) -> Json:
        parts = self._parts(lambda edge: not self._weight(edge))
        self.faces = {parts[square]: face for square, face in self.faces.items()}
        return {kind.fields[0]: self._numbered(parts)}

    def _cages(self, kind: Kind[Any]) -> Json:
        parts = self._parts(lambda edge: not self._weight(edge))
        labels = [at for at, text in self.signs.items() if text.isdigit()]
        sums = {parts.get((ceil(r), ceil(c))): self.signs.pop((r, c)) for r, c in labels}
        self.caged = {square: first for square, first in parts.items() if first in sums}
        if len(self.caged) < len(parts):
            self.warnings.append("the cells whose outline has no sum are taken to be in no cage")
        cages = [
            {"cells": [square_name(at) for at in self.caged if parts[at] == first], "sum": total}
            for first, total in sums.items()
        ]
        return {kind.fields[0]: cages}

    def _regions(self, is_tiled: bool) -> Json:
        """A Sudoku's usual boxes are left unsaid. A border is not drawn through a cage."""
        weights = {edge: self._weight(edge) for edge in self._neighbours()}
        walls = {
            edge: weight > self.printout.is_ruled
            for edge, weight in weights.items()
            if weight or (weight == 0 and edge[0] not in self.caged)
        }
        rows, cols = self.size
        if self.notation.zero_is_empty and rows == cols in SUDOKU_SIZES and not is_tiled:
            boxes = dict(zip(self.squares, box_numbers(*usual_box(rows)), strict=True))
            is_usual = all(wall == (boxes[a] != boxes[b]) for (a, b), wall in walls.items())
            if is_usual or len(set(walls.values())) == 1:
                return {}
        return {"regions": self._numbered(self._parts(lambda edge: walls.get(edge) is False))}

    def _tracks(self) -> None:
        """Strokes are lines. A crossing is a clue, and so is a cell whose every side is shown."""
        drawn = {
            edge: ("─" if edge[0][0] == edge[1][0] else "│") in self.printout.between(*edge)
            for edge in self._neighbours()
        }
        shown = {edge for edge in drawn if drawn[edge] or self.signs.get(between(*edge)) == "×"}
        self.signs = {at: text for at, text in self.signs.items() if text != "×"}
        for square in self.squares:
            sides: list[Any] = [tuple(sorted((square, step(square, it)))) for it in DIRECTIONS]
            exits = "".join(way for way, it in zip(COMPASS, sides, strict=True) if drawn.get(it))
            if self.printout.at(square) == "┼" and self.notation.holds("+"):
                self.faces[square] = "+"
            elif self.notation.holds(exits) and all(it in shown or it not in drawn for it in sides):
                self.faces[square] = exits
        if self.notation.holds("#"):
            self.faces |= dict.fromkeys(self._tagged("▫"), "#")
        if any(is_on and self.faces.keys().isdisjoint(edge) for edge, is_on in drawn.items()):
            self.warnings.append("the lines that are drawn on the board are left out")
