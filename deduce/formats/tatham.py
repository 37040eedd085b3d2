"""Game IDs and saved games of Solo and Pearl, from Simon Tatham's Portable Puzzle Collection."""

import re

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import (
    box_numbers,
    check_size,
    grid_of,
    groups,
    region_field,
    unknown_genre,
    unknown_rule,
)
from deduce.formats.source import Lines

_PARAMETERS = re.compile(r"(\d{1,9})(?:x(\d{1,9}))?([a-z][a-z\d]*)?", re.ASCII)
_SAVED = re.compile(r"([A-Z]+)\s*:\d+:(.*)")


def read_saved(lines: Lines) -> Json:
    """The puzzle of a saved game, whose first line has been taken."""
    values: dict[str, str] = {}
    while line := lines.next_filled():
        found = _SAVED.fullmatch(line.text)
        if not found or found[1] == "SAVEFILE":
            lines.put_back(line)
            break
        values.setdefault(found[1], found[2])
    if missing := [key for key in ("GAME", "PARAMS", "DESC") if key not in values]:
        raise InputError(f"the saved game is truncated: it has no {missing[0]} line")
    return read_id(f"{values.get('CPARAMS', values['PARAMS'])}:{values['DESC']}", values["GAME"])


def read_id(game_id: str, game: str | None) -> Json:
    if game and game.lower() not in ("solo", "pearl"):
        raise unknown_genre(game)
    parameters, colon, description = game_id.partition(":")
    if not colon:
        raise InputError("this is a random seed, which holds no puzzle; copy the game ID instead")
    found = _PARAMETERS.fullmatch(parameters.lower())
    if not found:
        raise InputError(f"{quoted(parameters)} is not the size of a Solo or Pearl game")
    first, second, flags = int(found[1]), int(found[2] or found[1]), found[3] or ""
    if game.lower() == "pearl" if game else re.fullmatch("[a-z]*[BW][a-zBW]*", description):
        check_size(second, first)
        cells = _cells(description, "[BW]", first * second)
        return {"genre": "masyu", "grid": grid_of(cells, first)}
    return _solo(first, 1 if "j" in flags and not found[2] else second, flags, description)


def _solo(height: int, width: int, flags: str, description: str) -> Json:
    if "k" in flags:
        raise unknown_rule("killer cages")
    if "x" in flags:
        raise unknown_rule("no repeats on the diagonals (Solo's X)")
    size = height * width
    if not 4 <= size <= 16:
        raise InputError(f"the size of a Sudoku is from 4 to 16, not {size}")
    givens, comma, walls = description.partition(",")
    cells = _cells(givens, r"\d+", size * size)
    if "j" in flags or 1 in (height, width):
        regions = _regions(walls, size)
    elif comma:
        raise InputError("the game ID goes on after its givens, but is not marked as a jigsaw")
    else:
        regions = box_numbers(height, width)
    return {"genre": "sudoku", "grid": grid_of(cells, size)} | region_field(regions, size)


def _cells(description: str, given: str, count: int) -> list[str]:
    cells: list[str] = []
    for found in re.finditer(f"([a-z])|({given})|_|(.)", description):
        if found[3]:
            raise InputError(f"{quoted(found[3])} does not belong in a Solo or Pearl game ID")
        if found[1]:
            cells += "." * (ord(found[1]) - ord("a") + 1)
        elif found[2]:
            cells.append(found[2].lower())
        if len(cells) > count:
            raise InputError(f"the game ID describes more than its {count} cells")
    if len(cells) < count:
        raise InputError(f"the game ID is truncated: it describes {len(cells)} of {count} cells")
    return cells


def _regions(walls: str, size: int) -> list[int]:
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    edges = [(row * size + column, row * size + column + 1) for row, column in steps]
    edges += [(row * size + column, (row + 1) * size + column) for column, row in steps]
    if not re.fullmatch("[_a-z]*", walls):
        raise InputError("the walls of the jigsaw are damaged")
    # `z` is a run too long for one letter: 25 open edges, and no wall yet.
    states = "".join(
        "o" * 25 if letter == "z" else "o" * "_abcdefghijklmnopqrstuvwxy".index(letter) + "|"
        for letter in walls
    )
    if len(states) != len(edges) + 1:
        raise InputError("the walls of the jigsaw are truncated or damaged")
    joins = (edge for edge, state in zip(edges, states, strict=False) if state == "o")
    return groups(size * size, joins)
