"""One board of a scene, drawn with characters."""

from itertools import groupby
from operator import itemgetter

from deduce.core.geometry import Square
from deduce.render import glyphs
from deduce.render.figure import Ink
from deduce.render.glyphs import BRACKETS, HEAVY, LIGHT, NONE, Line, width_of
from deduce.render.scene import Role
from deduce.render.text_cells import Contents, symbol_text


class Drawing:
    """Some rows and columns of a board.

    `limit` is the most characters of candidates on one line of a cell. A `narrow` drawing has no
    room for brackets.
    """

    def __init__(
        self, contents: Contents, rows: range, cols: range, limit: int, narrow: bool = False
    ) -> None:
        self.contents, self.board = contents, contents.board
        self.rows, self.cols, self.narrow = rows, cols, narrow
        self.has_clues = any(map(any, (*self.board.row_clues, *self.board.col_clues)))
        self.tagged = bool(self.board.tints or self.board.diagonals) and not contents.has_lines
        self.tiles: dict[Square, list[Square]] = {}
        for square in ((r, c) for r in rows for c in cols):
            self.tiles.setdefault(self.board.tiles.get(square, square), []).append(square)
        self.texts = {first: self._text(first, limit) for first in self.tiles}
        self.ruled = bool(self.board.tiles) or any(len(text) > 1 for text in self.texts.values())
        self.divided = self.ruled or bool(self.board.regions)  # by borders inside the frame
        self.tops, self.heights = self._measure(0)
        self.lefts, self.widths = self._measure(1)
        self.canvas: dict[tuple[int, int], tuple[str, str]] = {}

    def _text(self, square: Square, limit: int) -> list[Line]:
        face, style = glyphs.EMPTY_CELL, "faint"
        if square in self.contents.written:
            if lines := self.contents.candidates(square, limit):
                return [[(" ", ""), *line, (" ", "")] for line in lines]
            face, style = self.contents.face(square)
            if role := self.contents.role(square):
                return [[(face.join(BRACKETS[role]), role)]]
        if self.board.tiles and face == glyphs.EMPTY_CELL:
            face = " "
        if self.narrow:
            return [[(face, style)]]
        return [[(face.center(len(face) + 2, face if face == "█" else " "), style)]]

    def _border(self, one: Square, other: Square) -> int:
        """The weight of the border between two squares, either of which may be off the board."""
        board = self.board
        inside = sum(0 <= r < board.rows and 0 <= c < board.cols for r, c in (one, other))
        if not inside:
            return NONE
        if inside == 1 or board.regions.get(one) != board.regions.get(other):
            return HEAVY if self.ruled else LIGHT
        return LIGHT if self.ruled and board.tiles.get(one, one) != board.tiles.get(other) else NONE

    def _measure(self, axis: int) -> tuple[dict[int, int], dict[int, int]]:
        """Where each row or column starts and how large it is. Empty borders take no room."""
        numbers, across = (self.cols, self.rows) if axis else (self.rows, self.cols)
        sizes = dict.fromkeys(numbers, 1)
        for first, squares in self.tiles.items():
            span, text = range(squares[0][axis], squares[-1][axis] + 1), self.texts[first]
            need = max(map(width_of, text)) + self.tagged if axis else len(text)
            for number in span:
                if sizes[number] < (share := need // len(span)):
                    sizes[number] = share
        if axis and self.has_clues:
            for c in numbers:
                sizes[c] = max(
                    sizes[c], *(len(t) + 1 for t in (f"c{c + 1}", *self.board.col_clues[c]))
                )
        spaced = self.contents.has_lines or self.board.dots or (axis and self.narrow)
        starts, at = {}, 0
        for n in numbers:
            sides = (((m, n - 1), (m, n)) if axis else ((n - 1, m), (n, m)) for m in across)
            is_border = self.divided and any(self._border(*pair) for pair in sides)
            at += bool(n == numbers[0] or spaced or is_border)
            starts[n] = at
            at += sizes[n]
        starts[numbers.stop] = at + 1
        return starts, sizes

    def _put(self, y: int, x: int, text: str, style: str) -> None:
        for offset, character in enumerate(text):
            self.canvas[y, x + offset] = character, style

    def _is_free(self, y: int, x: int) -> bool:
        return self.canvas.get((y, x), " ")[0] == " "

    def _centre(self, square: Square) -> tuple[int, int]:
        """Squares just outside the drawing have a centre too, for the lines that lead to them."""
        r, c = square
        y = self.tops[r] + self.heights.get(r, 1) // 2 if r in self.tops else -1
        x = self.lefts[c] + (self.widths.get(c, 3) - 1) // 2 if c in self.lefts else -2
        return y, x + (self.tagged and self.widths.get(c, 1) % 2 == 0)

    def lines(self) -> list[Line]:
        self._draw_borders()
        for first, squares in self.tiles.items():
            self._draw_cell(first, squares)
        for (one, other), colour in self.board.dots.items():
            if one[0] in self.rows and one[1] in self.cols:
                self._put(*self._between(one, other), glyphs.SHAPES[colour], "given")
        for ink, role in sorted(self.contents.edges.values(), key=lambda pair: bool(pair[1])):
            if any(r in self.rows and c in self.cols for r, c in ink.squares):
                self._draw_edge(ink, role)
        self._draw_labels()
        if self.has_clues:
            self._draw_clues()
        ys, xs = zip(*self.canvas, strict=True)
        columns, blank = range(min(xs), max(xs) + 1), (" ", "")
        rows = (
            [self.canvas.get((y, x), blank) for x in columns] for y in range(min(ys), max(ys) + 1)
        )
        return [
            [
                ("".join(map(itemgetter(0), run)), style)
                for style, run in groupby(row, itemgetter(1))
            ]
            for row in rows
        ]

    def _draw_borders(self) -> None:
        for r, y in self.tops.items():
            for c, x in self.lefts.items():
                if not self.divided and 0 < r < self.board.rows and 0 < c < self.board.cols:
                    continue
                corner = (r - 1, c - 1), (r - 1, c), (r, c), (r, c - 1)
                arms = [self._border(corner[way], corner[(way + 1) % 4]) for way in range(4)]
                flat, upright = glyphs.stroke(arms[1], False), glyphs.stroke(arms[2], True)
                if self.contents.has_lines:  # A solid frame would pass for a part of the line.
                    flat, upright = "┄", "┆"
                if arms[1] and c in self.cols:
                    self._put(y - 1, x, flat * self.widths[c], "frame")
                for down in range(self.heights.get(r, 0) if arms[2] else 0):
                    self._put(y + down, x - 1, upright, "frame")
                if any(arms):
                    meeting = glyphs.joint(arms)
                    meeting = {"─": flat if arms[1] else "─", "│": upright}.get(meeting, meeting)
                    self._put(y - 1, x - 1, meeting, "frame")

    def _draw_cell(self, first: Square, squares: list[Square]) -> None:
        (top, left), (bottom, right) = squares[0], squares[-1]
        height = self.tops[bottom] + self.heights[bottom] - self.tops[top]
        width = self.lefts[right] + self.widths[right] - self.lefts[left] - self.tagged
        text = self.texts[first]
        for y, line in enumerate(text, self.tops[top] + (height - len(text)) // 2):
            x = self.lefts[left] + self.tagged + (width - width_of(line)) // 2
            for part, style in line:
                self._put(y, x, part, style)
                x += len(part)
        if tag := self._tag(first):
            above = self.contents.has_lines
            y, x = self.tops[top] - above, self.lefts[left] - (above and self.narrow)
            while not above and x < self._centre(first)[1] - 1 and self._is_free(y, x + 1):
                x += 1
            self._put(y, x, tag, "twin")

    def _tag(self, square: Square) -> str:
        """The letter of a cell's twin region, or the diagonals through it."""
        if not (self.board.tints or self.board.diagonals):
            return ""
        r, c = square
        main = "main" in self.board.diagonals and r == c
        anti = "anti" in self.board.diagonals and r + c == self.board.cols - 1
        return self.board.tints.get(square) or ("", "╲", "╱", "╳")[main + 2 * anti]

    def _between(self, one: Square, other: Square) -> tuple[int, int]:
        """The middle of the border between a square and the one after it."""
        y, x = self._centre(other)
        return (y, self.lefts[other[1]] - 1) if one[0] == other[0] else (self.tops[other[0]] - 1, x)

    def _draw_edge(self, ink: Ink, role: Role | None) -> None:
        one, other = ink.squares
        (y, x), upright = self._between(one, other), one[1] == other[1]
        style = role or ("value" if ink.kind == "line" else "faint")
        middle = self.canvas.get((y, x), " ")[0].strip() or "?"
        if ink.kind == "line":
            middle = glyphs.stroke(glyphs.WEIGHTS.get(role, LIGHT), upright)
            for at in () if upright else range(self._centre(one)[1] + 1, self._centre(other)[1]):
                if 0 <= at < self.lefts[self.cols.stop] and self._is_free(y, at):
                    self._put(y, at, middle, style)
        elif ink.kind == "gap":
            middle = "X" if glyphs.WEIGHTS.get(role) == glyphs.DOUBLE else glyphs.SHAPES["cross"]
        arrows = glyphs.WAYS if ink.kind == "way" else glyphs.ARROWS
        self._put(y, x, arrows.get(ink.label, middle), style)
        unweighted = ink.kind != "line" or (upright and ink.label)
        roomy = unweighted and self._is_free(y, x - 1) and self._is_free(y, x + 1)
        if role and not self.narrow and (roomy or role in ("assumed", "look", "fault")):
            self._put(y, x - 1, BRACKETS[role][0], style)
            self._put(y, x + 1, BRACKETS[role][1], style)

    def _draw_labels(self) -> None:
        """Number the rows and columns, on the sides that outside clues leave free."""
        right, bottom = self.lefts[self.cols.stop], self.tops[self.rows.stop]
        for r in self.rows:
            label = f"r{r + 1}" if self.has_clues else str(r + 1)
            x = right + 1 if self.has_clues else -1 - len(label)
            self._put(self._centre((r, 0))[0], x, label, "frame")
        for c in self.cols:
            label = f"c{c + 1}" if self.has_clues else str(c + 1)
            y, x = bottom if self.has_clues else -1, self._centre((0, c))[1] - len(label) // 2
            if not self.narrow or c % 5 == 4 or c == self.cols[0] == 0:
                self._put(y, x, label, "frame")

    def _draw_clues(self) -> None:
        board, roles = self.board, self.contents.clues
        size = max((len(clue) for clues in board.row_clues for clue in clues), default=1)
        for r in self.rows:
            text = " ".join(c.rjust(size if board.legend else 0) for c in board.row_clues[r])
            role = roles.get(("row", (r, 0)))
            text = text.join(BRACKETS[role] if role else "  ")
            self._put(self._centre((r, 0))[0], -len(text), text, role or "given")
        for c in self.cols:
            role = roles.get(("column", (0, c)))
            for y, clue in enumerate(board.col_clues[c], -len(board.col_clues[c])):
                text = clue.join(BRACKETS[role]) if role and clue else clue
                self._put(y, self._centre((0, c))[1] - len(text) // 2, text, role or "given")
        for y, symbol in enumerate(board.legend, -len(board.legend)):
            self._put(y, (y + 1) * (size + 1) - 2, symbol_text(symbol), "frame")
