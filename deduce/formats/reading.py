"""Works out the format of each part of a source, and reads its puzzles."""

from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.errors import MAX_TRACE_BYTES, InputError
from deduce.core.puzzle import Puzzle
from deduce.formats import strict_json
from deduce.formats.source import Lines, Source, file_lines, is_literal, literal_lines, name_of
from deduce.genres import parse


class Entry(NamedTuple):
    """One puzzle of a source, or the reason why it cannot be read."""

    place: str
    puzzle: Puzzle | None
    error: InputError | None
    warnings: tuple[str, ...]


def read_puzzles(source: Source, genre: str | None = None) -> Iterator[Entry]:
    """Each puzzle of a file, of standard input (`-`) or of the text given, in order."""
    literal = is_literal(source)
    name = "input" if literal else name_of(source)
    lines = Lines(literal_lines(str(source)) if literal else file_lines(source))
    try:
        while line := lines.next_filled():
            place = f"{name}, line {line.number}"
            try:
                if strict_json.OPENING.match(line.text):
                    text = strict_json.take_text(line, lines, MAX_TRACE_BYTES, False)
                    data = strict_json.decode(text, line)
                else:
                    cells = line.text.replace("0", ".")
                    rows = [" ".join(cells[at : at + 9]) for at in range(0, len(cells), 9)]
                    data = {"genre": genre or "sudoku", "grid": rows}
                yield Entry(place, parse(data), None, ())
            except InputError as error:
                yield Entry(place, None, error.at(place), ())
    except InputError as error:
        yield Entry(name, None, error.at(name), ())
