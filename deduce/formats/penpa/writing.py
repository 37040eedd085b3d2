"""From a puzzle to a Penpa+ link, which checks the answer and reads back as the same puzzle."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import ceil, floor
from typing import Any

from deduce.clues.kind import Kind
from deduce.clues.labels import Partition, Regions
from deduce.clues.shapes import Areas
from deduce.core.errors import InputError
from deduce.core.geometry import Square
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.formats.aside import Aside
from deduce.formats.penpa.inking import page_inks
from deduce.formats.penpa.naming import rules_for, statement, tags_for
from deduce.formats.penpa.reading import finder_number, read
from deduce.formats.penpa.wire import LayerItem, Page, pack
from deduce.formats.penpa.work import inks_for, tool_for
from deduce.genres.base import Grid, Grids
from deduce.puzzles.grids import grids_of, name_of, read_puzzle
from deduce.puzzles.marks import read_position

Stated = list[set[Kind[Any]]]  # for each grid, the kinds that the rules spell out


def write(puzzle: Puzzle, solution: Json | None) -> str:
    """Settings are spelled out after the rules, and so is any kind whose drawing is ambiguous."""
    page, grids = _page(puzzle, solution), grids_of(puzzle)
    stated: Stated = [
        {
            it
            for it in grid.kinds
            if finder_number(it) < 0 and (it.required or grid[it] != it.default)
        }
        for grid in grids
    ]
    while True:
        lines = (line for it in zip(grids, stated, strict=True) for line in statement(*it))
        whole = replace(page, rules="\n".join((page.rules, "", *lines)))
        if not any(misread := _misread(pack(replace(whole, work=[], answer=[])), grids, stated)):
            return pack(whole)
        if all(more <= some for more, some in zip(misread, stated, strict=True)):
            raise InputError("a Penpa+ link cannot hold this puzzle; use --to text or --to json")
        stated = [more | some for more, some in zip(misread, stated, strict=True)]


def _misread(link: str, grids: Grids, stated: Stated) -> Stated:
    """If the link is refused, the shapes are suspected first, and then every kind."""
    with suppress(InputError):
        again = grids_of(read_puzzle(read(link, (), Aside())))
        return [
            {kind for kind in grid.kinds if _said(kind, grid) != _said(kind, other)}
            for grid, other in zip(grids, again, strict=True)
        ]
    areas: Stated = [{it for it in grid.kinds if isinstance(it, Areas)} for grid in grids]
    others: Stated = [
        {it for it in grid.kinds if it is not grid.genre.cells and grid[it]} for grid in grids
    ]
    for suspects in areas, others:
        if not all(more <= some for more, some in zip(suspects, stated, strict=True)):
            return suspects
    return [{grid.genre.cells} for grid in grids]


def _said(kind: Kind[Any], grid: Grid) -> object:
    """A kind's clues, whatever their labels and their order."""
    if isinstance(value := grid[kind], Partition):
        return [*value.groups.values()]
    if isinstance(kind, Areas):
        return {frozenset(area): clue for area, clue in value.items()}
    return value


def _page(puzzle: Puzzle, solution: Json | None) -> Page:
    """A pair's grids lie side by side, with their first rows level."""
    data = fields(puzzle)
    setup, marks = read_position(puzzle, data.get("position", ()))
    answer = setup.shown_by(solution) if solution else []
    first, inks = setup.grids[0], [*page_inks(puzzle)]
    page = Page(
        (0, 0), [], [], [], [], data.get("title") or name_of(puzzle), data.get("author", "")
    )
    top = max(_reach(grid, own, 0)[0] for grid, own in zip(setup.grids, inks, strict=True))
    for grid, sheet, own in zip(setup.grids, setup.model.sheets, inks, strict=True):
        before, after = _reach(grid, own, 1)
        origin = top, page.size[1] + bool(page.cells) + before
        page.size = max(page.size[0], top + _reach(grid, own, 0)[1]), origin[1] + after
        page.cells += [(r + origin[0], c + origin[1]) for r, c in grid.squares]
        page.puzzle += _moved(own, origin)
        page.work += _moved(inks_for(marks, setup, sheet), origin)
        page.answer += _moved(inks_for(answer, setup, sheet, checked=True), origin)
    has_regions = any(isinstance(kind, Regions) and first[kind] for kind in first.kinds)
    page.tags = [tag for grid in setup.grids for tag in tags_for(grid.genre, has_regions)]
    page.rules, page.dotted = rules_for(puzzle), first.genre.on_vertices
    page.tool = tool_for(setup.model.sheets[0], first.genre)
    return page


def _reach(grid: Grid, inks: Iterable[LayerItem], axis: int) -> tuple[int, int]:
    """How many rows, or columns, the ink needs before the grid's first, and from that one on."""
    places = [0, grid.size[axis] - 1, *(point[axis] for ink in inks for point in ink.at)]
    return -floor(min(places) + 0.5), ceil(max(places) + 0.5)


def _moved(inks: Iterable[LayerItem], by: Square) -> list[LayerItem]:
    return [ink._replace(at=tuple((r + by[0], c + by[1]) for r, c in ink.at)) for ink in inks]
