"""Finds each kind of clue in a drawing, by looking for what the kind itself would print."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice, takewhile
from typing import Any

from deduce.clues.cells import UNKNOWN, Cells, Givens, Unshaded
from deduce.clues.edges import EdgeMarks, OnEdges
from deduce.clues.kind import Kind, Placed
from deduce.clues.labels import Regions, Tiles
from deduce.clues.marks import Candidates, CellMarks
from deduce.clues.outside import Line, Outside, OutsideCounts
from deduce.clues.reading import is_numeral
from deduce.clues.settings import Diagonals
from deduce.clues.writing import rows_of
from deduce.codecs.grids import grid_of, groups, neighbours, region_field
from deduce.core.board import Board, Point, Symbol, between
from deduce.core.errors import InputError
from deduce.core.geometry import DIRECTIONS, EAST, SOUTH, Square, step
from deduce.core.puzzle import Json
from deduce.formats.penpa.drawing import Drawing
from deduce.formats.penpa.inking import inks_of, side_of, stamped
from deduce.formats.penpa.marks import GREY, DrawnMark, marks_of
from deduce.genres.base import Grid
from deduce.genres.frames import type_label

# It takes a kind's marks out of a drawing, and gives the kind's fields as a puzzle file has them.
Finder = Callable[[Any, Drawing, Grid], Json]
Face = dict[str, str]  # what a cell shows: the text of each sort of mark
_WEDGES = str.maketrans("∧∨", "^v")
_CORNERS = [(down / 4, right / 4) for down in (-1, 1) for right in (-1, 1)]


def printed(kind: Kind[Any], value: object, grid: Grid) -> list[DrawnMark]:
    """The marks of a kind with one value."""
    board = Board("", *grid.size)
    kind.draw(board, grid.having(kind, value))
    return [*marks_of(inks_of(board))]


def found(kind: Kind[Any], value: object, drawing: Drawing, grid: Grid) -> bool:
    """Whether those marks are drawn. If so, they are taken."""
    marks = printed(kind, value, grid)
    if is_drawn := bool(marks) and all(mark in drawing.all for mark in marks):
        drawing.take(marks)
    return is_drawn


def corner_texts(drawing: Drawing, centre: Point) -> list[DrawnMark]:
    """The small texts in the corners of a cell, or round a vertex."""
    return [it for r, c in _CORNERS for it in drawing.at((centre[0] + r, centre[1] + c), "text")]


def _cells(kind: Cells, drawing: Drawing, grid: Grid) -> Json:
    own = {symbol.shape: token for token, symbol in kind.symbols.items()}
    # Where a clue's cell is out of play, setters make it grey, and a bare one says only that.
    if own.get("text") in kind.board and not isinstance(kind, Unshaded):
        own["square-shade"] = own["text"]
    # A number in a room is no more than that room's, and may be written in a corner.
    in_rooms = not isinstance(kind, Givens | Unshaded) and any(
        isinstance(other, Regions) for other in grid.kinds
    )
    stacks = {square: _stack(square, drawing, in_rooms) for square in grid.squares}
    faces = {square: _face(square, stack, own) for square, stack in stacks.items() if stack}
    # Circles round every clue tell none from another, and an empty one hides its number.
    is_ringed = all("white" in face for face in faces.values())
    for face in faces.values() if is_ringed and isinstance(kind, Unshaded) else ():
        del face["white"]
        face.setdefault("text", UNKNOWN)
    tokens = {}
    for square, face in faces.items():
        if in_rooms and face == {"text": UNKNOWN} and UNKNOWN in kind.symbols:
            drawing.take(stacks[square])
        elif (token := _token(kind, face, own, grid)) is not None:
            tokens[square] = token
            drawing.take(stacks[square])
            if own.keys() & {"block", "square-shade"}:
                drawing.take(DrawnMark("border", side_of(square, way)) for way in DIRECTIONS)
    return {"grid": rows_of(grid.size, tokens)}


def _stack(square: Square, drawing: Drawing, in_rooms: bool) -> list[DrawnMark]:
    stack = drawing.at(square)
    if in_rooms or drawing.at(square, "split"):
        stack += corner_texts(drawing, square)
    return stack


def _face(square: Square, stack: Iterable[DrawnMark], own: dict[Any, str]) -> Face:
    """Any dark fill is a black cell, and grey is the ground of a clue, where the kind has those."""
    face: Face = {}
    stack = [*stack]
    corners = {mark.at[0]: mark for mark in stack if mark.at[0] != square}
    down, across = ((square[0] + side, square[1] - side) for side in (0.25, -0.25))
    if DrawnMark("split", (square,)) in stack and corners.keys() <= {down, across}:
        sums = (corners[at].text if at in corners else "" for at in (down, across))
        face["split"] = "\\".join(sums)
        stack = [mark for mark in stack if mark.at[0] == square and mark.what != "split"]
    for what, _, text in stack:
        if (what, text) == ("shading", GREY) and "square-shade" in own:
            what, text = "square-shade", ""
        elif (what, text) in (("shading", GREY), ("black", "")) and "block" in own:
            what, text = "block", ""
        face[what] = f"{face[what]} and {text}" if face.get(what, text) != text else text
    if "split" in face:
        face.pop("block", None)
    if face.keys() > {"square-shade"} and "square-shade" in own:
        del face["square-shade"]
    return face


def _token(kind: Cells, face: Face, own: dict[Any, str], grid: Grid) -> Any:
    def shown(symbol: Symbol) -> Face:
        return _face((0, 0), marks_of(stamped((0, 0), symbol)), own)

    for token, symbol in kind.symbols.items():
        if face == shown(symbol) or (face == {"text": token} and not token.isalpha()):
            return token
    if face in ({"text": UNKNOWN}, {"square-shade": ""}) and "square-shade" in own:
        return own["square-shade"]
    if face == {"split": "\\"}:
        return kind.token(face["split"], grid)
    if face in ({"text": "x"}, {"text": "X"}, {"block": ""}, {"cross": ""}) and "x" in kind.symbols:
        return "x"
    text = face.get("text") or face.get("split") or face.get("track", "")
    token = kind.token((text.replace(" ", ",") + face.get("pointer", "")).lower(), grid)
    is_alike = token not in (None, ".") and shown(kind.symbol(token)).keys() == face.keys()
    return token if is_alike else None


def _chosen(kind: Placed[Any, Any], places: Iterable[Any], drawing: Drawing, grid: Grid) -> Any:
    """Wherever something is drawn, each clue that could stand there is tried."""
    clues = {}
    for place in places:
        if drawing.at(between(*kind.squares_at(place, grid))):
            tried = kind.choices(place, grid)
            for value in islice((it for it in tried if found(kind, {place: it}, drawing, grid)), 1):
                clues[place] = value
    return clues


def _in_cells(kind: CellMarks, drawing: Drawing, grid: Grid) -> Json:
    return kind.write(_chosen(kind, grid.squares, drawing, grid), grid)


def _on_edges(kind: OnEdges[Any], drawing: Drawing, grid: Grid) -> Json:
    """A mark may also be the sign that is typed for it, if that is turned the right way."""
    edges = [(square, step(square, way)) for square in grid.squares for way in (EAST, SOUTH)]
    edges = [edge for edge in edges if edge[1] in drawing]
    clues = _chosen(kind, edges, drawing, grid)
    for edge in (edge for edge in edges if edge not in clues):
        for mark in drawing.at(between(*edge), "text")[:1]:
            signs = {kind.sign(edge, value): value for value in kind.choices(edge, grid)}
            if (sign := mark.text.lower().translate(_WEDGES)) in signs:
                clues[edge] = signs[sign]
                drawing.take([mark])
    return kind.write(kind.tidy(clues), grid)


def _candidates(kind: Candidates, drawing: Drawing, grid: Grid) -> Json:
    clues = {}
    for square in grid.squares:
        for mark in drawing.at(square)[:1]:
            is_list = mark.what == "text" and grid.genre.cells.token(mark.text, grid) is None
            if is_list or mark.what == "candidates":
                clues[square] = kind.entered(square, mark.text.replace(" ", "/"), grid) or ()
                drawing.take([mark])
    return kind.write(clues, grid)


def _outside(kind: Outside[Any], drawing: Drawing, grid: Grid) -> Json:
    """Clues stand one behind the other, from the grid outwards, and are read in reading order."""
    data: Json = {name: [] for name in kind.fields}
    names = {margin: name for name, margin in kind.margins.items()}
    legend = [*_legend(drawing)] if isinstance(kind, OutsideCounts) else []
    for line in kind.places(grid):
        stacks = (drawing.at(at, "text") for at in _behind(line, grid))
        if isinstance(kind, OutsideCounts):
            counted = [
                (label, it) for label, stack in zip(legend, stacks, strict=False) for it in stack
            ]
            marks, words = [it for _, it in counted], [label + it.text for label, it in counted]
        else:
            marks = [it for stack in takewhile(bool, stacks) for it in stack]
            marks = sorted(marks if kind.spaced else marks[:1])
            words = [word for mark in marks for word in mark.text.split()]
        drawing.take(marks)
        try:
            data[names[line.margin]].append(kind.clue_typed(words))
        except InputError as error:
            raise error.at(kind.name(line, grid)) from None
    return data


def _behind(line: Line, grid: Grid) -> Iterator[Square]:
    outwards = ("top", "right", "bottom", "left").index(line.margin)
    first = line.squares(grid.size)[0]
    return (step(first, outwards, far) for far in count(1))


def _legend(drawing: Drawing) -> Iterator[str]:
    """The type that is counted at each depth, from the pictures in the corner of the margins."""
    for far in count(1):
        if not (pictures := drawing.at((-far, -far), "track")):
            return
        drawing.take(pictures)
        yield type_label(pictures[0].text)


def _regions(kind: Regions, drawing: Drawing, grid: Grid) -> Json:
    """Tiles are joined where a grid line is erased, and regions wherever there is no border."""
    is_tiled = isinstance(kind, Tiles)
    squares = grid.squares
    sides = {
        pair: DrawnMark("erased line" if is_tiled else "border", side_of(squares[pair[0]], way))
        for way, pairs in zip((EAST, SOUTH), neighbours(len(squares), grid.cols), strict=True)
        for pair in pairs
    }
    labels = groups(len(squares), (it for it in sides if (sides[it] in drawing.all) == is_tiled))
    if not any(labels) and not is_tiled and grid.genre.square:
        raise InputError(f"no boxes or regions are drawn, and {grid.genre.name} has them")
    drawing.take(it for (a, b), it in sides.items() if (labels[a] == labels[b]) == is_tiled)
    if not kind.required and grid.rows == grid.cols and not region_field(labels, grid.rows):
        return {}
    return {kind.fields[0]: grid_of([str(label + 1) for label in labels], grid.cols)}


def _diagonals(kind: Diagonals, drawing: Drawing, grid: Grid) -> Json:
    """With none drawn, the rule is about both."""
    drawn = [name for name in kind.default if found(kind, (name,), drawing, grid)]
    return {kind.fields[0]: drawn} if 0 < len(drawn) < len(kind.default) else {}


def number_in(marks: Sequence[DrawnMark], drawing: Drawing) -> int | None:
    """The number that some texts are, if they are just one. It is taken."""
    if len(marks) != 1 or not is_numeral(marks[0].text):
        return None
    drawing.take(marks)
    return int(marks[0].text)


# In the order in which they look, so that the tokens of cells are what the others leave.
FINDERS: Sequence[tuple[type, Finder]] = (
    (Regions, _regions),
    (Diagonals, _diagonals),
    (EdgeMarks, _on_edges),
    (OnEdges, _on_edges),
    (CellMarks, _in_cells),
    (Candidates, _candidates),
    (Outside, _outside),
    (Cells, _cells),
)
