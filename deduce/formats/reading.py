"""From a source to validated puzzles, each with its place."""

from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Puzzle
from deduce.formats.draft import SUDOKU, Draft, NothingFoundError, is_sudoku, unknown_genre
from deduce.formats.scanner import Scanner
from deduce.formats.source import (
    Line,
    Lines,
    SheetStart,
    Source,
    file_lines,
    is_literal,
    literal_lines,
    name_of,
    saved_lines,
)
from deduce.genres import persistence
from deduce.genres.catalogue import genre_named, spelled
from deduce.puzzles.parsing import parse


class Entry(NamedTuple):
    """One puzzle of a source, or the reason why it cannot be read."""

    place: str
    puzzle: Puzzle | None
    error: InputError | None
    warnings: tuple[str, ...]


def read_puzzles(source: Source, genre: str | None = None) -> Iterator[Entry]:
    """Each puzzle of a file, of standard input (`-`) or of the text given, in order.

    Nothing is raised for bad input: it becomes an entry with an error, and reading goes on.
    """
    text = str(source) if is_literal(source) else None
    name = name_of(source) if text is None else "input"
    one_line = text is not None and "\n" not in text.strip()
    try:
        lines = file_lines(source) if text is None else literal_lines(text)
        yield from _entries(lines, name, not one_line, genre)
    except InputError as error:
        if one_line and isinstance(error, NothingFoundError):
            name = quoted(text, 200)
            error = InputError("no such file, and not a puzzle or a link either")
        yield Entry(name, None, error.at(name), ())


def read_content(content: bytes, name: str, genre: str | None = None) -> Iterator[Entry]:
    """The same for what a file holds, or what is pasted. Nothing in it is taken for a path."""
    try:
        yield from _entries(saved_lines(content), name, b"\n" in content.strip(), genre)
    except InputError as error:
        yield Entry(name, None, error.at(name), ())


def _entries(
    lines: Iterator[Line], name: str, numbered: bool, genre: str | None
) -> Iterator[Entry]:
    wanted = _wanted(genre)
    sheets: list[Line] = []
    for draft in Scanner(Lines(_text_of(lines, sheets)), wanted).drafts():
        if doubt := next((it.raw for it in reversed(sheets) if it.number <= draft.line), ""):
            from deduce.formats.aside import Aside

            draft = draft._replace(aside=(aside := draft.aside or Aside()))
            aside.warnings.append(doubt)
        number = getattr(draft.data, "line_number", draft.line)
        place = f"{name}, line {number}" if numbered else name
        yield _entry(draft, f"{place}, {draft.part}" if draft.part else place, wanted)


def _text_of(lines: Iterator[Line], sheets: list[Line]) -> Iterator[Line]:
    for line in lines:
        if isinstance(line, SheetStart):
            sheets.append(line)
        else:
            yield line


def _wanted(genre: str | None) -> str | None:
    if genre and spelled(genre) in persistence.PAIRS:
        return persistence.ID
    wanted = genre_named(genre) if genre else None
    if genre and not wanted:
        raise unknown_genre(genre).at("--genre")
    return wanted


def _entry(draft: Draft, place: str, genre: str | None) -> Entry:
    data = draft.data
    if isinstance(data, InputError):
        return Entry(place, None, InputError(f"{place}: {data}{draft.hint}"), ())
    if genre and is_sudoku(genre) and not draft.native and isinstance(data, dict):
        data = data | {"genre": genre} if data["genre"] == SUDOKU else data
    try:
        puzzle = parse(data)
    except InputError as error:
        return _entry(draft._replace(data=error), place, genre)
    if draft.aside:
        draft.aside.told(puzzle)
    if genre and puzzle.genre != genre:
        ignored = f"the input says that this is {puzzle.genre}, so --genre {genre} is ignored"
        puzzle._told([*puzzle.warnings, ignored], puzzle._caveat)
    return Entry(place, puzzle, None, puzzle.warnings)
