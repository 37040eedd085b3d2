"""One board of a scene, drawn with characters."""

import re
from collections.abc import Iterator
from itertools import groupby, product
from math import ceil
from operator import itemgetter

from deduce.core.board import Board, Point, between
from deduce.core.geometry import Square
from deduce.render import glyphs
from deduce.render.glyphs import BRACKETS, HEAVY, LIGHT, NONE, Line, Styled, width_of
from deduce.render.ink import Ink
from deduce.render.text_cells import Contents, bracketed, symbol_text


class TextBoard:
    """Some rows and columns of a board.

    `limit` is the most characters of candidates on one line of a cell. A `narrow` drawing has no
    room for brackets.
    """

    def __init__(
        self, contents: Contents, rows: range, cols: range, limit: int, narrow: bool = False
    ) -> None:
        self.contents, self.board = contents, contents.board
        self.rows, self.cols, self.narrow = rows, cols, narrow
        self.has_clues = any(symbol.text for symbol in self.board.outside.values())
        self.tags: dict[Point, Styled] = {}  # what stands before a cell's contents
        self.signs: dict[Point, Styled] = {}  # on sides and vertices
        for at, (glyph, style) in _decorations(self.board):
            placed = self.signs if at[0] % 1 or at[1] % 1 else self.tags
            both = {glyph, placed.get(at, " ")[0]}
            crossing = both & {*"╲↘↖╳"} and both & {*"╱↗↙╳"}
            placed[at] = "╳" if crossing else glyph, style
        self.tagged = bool(self.tags) and not contents.has_lines
        self.spaced = bool(contents.has_lines or self.signs or contents.edges)
        self.tiles: dict[Square, list[Square]] = {}
        for square in ((r, c) for r in rows for c in cols):
            self.tiles.setdefault(self.board.tiles.get(square, (square,))[0], []).append(square)
        self.texts = {first: self._text(first, limit) for first in self.tiles}
        self.ruled = bool(self.board.tiles) or any(len(text) > 1 for text in self.texts.values())
        cages = enumerate(self.board.patches("cage"))
        self.cages = {square: number for number, cage in cages for square in cage.squares}
        self.divided = bool(self.ruled or self.board.regions or self.cages)  # inside the frame
        self.tops, self.heights = self._measure(0)
        self.lefts, self.widths = self._measure(1)
        self.canvas: dict[tuple[int, int], tuple[str, str]] = {}

    def _text(self, square: Square, limit: int) -> list[Line]:
        """A cell's lines, each between two characters that mark the cell as a whole."""
        contents, face, ink, style = self.contents, glyphs.EMPTY_CELL, "faint", ""
        lines: list[Line] = []
        if square in contents.written:
            style, lines = contents.style(square), contents.candidates(square, limit)
            face, ink = contents.face(square)
            if square in contents.pencil_clues and not lines and 0 < limit < len(face):
                parts = re.findall(rf".{{1,{limit}}}{'(?:(?<=,)|$)' * (',' in face)}", face)
                lines = [[(part, ink)] for part in parts]
        before, after = ((each, style) for each in BRACKETS.get(style, "  "))
        if trail := contents.trails.get(square):
            if face == glyphs.EMPTY_CELL and not lines:
                face, ink = trail
            elif after[0] == " " and not contents.has_lines:
                after = trail
        if self.narrow:
            return [[(face, ink)]]
        if (under := contents.under_clue(square)) and before[0] == after[0] == " ":
            before, after = (under if under == "█" else " ", "value"), (under, "value")
        if face == "█" and before[0] == " ":
            before, after = (face, ink), after if trail else (face, ink)
        if (self.board.tiles or contents.on_sides) and face == glyphs.EMPTY_CELL and not style:
            face = " "
        lines = [[before, *line, after] for line in lines or [[(face, style or ink)]]]
        if move := contents.moves.get(square):
            lines[0][-1:] = [*[after] * (after[0] != " "), (move, "heading")]
        return lines

    def _border(self, one: Square, other: Square) -> int:
        """The weight of the border between two squares, either of which may be off the board."""
        board = self.board
        inside = sum(0 <= r < board.rows and 0 <= c < board.cols for r, c in (one, other))
        if not inside:
            return NONE
        cages = self.cages.get(one), self.cages.get(other)
        if cages[0] == cages[1] is not None:  # A cage is open inside, even across a box's border.
            return NONE
        if inside == 1 or board.regions.get(one) != board.regions.get(other):
            return HEAVY if self.ruled or self.cages else LIGHT
        if cages[0] != cages[1]:
            return LIGHT
        return LIGHT if self.ruled and other not in board.tiles.get(one, ()) else NONE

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
        for (r, c), (sign, _) in self.signs.items() if axis else ():
            if len(sign) > 1:  # Wide signs on neighbouring corners must not meet.
                before = len(self.signs.get((r, c - 1), ("", ""))[0])
                needs = {ceil(c) - 1: ceil(before / 2) + len(sign) // 2, ceil(c): len(sign) // 2}
                sizes |= {at: max(sizes[at], need) for at, need in needs.items() if at in sizes}
        if axis and self.has_clues:
            for c in numbers:
                clues = (self._clue(at) for at in self.board.beside(1, c))
                sizes[c] = max(sizes[c], *(len(text) + 1 for text in (f"c{c + 1}", *clues)))
        spaced = self.spaced or (axis and self.narrow)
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

    def _is_free(self, y: int, x: int, blanks: str = " ") -> bool:
        return self.canvas.get((y, x), " ")[0] in blanks

    def _centre(self, square: Square) -> tuple[int, int]:
        """Squares just outside the drawing have a centre too, for the lines that lead to them."""
        r, c = square
        y = self.tops[r] + self.heights.get(r, 1) // 2 if r in self.tops else -1
        x = self.lefts[c] + (self.widths.get(c, 3) - 1) // 2 if c in self.lefts else -2
        return y, x + (self.tagged and self.widths.get(c, 1) % 2 == 0)

    def lines(self) -> list[Line]:
        (self._draw_vertices if self.contents.on_sides else self._draw_borders)()
        for first, squares in self.tiles.items():
            self._draw_cell(first, squares)
        for patch in self.board.patches("cage", "region", "pill"):
            if self._shows(first := patch.squares[0]):
                self._put(self.tops[first[0]] - 1, self.lefts[first[1]], patch.label, "given")
        trails = self.contents.trails if self.spaced else {}
        for (r, c), (sign, style) in (trails | self.signs).items():
            if (r % 1 or c % 1) and self._shows((r, c)):
                y, x = self._at((r, c))
                self._put(y, x - len(sign) // 2, sign, style)
        for ink, mark in sorted(self.contents.edges.values(), key=lambda pair: bool(pair[1])):
            if any(r in self.rows and c in self.cols for r, c in ink.squares):
                self._draw_edge(ink, mark)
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

    def _draw_vertices(self) -> None:
        for y, x in product(self.tops.values(), self.lefts.values()):
            self._put(y - 1, x - 1, glyphs.EMPTY_CELL, "frame")
        # The frame stands clear of the outer sides, which the loop may use.
        bottom, inside = self.tops[self.rows.stop], self.lefts[self.cols.stop] + 2
        self._put(-1, -2, f"┌{'┄' * inside}┐", "frame")
        self._put(bottom, -2, f"└{'┄' * inside}┘", "frame")
        for y, x in product(range(bottom), (-2, inside - 1)):
            self._put(y, x, "┆", "frame")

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
        if tag := self.tags.get(first):
            above = self.contents.has_lines
            y, x = self.tops[top] - above, self.lefts[left] - (above and self.narrow)
            while not above and x < self._centre(first)[1] - 1 and self._is_free(y, x + 1):
                x += 1
            self._put(y, x, *tag)

    def _shows(self, point: Point) -> bool:
        spans = zip(point, (self.rows, self.cols), strict=True)
        return all(span.start - 0.5 <= at <= span.stop - 0.5 for at, span in spans)

    def _at(self, point: Point) -> tuple[int, int]:
        """Where a square's centre, a side or a vertex is drawn."""
        r, c = map(ceil, point)
        y, x = self._centre((r, c))
        return self.tops[r] - 1 if point[0] % 1 else y, self.lefts[c] - 1 if point[1] % 1 else x

    def _draw_edge(self, ink: Ink, mark: str) -> None:
        one, other = ink.squares
        (y, x), upright = self._at(at := between(one, other)), one[1] == other[1]
        style = mark or ("value" if ink.kind == "line" else "faint")
        middle, brackets = self.canvas.get((y, x), " ")[0].strip(), BRACKETS.get(mark, "  ")
        if ink.kind == "line" and self.contents.on_sides:
            self._draw_side(ink, mark, style)
            return
        if ink.kind == "line":
            middle = glyphs.stroke(glyphs.weight(mark), upright)
            for on in () if upright else range(self._centre(one)[1] + 1, self._centre(other)[1]):
                if 0 <= on < self.lefts[self.cols.stop] and self._is_free(y, on, " ░▒"):
                    self._put(y, on, middle, style)
        elif ink.kind == "gap":
            middle = glyphs.gap(mark)
        if mark in ("door", "wall") and ink.kind != "line":
            middle, brackets = brackets[0], "  "
        elif ink.label:
            middle = glyphs.heading(ink.kind, ink.label, ink.denied)[-1]
            brackets = "- " if ink.denied else brackets
        self._put(y, x, middle or "?", style)
        unweighted = ink.kind != "line" or (upright and bool(ink.label))
        roomy = unweighted and self._is_free(y, x - 1) and self._is_free(y, x + 1)
        roomy &= mark not in ("earlier", "follows", "ghost") or ink.kind != "gap"
        if not self.narrow and (roomy or ink.denied or mark in ("assumed", "look", "fault")):
            for dx, bracket in zip((-1, 1), brackets, strict=True):
                self._put(y, x + dx, bracket.strip(), style)
        if (move := self.contents.moves.get(at, middle)) != middle:
            x += 1 + (upright and not self._is_free(y, x + 1))
            self._put(y, x - len(move) + 1 if len(move) > 1 and not upright else x, move, "heading")

    def _draw_side(self, ink: Ink, mark: str, style: str) -> None:
        """A line along a side, and the joints at its two ends."""
        (above, _), (r, c) = ink.squares
        flat = above < r
        stroke = glyphs.stroke(glyphs.weight(mark), not flat)
        y, x = self._at(between(*ink.squares))
        self._put(y, self.lefts[c] if flat else x, stroke * (self.widths[c] if flat else 1), style)
        for row, col in ((r, c), (r + (not flat), c + flat)):
            around = (row - 1, col - 1), (row - 1, col), (row, col), (row, col - 1)
            arms = [self.contents.arm(around[way], (way + 1) % 4) for way in range(4)]
            self._put(self.tops[row] - 1, self.lefts[col] - 1, glyphs.joint(arms), style)

    def _draw_labels(self) -> None:
        """Number the rows and columns, on the sides that outside clues leave free."""
        right, bottom = self.lefts[self.cols.stop], self.tops[self.rows.stop]
        right += max(len(self._row_clues(r, after=True)) for r in self.rows)
        bottom += self.board.depth("bottom")
        marks, margin = self.contents.numbers, self.contents.on_sides
        for r in self.rows:
            mark = marks.get(("row", (r, 0)), "")
            label = bracketed(f"r{r + 1}" if self.has_clues else str(r + 1), mark)
            x = right if self.has_clues else -len(label) - 2 * margin
            self._put(
                self._centre((r, 0))[0], x + (label[0] == " "), label.strip(), mark or "frame"
            )
        for c in self.cols:
            mark = marks.get(("column", (0, c)), "")
            label = bracketed(f"c{c + 1}" if self.has_clues else str(c + 1), mark).strip()
            y = bottom if self.has_clues else -1 - margin
            x = self._centre((0, c))[1] - len(label) // 2
            if not self.narrow or c % 5 == 4 or c == self.cols[0] == 0:
                self._put(y, x, label, mark or "frame")

    def _clue(self, at: Point) -> str:
        return symbol_text(self.board.outside[at])

    def _row_clues(self, r: int, after: bool) -> str:
        """The clues on one side of a row. Under headings, they stand in columns."""
        places = [at for at in self.board.beside(0, r) if (at[1] > 0) == after]
        clues = " ".join(self._clue(at).rjust(self._clue_width()) for at in places)
        return clues and bracketed(clues, self._clue_style("row", r, after))

    def _clue_style(self, noun: str, line: int, after: bool) -> str:
        last_row, last_col = after * (self.board.rows - 1), after * (self.board.cols - 1)
        square = (line, last_col) if noun == "row" else (last_row, line)
        return self.contents.clues.get((noun, square), "")

    def _clue_width(self) -> int:
        outside = self.board.outside
        has_headings = any(max(at) < 0 for at in outside)
        return max(len(self._clue(at)) for at in outside if at[1] < 0) if has_headings else 0

    def _draw_clues(self) -> None:
        board = self.board
        right, bottom = self.lefts[self.cols.stop], self.tops[self.rows.stop]
        for r, after in product(self.rows, (False, True)):
            clues, style = self._row_clues(r, after), self._clue_style("row", r, after) or "given"
            self._put(self._centre((r, 0))[0], right if after else -len(clues), clues, style)
        for at in board.outside:
            (r, c), clue = map(int, at), self._clue(at)
            y = r if r < 0 else bottom + r - board.rows
            if c in self.cols:
                role = self._clue_style("column", c, r > 0)
                text = clue and bracketed(clue, role).strip()
                self._put(y, self._centre((0, c))[1] - len(text) // 2, text, role or "given")
            elif not (0 <= r < board.rows or 0 <= c < board.cols):
                x = (c + 1) * (self._clue_width() + 1) - 1 - len(clue) if c < 0 else right + 1
                self._put(y, x, clue, "frame")


def _decorations(board: Board) -> Iterator[tuple[Point, Styled]]:
    """The printed characters that are neither a cell's contents nor a border."""
    for line in board.polylines():
        on_centres = not any(at % 1 for at in line.points[0])
        glyph = glyphs.ARROWS if line.start == "bulb" or line.end == "head" else glyphs.STROKES
        for at, heading in line.halfway_points() if line.points[0] in board else ():
            # A line between centres shows between cells, and one between vertices in them.
            if on_centres == bool(at[0] % 1 or at[1] % 1):
                yield at, (glyph[heading], line.colour if on_centres else "twin")
        for at, end in ((line.points[0], line.start), (line.points[-1], line.end)):
            if end in glyphs.ENDS:
                yield at, (glyphs.ENDS[end], line.colour)
    for patch in board.patches("tint"):
        yield from ((square, (patch.label or "░", "twin")) for square in patch.squares)
    for patch in board.patches("pill"):
        yield from (
            (it, (glyphs.ENDS["ring"], "grey")) for it in patch.squares if it not in board.tiles
        )
    for at, symbol in board.stamps():
        is_sign = at[0] % 1 or at[1] % 1
        if is_sign or symbol.shape in ("round-shade", "square-shade"):
            yield at, (symbol_text(symbol), "given")
