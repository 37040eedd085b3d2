"""The position that a written solution stands for."""

from collections.abc import Iterable, Iterator

from deduce.clues.reading import tokens_of
from deduce.core.errors import InputError
from deduce.core.facts import WALL, Fact, equals, unused, used, var_of
from deduce.core.geometry import COMPASS, Square, opposite, step
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.core.state import Snapshot, State
from deduce.genres.base import Grid
from deduce.render.diagram import Diagram


def solved(diagram: Diagram, solution: Json) -> Snapshot:
    """Raises InputError if the solution has another shape than the puzzle."""
    state, grids = State(diagram.model), solution.get("puzzles", [solution])
    if not isinstance(grids, list) or len(grids) != len(diagram.sheets):
        raise InputError("solution: it does not have one grid for each of the puzzle's")
    for sheet, own, grid in zip(diagram.sheets, diagram.setup.grids, grids, strict=True):
        tokens = _tokens(own, grid)
        values = (f"{sheet.name(square)}={token}" for square, token in tokens.items())
        facts: Iterable[Fact] = (
            _line_facts(diagram, sheet, grid, tokens) if sheet.exits else diagram.facts(values)
        )
        # Tokens that say more than a square's exits are for the genre to read.
        is_own = sheet.on_vertices or (sheet.exits and diagram.labels(sheet.index) == ["w", "b"])
        for fact in own.genre.shown_by(sheet, grid) if is_own else facts:
            state.suppose(fact)
    return state.snapshot()


def _line_facts(
    diagram: Diagram, sheet: Sheet, grid: Json, tokens: dict[Square, str]
) -> Iterator[Fact]:
    for square, edges in sheet.exits.items():
        for letter, edge in zip(COMPASS, edges, strict=True):
            if edge != WALL:
                yield used(edge) if letter in tokens.get(square, "") else unused(edge)
    tips = diagram.facts(f"{sheet.prefix}{tip}()={grid.get(tip)}" for tip in sheet.tips)
    yield from tips
    if tips:
        yield from _headings(sheet, tokens, diagram.model.variables[var_of(tips[0])].squares[0])


def _headings(sheet: Sheet, tokens: dict[Square, str], square: Square) -> Iterator[Fact]:
    """The direction of each edge of a path, which goes straight on wherever it can."""
    seen, heading = {WALL}, 0
    while True:
        ways = [
            way
            for way in (heading, heading ^ 1, heading ^ 3, opposite(heading))
            if COMPASS[way] in tokens.get(square, "") and sheet.edge(square, way) not in seen
        ]
        if not ways:
            return
        heading = ways[0]
        seen.add(edge := sheet.edge(square, heading))
        yield equals(edge, sheet.model.variables[edge].labels.index(COMPASS[heading]))
        square = step(square, heading)


def _tokens(own: Grid, grid: object) -> dict[Square, str]:
    rows = grid.get("grid") if isinstance(grid, dict) else None
    is_text = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    tokens = tokens_of(rows) if rows and is_text else {}
    if list(tokens) != own.squares:
        raise InputError(f"solution: expected a grid of {own.rows} rows of {own.cols} cells")
    return tokens
