"""What a scene puts in each cell and on each edge of one board, as characters."""

from collections import Counter
from itertools import chain, groupby, pairwise

from deduce.core.board import Point, Polyline, Symbol, between
from deduce.core.geometry import COMPASS, DIRECTIONS, Square, square_name, step
from deduce.render import glyphs
from deduce.render.glyphs import BRACKETS, Line, Styled
from deduce.render.ink import EDGE_KINDS, Ink
from deduce.render.scene import HUED, Feature, Scene

Edge = tuple[Square, ...]
Token = tuple[str, str]  # a candidate, and its style
_STRUCK = ("removal", "ghost", "follows", "assumed")
_RANKS = {style: rank for rank, style in enumerate(("", *BRACKETS))}


def symbol_text(symbol: Symbol) -> str:
    if symbol.shape == "track":
        return glyphs.joint([letter in symbol.text for letter in COMPASS])
    if symbol.shape == "less":
        return glyphs.LESS[symbol.heading]
    if symbol.text and symbol.shape in ("block", "white"):
        return symbol.text.replace(" ", "").join("▐▌" if symbol.shape == "block" else "()")
    if symbol.text or symbol.shape == "text":
        return symbol.text.replace(" ", ",") + glyphs.ARROWS.get(symbol.heading, "")
    return glyphs.SHAPES.get(symbol.shape, "")


def style_of(feature: Feature) -> str:
    """Its key in the tables of `glyphs`."""
    return feature.role + str(feature.hue) * (feature.role in HUED)


def bracketed(text: str, style: str) -> str:
    return text.join(BRACKETS.get(style, "  "))


class Contents:
    """The inks of one sheet of a scene, sorted by where they lie, each with its style."""

    def __init__(self, scene: Scene, index: int, inks: list[Ink]) -> None:
        self.scene, self.board = scene, scene.diagram.boards[index]
        sheet = scene.diagram.sheets[index]
        self.has_lines, self.labels = bool(sheet.exits), scene.diagram.labels(index)
        self.prefix, self.on_sides = sheet.prefix, sheet.on_vertices
        self.pencil_clues = {
            (int(r), int(c)): it.text.split()
            for (r, c), it in self.board.stamps()
            if it.shape == "candidates"
        }
        self._comma = "," * any(len(label) > 1 for label in self.labels)
        self.cells: dict[Square, dict[Ink, str]] = {}
        self.edges: dict[Edge, tuple[Ink, str]] = {}
        self.clues: dict[tuple[str, Square], str] = {}
        self.numbers: dict[tuple[str, Square], str] = {}  # of the rows and columns that are marked
        self.trails: dict[Point, Styled] = {}  # routes and notes, which give way to all else
        self.moves: dict[Point, str] = {}  # and doors: these stand beside whatever else is there
        self.near = {s for ink in scene.involved() if ink.sheet == index for s in ink.squares}
        # A step's candidates are written only where it looks; a bare position has them all.
        self.everywhere = all(feature.role == "look" for feature in scene.features())
        for ink in inks:
            if ink.sheet == index:
                self._file(ink, "")
        for feature in scene.features():
            if own := tuple(ink for ink in feature.inks if ink.sheet == index):
                self._add(feature._replace(inks=own))
        if not (sheet.gaps_need_proof or sheet.tips or self.on_sides):
            self._drop_plain_gaps()
        self.written = {*self.board.faces, *self.cells, *chain.from_iterable(self.edges)}
        self.written |= self.pencil_clues.keys()

    def _drop_plain_gaps(self) -> None:
        """Away from the step, a cell with two lines that never branch plainly has no third."""
        ends = Counter(
            s for ink, _ in self.edges.values() if ink.kind == "line" for s in ink.squares
        )
        for edge, (ink, _) in list(self.edges.items()):
            if (
                ink.kind == "gap"
                and self.near.isdisjoint(edge)
                and max(map(ends.__getitem__, edge)) > 1
            ):
                del self.edges[edge]

    def _add(self, feature: Feature) -> None:
        role, inks, style = feature.role, feature.inks, style_of(feature)
        points = [between(*ink.squares) for ink in inks]
        if role == "route":
            way = list(Polyline(tuple(points)).halfway_points())
            for (at, _), (_, heading) in pairwise([(points[0], ""), *way]):
                self.trails[at] = glyphs.TRAILS[heading], style
            self.trails.setdefault(points[-1], ("•", style))
            for edge, (ink, _) in self.edges.items():  # Where a line is drawn, it shows the way.
                if ink.kind == "line" and self.trails.get(between(*edge), ("", ""))[1] == style:
                    self.edges[edge] = ink, style
        elif role == "move":
            at = points[0] if inks[0].kind in EDGE_KINDS else inks[0].squares[0]
            self.moves.setdefault(at, feature.label.translate(glyphs.RAISED))
        elif role in ("group", "area", "end", "door", "wall", "clue"):
            for ink in inks:  # A fact in a figure may not hold, so only its place is marked.
                is_kept = ink.kind in ("candidate", "house", "clue", "point")
                self._file(ink if is_kept else ink.pointer(), style)
                if role == "door" and ink.kind in EDGE_KINDS:
                    self.moves[between(*ink.squares)] = BRACKETS[role][0]
        elif role in BRACKETS:
            for ink in inks:
                self._file(ink, style)

    def _file(self, ink: Ink, style: str) -> None:
        if ink.kind == "clue":
            self.clues[ink.label, ink.squares[0]] = style
        elif ink.kind == "house":
            self._file_house(ink, style)
        elif ink.kind == "point":
            self.trails[between(*ink.squares)] = BRACKETS[style][0], style
        elif ink.kind not in EDGE_KINDS:
            self.cells.setdefault(ink.squares[0], {})[ink] = style
        else:
            old, was = self.edges.get(ink.squares, (ink, ""))
            if ink.kind == "edge" or (ink.kind == old.kind and not ink.label):
                ink = old
            elif ink.denied and was and old.kind != "edge" and was != "support":
                is_both = old.denied and old.label != ink.label
                ink, style = (Ink("gap", ink.sheet, ink.squares), style) if is_both else (old, was)
            elif {ink.kind, old.kind} == {"line", "way"} and not (ink.denied or old.denied):
                ink = ink._replace(kind="line", label=ink.label or old.label)
            self.edges[ink.squares] = ink, style

    def _file_house(self, house: Ink, style: str) -> None:
        """Brackets on every cell of a row would drown the rest, so its number takes them."""
        if house.label:
            self.numbers[house.label, house.squares[0]] = style
        if house.label and style.startswith(("group", "area")):
            return
        cells = [self.scene.diagram.places.cell(house.sheet, square) for square in house.squares]
        if len(cells) > 4 and not style.startswith(("area", "wall")):
            cells = [cell for cell in cells if self._is_open(cell.squares[0])] or cells
        for cell in cells:
            self._file(cell, style)

    def _is_open(self, square: Square) -> bool:
        is_filled = any(ink.kind == "value" for ink in self.cells.get(square, ()))
        return not is_filled and square not in self.board.faces

    def arm(self, square: Square, direction: int) -> int:
        """The weight of the line that leaves a square."""
        ink, style = self.edges.get(tuple(sorted((square, step(square, direction)))), (None, ""))
        return glyphs.weight(style) if ink and ink.kind == "line" else glyphs.NONE

    def style(self, square: Square) -> str:
        """The mark on a cell as a whole, unless one of its candidates already bears it."""
        inks = self.cells.get(square, {})
        inside = {style for ink, style in inks.items() if ink.kind == "candidate"}
        return max({*inks.values()} - inside, key=_RANKS.__getitem__, default="")

    def face(self, square: Square) -> Styled:
        """What stands in the middle of a cell."""
        printed, marks = self.board.faces.get(square), self.cells.get(square, {})
        inks = {ink.kind: ink for ink in marks if not ink.denied}
        arms = [self.arm(square, way) for way in DIRECTIONS] if self.has_lines else []
        arms = [] if self.on_sides else arms
        if printed and not (printed.shape == "track" and any(arms)):
            return symbol_text(printed), "given"
        if "tip" in inks:
            return inks["tip"].label[0].upper(), "given"
        if "value" in inks:
            return symbol_text(self.scene.diagram.symbol(inks["value"])), "value"
        if "type" in inks and not self._is_drawn(inks["type"].label, arms):
            return inks["type"].label, "value"
        struck = [
            ink.label[0].upper() if ink.kind == "tip" else ink.label
            for ink, style in marks.items()
            if ink.denied and (ink.kind == "tip" or (ink.kind == "type" and style in _STRUCK))
        ]
        options = "".join(ink.label[0].upper() for ink in marks if ink.kind == "option")
        if struck or options:
            return f"{options}?" * bool(options) + "-" * bool(struck) + "".join(struck), "value"
        if square in self.pencil_clues and not self.scene.pencilled:
            digits = self.pencil_clues[square]
            return self._comma.join(digits) + "?" * (not digits[1:]), "given"
        return (glyphs.joint(arms), "value") if any(arms) else (glyphs.EMPTY_CELL, "faint")

    def under_clue(self, square: Square) -> str:
        """The value of a cell whose middle is taken by its clue."""
        inks = self.cells.get(square, ()) if square in self.board.faces else ()
        values = (ink for ink in inks if ink.kind == "value" and not ink.denied)
        return next((symbol_text(self.scene.diagram.symbol(ink)) for ink in values), "")

    @staticmethod
    def _is_drawn(label: str, arms: list[int]) -> bool:
        """Whether a cell's lines already show its type."""
        return 4 - arms.count(glyphs.NONE) == {"L": 2, "I": 2, "T": 3, "+": 4}.get(label)

    def shows_notes(self, square: Square) -> bool:
        return self.scene.pencilled and (self.everywhere or square in self.near)

    def candidates(self, square: Square, limit: int) -> list[Line]:
        """A cell's candidates on lines of about `limit` characters; none if they are not shown."""
        inks = self.cells.get(square, {})
        if not self.shows_notes(square) or any(ink.kind == "value" for ink in inks):
            return []
        tokens = {
            ink.label: ("-" * ink.denied + ink.label, style)
            for ink, style in inks.items()
            if ink.kind == "candidate"
        }
        ordered = [tokens[label] for label in self.labels if label in tokens]
        ordered.sort(key=lambda token: token[0].startswith("-"))
        if len(ordered) == len(self.labels) and not (self.everywhere or any(inks.values())):
            return []  # Nothing is known of a cell that is only near the step.
        if len(ordered) == 1 and ordered[0][1] not in (*_STRUCK, "conclusion"):
            ordered = [(ordered[0][0] + "?", ordered[0][1])]  # or it would pass for a placed digit
        lines: list[list[Token]] = []
        for token in ordered:
            if lines and glyphs.width_of(self._spelled([*lines[-1], token])) <= limit:
                lines[-1].append(token)
            else:
                lines.append([token])
        return [self._spelled(line) for line in lines]

    def _spelled(self, tokens: list[Token]) -> Line:
        line: Line = []
        for style, group in groupby(tokens, lambda token: token[1]):
            kept, minus, struck = self._comma.join(text for text, _ in group).partition("-")
            text = kept + minus + struck.replace("-", "")
            line.append((bracketed(text, style).strip(), style or "note"))
        return line

    def type_notes(self) -> list[str]:
        """The shapes that line cells cannot have, for which a cell has no room."""
        notes = []
        for square, inks in sorted(self.cells.items()):
            types = [ink for ink in inks if ink.kind == "type"]
            if types and self.shows_notes(square) and all(ink.denied for ink in types):
                labels = "".join(sorted((ink.label for ink in types), key=self.labels.index))
                notes.append(f"{self.prefix}{square_name(square)}≠{labels}")
        return notes
