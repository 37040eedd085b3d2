"""A scene as lines of text: its boards fitted to a width, its cases, and its legend."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import zip_longest
from textwrap import wrap

from deduce.render.glyphs import Line, width_of
from deduce.render.scene import ALWAYS_WHOLE, Scene, Window, Windows
from deduce.render.summary import inert
from deduce.render.text_board import TextBoard
from deduce.render.text_cells import Contents
from deduce.render.text_legend import footnotes

_CANDIDATE_WIDTHS = (24, 9, 7, 6, 5, 4, 3)
_GUTTER = 4
_VERDICTS = {"fails": "✗ ", "stands": "✓ "}
_LEAST_TITLE = 22  # characters on a line of a panel's title


def scene_lines(
    scene: Scene, width: int, whole: bool = False, explained: bool = False
) -> list[Line]:
    """The boards, side by side if they fit, then the cases. `explained` adds the legend."""
    scene = copy(scene)  # The result of a what-if is not worth a board of its own in text.
    scene.panels = [panel for panel in scene.panels if panel.verdict]
    diagram, windows = scene.diagram, scene.windows()
    if whole:
        windows = {n: Window(range(it.rows), range(it.cols)) for n, it in enumerate(diagram.boards)}
    drawn = _contents(scene, windows)
    parts = [_banded(contents, *window, width) for contents, window in drawn]
    above = [max(1, board.depth("top")) for board in diagram.boards]
    is_level = sum(map(_width, parts)) + _GUTTER <= width
    for index, part in enumerate(parts):
        part[:0] = [[] for _ in range((max(above) - above[index]) * is_level)]
        if caption := diagram.caption(index):
            part.insert(0, [(caption, "heading")])
    marked = {ink.sheet for ink in scene.involved()}
    if len(marked) == 1 and not (whole or is_level):
        parts, drawn = [parts[only := marked.pop()]], [drawn[only]]
    panels = []
    for panel in scene.panels:
        drawn += (own := _contents(panel.scene, panel.windows))
        boards = _in_rows([_banded(contents, *window, width) for contents, window in own], width)
        named = _VERDICTS[panel.verdict] + inert(panel.title)
        title = wrap(named, max(_width(boards), _LEAST_TITLE), break_on_hyphens=False)
        panels.append(([[(line, "heading")] for line in title], boards))
    tallest = max((len(title) for title, _ in panels), default=0)
    cases = [[*title, *[Line()] * (tallest - len(title)), *boards] for title, boards in panels]
    lines = [*_in_rows(parts, width), *[Line()] * bool(cases), *_in_rows(cases, width)]
    return (
        lines + footnotes(scene, [contents for contents, _ in drawn], width) if explained else lines
    )


def _contents(scene: Scene, windows: Windows) -> list[tuple[Contents, Window]]:
    return [(Contents(scene, n, scene.shown({n: window})), window) for n, window in windows.items()]


def _in_rows(parts: Sequence[list[Line]], width: int) -> list[Line]:
    """Parts side by side, in as many rows as it takes."""
    rows: list[list[Line]] = []
    for part in parts:
        if not rows or (indent := _width(rows[-1]) + _GUTTER) + _width(part) > width:
            rows.append(part)
        else:
            rows[-1] = [
                [*one, (" " * (indent - width_of(one)), ""), *other]
                for one, other in zip_longest(rows[-1], part, fillvalue=Line())
            ]
    return [line for row in rows for line in (Line(), *row)][1:]


def _width(lines: list[Line]) -> int:
    return max(map(width_of, lines))


def _banded(contents: Contents, rows: range, cols: range, width: int) -> list[Line]:
    """The roomiest drawing that fits; failing that, its two halves one above the other."""
    # If its last row alone is too wide, a tall board need not be drawn to find that out.
    trials = [rows[-1:], rows] if len(rows) > ALWAYS_WHOLE else [rows]
    for style in _styles(contents):
        for trial in trials:
            drawing = TextBoard(contents, trial, cols, *style)
            if drawing.lefts[cols.stop] >= width or _width(lines := drawing.lines()) > width:
                break
        else:
            return lines
    if len(cols) < 4:
        return TextBoard(contents, rows, cols, *style).lines()
    half = len(cols) // 2
    left, right = (_banded(contents, rows, part, width) for part in (cols[:half], cols[half:]))
    return [*left, [], *right]


def _styles(contents: Contents) -> Iterator[tuple[int, bool]]:
    """The `limit` and `narrow` of each way to draw a board, the roomiest first."""
    has_candidates = contents.scene.pencilled or contents.pencil_clues
    for limit in _CANDIDATE_WIDTHS if has_candidates else (0,):
        yield limit, False
    if not (contents.near or has_candidates):
        yield 0, True
