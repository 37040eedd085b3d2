"""Entering a puzzle clue by clue. A draft is a puzzle file that need not be fit to solve yet."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from deduce.app.advice import overlay
from deduce.app.table import icon, short_name
from deduce.clues.cells import Cells
from deduce.clues.kind import Kind, Placed
from deduce.clues.labels import Partition, Regions, Tiles
from deduce.clues.outside import Outside
from deduce.clues.reading import field, read_number
from deduce.clues.settings import KEY_MARKS, Flag
from deduce.core.bits import bits
from deduce.core.board import Board, between
from deduce.core.errors import InputError, OutOfTimeError
from deduce.core.geometry import Lattice, Size, Square
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of
from deduce.engine.plan import Options
from deduce.generating import order_for
from deduce.genres import catalogue, persistence
from deduce.genres.base import Genre, Grid
from deduce.puzzles.examples import example
from deduce.puzzles.grids import DESCRIPTIVE, grids_of, puzzle_of, read_draft, read_puzzle
from deduce.puzzles.modelling import boards_of, differences, set_up
from deduce.rating import rate
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.scene import clash_scene
from deduce.render.svg import Artist, view_box
from deduce.render.svg_board import LAYERS, PrintedBoard, box_of
from deduce.render.svg_shapes import CELL, HALF, Box, box_around, symbol
from deduce.rules.kit.words import capitalised
from deduce.solving import solve

LARGEST_SIDE = 50
_MOST_CYCLED = 3  # tokens that taps go through; more are typed
_MARGIN = 3  # places, where a clue has several words; or the board would shrink as they are typed
_HOW = {
    "cell": "Pick a cell, and type its clue.",
    "margin": "Pick a row or a column in the margin, and type its clue.",
    "edge": "Tap between two cells to change the mark there.",
    "line": "Drag along the cells in order, or tap them one by one and press Add.",
    "area": "Drag over the cells, or tap them one by one and press Add.",
}


def blank(kind: str, size: Sequence[object]) -> Json:
    """An empty board of a genre, a style or a pair."""
    order = order_for(kind)
    models = grids_of(example(order.kinds[0]))
    prefixes = persistence.SIDES if models[1:] else ("",)
    grids = zip(order.genres, prefixes, strict=True)
    return editing(puzzle_of(tuple(_empty(genre, _size(size), side) for genre, side in grids)))


def _size(sides: Sequence[object]) -> Size:
    with field("size"):
        rows, cols = (read_number(side, 1, LARGEST_SIDE) for side in sides)
    return rows, cols


def _resized(grid: Grid, sides: Sequence[object]) -> Grid:
    """It keeps the clues that still have a place."""
    if (size := _size(sides)) == grid.size:
        return grid
    other = _empty(grid.genre, size, grid.prefix)
    other.file |= _described(grid)
    for kind in (kind for kind in _kinds(grid) if isinstance(kind, Placed)):
        places, squares = set(kind.places(other)), set(other.squares)
        kept = {
            at: value
            for at, value in grid[kind].items()
            if at in places or (not places and squares.issuperset(kind.squares_at(at, grid)))
        }
        other = other.having(kind, kept)
    return other


def _empty(genre: Genre, size: Size, prefix: str) -> Grid:
    """It has its example's settings, and the example's layout too if that is part of the genre."""
    grid = Grid(genre, size, prefix=prefix)
    owner = next((part for part in genre.parts if part.own_board), genre.parts[0])
    model = grids_of(example(owner.id))[0]
    is_laid_out = size == model.size and any(isinstance(kind, Tiles) for kind in genre.kinds)
    for kind in genre.kinds:
        if isinstance(kind, Regions) and kind.required and not is_laid_out:
            labels = (str(n * isinstance(kind, Tiles)) for n in range(len(grid.squares)))
            grid = grid.having(kind, Partition(zip(grid.squares, labels, strict=True)))
        elif kind.required or not isinstance(kind, Placed | Regions):
            is_clue = isinstance(kind, Placed) or kind is KEY_MARKS
            grid = grid.having(kind, kind.default if is_clue else model[kind])
    return grid


def edit(draft: Json, change: Json | None) -> Json:
    """Raises InputError if the change cannot be made."""
    puzzle = read_draft({name: value for name, value in draft.items() if name != "position"})
    if not change:
        return editing(puzzle)
    if "describe" in change:
        return editing(
            Puzzle(fields(puzzle) | {k: v or None for k, v in change["describe"].items()})
        )
    grids = list(grids_of(puzzle))
    grid = grids[sheet := change.get("sheet", 0)]
    if "size" in change:
        grids[sheet] = _resized(grid, change["size"])
    elif "also" in change:
        grids[sheet] = _under(grid, catalogue.combination(change["also"]))
    else:
        kind = next(it for it in _kinds(grid) if it.fields[0] == change["field"])
        grids[sheet] = grid.having(kind, _changed(kind, grid, change))
    return editing(puzzle_of(tuple(grids), puzzle))


def _kinds(grid: Grid) -> list[Kind[Any]]:
    return [*grid.genre.kinds, *[persistence.HIGHLIGHT] * bool(grid.prefix)]


def _described(grid: Grid) -> Json:
    return {name: grid.file[name] for name in DESCRIPTIVE if name in grid.file}


def _under(grid: Grid, genre: Genre) -> Grid:
    other = grid.under(genre)
    other.file |= _described(grid)
    for kind in genre.kinds:
        if kind.required and not other[kind]:
            other = other.having(kind, _empty(genre, grid.size, "")[kind])
    return other


def _changed(kind: Kind[Any], grid: Grid, change: Json) -> Any:
    """A change names a `spot` or drags `squares`. Of its `texts` the first that reads is used."""
    squares = tuple((r, c) for r, c in change.get("squares", ()))
    if isinstance(kind, Regions):
        return _regrouped(grid[kind], squares, grid)
    if not isinstance(kind, Placed):
        name, text = kind.fields[0], change["texts"][0].strip()
        return kind.read({name: kind.from_text(name, text)}, grid) if text else kind.default
    if squares:
        place: Any = tuple(sorted(set(squares))) if kind.entered_at == "area" else squares
        # Where the places can be listed, as diagonals can, it is enough to drag the start of one.
        place = next((it for it in kind.places(grid) if it[: len(place)] == place), place)
    else:
        place = _places(kind, grid)[change["spot"]]
    rest = {at: value for at, value in grid[kind].items() if not _is_at(kind, grid, at, place)}
    if "turn" in change:
        choices = [None, *kind.choices(place, grid)]
        value = choices[(choices.index(grid[kind].get(place)) + change["turn"]) % len(choices)]
    else:
        value = _entered(kind, place, change.get("texts", ()), grid)
    # Not `put`, which would renumber clues that are entered out of order.
    if value is None and squares:
        raise InputError(f"{kind.name(place, grid)} needs a clue")
    if value is None:
        return rest
    return {at: it for at, it in grid[kind].items() if at in rest or at == place} | {place: value}


def _is_at(kind: Kind[Any], grid: Grid, one: Any, other: Any) -> bool:
    return bool(grid.cell_at(one) == other if isinstance(kind, Cells) else one == other)


def _entered(kind: Placed[Any, Any], place: Any, texts: Sequence[str], grid: Grid) -> Any:
    for number, text in enumerate(texts, 1):
        try:
            return kind.entered(place, text.strip(), grid)
        except InputError:
            if number == len(texts):
                raise
    return None


def _regrouped(labels: Partition, squares: Sequence[Square], grid: Grid) -> Partition:
    """Some squares become one group. What is left of the others falls into connected parts."""
    lattice, rest = Lattice(*grid.size), dict[str, int]()
    for square in set(grid.squares).difference(squares):
        label = labels.get(square, "")
        rest[label] = rest.get(label, 0) | 1 << lattice.index(square)
    parts = [it for all in rest.values() for it in lattice.floods(all, lattice.edges_within(all))]
    parts = sorted([*parts, lattice.set_of(list(squares))], key=lambda part: part & -part)
    numbers = {lattice.squares[at]: n for n, part in enumerate(parts, 1) for at in bits(part)}
    return Partition({square: str(numbers[square]) for square in grid.squares})


def _places(kind: Placed[Any, Any], grid: Grid) -> list[Any]:
    """Where a clue may stand; for those that are dragged, where one does."""
    return list(grid[kind] if kind.entered_at in ("line", "area") else kind.places(grid))


def editing(draft: Puzzle) -> Json:
    puzzle = read_draft(fields(draft))
    grids, boards = grids_of(puzzle), boards_of(puzzle)
    printed = [_printed(*each) for each in zip(grids, boards, strict=True)]
    figures = (_figure(*each) for each in zip(grids, printed, strict=True))
    return {
        "draft": fields(puzzle),
        "title": short_name(puzzle),
        "rules": summary.rules_of(puzzle),
        "boards": f'<div class="boards deduce">{"".join(figures)}</div>',
        "views": [each.view for each in printed],
        "sheets": [
            {
                "name": f"{grid.prefix} {grid.genre.name}".strip(),
                "size": grid.size,
                "ids": grid.genre.ids,
                "family": grid.genre.family,
                "tools": list(_tools(grid, board)),
                "settings": list(_settings(grid)),
            }
            for grid, board in zip(grids, printed, strict=True)
        ],
    }


def _printed(grid: Grid, board: Board) -> PrintedBoard:
    """Every margin that may have clues has room for one."""
    for kind in (kind for kind in grid.genre.placed if isinstance(kind, Outside)):
        for line in (line for line in kind.places(grid) if line not in grid[kind]):
            board.add_outside(line.margin, line.number, [""] * (_MARGIN if kind.spaced else 1))
    return PrintedBoard(board, dotted=grid.genre.on_vertices)


def _figure(grid: Grid, printed: PrintedBoard) -> str:
    caption = escape(f"{grid.prefix} {grid.genre.name}") * bool(grid.prefix)
    return (
        f"<figure>{caption and f'<figcaption>{caption}</figcaption>'}"
        f'<svg {view_box(printed.view)} aria-hidden="true">'
        f"{printed.markup([''] * len(LAYERS))}</svg></figure>"
    )


def _tools(grid: Grid, printed: PrintedBoard) -> Iterator[Json]:
    """Regions that need not be drawn come last."""
    kinds = sorted(_kinds(grid), key=lambda it: isinstance(it, Regions) and not it.required)
    return filter(None, (_tool(kind, grid, printed) for kind in kinds))


def _tool(kind: Kind[Any], grid: Grid, printed: PrintedBoard) -> Json | None:
    tool: Json = {"field": kind.fields[0], "name": kind.title, "spots": [], "keys": [], "asks": ""}
    if isinstance(kind, Regions):
        how = "Drag over all the cells of one, or tap them one by one and press Add."
        return tool | {"at": "area", "how": how}
    if not isinstance(kind, Placed) or (isinstance(kind, Cells) and not kind.expected(grid)):
        return None
    places, at = _places(kind, grid), kind.entered_at
    choices = kind.choices(places[0], grid) if at in ("cell", "edge") and places else ()
    has_parts = isinstance(kind, Cells) and bool(kind.signs)
    turns = (
        not has_parts
        and 0 < len(choices) <= _MOST_CYCLED
        and not any(type(it) is int for it in choices)
    )
    spots = (
        {
            "name": kind.name(place, grid),
            "boxes": _boxes(kind, place, grid, printed),
            "text": "" if value is None else kind.as_entered(place, value),
        }
        for place in places
        for value in [grid[kind].get(place)]
    )
    how = "Tap a cell to change its clue." if turns and at == "cell" else _HOW[at]
    if isinstance(kind, Cells) and has_parts:
        how = f"Pick a cell, and type {kind.expected(grid)[0]}."
    elif kind.asks and at in ("line", "area"):
        how += f" Then type the {kind.asks.lower()}."
    return tool | {
        "at": at,
        "how": how,
        "long": has_parts or bool(kind.asks) or at == "margin",
        "turns": turns or at == "edge",
        "asks": kind.asks,
        "spots": list(spots),
        "keys": [{"text": key, "icon": _key_icon(kind, key, grid)} for key in kind.keys(grid)],
    }


def _key_icon(kind: Kind[Any], key: str, grid: Grid) -> str:
    if not isinstance(kind, Cells) or key.isdigit() or key in kind.signs:
        return ""
    if not (token := kind.token(key.lower(), grid)):
        return ""
    box = box_of([(0, 0)])
    return icon(symbol(kind.symbol(token), box, "given"), box)


def _boxes(kind: Placed[Any, Any], place: Any, grid: Grid, printed: PrintedBoard) -> list[Box]:
    squares, board = kind.squares_at(place, grid), printed.board
    if kind.entered_at == "edge":
        return [box_around(printed.xy(between(*squares)), HALF)]
    if kind.entered_at != "margin":
        return [box_of(board.tiles.get(square, [square])) for square in squares]
    x, y, _, _ = box_of(squares[:1])
    depth = 27 * board.depth(place.margin)
    along = {"left": x - depth - 3, "top": y - depth - 3, "right": x + CELL, "bottom": y + CELL}
    start, depth = along[place.margin], depth + 3
    return [Box(start, y, depth, CELL) if place.is_row else Box(x, start, CELL, depth)]


def _settings(grid: Grid) -> Iterator[Json]:
    for kind in (kind for kind in grid.genre.kinds if not isinstance(kind, Placed | Regions)):
        name = kind.fields[0]
        typed = kind.typed(name, kind.write(grid[kind], grid)[name], grid)
        yield {
            "field": name,
            "name": "Answer key, such as: rows 2 8" if kind is KEY_MARKS else kind.title,
            "text": " ".join(line.partition(":")[2].strip() for line in typed),
            "choices": ["yes", "no", *kind.parts] if isinstance(kind, Flag) else [],
            "matters": kind is not KEY_MARKS,
        }


def verdict(draft: Json, seconds: float | None) -> Json:
    """Whether a draft has one solution, and how hard it is."""
    budget = Budget(seconds)
    try:
        setup = set_up(puzzle := read_puzzle(draft))
        solutions = solutions_of(setup.start(), budget)
    except InputError as error:
        return {"status": "unfinished", "text": f"Not a puzzle yet. {capitalised(str(error))}."}
    except OutOfTimeError:
        return {"status": "timeout", "text": "It will take a while to count the solutions."}
    if len(solutions) == 1:
        rated = rate(puzzle, Options(), budget)
        if rated.tier is None:
            return {"status": "unrated", "text": "One solution. It will take a while to rate."}
        hard = f"{rated.grade} ({summary.tier_name(rated.tier)}; score {rated.score:.1f})"
        return {"status": "solved", "text": f"One solution: {hard}."}
    diagram = Diagram(puzzle)
    if solutions:
        inks = (ink for name in differences(*solutions) for ink in diagram.places.covered(name))
        text = "More than one solution: it needs more clues."
        return {"status": "multiple", "text": text, "overlay": overlay(diagram, inks, "look")}
    trace = solve(puzzle, Options(), budget)
    if trace.status != "impossible":
        return {"status": "impossible", "text": "No solution."}
    marked = list(Artist(diagram).overlay(clash_scene(diagram, trace.clash)))
    text = f"No solution. {summary.clash_sentence(trace)}"
    return {"status": "impossible", "text": text, "overlay": marked}
