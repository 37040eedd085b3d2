"""What a scene puts in each cell and on each edge of one board, as characters."""

from collections import Counter
from itertools import chain, groupby

from deduce.core.board import Symbol
from deduce.core.geometry import COMPASS, DIRECTIONS, Square, square_name, step
from deduce.render import glyphs
from deduce.render.diagram import EDGE_KINDS, Ink
from deduce.render.glyphs import BRACKETS, Line, Span
from deduce.render.scene import Role, Scene

Edge = tuple[Square, ...]
Marked = tuple[Ink, Role | None]


def symbol_text(symbol: Symbol) -> str:
    if symbol.shape == "track":
        return glyphs.joint([letter in symbol.text for letter in COMPASS])
    if symbol.shape == "less":
        return glyphs.LESS[symbol.heading]
    if symbol.text or symbol.shape == "text":
        return symbol.text.replace(" ", ",") + glyphs.ARROWS.get(symbol.heading, "")
    return glyphs.SHAPES.get(symbol.shape, "")


class Contents:
    """The inks of one sheet of a scene, sorted by where they lie."""

    def __init__(self, scene: Scene, index: int, inks: list[Ink]) -> None:
        self.scene, self.board = scene, scene.diagram.boards[index]
        self.has_lines = bool(scene.diagram.sheets[index].exits)
        self.labels = scene.diagram.labels(index)
        self.cells: dict[Square, dict[Ink, Role | None]] = {}
        self.edges: dict[Edge, Marked] = {}
        self.clues: dict[tuple[str, Square], Role | None] = {}
        self.area = {s for ink in scene.area if ink.sheet == index for s in ink.squares}
        self.noted = {s for ink in scene.noted if ink.sheet == index for s in ink.squares}
        self.marked = {s for ink in scene.marks if ink.sheet == index for s in ink.squares}
        # A step's candidates are written only where it looks; a bare position has them all.
        self.everywhere = all(role == "look" for role in scene.marks.values())
        unmarked: list[Marked] = [(ink, None) for ink in inks]
        for ink, role in (*unmarked, *scene.marks.items()):
            if ink.sheet == index:
                self._file(ink, role)
        sheet = scene.diagram.sheets[index]
        if not (sheet.gaps_need_proof or sheet.tips):
            self._drop_plain_gaps()
        self.written = {*self.board.faces, *self.cells, *chain.from_iterable(self.edges)}

    def _drop_plain_gaps(self) -> None:
        """Where lines never branch, a cell with two of them plainly has no third."""
        ends = Counter(
            s for ink, _ in self.edges.values() if ink.kind == "line" for s in ink.squares
        )
        for edge, (ink, role) in list(self.edges.items()):
            if ink.kind == "gap" and not role and max(map(ends.__getitem__, edge)) > 1:
                del self.edges[edge]

    def _file(self, ink: Ink, role: Role | None) -> None:
        if ink.kind == "clue":
            self.clues[ink.label, ink.squares[0]] = role
        elif ink.kind not in EDGE_KINDS:
            self.cells.setdefault(ink.squares[0], {})[ink] = role
        elif ink.kind != "gap" or not self.scene.finished:
            old, _ = self.edges.get(ink.squares, (ink, None))
            if ink.kind == "edge" or (ink.kind == old.kind and not ink.label):
                ink = old
            elif {ink.kind, old.kind} == {"line", "way"}:
                ink = ink._replace(kind="line", label=ink.label or old.label)
            self.edges[ink.squares] = ink, role

    def arm(self, square: Square, direction: int) -> int:
        """The weight of the line that leaves a square."""
        ink, role = self.edges.get(tuple(sorted((square, step(square, direction)))), (None, None))
        return glyphs.WEIGHTS.get(role, glyphs.LIGHT) if ink and ink.kind == "line" else glyphs.NONE

    def role(self, square: Square) -> Role | None:
        """The mark on a cell as a whole."""
        roles = [role for role in self.cells.get(square, {}).values() if role]
        return max(roles, key=list(BRACKETS).index, default=None)

    def face(self, square: Square) -> Span:
        """What stands in the middle of a cell."""
        printed = self.board.faces.get(square)
        inks = {ink.kind: ink for ink in self.cells.get(square, ()) if not ink.denied}
        arms = [self.arm(square, way) for way in DIRECTIONS] if self.has_lines else []
        if printed and not (printed.shape == "track" and any(arms)):
            return symbol_text(printed), "given"
        if "tip" in inks:
            return inks["tip"].label[0].upper(), "given"
        struck = [i for i, role in self.cells.get(square, {}).items() if role == "conclusion"]
        if tips := [ink.label[0] for ink in struck if ink.kind == "tip"]:
            return tips[0] if len(tips) == 1 else "-", "value"
        if "value" in inks:
            label = inks["value"].label
            return symbol_text(self.board.values.get(label, Symbol("text", label))), "value"
        if "type" in inks and not self._is_drawn(inks["type"].label, arms):
            return inks["type"].label.replace("x", glyphs.SHAPES["cross"]), "value"
        return (glyphs.joint(arms), "value") if any(arms) else (glyphs.EMPTY_CELL, "faint")

    @staticmethod
    def _is_drawn(label: str, arms: list[int]) -> bool:
        """Whether a cell's lines already show its type."""
        return 4 - arms.count(glyphs.NONE) == {"L": 2, "I": 2, "T": 3, "+": 4}.get(label)

    def _shows_notes(self, square: Square) -> bool:
        involved = self.everywhere or square in self.marked or square in self.area
        return self.scene.pencilled and (involved or square in self.noted)

    def candidates(self, square: Square, limit: int) -> list[Line]:
        """A cell's candidates on lines of about `limit` characters; none if they are not shown."""
        inks = self.cells.get(square, {})
        if not self._shows_notes(square) or any(ink.kind == "value" for ink in inks):
            return []
        tokens: dict[str, tuple[str, Role | None]] = {}
        for ink, role in inks.items():
            if ink.kind == "candidate" and not (ink.denied and role == "premise"):
                tokens[ink.label] = "-" * ink.denied + ink.label, role
        ordered = [tokens[label] for label in self.labels if label in tokens]
        ordered.sort(key=lambda token: token[0].startswith("-"))
        if len(ordered) == len(self.labels) and not (self.everywhere or square in self.marked):
            return []  # Nothing is known of a cell that is only near the step.
        if (own := self.role(square)) == "fault" or not any(role for _, role in ordered):
            ordered = [(text, role or own) for text, role in ordered]
        if len(ordered) == 1 and ordered[0][1] in (None, "premise", "look"):
            ordered = [(ordered[0][0] + "?", ordered[0][1])]  # or it would pass for a placed digit
        lines: list[list[tuple[str, Role | None]]] = []
        for token in ordered:
            if lines and glyphs.width_of(self._spelled([*lines[-1], token])) <= limit:
                lines[-1].append(token)
            else:
                lines.append([token])
        return [self._spelled(line) for line in lines]

    def _spelled(self, tokens: list[tuple[str, Role | None]]) -> Line:
        comma = "," * any(len(label) > 1 for label in self.labels)
        line: Line = []
        for role, group in groupby(tokens, lambda token: token[1]):
            kept, minus, struck = comma.join(text for text, _ in group).partition("-")
            text = kept + minus + struck.replace("-", "")
            line.append((text.join(BRACKETS[role]), role) if role else (text, "note"))
        return line

    def type_notes(self, prefix: str) -> list[str]:
        """The shapes that line cells cannot have, for which a cell has no room."""
        notes = []
        for square, inks in sorted(self.cells.items()):
            types = [ink for ink in inks if ink.kind == "type"]
            if types and self._shows_notes(square) and all(ink.denied for ink in types):
                labels = "".join(sorted((ink.label for ink in types), key=self.labels.index))
                notes.append(f"{prefix}{square_name(square)}≠{labels}")
        return notes
