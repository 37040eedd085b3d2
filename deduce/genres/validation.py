"""From the JSON of a puzzle file to a Puzzle."""

from math import isfinite

from deduce.core.errors import InputError, quoted
from deduce.core.geometry import square_name
from deduce.core.puzzle import Json, Puzzle
from deduce.genres import persistence
from deduce.genres.catalogue import GENRES, VARIANTS, genre_id, genre_of
from deduce.genres.marks import read_position
from deduce.genres.reading import (
    field,
    read_list,
    read_number,
    read_object,
    read_regions,
    read_square,
    size_of,
)

DESCRIPTIVE = ("id", "title", "author", "source", "points")
MAX_TEXT = 10_000


def parse(data: object) -> Puzzle:
    """Validate a puzzle file's object. Raises InputError, naming the field and the cause."""
    puzzle = _with_genre(data, (*GENRES, persistence.ID))
    if puzzle["genre"] == persistence.ID:
        _read_pair(puzzle)
    else:
        _read_half(puzzle, "position")
    if "position" in puzzle:
        with field("position"):
            marks = read_list(puzzle["position"], "facts")
            read_position(puzzle, marks)
        puzzle["position"] = marks
    return Puzzle(puzzle)


def _with_genre(data: object, known: tuple[str, ...]) -> Json:
    if not isinstance(data, dict):
        raise InputError(f"a puzzle is a JSON object, not {quoted(data)}")
    puzzle = {name: value for name, value in data.items() if value is not None}
    if "genre" not in puzzle:
        raise InputError("the field 'genre' is missing")
    with field("genre"):
        puzzle["genre"] = genre_id(puzzle["genre"], known)
    return puzzle


def _read_half(data: Json, extra: str) -> None:
    if "also" in data and data["genre"] in VARIANTS:
        with field("also"):
            names = read_list(data["also"], "Sudoku variants")
            data["also"] = list(dict.fromkeys(genre_id(name, tuple(VARIANTS)) for name in names))
    elif "also" in data:
        raise InputError(f"also: only Sudoku variants combine, and this is {data['genre']}")
    genre = genre_of(data)
    read_object(data, ("genre", "grid", *genre.fields, "answer", extra, *DESCRIPTIVE))
    if "grid" not in data:
        raise InputError("the field 'grid' is missing")
    _read_description(data)
    genre.read(data)
    if "answer" in data:
        with field("answer"):
            data["answer"] = _read_answer(data)


def _read_pair(data: Json) -> None:
    read_object(data, ("genre", "puzzles", "malus", "position", *DESCRIPTIVE))
    _read_description(data)
    with field("puzzles"):
        listed = read_list(data.get("puzzles", []), "two puzzles")
        if len(listed) != 2:
            raise InputError(f"a pair has two puzzles, not {len(listed)}")
        data["puzzles"] = [_with_genre(half, tuple(GENRES)) for half in listed]
        persistence.pair_id(*(half["genre"] for half in data["puzzles"]))
    for side, half in zip("AB", data["puzzles"], strict=True):
        with field(f"puzzle {side}"):
            _read_half(half, "highlight")
            if "highlight" in half:
                read_regions(half, "highlight")
                persistence.check_highlight(half)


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


def _read_answer(data: Json) -> Json:
    answer = dict(read_object(data["answer"], ("rows", "cols", "dots")))
    size = size_of(data)
    for name, count in zip(("rows", "cols"), size, strict=True):
        if name in answer:
            with field(name):
                answer[name] = [read_number(n, 1, count) for n in read_list(answer[name], "lines")]
                if len(answer[name]) > count:
                    raise InputError(f"it marks {len(answer[name])} lines of {count}")
    if "dots" in answer:
        with field("dots"):
            cells = read_list(answer["dots"], "cells")
            answer["dots"] = [square_name(read_square(cell, size)) for cell in cells]
    return answer
