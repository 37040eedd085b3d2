"""A scene as lines of text: its boards fitted to a width, and a legend of its marks."""

from collections.abc import Iterator
from itertools import zip_longest

from deduce.render import glyphs
from deduce.render.diagram import Ink
from deduce.render.glyphs import BRACKETS, Line, width_of
from deduce.render.scene import MEANINGS, Scene
from deduce.render.text_board import Drawing
from deduce.render.text_cells import Contents

_ALWAYS_WHOLE = 12  # rows or columns; a larger board is cut down to the part that a step is about
_MARGIN = 2
_CANDIDATE_WIDTHS = (24, 9, 7, 6, 5, 4, 3)
_GUTTER = 4


def scene_lines(scene: Scene, width: int, whole: bool = False) -> list[Line]:
    """The boards, side by side if they fit."""
    diagram = scene.diagram
    inks = diagram.inks(scene.position)
    parts = [_fitted(scene, sheet.index, inks, width, whole) for sheet in diagram.sheets]
    for index, part in enumerate(parts):
        if caption := diagram.caption(index):
            part.insert(0, [(caption, "heading")])
    if len(parts) == 1:
        return parts[0]
    left, right = parts
    indent = _width(left) + _GUTTER
    if indent + _width(right) > width:
        marked = {ink.sheet for ink in (*scene.marks, *scene.area)}
        return parts[marked.pop()] if len(marked) == 1 and not whole else [*left, [], *right]
    above = [max(1, board.depth("top")) for board in diagram.boards]
    for part, lines in zip(parts, above, strict=True):  # so that the two grids stand level
        part[1:1] = [[] for _ in range(max(above) - lines)]
    return [
        [*one, (" " * (indent - width_of(one)), ""), *other]
        for one, other in zip_longest(left, right, fillvalue=Line())
    ]


def _width(lines: list[Line]) -> int:
    return max(map(width_of, lines))


def _fitted(scene: Scene, sheet: int, inks: list[Ink], width: int, whole: bool) -> list[Line]:
    board = scene.diagram.boards[sheet]
    shown = () if whole else (*scene.marks, *scene.area, *scene.noted)
    involved = [ink for ink in shown if ink.sheet == sheet]
    rows = _window({r for ink in involved for r, _ in ink.squares}, board.rows)
    cols = _window({c for ink in involved for _, c in ink.squares}, board.cols)
    near = [ink for ink in inks if ink.squares[0][0] in rows or ink.squares[-1][0] in rows]
    return _banded(Contents(scene, sheet, near), rows, cols, width)


def _window(numbers: set[int], size: int) -> range:
    if size <= _ALWAYS_WHOLE or not numbers:
        return range(size)
    return range(max(0, min(numbers) - _MARGIN), min(size, max(numbers) + _MARGIN + 1))


def _banded(contents: Contents, rows: range, cols: range, width: int) -> list[Line]:
    """The roomiest drawing that fits; failing that, its two halves one above the other."""
    # If its last row alone is too wide, a tall board need not be drawn to find that out.
    trials = [rows[-1:], rows] if len(rows) > _ALWAYS_WHOLE else [rows]
    for style in _styles(contents):
        for trial in trials:
            drawing = Drawing(contents, trial, cols, *style)
            if drawing.lefts[cols.stop] >= width or _width(lines := drawing.lines()) > width:
                break
        else:
            return lines
    if len(cols) < 4:
        return Drawing(contents, rows, cols, *style).lines()
    half = len(cols) // 2
    left, right = (_banded(contents, rows, part, width) for part in (cols[:half], cols[half:]))
    return [*left, [], *right]


def _styles(contents: Contents) -> Iterator[tuple[int, bool]]:
    """The `limit` and `narrow` of each way to draw a board, the roomiest first."""
    for limit in _CANDIDATE_WIDTHS if contents.scene.pencilled else (0,):
        yield limit, False
    if not (contents.marked or contents.scene.pencilled):
        yield 0, True


def legend(scene: Scene) -> list[str]:
    """What the marks on a scene mean, and any notes for which its cells have no room."""
    entries = []
    for role, meaning in MEANINGS.items():
        inks = [ink for ink, each in scene.marks.items() if each == role]
        kinds = {ink.kind for ink in inks}
        signs = [" ".join(BRACKETS[role])] if kinds - {"line"} or role == "assumed" else []
        if "line" in kinds and role in glyphs.WEIGHTS and role != "assumed":
            signs.append(glyphs.stroke(glyphs.WEIGHTS[role], upright=False) * 2)
        if inks:
            entries.append(f"{' '.join(signs or [' '.join(BRACKETS[role])])} {meaning}")
    struck = [i for i, role in scene.marks.items() if i.kind == "candidate" and role != "premise"]
    if label := next((ink.label for ink in struck if ink.denied), None):
        entries.append(f"-{label} not {label}")
    if any(ink.kind == "tip" for ink in scene.marks):
        entries.append("S start, E end; not: s, e, - neither")
    if any(ink.kind == "way" for ink in scene.marks):
        entries.append("▷ one way, if used")
    if any(ink.kind == "gap" for ink in scene.marks):
        entries.append("× X no line")
    if not scene.marks and any(board.patches("tint") for board in scene.diagram.boards):
        entries.append(
            "Small letters mark the highlighted regions; those with one letter are twins."
        )
    return ["   ".join(entries)] * bool(entries) + _type_notes(scene)


def _type_notes(scene: Scene) -> list[str]:
    diagram = scene.diagram
    notes = [
        note
        for sheet in diagram.sheets
        if scene.pencilled and sheet.exits and sheet.cell
        for note in Contents(scene, sheet.index, diagram.inks(scene.position)).type_notes(
            sheet.prefix
        )
    ]
    meaning = "Ruled out (L turn, I straight, T branch, + junction, x empty):"
    return [" ".join([meaning, *notes])] if notes else []
