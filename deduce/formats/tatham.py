"""Game IDs and saved games from Simon Tatham's Portable Puzzle Collection."""

import re

from deduce.codecs import Solo, SoloFlag, Tatham
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.declared import codecs
from deduce.formats.draft import unknown_genre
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
    parameters, colon, description = game_id.partition(":")
    found = _PARAMETERS.fullmatch(parameters.lower())
    cells = int(found[1]) * int(found[2] or found[1]) if found else 0
    games = [
        (genre, codec)
        for genre, codec in codecs(Tatham)
        if (
            codec.game == game.lower().replace(" ", "") if game else codec.suits(description, cells)
        )
    ]
    if not game:
        games = [it for it in codecs(Tatham) if re.search(it[1].marker, parameters)] or games
    if not games:
        raise unknown_genre(game) if game else InputError("this game ID is of no known game")
    if not colon:
        raise InputError("this is a random seed, which holds no puzzle; copy the game ID instead")
    genre, codec = min(games, key=lambda it: isinstance(it[1], Solo))  # it takes nearly anything
    if not found:
        raise InputError(f"{quoted(parameters)} is not the size of a {codec.game.title()} game")
    second = int(found[2]) if found[2] else None
    flags = found[3] or ""
    added = [rule for rule, flag in codecs(SoloFlag) if flag.letter in flags]
    genre, *also = added if added and isinstance(codec, Solo) else [genre]
    data = {"genre": genre, "also": also} if also else {"genre": genre}
    return data | codec.read(int(found[1]), second, flags, description)
