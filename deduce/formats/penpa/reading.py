"""From a Penpa+ link to a puzzle. Every mark must turn out to be part of it."""

from collections.abc import Sequence
from typing import Any

from deduce.clues.kind import Kind, Placed
from deduce.clues.labels import Regions
from deduce.clues.settings import NumberList
from deduce.core.board import between
from deduce.core.errors import InputError, quoted
from deduce.core.facts import Fact
from deduce.core.puzzle import Json, Puzzle
from deduce.formats.aside import Aside
from deduce.formats.draft import is_sudoku, with_position
from deduce.formats.penpa import kinds, shapes
from deduce.formats.penpa.captions import read_setting, take_reminder
from deduce.formats.penpa.drawing import Drawing, PageFrame
from deduce.formats.penpa.inking import page_inks
from deduce.formats.penpa.marks import DrawnMark, marks_of
from deduce.formats.penpa.naming import Statement, genre_of, rules_for, stated_fields, statements_in
from deduce.formats.penpa.wire import Page, unpack
from deduce.formats.penpa.work import completed, facts_in, without_notes
from deduce.genres import persistence
from deduce.genres.base import Genre, Grid
from deduce.puzzles.grids import name_of, read_draft, read_puzzle
from deduce.puzzles.modelling import set_up

_FINDERS = (*shapes.FINDERS, *kinds.FINDERS)


def finder_number(kind: Kind[Any]) -> int:
    """When a kind is looked for. It is -1 for a setting, or any other that cannot be found."""
    return next((at for at, (sort, _) in enumerate(_FINDERS) if isinstance(kind, sort)), -1)


def read(link: str, wanted: Sequence[str], aside: Aside) -> Json:
    page = unpack(link)
    layout = PageFrame(page)
    drawings = layout.drawings(page.puzzle)
    aside.rules, statements = statements_in(page.rules)
    is_ours = bool(statements)
    statements = statements or [(genre_of(page, drawings[0], wanted, aside.warnings), {})]
    if len(statements) != len(drawings):
        grids = "two grids" if drawings[1:] else "one grid"
        raise InputError(f"the page has {grids}, so it is no {statements[0][0].name}")
    halves = [
        _fields(drawing, statement, aside, is_ours, bool(drawings[1:]))
        for drawing, statement in zip(drawings, statements, strict=True)
    ]
    data: Json = {"genre": persistence.ID, "puzzles": halves} if halves[1:] else halves[0]
    draft = read_draft(data)
    for drawing, inks, statement in zip(drawings, page_inks(draft), statements, strict=True):
        _account_for(drawing, [*marks_of(inks)], statement)
    aside.rules = aside.rules.removeprefix(rules_for(draft)).strip()
    if page.title and page.title != name_of(draft):
        data["title"] = page.title
    if page.author:
        data["author"] = page.author
    return with_position(data, _position(read_puzzle(data), page, layout, aside))


def _fields(drawing: Drawing, statement: Statement, aside: Aside, ours: bool, paired: bool) -> Json:
    genre, typed = statement
    own = [*genre.kinds, *[persistence.HIGHLIGHT] * paired]
    if unknown := typed.keys() - {name for kind in own for name in kind.fields}:
        raise InputError(f"the link's rules state {quoted(min(unknown))}, which {genre.name} lacks")
    genre.check_size(drawing.size, {"regions"})
    _take_decoration(drawing, genre)
    grid = Grid(genre, drawing.size)
    data = dict(grid.file)
    for kind in sorted(own, key=finder_number):
        if fields := stated_fields(kind, typed):
            data |= fields
        elif (number := finder_number(kind)) >= 0:
            data |= _FINDERS[number][1](kind, drawing, grid)
        elif not ours or kind.required:
            data |= read_setting(kind, drawing, aside)
        if isinstance(kind, NumberList):
            grid = grid.having(kind, kind.read(data, grid))
    take_reminder(drawing, grid)
    return {name: data[name] for name in (*grid.file, "grid")} | data


def _take_decoration(drawing: Drawing, genre: Genre) -> None:
    """Lines on or beyond the frame, and a colour that every text has, tell nothing apart."""
    if not genre.on_vertices:
        lines = drawing.of("border", "side line", "erased line")
        drawing.take(mark for mark in lines if between(*mark.at) not in drawing)
    colours = drawing.of("coloured text")
    if len(colours) == len(drawing.of("text")) and len({mark.text for mark in colours}) == 1:
        drawing.take(colours)


def _account_for(drawing: Drawing, printed: list[DrawnMark], statement: Statement) -> None:
    """Refuse what the puzzle as read would not print, and what is stated but no longer drawn."""
    genre, typed = statement
    drawing.take(printed)
    if drawing.left:
        advice = "; if it is a variant's, name that with --genre" * is_sudoku(genre.id)
        raise InputError(f"{genre.name} has no use for {drawing.described(drawing.left)}{advice}")
    stated = [kind for kind in genre.kinds if typed.keys() & kind.fields]
    if "highlight" in typed or any(isinstance(kind, Placed | Regions) for kind in stated):
        hidden = {mark.at for mark in drawing.all if mark.what in ("block", "shading")}
        missing = [it for it in printed if it not in drawing.all and it.at not in hidden]
        if missing:
            raise InputError(f"its rules state {drawing.described(missing)}, which is not drawn")


def _position(puzzle: Puzzle, page: Page, layout: PageFrame, aside: Aside) -> list[str]:
    """The solver's marks. The setter's answer is put aside, to be compared with the rules."""
    if not (work := without_notes(page.work)) and not page.answer:
        return []
    setup = set_up(puzzle)
    marks: list[Fact] = []
    answer: list[Fact] = []
    own = zip(layout.drawings(work), layout.drawings(page.answer), strict=True)
    for grid, sheet, (drawn, checked) in zip(setup.grids, setup.model.sheets, own, strict=True):
        marks += facts_in(drawn, sheet, grid.genre)
        answer += completed(facts_in(checked, sheet, grid.genre), sheet, setup.givens)
        if drawn.left:
            unread = drawn.described(drawn.left)
            aside.warnings.append(f"some of the solver's marks are left out: {unread}")
    aside.solution = [*map(setup.model.spell, answer)]
    return [*map(setup.model.spell, dict.fromkeys(marks))]
