"""The sections of a `.sdk` file: `[Puzzle]` holds the givens, and `[State]` the progress."""

import re

from deduce.codecs.grids import name_at, tokens_of
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats.draft import with_position
from deduce.formats.source import Line, Lines
from deduce.formats.sudoku import grid

SECTION = re.compile(r"\[(?!code\]|spoiler\]|quote\])([a-z ]+)\]", re.I)


def read(first: Line, lines: Lines) -> Json:
    """The puzzle of the sections from `first` up to the next that repeats a name."""
    sections: dict[str, list[Line]] = {}
    section: list[Line] = []
    lines.put_back(first)
    for line in lines:
        found = SECTION.fullmatch(line.text)
        if found and found[1].lower() in sections:
            lines.put_back(line)
            break
        if found:
            section = sections[found[1].lower()] = []
        else:
            section.append(line)
    data = _grid(sections.get("puzzle", []), "[Puzzle]")
    if not any(line.text for line in sections.get("state", [])):
        return data
    givens, state = tokens_of(data["grid"]), tokens_of(_grid(sections["state"], "[State]")["grid"])
    if len(givens) != len(state):
        raise InputError("[State] is not of the same size as [Puzzle]")
    marks = [
        f"{name_at(at, len(data['grid']))}={digit}"
        for at, digit in enumerate(state)
        if digit not in (".", givens[at])
    ]
    return with_position(data, marks)


def _grid(section: list[Line], name: str) -> Json:
    lines = Lines(iter(section))
    found = [
        data
        for line in lines
        if (data := grid.read_one_line(line, lines) or grid.take(line, lines))
    ]
    if len(found) != 1:
        raise InputError(f"the section {name} must hold one grid, and holds {len(found)}")
    return found[0]
