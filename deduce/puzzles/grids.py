"""Between a puzzle file's object and its parsed grids."""

from collections.abc import Sequence
from math import isfinite
from typing import Any

from deduce.clues.kind import Kind
from deduce.clues.reading import field, read_list, read_number, read_object, read_rows
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json, Puzzle, fields, parsed
from deduce.genres import catalogue, persistence
from deduce.genres.base import Genre, Grid, Grids

DESCRIPTIVE = ("id", "title", "author", "source", "points")
MAX_TEXT = 10_000


def grids_of(puzzle: Puzzle) -> Grids:
    """A puzzle as the rest of the package knows it: one grid, or the two of a pair."""
    return parsed(puzzle, lambda data: read_grids(data)[1])


def puzzle_of(grids: Grids, like: Puzzle | None = None) -> Puzzle:
    """The puzzle with these grids. A pair takes its own fields, such as a title, from `like`."""
    return _puzzle(fields(like) if like else {"genre": persistence.ID}, grids)


def _puzzle(pair: Json, grids: Grids) -> Puzzle:
    files = [grid.to_json() for grid in grids]
    puzzle = Puzzle(pair | {"puzzles": files} if files[1:] else files[0])
    parsed(puzzle, lambda _: grids)
    return puzzle


def read_puzzle(data: object) -> Puzzle:
    """Raises InputError, naming the field and the cause. The position is not looked at."""
    return _puzzle(*read_grids(data))


def name_of(puzzle: Puzzle) -> str:
    names = " and ".join(grid.genre.name for grid in grids_of(puzzle))
    return f"{persistence.NAME}: {names}" if puzzle.genre == persistence.ID else names


def read_draft(data: object) -> Puzzle:
    """A puzzle that is still being entered: it can be drawn, but may not be fit to solve."""
    return _puzzle(*read_grids(data, checked=False))


def read_grids(item: object, checked: bool = True) -> tuple[Json, Grids]:
    """The outermost fields, tidied, and the grids."""
    data = _with_genre(item, persistence.ID)
    if data["genre"] != persistence.ID:
        return data, (_read_grid(data, "", (), checked, "position"),)
    read_object(data, ("genre", "puzzles", "malus", "position", *DESCRIPTIVE))
    _read_description(data)
    with field("puzzles"):
        listed = read_list(data.get("puzzles", []), "two puzzles")
        if len(listed) != 2:
            raise InputError(f"a pair has two puzzles, not {len(listed)}")
        halves = [_with_genre(half) for half in listed]
        persistence.pair_id(*(half["genre"] for half in halves))
    grids = []
    for prefix, half in zip(persistence.SIDES, halves, strict=True):
        with field(f"puzzle {prefix[0]}"):
            grids.append(_read_grid(half, prefix, [persistence.HIGHLIGHT], checked))
            if checked:
                persistence.check_highlight(grids[-1])
    return data, tuple(grids)


def _with_genre(item: object, *others: str) -> Json:
    if not isinstance(item, dict):
        raise InputError(f"a puzzle is a JSON object, not {quoted(item)}")
    data = {name: value for name, value in item.items() if value is not None}
    if "genre" not in data:
        raise InputError("the field 'genre' is missing")
    if (id := _id_of(data["genre"])) not in others and not _genre_with(id):
        raise catalogue.unknown(data["genre"], [*catalogue.genres(), *others]).at("genre")
    if isinstance(data.get("position"), list | tuple):
        data["position"] = list(data["position"])
    return data | {"genre": id}


def _id_of(name: object) -> str:
    return catalogue.id_named(str(name)[:200]) or ""


def _genre_with(id: str) -> Genre | None:
    genre = catalogue.find(id)
    return genre if genre and genre.id == id else None


def _read_genre(data: Json) -> Genre:
    genre = catalogue.combination([data["genre"]])
    if "also" not in data:
        return genre
    with field("also"):
        if not genre.family:
            raise InputError(f"only Sudoku variants combine, and this is {genre.id}")
        names = read_list(data["also"], "Sudoku variants")
        for name in names:
            other = _genre_with(_id_of(name))
            if not other or other.family != genre.family:
                kin = [id for id, each in catalogue.genres().items() if each.family == genre.family]
                raise catalogue.unknown(name, kin)
        data["also"] = list(dict.fromkeys(map(_id_of, names)))
        return catalogue.combination([genre.id, *data["also"]])


def _read_grid(
    data: Json, prefix: str, more: Sequence[Kind[Any]], checked: bool, *others: str
) -> Grid:
    genre = _read_genre(data)
    kinds = [*genre.kinds, *more]
    own = [name for kind in kinds for name in kind.fields]
    read_object(data, ("genre", *["also"] * bool(genre.family), *own, *others, *DESCRIPTIVE))
    for kind in kinds:
        if kind.required and not data.keys() & kind.fields:
            raise InputError(f"the field {kind.fields[0]!r} is missing")
    _read_description(data)
    with field("grid"):
        rows = read_rows(data["grid"])
        size = len(rows), len(rows[0])
        genre.check_size(size, data)
    grid, split = Grid(genre, size, data | dict.fromkeys(data.keys() & own), prefix), {"grid": rows}
    for kind in kinds:
        if data.keys() & kind.fields:
            grid = grid.having(kind, kind.read(data | split, grid))
    if checked:
        for kind in kinds:
            kind.check(grid)
        genre.check(grid)
    return grid


def _read_description(data: Json) -> None:
    for name in ("id", "title", "author", "source"):
        value = data.get(name, "")
        if not isinstance(value, str) and (type(value) is not int or abs(value) > 10**30):
            raise InputError(f"{name}: expected text, not a {type(value).__name__}")
        if name != "id" and name in data:
            data[name] = value = str(value)
        if len(str(value)) > MAX_TEXT:
            raise InputError(f"{name}: longer than the limit of {MAX_TEXT:,} characters")
    for name in ("points", "malus"):
        value = data.get(name)
        if value is not None and not (isinstance(value, float) and isfinite(value) and value > 0):
            with field(name):
                data[name] = read_number(value)
