"""The grids on a page as they are shown, each with the marks that nothing has accounted for yet."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from deduce.codecs.grids import check_size
from deduce.core.board import Point, between, heading_of
from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.geometry import COMPASS, Size, Square, edge_name, square_name, step
from deduce.formats.penpa.marks import EXITS, DrawnMark, marks_of
from deduce.formats.penpa.wire import LayerItem, Page

_MOST_MARKS = 20 * MAX_CELLS
_UNORDERED = (
    "stroke",
    "slant",
    "side line",
    "border",
    "erased line",
    "cage",
    "cage outline",
    "pill",
)
_NOUNS = {
    "white": "white circle",
    "black": "black circle",
    "block": "black cell",
    "round-shade": "grey circle",
    "square-shade": "grey square",
    "split": "slashed cell",
    "less": "inequality sign",
    "pointer": "arrow mark",
    "stroke": "line",
    "slant": "diagonal line",
    "side line": "line along a side",
    "border": "region border",
}


class Drawing:
    """The marks of one grid, whose first cell is (0, 0). A reader takes those that it explains."""

    def __init__(self, size: Size, marks: Iterable[DrawnMark]) -> None:
        self.size = size
        self.all = dict.fromkeys(marks)
        self.left = dict(self.all)
        self._by_point: dict[Point, list[DrawnMark]] = {}
        for mark in self.all:
            if not mark.at[1:]:
                self._by_point.setdefault(mark.at[0], []).append(mark)

    def __contains__(self, point: Point) -> bool:
        return all(-0.5 < point[axis] < self.size[axis] - 0.5 for axis in (0, 1))

    def of(self, *whats: str) -> list[DrawnMark]:
        return [mark for mark in self.left if mark.what in whats]

    def at(self, point: Point, what: str = "") -> list[DrawnMark]:
        marks = self._by_point.get(point, ())
        return [mark for mark in marks if mark in self.left and what in ("", mark.what)]

    def take(self, marks: Iterable[DrawnMark]) -> None:
        for mark in [*marks]:
            self.left.pop(mark, None)

    def described(self, marks: Iterable[DrawnMark]) -> str:
        """The first of each sort of mark, by name and place."""
        sorts: dict[str, list[DrawnMark]] = {}
        for mark in marks:
            sorts.setdefault(mark.what, []).append(mark)
        names = [
            self._name(first) + f" (and {len(more)} more)" * bool(more)
            for first, *more in sorts.values()
        ]
        return ", ".join(names[:4]) + ", and other marks" * bool(names[4:])

    def _name(self, mark: DrawnMark) -> str:
        what, at, text = mark
        noun = _NOUNS.get(what, what)
        if what in ("text", "caption"):
            noun = f"{'number' if text.isdigit() else what} {quoted(text)}"
        elif what in ("shading", "stroke", "line"):
            noun = f"{text} {noun}"
        r, c = between(*at) if what in ("border", "side line", "erased line") else at[0]
        first, last = (-int((0.5 - r) // 1), -int((0.5 - c) // 1)), (int(r + 0.5), int(c + 0.5))
        if (r, c) not in self:
            near = min(max(last[0], 0), self.size[0] - 1), min(max(last[1], 0), self.size[1] - 1)
            return f"the {noun} outside the grid by {square_name(near)}"
        return f"the {noun} at {square_name(first) if first == last else edge_name(first, last)}"


class PageFrame:
    """Where a page's grids lie, once it is turned and mirrored as it is shown."""

    def __init__(self, page: Page) -> None:
        self._page = page
        cells = {(int(r), int(c)) for r, c in map(self._shown, page.cells)}
        if not cells:
            raise InputError("the grid has no cells")
        columns = enumerate(sorted({c for _, c in cells}))
        self._grids: list[tuple[Square, Size]] = []
        for _, run in islice(groupby(columns, lambda it: it[1] - it[0]), 2):
            cols = {c for _, c in run}
            rows = [r for r, c in cells if c in cols]
            size = max(rows) - min(rows) + 1, len(cols)
            self._grids.append(((min(rows), min(cols)), size))
            check_size(*size)
        if len(cells) != sum(rows * cols for _, (rows, cols) in self._grids):
            raise InputError("the grid is not a rectangle: some of its cells have been removed")

    def _shown(self, point: Point) -> Point:
        r, c = point
        for _ in range(self._page.turns):
            r, c = c, -r
        return r * self._page.mirrors[0], c * self._page.mirrors[1]

    def _facing(self, heading: str) -> str:
        steps = [step((0, 0), COMPASS.index(letter)) for letter in heading]
        return heading_of((0, 0), self._shown(between(*steps)))

    def drawings(self, inks: Iterable[LayerItem]) -> list[Drawing]:
        """What lies between two grids is the second one's margin."""
        marks = [*islice(marks_of(inks), _MOST_MARKS + 1)]
        if len(marks) > _MOST_MARKS:
            raise InputError(f"too large: the limit is {_MOST_MARKS:,} marks in a drawing")
        (_, left), (_, cols) = self._grids[0]
        shares: list[list[DrawnMark]] = [[] for _ in self._grids]
        for mark in marks:
            which = -1 if self._shown(mark.at[0])[1] > left + cols - 0.5 else 0
            shares[which].append(self._placed(mark, self._grids[which][0]))
        return [Drawing(size, own) for (_, size), own in zip(self._grids, shares, strict=True)]

    def _placed(self, mark: DrawnMark, origin: Square) -> DrawnMark:
        what, at, text = mark
        points: Iterator[Point] = ((r - origin[0], c - origin[1]) for r, c in map(self._shown, at))
        if what in ("pointer", "less"):
            text = self._facing(text)
        elif what == "track":
            text = "".join(sorted(map(self._facing, text), key=EXITS.index))
        return DrawnMark(what, tuple(sorted(points) if what in _UNORDERED else points), text)
