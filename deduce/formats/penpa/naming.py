"""Which genre a drawing is of, and the lines at the end of our own links' rules that say so."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from deduce.clues.kind import Kind
from deduce.clues.settings import Diagonals
from deduce.clues.shapes import Lines
from deduce.clues.totals import Cages
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json, Puzzle
from deduce.formats import strict_json
from deduce.formats.draft import SUDOKU, is_sudoku
from deduce.formats.penpa.drawing import Drawing
from deduce.formats.penpa.shapes import sample
from deduce.formats.penpa.wire import Page
from deduce.genres import catalogue, persistence
from deduce.genres.base import Genre, Grid
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import boards_of

Statement = tuple[Genre, dict[str, str]]  # a grid's genre, and some of its fields as they are typed
_IDLE_TAGS = ("noconflict", "non-alphanumeric", "puzzlehunt")
_NUMBERING = re.compile(r"(?:\bno\.?|#)? ?\d+(?:[x×]\d+)?|[(),:+&-]|\b(?:easy|medium|hard)\b")
_LONGEST_NAME = 4  # in words
_TOOLS = {"cage", "thermometer", "sum arrow", "slant"}


def rules_for(puzzle: Puzzle) -> str:
    """The rules in words, for whoever opens the link."""
    grids = grids_of(puzzle)
    lines = [persistence.RULES] * (len(grids) - 1)
    for side, grid, board in zip(("Left", "Right"), grids, boards_of(puzzle), strict=False):
        words = f"{side}, {grid.genre.name}: " * (len(grids) - 1) + grid.genre.rules
        words += f" {board.note}." * bool(board.note)
        lines.append(
            words + " Write a wide cell's digit in its top left square." * bool(board.tiles)
        )
    return "\n".join(lines)


def statement(grid: Grid, stated: Collection[Kind[Any]]) -> Iterator[str]:
    """Penpa+ keeps the rules when a link is shared again, but drops tags that it does not know."""
    yield f"genre: {' + '.join(grid.genre.ids)}"
    for kind in (kind for kind in grid.kinds if kind in stated):
        for name, written in kind.write(grid[kind], grid).items():
            typed = [] if kind is grid.genre.cells else [*kind.typed(name, written, grid)]
            yield typed[0] if len(typed) == 1 else f"{name}: {json.dumps(written)}"


def statements_in(rules: str) -> tuple[str, list[Statement]]:
    """The rules without those lines, and what the lines say."""
    lines = rules.split("\n")
    found: list[Statement] = []
    fields: dict[str, str] = {}
    end = len(lines)
    for number in reversed(range(end)):
        if not (line := re.fullmatch(r"([a-z_]+): ?(.*)", lines[number].strip())):
            break
        if line[1] != "genre":
            fields[line[1]] = line[2]
            continue
        ids = [catalogue.genre_named(name) or "" for name in line[2].split("+")]
        if not all(map(is_sudoku if ids[1:] else catalogue.find, ids)):
            raise InputError(f"the link's rules name the genre {quoted(line[2])}, which is unknown")
        found.insert(0, (catalogue.combination(ids), fields))
        fields, end = {}, number
    return "\n".join(lines[:end]), found


def stated_fields(kind: Kind[Any], typed: dict[str, str]) -> Json:
    def field(name: str, text: str) -> object:
        try:
            return (
                strict_json.loads(text)
                if text.startswith(("[", "{"))
                else kind.from_text(name, text)
            )
        except json.JSONDecodeError:
            raise InputError(f"in the link's rules, {name} cannot be {quoted(text)}") from None

    return {name: field(name, typed[name]) for name in kind.fields if name in typed}


def tags_for(genre: Genre, has_regions: bool) -> list[str]:
    """The tag `classic` has Penpa+ show the clashes in the usual boxes."""
    own = "irregular" if has_regions else "classic"
    return [own if id == SUDOKU else id.replace("-", "") for id in genre.ids]


def genre_of(page: Page, drawing: Drawing, wanted: Sequence[str], warnings: list[str]) -> Genre:
    """`wanted` is the user's word. A tag may add a Sudoku rule to it, but must not gainsay it."""
    titled, tagged = _titled(page.title), _tagged(page, wanted)
    ids = [*wanted] or tagged or titled
    if persistence.ID in ids:
        raise InputError("end a pair's rules with a line such as `genre: cave` for each grid")
    if not ids or not (wanted or _agree(titled, tagged)):
        doubt = "its title and its tag disagree" if ids else "no tag or title names its genre"
        raise InputError(f"a Penpa+ link is a drawing, and {doubt}; pass --genre")
    if not _agree(ids, tagged) and not (titled and _agree(ids, titled)):
        raise InputError(f"the link's tag names another genre, {tagged[0]}; leave out --genre")
    if not is_sudoku(ids[0]):
        if titled != ids and page.title and _mentions_a_genre(page.title):
            warnings.append(f"the title is {quoted(page.title, 80)}, but this is read as {ids[0]}")
        return catalogue.combination(ids)
    ids = [id for id in (*ids, *tagged, *titled) if is_sudoku(id)]
    ids += _drawn_rules(drawing, catalogue.combination(ids))
    if not titled and _mentions_a_genre(page.title):
        warnings.append(f"the title is {quoted(page.title, 80)}, which may name another rule")
    return catalogue.combination([id for id in ids if id != SUDOKU] or ids)


def _agree(some: Sequence[str], others: Sequence[str]) -> bool:
    ids = {*some, *others}
    return len(ids) < 2 or all(map(is_sudoku, ids))


def _tagged(page: Page, wanted: Sequence[str]) -> list[str]:
    ids = []
    for tag in (tag for tag in page.tags if tag not in _IDLE_TAGS):
        if not (genre := catalogue.find(catalogue.genre_named(tag) or "")):
            raise InputError(f"the link's tag names another genre than deduce has: {quoted(tag)}")
        # Setters start from such a puzzle's page, and forget its tag.
        if not genre.on_vertices or (page.dotted and not wanted):
            ids.append(genre.id)
    if not _agree(ids, ()):
        raise InputError(f"the link's tags name several genres: {', '.join(dict.fromkeys(ids))}")
    return [*dict.fromkeys(ids)]


def _titled(title: str) -> list[str]:
    """The genres, if the title is nothing but their names and perhaps a number."""
    words, ids = _NUMBERING.sub(" ", title[:200].lower()).split(), []
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if id := catalogue.genre_named(" ".join(words[:length])):
                ids.append(id)
                del words[:length]
                break
        else:
            return []
    return [*dict.fromkeys(ids)] if _agree(ids, ()) else []


def _mentions_a_genre(title: str) -> bool:
    words = re.findall(r"\w{3,}", title[:200].lower())
    return any(map(catalogue.genre_named, (*words, *map("".join, pairwise(words)))))


def _drawn_rules(drawing: Drawing, genre: Genre) -> Iterator[str]:
    """Penpa+ has a tool each for cages, thermometers, arrows and diagonals, which says the rule."""
    grid = Grid(genre, drawing.size)
    tools = {"cage" if mark.what == "cage outline" else mark.what for mark in drawing.all}
    tools -= {_tool(kind, grid) for kind in genre.kinds}
    for id, other in catalogue.genres().items() if tools & _TOOLS else ():
        own = [kind for kind in other.kinds if _tool(kind, grid) in tools]
        is_dashed = any(isinstance(kind, Diagonals) and kind.style != "thin" for kind in own)
        if own and is_sudoku(id) and not is_dashed:
            tools -= {_tool(kind, grid) for kind in own}
            yield id


def _tool(kind: Kind[Any], grid: Grid) -> str:
    if isinstance(kind, Lines):
        mark = sample(kind, grid)
        return mark.what if mark and mark.what in _TOOLS else ""
    return "cage" if isinstance(kind, Cages) else "slant" if isinstance(kind, Diagonals) else ""
